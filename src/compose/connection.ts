import type { ConnectionDetails } from '../api/call.ts';
import type { Hold } from '../api/feedback.ts';
import type { Run } from '../input/cel/run.ts';
import { bytesOf, isMap, Mistake, wrongType } from '../input/cel/values.ts';
import { CONNECTION_SECRET, type ConnectionEntry, duplicate } from '../input/program.ts';
import { known, type Renderer } from '../input/template/render.ts';
import type { Template } from '../input/template/template.ts';
import { type KubeObject, namespaceOf } from '../kube/object.ts';
import { storedDataOf } from '../kube/secrets.ts';
import { asString, getKey, getPath } from '../util/json.ts';
import { askWhetherV1 } from './crossplane-v1.ts';
import { type Draft, isModern, isTaken, resourceOf } from './draft.ts';
import { hold } from './hold.ts';
import { readsRemoved } from './removed.ts';
import { Scope } from './scope.ts';
import type { Shortfalls } from './shortfalls.ts';
import { write } from './write.ts';

type Details = Map<string, Uint8Array>;

const SECRET_REF = ['connectionDetails', 'secretRef'];

const NEEDS_SECRET_REF = new Mistake(
  'Crossplane v2 publishes no details for this kind of XR; add secretRef: {name: "${xr.metadata.name}-connection"}',
  'SecretRefNeeded',
);

const NO_SECRETS_ON_V1 = new Mistake(
  'Crossplane v1 cannot compose a Secret; remove secretRef, and the details still go to writeConnectionSecretToRef',
  'SecretRefUnsupported',
);

const NO_KEYS: Hold = {
  cause: 'Awaited',
  reason: 'AwaitingData',
  message: 'connectionDetails has no data, and no earlier step has given a key yet',
};

/** Composes the Secret, if one is asked for, and gives the composite's details, if it has any. */
export function composeConnection(draft: Draft, shortfalls: Shortfalls): ConnectionDetails | undefined {
  const { request, program } = draft;
  if (!program.connection) return undefined;
  const { data, secretRef } = program.connection;
  const renderer = new Scope(draft).renderer({}, { isGone: (gap) => readsRemoved(draft, gap) });
  const details: Details = new Map(request.desired.composite.connectionDetails);
  if (data) renderData(draft, data, renderer, details);
  const why = shortfalls.require(renderer.failures);

  const modern = isModern(request.observed.composite.object);
  // An empty Secret would let a Pod that mounts it start too soon.
  const awaited = details.size > 0 ? undefined : data ? why : NO_KEYS;
  // v1 cannot refer to a namespaced resource, and would fail every reconcile.
  if (secretRef && (request.observed.resources.has(CONNECTION_SECRET) || !askWhetherV1(draft)))
    composeSecret(draft, { ref: secretRef, details, awaited }, shortfalls);
  else if (secretRef) shortfalls.report({ at: SECRET_REF, cause: NO_SECRETS_ON_V1 });
  else if (modern) shortfalls.report({ at: ['connectionDetails'], cause: NEEDS_SECRET_REF });
  return modern ? undefined : details;
}

export function detailsInSecret(secret: KubeObject): Details {
  return new Map(
    Object.entries(storedDataOf(secret)).map(([key, text]) => [key, Buffer.from(asString(text) ?? '', 'base64')]),
  );
}

function publishedDetails({ request: { observed }, program }: Draft): Details {
  const secret = program.connection?.secretRef && observed.resources.get(CONNECTION_SECRET);
  return new Map([...observed.composite.connectionDetails, ...(secret ? detailsInSecret(secret.object) : [])]);
}

/** A key whose value fails keeps what was published. Where the keys themselves are unknown, all are kept. */
function renderData(draft: Draft, data: Template, renderer: Renderer, details: Details): void {
  const unknown = new Set<string | undefined>();
  for (const { key, template } of partsOf(data)) {
    const before = renderer.failures.length;
    const entries = renderer.try(template.at, (run) => entriesOf(draft, template, run), true);
    if (renderer.failures.length > before) unknown.add(key);
    for (const [name, bytes] of entries ?? []) details.set(name, bytes);
  }
  if (unknown.size === 0) return;
  for (const [key, bytes] of publishedDetails(draft))
    if (unknown.has(key) || (unknown.has(undefined) && !details.has(key))) details.set(key, bytes);
}

/** Maps that can fail apart from each other, with their one key where it is written out. */
function partsOf(data: Template): { key?: string; template: Template }[] {
  if (data.kind !== 'map') return [{ template: data }];
  return data.fields.map((field) => ({
    key: typeof field.key === 'string' ? field.key : undefined,
    template: { ...data, at: field.value.at, fields: [field] },
  }));
}

function entriesOf({ secrets }: Draft, template: Template, run: Run): [string, Uint8Array][] {
  const map = known(template, run) ?? {};
  if (!isMap(map)) throw wrongType('a map', map);
  return run.keysOf(map).flatMap((key): [string, Uint8Array][] => {
    // The API server would reject the whole Secret.
    if (!/^[\w.-]{1,253}$/.test(key)) throw new Mistake('a key may hold only letters, digits, "-", "_" and "."');
    const value = run.read(getKey(map, key));
    if (!run.touchedSecret && typeof value === 'string') secrets.noteCopiedFromTheOpen(value);
    return value === null ? [] : [[key, bytesOf(value)]];
  });
}

interface WantedSecret {
  ref: NonNullable<ConnectionEntry['secretRef']>;
  details: Details;
  /** Why it has no key yet. */
  awaited?: Hold;
}

function composeSecret(draft: Draft, { ref, details, awaited }: WantedSecret, shortfalls: Shortfalls): void {
  if (isTaken(draft, CONNECTION_SECRET)) {
    shortfalls.require([{ at: SECRET_REF, cause: new Mistake(duplicate(CONNECTION_SECRET), 'DuplicateName') }]);
    return;
  }
  draft.own.add(CONNECTION_SECRET);
  const renderer = new Scope(draft).renderer();
  const metadata = {
    name: renderer.name(ref.name),
    namespace: ref.namespace ? renderer.name(ref.namespace) : renderer.try(SECRET_REF, () => defaultNamespace(draft)),
  };
  const data = Object.fromEntries([...details].map(([key, bytes]) => [key, Buffer.from(bytes).toString('base64')]));
  const why = shortfalls.holdFor(renderer.failures) ?? draft.refusal ?? awaited;
  if (why) hold(draft, CONNECTION_SECRET, why);
  else write(draft, CONNECTION_SECRET, resourceOf({ apiVersion: 'v1', kind: 'Secret', metadata, data }));
}

function defaultNamespace({ request }: Draft): string {
  const xr = request.observed.composite.object;
  const namespace = namespaceOf(xr) ?? asString(getPath(xr, ['spec', 'claimRef', 'namespace']));
  if (!namespace)
    throw new Mistake('needs a namespace, as the XR has neither a namespace nor a Claim', 'InvalidResource');
  return namespace;
}
