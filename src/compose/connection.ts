import type { ConnectionDetails } from '../api/call.ts';
import type { Hold } from '../api/feedback.ts';
import type { Run } from '../cel/run.ts';
import { bytesOf, isMap, Mistake, wrongType } from '../cel/values.ts';
import { CONNECTION_SECRET, type ConnectionEntry, duplicate } from '../input/program.ts';
import { type Failure, known } from '../input/template/render.ts';
import type { Template } from '../input/template/template.ts';
import { isModern, type KubeObject, namespaceOf } from '../kube/object.ts';
import { storedDataOf } from '../kube/secrets.ts';
import { asString, getKey, getPath } from '../util/json.ts';
import { askWhetherV1 } from './crossplane-v1.ts';
import { type Draft, isTaken, resourceOf } from './draft.ts';
import { hold } from './hold.ts';
import { goesWithRemoved } from './removed.ts';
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
  const details: Details = new Map(request.desired.composite.connectionDetails);
  const why = data && shortfalls.require(renderData(draft, data, details));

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

/**
 * A key whose value fails keeps what was published. So does every key while an assert refuses the edit, or the
 * keys themselves are unknown.
 */
function renderData(draft: Draft, data: Template, details: Details): Failure[] {
  const scope = new Scope(draft);
  const parts = partsOf(data);
  const unknown = new Set(draft.refusal ? parts.map(({ key }) => key) : []);
  const failures = (draft.refusal ? [] : parts).flatMap(({ key, value, template }) => {
    const leaf = value.kind === 'leaf' ? value : undefined;
    const renderer = scope.renderer({}, { isGone: (gap) => goesWithRemoved(draft, gap, leaf, value === data) });
    const entries = renderer.try(template.at, (run) => entriesOf(template, run), true);
    if (renderer.failures.length > 0) unknown.add(key);
    for (const [name, bytes] of entries ?? []) details.set(name, bytes);
    return renderer.failures;
  });
  for (const [key, bytes] of unknown.size > 0 ? publishedDetails(draft) : [])
    if (unknown.has(key) || (unknown.has(undefined) && !details.has(key))) details.set(key, bytes);
  return failures;
}

/** Maps that can fail apart from each other, with their one key where it is written out. */
function partsOf(data: Template): { key?: string; value: Template; template: Template }[] {
  if (data.kind !== 'map') return [{ value: data, template: data }];
  return data.fields.map((field) => ({
    key: typeof field.key === 'string' ? field.key : undefined,
    value: field.value,
    template: { ...data, at: field.value.at, fields: [field] },
  }));
}

function entriesOf(template: Template, run: Run): [string, Uint8Array][] {
  const map = known(template, run) ?? {};
  if (!isMap(map)) throw wrongType('a map', map);
  return run.keysOf(map).flatMap((key): [string, Uint8Array][] => {
    // The API server would reject the whole Secret.
    if (!/^[\w.-]{1,253}$/.test(key)) throw new Mistake('a key may hold only letters, digits, "-", "_" and "."');
    const value = run.read(getKey(map, key));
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
