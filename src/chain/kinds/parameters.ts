import { formatPath, parsePath, startsWith } from '../../kube/field-path.ts';
import { conditionOf, type KubeObject, specOf } from '../../kube/object.ts';
import { isZero } from '../../kube/values.ts';
import { asObject, deepEqual, getPath, type Path } from '../../util/json.ts';
import { type Need, type Opening, type Unprovable, unprovable } from '../change.ts';
import { newReadsOf } from '../readers.ts';
import type { Existing } from '../resource.ts';
import {
  chooseForReference,
  chooseForValue,
  chooseOvertaking,
  chooseWhileCreating,
  unseen,
} from '../witness/choose.ts';
import { resembles } from '../witness/compare.ts';
import { type Diff, diffsOf } from '../witness/diff.ts';
import { printerFor } from '../witness/fingerprint.ts';
import type { Mirror } from '../witness/mirror.ts';
import { asWritten, type Value } from '../witness/reading.ts';
import {
  changesReference,
  changesResolvedReference,
  isDataReference,
  repointsDataInList,
  resolvedPathOf,
} from '../witness/references.ts';
import { isOfData, isWitness } from '../witness/values.ts';
import { chooseForRead, chooseForRepointed, UNSEEN_DATA } from './details.ts';
import { withCarried } from './kind.ts';
import { mayUpdate } from './managed.ts';

// What a change of a managed resource's spec needs.

/** Fields of the spec that ask nothing of the cloud, or are judged apart. */
const JUDGED_APART = new Set(['forProvider', 'initProvider', 'deletionPolicy', 'managementPolicies']);

/** Where a family of providers knows better. Undefined leaves the choice as it is. */
export interface Chooser {
  forDiff?(diff: Diff, last: Need[] | false, mayBeSkipped: boolean): Need[] | undefined;
  /** For a path that names data in a Secret or ConfigMap. */
  forData?(path: Path): Need[];
  /** Needs that no path of `forProvider` gives. */
  besides?: Need[];
}

export function needsOfParameters(
  resource: Existing,
  carried: readonly Need[],
  mayBeSkipped: boolean,
  chooser: Chooser,
): Pick<Opening, 'needs' | 'proof'> {
  const mirror = resource.mirror();
  const last = mayUpdate(resource.observed) ? carried : carried.map(startedAnew);
  const diffs = diffsOfParameters(mirror, last);
  const reads = newReadsOf(resource).filter(({ path }) => !diffs.some((diff) => startsWith(path, diff.path)));
  const overtaken = new Set<Need>();
  const overtake = (place: Place) => last.filter((need) => overlaps(need, place) && overtaken.add(need));

  const own = [
    ...diffs.flatMap((diff) => chooseForDiff(diff, overtake(diff), resource, mayBeSkipped, chooser)),
    ...reads.flatMap((read) => {
      const needs = chooser.forData?.(read.path) ?? chooseForRead(read, resource);
      // A move cannot be told from that of an overtaken change.
      const isOvertaking = overtake({ path: read.path, at: placesOf(needs[0]).at }).length > 0;
      return isOvertaking ||
        (last.some((it) => it.is === 'Update' && isOfData(it)) && !isWitness(needs[0] ?? UNSEEN_DATA))
        ? [UNSEEN_DATA]
        : needs;
    }),
    ...(chooser.besides ?? []),
    ...needsOfOtherFields(resource),
  ];
  const needs = withCarried(
    own,
    last.filter((need) => !overtaken.has(need)),
  );
  return { needs, proof: diffs.length + reads.length > 0 ? 'Confirmed' : undefined };
}

export const isCreated = (object: KubeObject): boolean =>
  (conditionOf(object, 'Ready') ?? { reason: 'Creating' }).reason !== 'Creating';

/** Without the Update policy the provider has not begun, so the wait starts now. */
const startedAnew = (need: Need): Need =>
  isWitness(need) && need.outlook === 'Overdue' ? { ...need, outlook: 'Sure', since: undefined } : need;

function diffsOfParameters(mirror: Mirror, last: readonly Need[]): Diff[] {
  const stops = last.flatMap((need) => (isWitness(need) ? [placesOf(need).path ?? []] : []));
  const diffs = diffsOf(mirror, stops);
  // A field that gives way to a reference is not removed: the provider fills it again.
  const filled = diffs.filter(changesReference).map(({ path }) => resolvedPathOf(path, mirror));
  return diffs.filter(({ path, want }) => want !== undefined || !filled.some((it) => deepEqual(it, path)));
}

function chooseForDiff(diff: Diff, last: Need[], resource: Existing, mayBeSkipped: boolean, chooser: Chooser): Need[] {
  const { observed, rules } = resource;
  const mirror = resource.mirror();
  if (last.some(({ is }) => is === 'Creation') || (!isCreated(observed) && diff.shown === undefined))
    return [chooseWhileCreating(diff, last, mirror)];

  const print = (value: Value) => printerFor(undefined, 'spelling', mirror.salt)(asWritten(value));
  const inForce = last.find((need) => need.is === 'Unprovable')?.inForce;
  // The last change was ignored, and this one takes it back.
  if (inForce !== undefined && inForce === print(diff.want)) return [];
  const ignored = (why: Unprovable, at?: string): Need[] => {
    // An update that is still running leaves it open which value holds.
    const holds = inForce ?? (last.length === 0 ? print(diff.old) : undefined);
    return [{ is: 'Unprovable', why, path: formatPath(diff.path), at, inForce: holds }];
  };
  // A family that chooses for itself has no references that its provider resolves.
  if (!chooser.forDiff && changesResolvedReference(diff, mirror, conditionOf(observed, 'Ready')?.status === 'True'))
    return ignored('ReferenceAlreadyResolved', formatPath(resolvedPathOf(diff.path, mirror)));

  const mayLand = mayUpdate(observed) ? last.filter((it) => it.is !== 'Unprovable') : [];
  const overtaken = mayLand.some((need) => !isWitness(need) || need.outlook !== 'Unlikely') && mayLand;
  const needs =
    chooser.forDiff?.(diff, overtaken, mayBeSkipped) ?? chooseAsUsual(diff, overtaken, resource, mayBeSkipped, chooser);
  const isIgnored = needs.length > 0 && isCreated(observed) && rules.isCreateOnly(diff.path);
  return isIgnored ? ignored('ChangeIgnored') : needs;
}

function chooseAsUsual(
  diff: Diff,
  last: Need[] | false,
  resource: Existing,
  mayBeSkipped: boolean,
  chooser: Chooser,
): Need[] {
  const mirror = resource.mirror();
  if (changesReference(diff)) return chooseForReference(diff, mirror);
  if (isDataReference(diff.path.at(-1) ?? '') && typeof diff.want === 'object')
    return last ? unseen(diff) : (chooser.forData?.(diff.path) ?? chooseForRepointed(diff, resource));
  const secrets: Need[] = repointsDataInList(diff) ? [{ is: 'Update', of: 'Secret' }] : [];
  return [...chooseForChange(diff, last, mayBeSkipped, mirror), ...secrets];
}

/** A path that holds a plain value. `last` is what it still needs for a change that this one overtakes. */
export const chooseForChange = (diff: Diff, last: Need[] | false, mayBeSkipped: boolean, mirror: Mirror): Need[] =>
  last ? [chooseOvertaking(diff, last, mayBeSkipped, mirror)] : chooseForValue(diff, mirror);

function needsOfOtherFields({ desired, observed }: Existing): Need[] {
  const [want, old] = [specOf(desired), specOf(observed)];
  if (!isCreated(observed)) return [];
  const isHeld = (key: string) => deepEqual(want[key], old[key]) || resembles(want[key], old[key]);
  const initial = asObject(want.initProvider) ?? {};
  const changesInitial = Object.keys(initial).some(
    (key) => !deepEqual(initial[key], getPath(old, ['initProvider', key])),
  );
  return [
    ...(Object.keys(want).some((key) => !JUDGED_APART.has(key) && !isHeld(key))
      ? [{ is: 'Acknowledgement' } as const]
      : []),
    ...(changesInitial && !isZero(initial) ? [unprovable('InitProviderChanged')] : []),
  ];
}

interface Place {
  path?: Path;
  at?: Path;
}

function placesOf(need: Need | undefined): Place {
  const parse = (text?: string) => (text === undefined ? undefined : parsePath(text));
  return {
    path: parse(need && 'path' in need ? need.path : undefined),
    at: parse(need && 'at' in need ? need.at : undefined),
  };
}

/** Several paths can be shown at one place, as all of a Release's are at its revision. */
function overlaps(need: Need, { path = [], at }: Place): boolean {
  const own = placesOf(need);
  if (!own.path) return false;
  return startsWith(own.path, path) || startsWith(path, own.path) || (own.at !== undefined && deepEqual(own.at, at));
}
