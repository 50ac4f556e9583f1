import type { FunctionRequest } from '../api/call.ts';
import type { PublishedDetails } from '../api/feedback.ts';
import type { Composed } from '../compose/compose.ts';
import { detailsInSecret } from '../compose/connection.ts';
import { CONNECTION_SECRET } from '../input/program.ts';
import { isSecret, type KubeObject, specOf, statusOf, uidOf } from '../kube/object.ts';
import { digestOf } from '../util/digest.ts';
import { timestampOf } from '../util/duration.ts';
import { asList, asString, deepEqual, getPath } from '../util/json.ts';

const MAX_KEYS = 100;
const CONNECTION_TYPE = 'connection.crossplane.io/v1alpha1';

type Entry = [key: string, value: Uint8Array];

/** What consumers can read, and the composed Secrets that hold it, unless it is the composite's. */
interface Source {
  entries: Entry[];
  secrets: KubeObject[];
}

/** When the details that consumers can read last changed. Only what is observed counts, so an XRD's filter does too. */
export function publishedDetails(
  composed: Composed,
  previous: PublishedDetails | undefined,
  now: Date,
): PublishedDetails | undefined {
  const { request } = composed.draft;
  const { entries, secrets } = sourceOf(composed);
  if (entries.length === 0) return previous;
  entries.sort(([a], [b]) => (a < b ? -1 : Number(a > b)));
  const keys = [...new Set(entries.map(([key]) => key))].slice(0, MAX_KEYS);
  const status = statusOf(request.observed.composite.object);
  const salts = saltsFor(secrets, request);
  const shown = JSON.stringify(status);
  const salt = salts.find((uid) => !shown.includes(uid));
  // Emptied and not dropped, or a merging Claim syncer would keep the old one.
  const digest = salt ? fingerprint(entries, salt) : previous?.digest && '';

  const last = asString(previous?.lastPublishedTime);
  const crossplanes = asString(getPath(status, ['connectionDetails', 'lastPublishedTime']));
  if (!last) return { lastPublishedTime: crossplanes ?? timestampOf(now), keys, digest };

  const lastDigest = asString(previous?.digest) ?? '';
  const lastSalt = salts.find((uid) => lastDigest.startsWith(idOf(uid)));
  // Without the last salt, values cannot be compared. A Secret that has lost it was replaced, and so published anew.
  const seemsSame = () =>
    deepEqual(keys, asList(previous?.keys)) && !(lastDigest && secrets.length > 0) && (crossplanes ?? '') <= last;
  const same = lastSalt === undefined ? seemsSame() : fingerprint(entries, lastSalt) === lastDigest;
  return { lastPublishedTime: same ? last : timeAfter(last, now), keys, digest };
}

/** Two changes can fall within one second, and replicas' clocks differ. */
const timeAfter = (last: string, now: Date): string =>
  timestampOf(new Date(Math.max(now.getTime(), Date.parse(last) + 1_000 || 0)));

/** The first of: the Secret of `secretRef`, the composite's details, the Secrets that other steps compose. */
function sourceOf({ draft: { request, own } }: Composed): Source {
  const { composite, resources } = request.observed;
  const inSecrets = (secrets: KubeObject[]) => ({
    entries: secrets.flatMap((it) => [...detailsInSecret(it)]),
    secrets,
  });
  if (own.has(CONNECTION_SECRET)) return inSecrets([resources.get(CONNECTION_SECRET)?.object ?? {}]);
  const asksForDetails =
    'writeConnectionSecretToRef' in specOf(composite.object) && 'resourceRefs' in specOf(composite.object);
  if (composite.connectionDetails.size > 0 || asksForDetails)
    return { entries: [...composite.connectionDetails], secrets: [] };
  const named = [...resources].filter(([, { object }]) => isSecret(object)).sort(([a], [b]) => (a < b ? -1 : 1));
  const secrets = named.map(([, { object }]) => object);
  const marked = secrets.filter(({ type }) => type === CONNECTION_TYPE);
  return inSecrets(marked.length > 0 ? marked : secrets);
}

/**
 * A plain hash in status would let its readers test guesses at a password. So it is salted with a uid that the XR does
 * not show, or left out. The best comes first: that of a Secret which holds the details lasts as long as they do.
 */
function saltsFor(secrets: KubeObject[], { observed, required }: FunctionRequest): string[] {
  const others = [...observed.resources.values()].map(({ object }) => object);
  const groups = [secrets, others, [...required.values()].flat().filter(isSecret)];
  return groups.flatMap((objects) => objects.flatMap((object) => uidOf(object) ?? []).sort());
}

const idOf = (salt: string): string => `${digestOf(salt, 6)}.`;

function fingerprint(entries: Entry[], salt: string): string {
  const content = entries.map(([key, value]) => [key, Buffer.from(value).toString('base64')]);
  return idOf(salt) + digestOf([salt, content], 12);
}
