import type { Composed } from '../compose/compose.ts';
import { detailsInSecret } from '../compose/connection.ts';
import { CONNECTION_SECRET } from '../compose/draft.ts';
import type { FunctionRequest } from '../model/call.ts';
import { digestOf } from '../model/digest.ts';
import { timestampOf } from '../model/duration.ts';
import type { PublishedDetails } from '../model/feedback.ts';
import { asList, asString, deepEqual, getPath } from '../model/json.ts';
import { isSecret, type KubeObject, specOf, uidOf } from '../model/kube.ts';

const MAX_KEYS = 100;
const CONNECTION_TYPE = 'connection.crossplane.io/v1alpha1';

type Entry = [key: string, value: Uint8Array];

/** When the details that consumers can read last changed. Only what is observed counts, so an XRD's filter does too. */
export function publishedDetails(
  composed: Composed,
  previous: PublishedDetails | undefined,
  now: Date,
): PublishedDetails | undefined {
  const { request } = composed.draft;
  const entries = observedDetails(composed).sort(([a], [b]) => (a < b ? -1 : Number(a > b)));
  if (entries.length === 0) return previous;
  const keys = [...new Set(entries.map(([key]) => key))].slice(0, MAX_KEYS);
  const [lastSaltId] = asString(previous?.digest)?.split('.') ?? [];
  const { saltId, digest } = fingerprint(entries, request, lastSaltId);

  const lastTime = asString(previous?.lastPublishedTime);
  const same = saltId === lastSaltId ? digest === previous?.digest : deepEqual(keys, asList(previous?.keys));
  if (lastTime) return { lastPublishedTime: same ? lastTime : timestampOf(now), keys, digest };
  const crossplanes = getPath(request.observed.composite.object, ['status', 'connectionDetails', 'lastPublishedTime']);
  return { lastPublishedTime: asString(crossplanes) ?? timestampOf(now), keys, digest };
}

/** The first of: the Secret of `secretRef`, the composite's details, the Secrets that other steps compose. */
function observedDetails({ draft: { request, own } }: Composed): Entry[] {
  const { composite, resources } = request.observed;
  if (own.has(CONNECTION_SECRET)) return [...detailsInSecret(resources.get(CONNECTION_SECRET)?.object ?? {})];
  const asksForDetails =
    'writeConnectionSecretToRef' in specOf(composite.object) && 'resourceRefs' in specOf(composite.object);
  if (composite.connectionDetails.size > 0 || asksForDetails) return [...composite.connectionDetails];
  const secrets: [string, KubeObject][] = [];
  for (const [name, { object }] of resources) if (isSecret(object)) secrets.push([name, object]);
  const marked = secrets.filter(([, secret]) => secret.type === CONNECTION_TYPE);
  return (marked.length > 0 ? marked : secrets)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([, secret]) => [...detailsInSecret(secret)]);
}

/**
 * A plain hash in status would let its readers test guesses at a password. So it is salted with the uid of a composed or
 * required object, which is random and not in status; the same one for as long as it exists. With no such object it
 * is cut to one byte, which very many guesses would fit.
 */
function fingerprint(entries: Entry[], { observed, required }: FunctionRequest, lastSaltId: string | undefined) {
  const secretsRequired = [...required.values()].flat().filter(isSecret);
  const objects = [...observed.resources.values()].map(({ object }) => object).concat(secretsRequired);
  const uids = objects.flatMap((object) => uidOf(object) ?? []).sort();
  const salt = (lastSaltId && uids.find((uid) => digestOf(uid, 6) === lastSaltId)) || uids[0];
  const saltId = salt ? digestOf(salt, 6) : '';
  const content = entries.map(([key, value]) => [key, Buffer.from(value).toString('base64')]);
  return { saltId, digest: `${saltId}.${digestOf([salt ?? '', content], salt ? 12 : 2)}` };
}
