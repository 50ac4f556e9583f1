import { formatPath } from '../../kube/field-path.ts';
import { annotationsOf, type KubeObject, kindOf, labelsOf, machineryOf, specOf } from '../../kube/object.ts';
import { LAST_APPLIED } from '../../kube/secrets.ts';
import {
  asList,
  asObject,
  asString,
  filterKeys,
  getPath,
  isObject,
  type Json,
  type JsonObject,
  type Path,
  parseJson,
} from '../../util/json.ts';
import { managedFieldsOf } from '../cluster/object-key.ts';

/** A file that was exported from a cluster has these, but it is Crossplane that sets them. */
const CROSSPLANE_SETS = ['resourceRef', 'resourceRefs', 'claimRef', 'compositionRevisionRef'];

/** Where Crossplane's fields are, and whether a revision is pinned, the file alone does not tell: both have defaults. */
function specIn(file: KubeObject, object: KubeObject): JsonObject {
  const policy = machineryOf(file).compositionUpdatePolicy ?? machineryOf(object).compositionUpdatePolicy;
  const isAsked = (key: string) =>
    !CROSSPLANE_SETS.includes(key) || (key === 'compositionRevisionRef' && policy === 'Manual');
  const spec = specOf(file);
  if (isObject(spec.crossplane)) return { ...spec, crossplane: filterKeys(spec.crossplane, isAsked) };
  return specOf(object).crossplane ? spec : filterKeys(spec, isAsked);
}

const contentOf = (object: KubeObject, spec: JsonObject): JsonObject => ({
  spec,
  metadata: {
    labels: labelsOf(object),
    annotations: filterKeys(annotationsOf(object), (key) => key !== LAST_APPLIED),
  },
});

const stepsIn = (value: Json | undefined): (string | number)[] =>
  Array.isArray(value) ? [...value.keys()] : Object.keys(asObject(value) ?? {});

function firstOf(steps: (string | number)[], find: (step: string | number) => Path | undefined): Path | undefined {
  for (const step of steps) {
    const rest = find(step);
    if (rest) return [step, ...rest];
  }
  return undefined;
}

/** The first path at which `held` lacks what is wanted. It may have further keys, as the cluster adds defaults. */
function firstUnmet(wanted: Json | undefined, held: Json | undefined): Path | undefined {
  if (wanted === undefined || wanted === null) return undefined;
  if (typeof wanted !== 'object') return wanted === held ? undefined : [];
  const isAlike = Array.isArray(wanted) ? Array.isArray(held) && held.length === wanted.length : isObject(held);
  return isAlike ? firstOf(stepsIn(wanted), (step) => firstUnmet(getPath(wanted, [step]), getPath(held, [step]))) : [];
}

/** The first path that was applied earlier and is still held, though it is no longer wanted. */
function firstLeftOver(applied: Json | undefined, wanted: Json | undefined, held: Json | undefined): Path | undefined {
  if (applied === undefined || applied === null || held === undefined) return undefined;
  if (wanted === undefined) return [];
  // Where a field set names nothing below a field, it may be the null that was applied.
  if (wanted === null) return isObject(applied) && stepsIn(applied).length === 0 ? undefined : [];
  return firstOf(stepsIn(applied), (step) => {
    const [before, now, live] = [applied, wanted, held].map((value) => getPath(value, [step]));
    return firstLeftOver(before, now, live);
  });
}

/** The keys that a set of `managedFields` names, in the shape of the value that they are part of. */
function shapeOf(fields: Json | undefined, held: Json | undefined): Json {
  const named = (prefix: string) =>
    Object.entries(asObject(fields) ?? {}).flatMap(([key, below]) =>
      key.startsWith(prefix) ? [{ name: key.slice(prefix.length), below }] : [],
    );
  if (!Array.isArray(held)) {
    return Object.fromEntries(named('f:').map(({ name, below }) => [name, shapeOf(below, getPath(held, [name]))]));
  }
  const items = named('k:').map(({ name, below }) => ({ keys: parseJson(name), below }));
  if (items.length === 0) return {};
  return held.map((item) => shapeOf(items.find(({ keys }) => !firstUnmet(keys, item))?.below, item));
}

/** The spec as each tool last applied it, by client-side or server-side apply. Neither record includes defaults. */
function appliedSpecsOf(object: KubeObject): JsonObject[] {
  const lastApplied = getPath(parseJson(asString(annotationsOf(object)[LAST_APPLIED]) ?? ''), ['spec']);
  const owned = managedFieldsOf(object)
    .map((entry) => entry.operation === 'Apply' && getPath(entry, ['fieldsV1', 'f:spec']))
    .map((fields) => fields && shapeOf(fields, specOf(object)));
  return [lastApplied, ...owned].filter(isObject);
}

/** A field that the file no longer has looks like a default, unless the tool that applies the file has set it. */
function removalAwaited(file: KubeObject, object: KubeObject): Path | undefined {
  const keys = Object.keys(specIn(file, object));
  const overlapOf = (applied: JsonObject) => keys.filter((key) => key in applied).length;
  // The tool that applies this file is the one that has set the most of it.
  const records = appliedSpecsOf(object);
  const most = Math.max(Math.min(1, keys.length), ...records.map(overlapOf));
  const ofThisFile = records.filter((applied) => overlapOf(applied) === most);
  const leftOvers = ofThisFile.map((applied) => firstLeftOver(applied, specOf(file), specOf(object)));
  // A record can be stale, as when a team has changed tools, so one that agrees with the file is enough.
  return 'spec' in file && leftOvers.every(Boolean) ? leftOvers[0] : undefined;
}

/** Nothing in the input of a Composition's step has a default, so all that it holds was applied. */
function inputsOf(object: KubeObject): JsonObject {
  const steps = kindOf(object) === 'Composition' ? asList(specOf(object).pipeline) : [];
  return steps.length > 0 ? { pipeline: steps.map((step) => ({ input: getPath(step, ['input']) })) } : {};
}

/** How the cluster's object differs from the file's, in words that name the field and not its value. */
export function differenceOf(file: KubeObject, object: KubeObject): string | undefined {
  const unmet = firstUnmet(contentOf(file, specIn(file, object)), contentOf(object, specOf(object)));
  if (unmet) return `${formatPath(unmet)} differs`;
  const removed =
    removalAwaited(file, object) ??
    (specOf(file).pipeline ? firstLeftOver(inputsOf(object), specOf(file), specOf(object)) : undefined);
  return removed && `${formatPath(['spec', ...removed])} is still set`;
}
