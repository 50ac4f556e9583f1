import { formatPath, parsePath } from '../../kube/field-path.ts';
import { conditionOf, type KubeObject, metadataOf, specOf, statusOf } from '../../kube/object.ts';
import type { ChangeRecord, Witness } from '../../memory/record.ts';
import { timeOf } from '../../util/duration.ts';
import {
  asList,
  asNumber,
  asObject,
  asString,
  deepEqual,
  getPath,
  isObject,
  type Json,
  type JsonObject,
  type Path,
} from '../../util/json.ts';
import { acknowledgementOf } from '../provider/updates.ts';
import type { ValuesOf } from './values.ts';

/** Times have whole seconds, and Crossplane writes a little after the function has noted one. */
const SURELY_LATER_MS = 2000;

/** Each leaf of the values, by its path, with `set` laid over them. */
function mergedValuesOf(release: KubeObject): JsonObject {
  const { values, set } = asObject(specOf(release).forProvider) ?? {};
  const leavesOf = (value: Json | undefined, path: Path): [string, Json | undefined][] =>
    isObject(value)
      ? Object.keys(value).flatMap((key) => leavesOf(value[key], [...path, key]))
      : [[formatPath(path), value]];
  const overlay = asList(set).map((entry) => {
    const { name, value, valueFrom } = asObject(entry) ?? {};
    return [formatPath(parsePath(asString(name) ?? '') ?? []), valueFrom ?? value];
  });
  return Object.fromEntries([...leavesOf(values ?? {}, []), ...overlay]);
}

/** provider-helm compares the merged values, so moving one between `values` and `set` brings no revision. */
export const hasSameValues = (a: KubeObject, b: KubeObject): boolean => deepEqual(mergedValuesOf(a), mergedValuesOf(b));

/**
 * A revision is a counter, and cannot tell which of several edits it is for, nor that an edit needed none.
 * `status.synced` can, once the provider is known to have seen the present spec.
 */
export function isReleaseUpToDate(release: KubeObject, record: ChangeRecord, valuesOf: ValuesOf): boolean {
  const { paths = [], read, failure, since = '' } = record;
  const isSureToUpgrade = ({ path, earlier }: Witness) => !earlier && /^(values|set|chart\.(name|version))$/.test(path);
  if (statusOf(release).synced !== true || read || (!failure && paths.every(isSureToUpgrade))) return false;
  const acknowledgement = acknowledgementOf(release);
  if (acknowledgement) return acknowledgement === 'Seen';

  // Before v1.0 there is no observedGeneration. But a status is written only by a reconcile that read the latest spec.
  const isLaterStatus = (entry: Json) =>
    getPath(entry, ['subresource']) === 'status' &&
    timeOf(getPath(entry, ['time'])) >= Date.parse(since) + SURELY_LATER_MS;
  const hasRisenBy = (witness: Witness, count: number) => {
    const { print, shown } = valuesOf(witness);
    return print((asNumber(shown) ?? Number.NaN) - count) === witness.was;
  };
  const hasRecovered = failure !== undefined && conditionOf(release, 'Synced')?.status === 'True';
  return (
    asList(metadataOf(release).managedFields).some(isLaterStatus) ||
    paths.some((it) => hasRisenBy(it, 1 + (it.earlier?.length ?? 0)) || (hasRecovered && hasRisenBy(it, 0)))
  );
}
