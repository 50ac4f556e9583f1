import { isZero } from '../../kube/values.ts';
import { canonicalJson } from '../../util/digest.ts';
import {
  asObject,
  deepEqual,
  getPath,
  isObject,
  type Json,
  type JsonObject,
  type Path,
  setKey,
} from '../../util/json.ts';
import type { Diff } from './diff.ts';
import type { Mirror } from './mirror.ts';
import { asWritten, blockOf, isReference, read, type Value } from './reading.ts';

/** Names a key of a Secret or ConfigMap, which fills no field. */
export const isDataReference = (key: string | number): boolean => /(secret|configMap)(Key)?Refs?$/i.test(String(key));

const fillsField = (key: string | number): boolean => isReference(key) && !isDataReference(key);

/** A tag or an ordinary field can have such a name too. */
function holdsReference(key: string | number, value: Value): boolean {
  const first = [value].flat()[0];
  return fillsField(key) && isObject(first) && ['name', 'matchLabels', 'matchControllerRef'].some((it) => it in first);
}

/** The names that the field may have which a reference fills. */
function targetsOf(reference: string | number): string[] {
  const stem = String(reference).replace(/(Refs?|Selector)$/, '');
  return [stem, `${stem}s`, stem.replace(/y$/, 'ies'), ...['Id', 'Ids', 'Arn', 'Arns'].map((ending) => stem + ending)];
}

/** Where the resolved value is: beside a reference, or within a list that holds some. */
export function resolvedPathOf(path: Path, { held, shown }: Mirror): Path {
  const field = path.at(-1) ?? '';
  if (!fillsField(field)) return path;
  const paths = targetsOf(field).map((name) => [...path.slice(0, -1), name]);
  const within = (root: Value) => paths.find((it) => read(root, it) !== undefined);
  const likeliest = paths[/[^s]Refs$/.test(String(field)) ? 1 : 0] ?? path;
  return within(held) ?? within(shown) ?? longerTargetOf(path, held) ?? likeliest;
}

/** Some references leave out the start of their field's name, as securityGroupRefs does for vpcSecurityGroupIds. */
function longerTargetOf(path: Path, forProvider: Value): Path | undefined {
  const parent = path.slice(0, -1);
  const endings = targetsOf(path.at(-1) ?? '').map((name) => name.charAt(0).toUpperCase() + name.slice(1));
  const fields = Object.keys(asObject(blockOf(read(forProvider, parent))) ?? {});
  const [field, another] = fields.filter((name) => endings.some((ending) => name.endsWith(ending)));
  return field === undefined || another !== undefined ? undefined : [...parent, field];
}

/** The keys to watch in a list: its own, and those that its references fill. A reference by itself has none. */
export function withTargets(value: Value): Value {
  if (Array.isArray(value)) return value.map((item) => withTargets(item) ?? null);
  if (!isObject(value)) return value;
  const filled: JsonObject = {};
  for (const key of Object.keys(value)) {
    if (holdsReference(key, value[key])) for (const target of targetsOf(key)) filled[target] ??= null;
    else setKey(filled, key, withTargets(value[key]));
  }
  return filled;
}

function referencesIn(value: Value, fits = holdsReference): Json[] {
  if (Array.isArray(value)) return value.flatMap((item) => referencesIn(item, fits));
  if (!isObject(value)) return [];
  return Object.keys(value).flatMap((key) =>
    fits(key, value[key]) ? [asWritten(value[key])] : referencesIn(value[key], fits),
  );
}

/** Whether an item of a list takes its secret from elsewhere now. An item that only comes or goes does not. */
export function repointsDataInList({ old, want }: Diff): boolean {
  if (!Array.isArray(want)) return false;
  const namedIn = (list: Value) => new Set(referencesIn(list, isDataReference).map(canonicalJson));
  const [before, after] = [namedIn(old), namedIn(want)];
  return [...before].some((it) => !after.has(it)) && [...after].some((it) => !before.has(it));
}

/** Whether the change points a reference elsewhere, and leaves it to the provider to find the new value. */
export function changesReference({ path, old, want, shown }: Diff): boolean {
  if (isZero(want)) return false;
  if (holdsReference(path.at(-1) ?? '', want)) return shown === undefined;
  const references = Array.isArray(want) ? referencesIn(want) : [];
  return references.length > 0 && !deepEqual(references, referencesIn(old));
}

/** Crossplane resolves a reference once, and from then on reads only the field that it filled. */
export function changesResolvedReference({ path, old, want, shown }: Diff, mirror: Mirror, isReady: boolean): boolean {
  const field = String(path.at(-1));
  if (!fillsField(field) || shown !== undefined || isZero(want)) return false;
  if ([want].flat().some((it) => getPath(it, ['policy', 'resolve']) === 'Always')) return false;
  // An apply replaces a list whole, and the resolved value with it.
  if (path.some((_, i) => Array.isArray(read(mirror.want, path.slice(0, i))))) return false;

  const targets = targetsOf(field).map((name) => [...path.slice(0, -1), name]);
  const isFilledIn = (root: Value) => targets.some((target) => !isZero(read(root, target)));
  return !isFilledIn(mirror.want) && (isFilledIn(mirror.held) || (old !== undefined && isReady));
}
