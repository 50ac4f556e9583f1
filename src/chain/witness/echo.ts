import { formatPath, parsePath } from '../../kube/field-path.ts';
import { getPath, isObject, type Path } from '../../util/json.ts';
import type { Need } from '../change.ts';
import { chooseOvertaking, valueNeed } from './choose.ts';
import { resembles } from './compare.ts';
import type { Mirror } from './mirror.ts';
import type { Value } from './reading.ts';

// Many operators repeat parts of the spec in their status, as `sync.comparedTo.source` or `currentVersion`. Such an echo
// of a changed field tells whether the status is about the new spec.

const DEEPEST = 5;
const MOST_ECHOES = 8;

/** What such a field holds was so once, or is still to come. */
const NO_ECHO =
  /^(conditions|history)$|^(previous|initial|original|prior|old|desired|target(?!Revision)|pending|available|latest|next)/i;

type Scalar = string | number | boolean;

/** A number or a switch can be equal by chance, so it counts only where nothing better will come. */
export function chooseEchoes(mirror: Mirror, carried: readonly Need[], isSilent: boolean): Need[] {
  const changed = leavesOf(mirror.want, [], () => false).flatMap(({ path, value: want }) => {
    const old = getPath(mirror.held, path);
    const counts = typeof old === 'string' ? old !== '' : isSilent && typeof old === 'number';
    return counts && old !== want && !mirror.ignores(path) ? [{ path, old, want }] : [];
  });
  if (changed.length === 0) return [];
  // The shallowest comes first, as those below it tend to describe past operations.
  const shown = leavesOf(getPath(mirror.shown, ['status']), ['status'], (key) => NO_ECHO.test(key));
  shown.sort((a, b) => a.path.length - b.path.length);

  return changed.slice(0, MOST_ECHOES).flatMap(({ path, old, want }): Need[] => {
    const last = carried.filter((need) => need.is === 'Value').filter((need) => need.path === formatPath(path));
    const at = last[0]
      ? parsePath(last[0].at ?? '')
      : shown.find((it) => it.value === old && isNamedAlike(path, it.path, old))?.path;
    if (!at) return [];
    const diff = { path, at, old, want, shown: getPath(mirror.shown, at), isAmongMirrored: () => true };
    if (last.length > 0) return [chooseOvertaking(diff, last, true, mirror)];
    return resembles(want, old) ? [] : [valueNeed(diff, mirror, 'Sure')];
  });
}

function leavesOf(value: Value, path: Path, isSkipped: (key: string) => boolean): { path: Path; value: Scalar }[] {
  if (!isObject(value)) return value === undefined || typeof value === 'object' ? [] : [{ path, value }];
  if (path.length >= DEEPEST) return [];
  return Object.keys(value).flatMap((key) => (isSkipped(key) ? [] : leavesOf(value[key], [...path, key], isSkipped)));
}

/** The same name, or for text a part of it, as `image` is of `imageName` and `version` of `currentVersion`. */
function isNamedAlike(asked: Path, shown: Path, value: Value): boolean {
  const [a = '', b = ''] = [asked, shown].map((path) => String(path.at(-1)).toLowerCase());
  // Many things have a name or a type, so those count only within blocks of the same name.
  if (/^(name|namespace|type|kind|id|state|status|phase)$/.test(a)) return a === b && asked.at(-2) === shown.at(-2);
  if (typeof value !== 'string') return a === b || b === `current${a}`;
  return Math.min(a.length, b.length) > 3 && (a.includes(b) || b.includes(a));
}
