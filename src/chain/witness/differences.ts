import { isZero } from '../../kube/values.ts';
import { deepEqual, getKey, isObject } from '../../util/json.ts';
import { isMasked } from './choose.ts';
import { isAtLeast, isOtherValue } from './compare.ts';
import { type Diff, diffsOf, fieldsOf } from './diff.ts';
import type { Mirror } from './mirror.ts';
import { FREE_FORM_MAP, NORMALISED } from './names.ts';
import { blockOf, decoded, read, type Value } from './reading.ts';

/**
 * The paths at which the cloud plainly differs from the spec, where no change was noted that could say what to expect.
 * There is no old value to learn the cloud's spelling from, so documents, blocks in lists and fields that clouds rewrite
 * are left out. Adoption and drift both go by this.
 */
export function differencesIn(mirror: Mirror): Diff[] {
  if (!hasOtherScalars(mirror.want, mirror.shown)) return [];
  const diffs = diffsOf({ ...mirror, held: mirror.shown, owned: () => ({}) }, []);
  return diffs.filter(
    (diff) =>
      plainlyDiffers(diff) && !comesByItself(diff, mirror) && deepEqual(diff.want, read(mirror.held, diff.path)),
  );
}

/** Nearly every resource at rest is passed over here, at the cost of one walk. */
function hasOtherScalars(want: Value, shown: Value): boolean {
  if (want === shown || shown === undefined) return false;
  const [asked, block] = [blockOf(want), blockOf(shown)];
  if (!isObject(asked) || !isObject(block)) return !deepEqual(want, shown);
  for (const key in asked) if (hasOtherScalars(asked[key], getKey(block, key))) return true;
  return false;
}

export function plainlyDiffers({ path, want, shown, isBlock }: Diff): boolean {
  // The user chose the keys of tags and the like, so their names say nothing of what the cloud does.
  const field = FREE_FORM_MAP.test(String(path.at(-2))) ? '' : String(path.at(-1));
  const isPlain = isBlock || [want].flat().every((item) => typeof decoded(item) !== 'object');
  const isOutgrown = typeof want === 'string' && /version$/i.test(field) && isAtLeast(shown, want);
  const isRewritten = typeof want === 'string' && NORMALISED.test(field);
  const isExcused = want === '' || isOutgrown || isRewritten || isMasked({ old: want, shown });
  return isPlain && !isExcused && isOtherValue(want, shown);
}

/** What happens to a resource with nobody's hand in it. An empty list asks for the default. */
const comesByItself = (diff: Diff, mirror: Mirror): boolean =>
  deepEqual(diff.want, []) || isRespelt(diff) || isControllersWork(diff) || isScaled(diff, mirror);

/** Likenesses that are too loose to prove a change, but enough to raise no alarm. A list counts as the set of its items. */
function isRespelt({ path, want, shown }: Diff): boolean {
  const [asked, seen] = [want, shown].map((value) => [...new Set([value].flat().map(bareOf))].sort());
  if (deepEqual(asked, seen)) return true;
  // Kubernetes keeps a text as it is given.
  if (typeof want !== 'string' || typeof shown !== 'string' || path[0] === 'manifest') return false;
  return isLaidOutAnew(want, shown) || isResolvedByGoogle(want, shown);
}

/** Quotes, a closing slash, the mask of a single address, separators of words, and the host before a Google path. */
const TRIMMINGS = /^"|"$|\/$|(?<=\.\d{1,3})\/32$|\/128$|(?<=[a-z])[-_](?=[a-z])|^https:.*?\/(?=projects\/)/g;

/** What is left of a value without its spelling. */
function bareOf(value: Value): string {
  // Some clouds keep fractions in 32 bits.
  if (typeof value === 'number' && !Number.isInteger(value)) return `${Math.fround(value)}`;
  if (typeof value !== 'string') return JSON.stringify(value);
  const time = /^\d{4}-\d\d-\d\d(T|$)/.test(value) && Date.parse(value);
  return time ? `${time}` : (lengthOf(value) ?? value.toLowerCase().replace(TRIMMINGS, '').replace('\\052', '*'));
}

const UNITS: Record<string, number> = { d: 86_400, h: 3600, m: 60, s: 1 };

/** The seconds of a duration, as Go or ISO 8601 spells it. */
function lengthOf(text: string): string | undefined {
  if (!/^P?(T?\d[\d.]{0,12}[dhms]){1,4}$/i.test(text)) return undefined;
  const parts = [...text.toLowerCase().matchAll(/([\d.]+)([dhms])/g)];
  return `${parts.reduce((sum, [, count, unit = 's']) => sum + Number(count) * (UNITS[unit] ?? 1), 0)}s`;
}

/** A document in YAML may come back with its keys sorted, or as JSON. */
function isLaidOutAnew(want: string, shown: string): boolean {
  const wordsOf = (text: string) => text.match(/[^\s"'{}[\],:-]+/g)?.sort();
  return want.trim().includes('\n') && deepEqual(wordsOf(want), wordsOf(shown));
}

/** It shows a project by its number, and for a family such as `debian-cloud/debian-12` the image that it stood for. */
function isResolvedByGoogle(want: string, shown: string): boolean {
  const project = /\bprojects\/\d+\//.exec(shown)?.[0];
  if (project && bareOf(want.replace(/\bprojects\/[a-z][^/]*\//, project)) === bareOf(shown)) return true;
  return /^[\w-]+\/[\w-]+$/.test(want) && shown.includes('/global/images/');
}

/** The fields of a wrapped object that autoscalers, injectors and its own controller write. */
const KEPT_BY_CONTROLLERS = /^manifest\.(status\b|spec\.replicas$|metadata\.finalizers$)|\.caBundle$/;

function isControllersWork({ path, want, shown }: Diff): boolean {
  if (path[0] !== 'manifest') return false;
  const items = new Set([shown].flat());
  const isAddedTo = Array.isArray(want) && want.every((item) => items.has(item));
  return isAddedTo || KEPT_BY_CONTROLLERS.test(path.join('.'));
}

const STORAGE = /storage|disk|volume/i;
const GROWTH_SWITCH = /^max\w*Storage$|auto(Grow|Resize|Increase)/i;
const SCALING_SWITCH = /^(enable)?autoScaling(Enabled)?$/i;

/** Where the cloud may grow the storage or scale the nodes, the spec's number is only where it began. */
function isScaled({ path, want, shown }: Diff, mirror: Mirror): boolean {
  if (typeof want !== 'number') return false;
  const siblings = [mirror.held, mirror.shown].flatMap((it) => Object.entries(fieldsOf(read(it, path.slice(0, -1)))));
  const isOn = (names: RegExp) => siblings.some(([field, value]) => names.test(field) && !isZero(blockOf(value)));
  if (path.at(-1) === 'nodeCount') return isOn(SCALING_SWITCH);
  return STORAGE.test(path.join('.')) && isAtLeast(shown, want) && isOn(GROWTH_SWITCH);
}
