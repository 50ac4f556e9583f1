import { formatPath, parsePath } from '../kube/field-path.ts';
import { isManaged, isWrapper, type KubeObject, nameOf, namespaceOf, specOf } from '../kube/object.ts';
import { storedDataOf, wrappedManifestOf, wrappedSnapshotOf } from '../kube/secrets.ts';
import type { Counts } from '../memory/stamps.ts';
import { asList, asObject, asString, deepEqual, getKey, isObject, type Json, type Path } from '../util/json.ts';
import type { Candidate, Existing, Reading } from './resource.ts';
import { blockOf } from './witness/reading.ts';
import { isDataReference } from './witness/references.ts';

const WHOLE = '*';

/** A managed resource's mention of data in a Secret or ConfigMap. */
interface Mention {
  path: Path;
  /** The kind and the name. */
  of: string;
  namespace?: string;
  key: string;
}

const unwrapped = (object: KubeObject = {}): KubeObject => (isWrapper(object) && wrappedManifestOf(object)) || object;

const holdsData = ({ apiVersion, kind }: KubeObject) =>
  apiVersion === 'v1' && (kind === 'Secret' || kind === 'ConfigMap');

function dataOf(object: KubeObject | undefined, key: string): Json | undefined {
  const content = unwrapped(object);
  const data = content.kind === 'Secret' ? storedDataOf(content) : (asObject(content.data) ?? {});
  return key === WHOLE ? data : getKey(data, key);
}

/**
 * An edit of a composed Secret or ConfigMap is an edit of the managed resources that read it. The source counts the
 * changes of each key that is read, and the reader's digest covers those counts, so that it is stamped anew with them.
 * Counts tell nothing of the data, and start only at a change. Gives the resources that have any, by name.
 */
export function countChanges(candidates: readonly Candidate[]): Map<string, Reading> {
  const counts = new Map<string, Reading>();
  const sources = new Map<string, Candidate[]>();
  for (const source of candidates) {
    const { desired, hasSameBody, observed, stamps } = source;
    const content = unwrapped(desired);
    if (!observed || !holdsData(content)) continue;
    const isSame =
      content.kind === 'Secret' || stamps.digest === undefined
        ? deepEqual(dataOf(content, WHOLE), dataOf(observed, WHOLE))
        : hasSameBody;
    if (isSame && !stamps.changes) continue;
    for (const of of new Set([observed, unwrapped(observed)].map((it) => `${it.kind}/${nameOf(it)}`)))
      sources.set(of, [...(sources.get(of) ?? []), source]);
    if (stamps.changes) counts.set(source.name, { changes: stamps.changes });
  }
  if (sources.size === 0) return counts;

  for (const { name, desired } of candidates) {
    if (!desired || !isManaged(desired)) continue;
    const reads: Counts = {};
    let readsOldData = false;
    for (const { path, of, namespace, key } of mentionsIn(desired)) {
      const source = sources.get(of)?.find(({ observed }) => isIn(namespace, observed ?? {}));
      if (!source) continue;
      const hasChanged = !deepEqual(dataOf(source.desired, key), dataOf(source.observed, key));
      const count = Number(getKey(source.stamps.changes ?? {}, key) ?? 0) + Number(hasChanged);
      if (count === 0) continue;
      readsOldData ||= isUnwritten(source.observed ?? {}, key);
      const own = counts.get(source.name);
      counts.set(source.name, { ...own, changes: { ...own?.changes, [key]: count } });
      reads[formatPath(path)] = (reads[formatPath(path)] ?? 0) + count;
    }
    if (Object.keys(reads).length > 0) counts.set(name, { ...counts.get(name), reads, readsOldData });
  }
  return counts;
}

/** A Composition often leaves the namespace to Crossplane, on either side. */
function isIn(namespace: string | undefined, source: KubeObject): boolean {
  const own = [source, unwrapped(source)].flatMap((object) => namespaceOf(object) ?? []);
  return !namespace || own.length === 0 || own.includes(namespace);
}

function isUnwritten(source: KubeObject, key: string): boolean {
  const snapshot = isWrapper(source) ? wrappedSnapshotOf(source) : undefined;
  if (!snapshot || dataOf(snapshot, 'redacted') !== undefined) return false;
  return !deepEqual(dataOf(source, key), dataOf(snapshot, key));
}

function mentionsIn(reader: KubeObject): Mention[] {
  const { forProvider, references } = specOf(reader);
  // What an Object's manifest names is read by its own controller, if at all.
  return isWrapper(reader) ? asList(references).flatMap(mentionInPatch) : mentionsBelow(forProvider, [], true);
}

/** Lists are witnessed whole, so the path of a mention ends at the first. */
function mentionsBelow(value: Json | undefined, path: Path, isOpen: boolean): Mention[] {
  if (Array.isArray(value)) return value.flatMap((item) => mentionsBelow(item, path, false));
  if (!isObject(value)) return [];
  return Object.keys(value).flatMap((field) => {
    const inner = isOpen ? [...path, field] : path;
    // A Release hands its values to the chart unread.
    if (!isDataReference(field)) return field === 'values' ? [] : mentionsBelow(value[field], inner, isOpen);
    const { name, namespace, key } = asObject(blockOf(value[field])) ?? {};
    const of = `${/secret(Key)?Refs?$/i.test(field) ? 'Secret' : 'ConfigMap'}/${name}`;
    return [{ path: inner, of, namespace: asString(namespace), key: asString(key) ?? WHOLE }];
  });
}

function mentionInPatch(reference: Json): Mention[] {
  const { patchesFrom, toFieldPath } = asObject(reference) ?? {};
  const { kind = 'Object', name, namespace, fieldPath } = asObject(patchesFrom) ?? {};
  const inManifest = asString(fieldPath)?.replace(/^(spec\.forProvider|status\.atProvider)\.manifest\./, '');
  const [field, key = WHOLE] = parsePath(inManifest ?? '') ?? [];
  const path = parsePath(`manifest.${asString(toFieldPath) ?? fieldPath}`);
  return field === 'data' && path
    ? [{ path, of: `${kind}/${name}`, namespace: asString(namespace), key: `${key}` }]
    : [];
}

/** The paths of a reader whose data has changed since it was stamped. */
export const changedReadsOf = ({ reading, stamps }: Existing): Path[] =>
  Object.entries(reading.reads ?? {})
    .filter(([path, count]) => count !== stamps.reads?.[path])
    .map(([path]) => parsePath(path) ?? []);
