import { formatPath, parsePath } from '../../kube/field-path.ts';
import { isZero } from '../../kube/values.ts';
import type { Path } from '../../util/json.ts';
import type { Hash, Need, ValueNeed, Witness } from '../change.ts';
import { folded, resembles } from './compare.ts';
import { type Print, printerFor } from './fingerprint.ts';
import type { Mirror } from './mirror.ts';
import { decoded, read, type Value } from './reading.ts';
import { resolvedPathOf, withTargets } from './references.ts';

/** What a witness points at, as things stand. */
export interface Values {
  want: Value;
  held: Value;
  shown: Value;
  print: Print;
  path: Path;
  at: Path;
  /** For a value that the edit removed, and that the spec still holds: whose doing that is. */
  keptBy?: 'Provider' | 'Default' | 'Unknown';
}

export type Placed = Extract<Need, { is: 'Value' | 'Move' | 'Reference' | 'Creation' }>;

export const isWitness = (need: Need): need is Extract<Need, Witness> => 'outlook' in need;

export function valuesOf(need: Placed, mirror: Mirror): Values {
  const noted = parsePath(need.path) ?? [];
  const path = need.is === 'Reference' ? resolvedPathOf(noted, mirror) : noted;
  const at = need.at === undefined ? path : (parsePath(need.at) ?? []);
  const [held, shown] = [read(mirror.held, path), read(mirror.shown, at)];
  const salt = need.unsalted ? '' : mirror.salt;
  const asked = need.is === 'Move' ? undefined : read(mirror.want, noted);
  if (need.is === 'Reference') {
    const print = printerFor(path === noted ? withTargets(asked) : undefined, undefined, salt);
    return { want: held, held, shown, print, path, at };
  }
  const print = printerFor(asked, need.is === 'Value' ? need.by : undefined, salt);
  // An apply drops an empty set, which then counts as removed.
  const isKept = asked === undefined ? held !== undefined : typeof asked === 'object' && isZero(asked) && !isZero(held);
  const keptBy = isKept && need.is !== 'Move' ? keeperOf(path, mirror) : undefined;
  return { want: asked, held, shown, print, path, at, keptBy };
}

function keeperOf(path: Path, mirror: Mirror): Values['keptBy'] {
  if (mirror.owned() === undefined) return 'Unknown';
  return mirror.isDefault(path) ? 'Default' : 'Provider';
}

/** A hash of the spec's old value, by which `isOldValue` knows it again in the cloud's spelling. */
export const printOfOld = (old: Value, print: Print): Hash =>
  print(typeof old === 'string' && decoded(old) === old ? folded(old) : old);

export function isOldValue({ old }: ValueNeed, shown: Value, print: Print): boolean {
  if (old === undefined) return false;
  if (old === printOfOld(shown, print)) return true;
  if (typeof shown !== 'string' || shown.length > 512) return false;
  // 16 comes back as 16.3, and a name at the end of an ARN.
  const starts = [...shown.matchAll(/[.-]/g)].map(({ index }) => shown.slice(0, index));
  return [...starts, shown.split(/[/:]/).at(-1)].some((part) => printOfOld(part, print) === old);
}

/** Whether the change takes another back, so that the value which it asks for has been showing all along. */
export function takesBack(needs: readonly Need[], mirror: Mirror): boolean {
  return needs.some((need) => {
    const values = need.is === 'Value' && need.overtaken && valuesOf(need, mirror);
    return values && resembles(values.want, values.shown);
  });
}

/** Whether the need is one that should be met, so that it is waited for until the deadline. */
export const isAwaited = (need: Need): boolean =>
  isWitness(need)
    ? need.outlook === 'Sure' || need.outlook === 'Overdue'
    : ['Creation', 'Detail', 'SecretData'].includes(need.is);

/** Whether the need is about data in a Secret or ConfigMap. */
export const isOfData = (need: Need): boolean =>
  need.is === 'Move' ||
  (need.is === 'Detail' && need.was === undefined) ||
  (need.is === 'Update' && need.of === 'Data');

/** The place that a message names. */
export function placeOf(need: Placed, mirror: Mirror): string {
  return [mirror.names.shown, formatPath(valuesOf(need, mirror).at)].filter(Boolean).join('.');
}
