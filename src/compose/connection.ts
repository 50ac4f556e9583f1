import type { Run } from '../input/cel/run.ts';
import { bytesOf, isMap, Mistake, type Value, wrongType } from '../input/cel/values.ts';
import { type ConnectionEntry, duplicate } from '../input/program.ts';
import { evaluate, needed, type Renderer } from '../input/template/render.ts';
import type { MapTemplate, Template } from '../input/template/template.ts';
import type { ConnectionDetails } from '../model/call.ts';
import { asString, getKey, getPath } from '../model/json.ts';
import { type KubeObject, namespaceOf, specOf } from '../model/kube.ts';
import { storedDataOf } from '../model/secrets.ts';
import { CONNECTION_SECRET, type Draft, isTaken, resourceOf } from './draft.ts';
import { hold } from './hold.ts';
import { Scope } from './scope.ts';
import type { Shortfalls } from './shortfalls.ts';

type Details = Map<string, Uint8Array>;

const SECRET_REF = ['connectionDetails', 'secretRef'];

const NEEDS_SECRET_REF = new Mistake(
  'Crossplane v2 publishes no details for this kind of XR; add secretRef: {name: "${xr.metadata.name}-connection"}',
  'SecretRefNeeded',
);

/** Composes the Secret, if one is asked for, and gives the composite's details, if it has any. */
export function composeConnection(draft: Draft, shortfalls: Shortfalls): ConnectionDetails | undefined {
  const { request, program } = draft;
  if (!program.connection) return undefined;
  const { data, secretRef } = program.connection;
  const renderer = new Scope(draft).renderer();
  const details: Details = new Map(request.desired.composite.connectionDetails);
  if (data) renderData(data, renderer, { details, published: () => publishedDetails(draft) });
  const why = shortfalls.note(renderer.failures);

  const xr = request.observed.composite.object;
  const modern = 'crossplane' in specOf(xr) || namespaceOf(xr) !== undefined;
  if (secretRef) composeSecret(draft, secretRef, details, shortfalls);
  else if (modern) shortfalls.report({ at: ['connectionDetails'], cause: NEEDS_SECRET_REF });
  // An empty Secret would let a Pod that mounts it start too soon.
  if (why && details.size === 0 && draft.changes.get(CONNECTION_SECRET) && secretRef)
    hold(draft, CONNECTION_SECRET, why);
  return modern ? undefined : details;
}

export function detailsInSecret(secret: KubeObject): Details {
  return new Map(Object.entries(storedDataOf(secret)).map(([key, text]) => [key, Buffer.from(`${text}`, 'base64')]));
}

function publishedDetails({ request: { observed }, program }: Draft): Details {
  const secret = program.connection?.secretRef && observed.resources.get(CONNECTION_SECRET);
  return new Map([...observed.composite.connectionDetails, ...(secret ? detailsInSecret(secret.object) : [])]);
}

/** A key whose value fails keeps what was published. Where the keys themselves are unknown, all are kept. */
function renderData(data: Template, renderer: Renderer, to: { details: Details; published: () => Details }): void {
  const parts = data.kind === 'map' ? data.fields.map((field) => partOf(data, field)) : [{ template: data }];
  const rendered = parts.map((part) => ({
    ...part,
    entries: renderer.try(part.template.at, (run) => entriesOf(part.template, run), true),
  }));
  const failed = rendered.filter(({ entries }) => !entries).map((part) => ('key' in part ? part.key : undefined));
  if (failed.length > 0)
    for (const [key, bytes] of to.published())
      if ((failed.includes(key) || failed.includes(undefined)) && !to.details.has(key)) to.details.set(key, bytes);
  for (const { entries = [] } of rendered) for (const [key, bytes] of entries) to.details.set(key, bytes);
}

function partOf(data: MapTemplate, field: MapTemplate['fields'][number]): { key?: string; template: Template } {
  const key = typeof field.key === 'string' ? field.key : undefined;
  return { key, template: { ...data, at: field.value.at, fields: [field] } };
}

function entriesOf(template: Template, run: Run): [string, Uint8Array][] {
  const map: Value = template.kind === 'leaf' ? needed(template, run) : evaluate(template, run);
  if (!isMap(map)) throw wrongType('a map', map);
  return run.keysOf(map).flatMap((key): [string, Uint8Array][] => {
    // The API server would reject the whole Secret.
    if (!/^[\w.-]{1,253}$/.test(key)) throw new Mistake('a key may hold only letters, digits, "-", "_" and "."');
    const value = run.read(getKey(map, key));
    return value === null ? [] : [[key, bytesOf(value)]];
  });
}

function composeSecret(
  draft: Draft,
  ref: NonNullable<ConnectionEntry['secretRef']>,
  details: Details,
  shortfalls: Shortfalls,
): void {
  if (isTaken(draft, CONNECTION_SECRET)) {
    shortfalls.report({ at: SECRET_REF, cause: new Mistake(duplicate(CONNECTION_SECRET), 'DuplicateName') });
    return;
  }
  draft.own.add(CONNECTION_SECRET);
  const renderer = new Scope(draft).renderer();
  const metadata = {
    name: renderer.name(ref.name),
    namespace: ref.namespace ? renderer.name(ref.namespace) : renderer.try(SECRET_REF, () => defaultNamespace(draft)),
  };
  const data = Object.fromEntries([...details].map(([key, bytes]) => [key, Buffer.from(bytes).toString('base64')]));
  const why = shortfalls.holdFor(renderer.failures);
  if (why) hold(draft, CONNECTION_SECRET, why);
  else draft.changes.set(CONNECTION_SECRET, resourceOf({ apiVersion: 'v1', kind: 'Secret', metadata, data }));
}

function defaultNamespace({ request }: Draft): string {
  const xr = request.observed.composite.object;
  const namespace = namespaceOf(xr) ?? asString(getPath(xr, ['spec', 'claimRef', 'namespace']));
  if (!namespace)
    throw new Mistake('needs a namespace, as the XR has neither a namespace nor a Claim', 'InvalidResource');
  return namespace;
}
