import { formatPath, parsePath } from '../../kube/field-path.ts';
import { isZero } from '../../kube/values.ts';
import { deepEqual, getPath, isObject, type Path } from '../../util/json.ts';
import { once } from '../../util/once.ts';
import type { Need, ValueNeed } from '../change.ts';
import { chooseOvertaking, valueNeed } from './choose.ts';
import { resembles } from './compare.ts';
import type { Diff } from './diff.ts';
import type { Mirror } from './mirror.ts';
import type { Value } from './reading.ts';

// Many operators repeat parts of the spec in their status, as `sync.comparedTo.source` or `currentVersion`. Such an echo
// of a changed field tells whether the status is about the new spec.

const DEEPEST = 5;
const MOST_ECHOES = 8;

/** What such a field holds was so once, or is still to come. */
const NO_ECHO =
  /^(conditions|history)$|^(previous|initial|original|prior|old|desired|target(?!Revision)|pending|available|latest|next)/i;

interface Field {
  path: Path;
  value: Value;
}

export function chooseEchoes(mirror: Mirror, carried: readonly Need[], isSilent: boolean): Need[] {
  // The shallowest comes first, as those below it tend to describe past operations.
  const shown = once(() =>
    fieldsIn(getPath(mirror.shown, ['status']), ['status']).sort((a, b) => a.path.length - b.path.length),
  );

  /** The echoes of the changed fields within a value, or else that of the value as a whole. */
  function echoesAt(path: Path): Need[] {
    const [old, want] = [getPath(mirror.held, path), getPath(mirror.want, path)];
    if (old === undefined || want === undefined || deepEqual(old, want) || mirror.ignores(path)) return [];
    const last = carried.filter((need) => need.is === 'Value').filter((need) => need.path === formatPath(path));
    const within =
      isObject(want) && last.length === 0 ? Object.keys(want).flatMap((key) => echoesAt([...path, key])) : [];
    if (within.length > 0 || path.length === 0 || !isTelling(old, isSilent)) return within;
    return resembles(want, old) ? [] : echoOf({ path, old, want }, last);
  }

  function echoOf({ path, old, want }: Pick<Diff, 'path' | 'old' | 'want'>, last: ValueNeed[]): Need[] {
    const at = last[0]
      ? parsePath(last[0].at ?? '')
      : shown().find((it) => isNamedAlike(path, it.path, old) && deepEqual(it.value, old))?.path;
    if (!at) return [];
    const diff = { path, at, old, want, shown: getPath(mirror.shown, at), isAmongMirrored: () => true };
    return [last.length > 0 ? chooseOvertaking(diff, last, true, mirror) : valueNeed(diff, mirror, 'Sure')];
  }

  return echoesAt([]).slice(0, MOST_ECHOES);
}

/** A number can be equal by chance, so it counts only where nothing better will come. A switch never does. */
const isTelling = (old: Value, isSilent: boolean): boolean =>
  typeof old === 'number' ? isSilent : typeof old !== 'boolean' && !isZero(old);

function fieldsIn(value: Value, path: Path): Field[] {
  const keys = isObject(value) && path.length < DEEPEST ? Object.keys(value).filter((key) => !NO_ECHO.test(key)) : [];
  return [{ path, value }, ...keys.flatMap((key) => fieldsIn(getPath(value, [key]), [...path, key]))];
}

/** The same name, or for text a part of it, as `image` is of `imageName` and `version` of `currentVersion`. */
function isNamedAlike(asked: Path, shown: Path, value: Value): boolean {
  const [a = '', b = ''] = [asked, shown].map((path) => String(path.at(-1)).toLowerCase());
  // Many things have a name or a type, so those count only within blocks of the same name.
  if (/^(name|namespace|type|kind|id|state|status|phase)$/.test(a)) return a === b && asked.at(-2) === shown.at(-2);
  if (typeof value !== 'string') return a === b || b === `current${a}`;
  return Math.min(a.length, b.length) > 3 && (a.includes(b) || b.includes(a));
}
