import { startsWith } from '../../kube/field-path.ts';
import {
  asObject,
  deepEqual,
  getKey,
  isObject,
  type Json,
  type JsonObject,
  type Path,
  setKey,
} from '../../util/json.ts';
import { once } from '../../util/once.ts';
import type { Mirror } from './mirror.ts';
import { WRITE_ONLY } from './names.ts';
import { asWritten, blockOf, isReference, read, type Value } from './reading.ts';

/** A path of spec.forProvider whose value an edit changes. */
export interface Diff {
  path: Path;
  at: Path;
  old?: Json;
  want?: Json;
  shown?: Json;
  /** atProvider has half the other fields or more of the block, so it is likely to gain this one. */
  isAmongMirrored(): boolean;
  /** It stands for many changes, all of which have to show. */
  isBlock?: boolean;
}

type Block = Omit<Diff, 'isAmongMirrored'>;

interface Search {
  mirror: Mirror;
  stops: readonly Path[];
  depth: number;
  diffs: Diff[];
}

/** More changes than this are followed by the blocks that hold them, which keeps the annotation small. */
const MOST_DIFFS = 200;

/** The changed paths, each as deep as atProvider can follow it, and no deeper than any of `stops`. */
export function diffsOf(mirror: Mirror, stops: readonly Path[], depth = Infinity): Diff[] {
  const diffs: Diff[] = [];
  const root = { path: [], at: [], old: mirror.held, want: mirror.want, shown: mirror.shown };
  visitBlock(root, { mirror, stops, depth, diffs });
  const deepest = diffs.reduce((most, { path }) => Math.max(most, path.length), 0);
  return diffs.length > MOST_DIFFS && deepest > 1 ? diffsOf(mirror, stops, deepest - 1) : diffs;
}

function visitBlock(block: Block, search: Search): void {
  const { mirror, stops, depth, diffs } = search;
  const isAmongMirrored = once(() => isMirrored(block, mirror));
  for (const key of differingKeys(fieldsOf(block.old), fieldsOf(block.want))) {
    const diff = diffAt(key, block, mirror, isAmongMirrored);
    if (!diff) continue;
    diff.isBlock = isBlockChange(diff) && !stops.some((stop) => startsWith(diff.path, stop));
    if (diff.isBlock && diff.path.length < depth) visitBlock(diff, search);
    else diffs.push(diff);
  }
}

function diffAt(key: string, block: Block, mirror: Mirror, isAmongMirrored: () => boolean): Diff | undefined {
  const path = [...block.path, key];
  const want = getKey(fieldsOf(block.want), key) ?? undefined;
  const old = ownedPartOf(getKey(fieldsOf(block.old), key) ?? undefined, want, path, mirror);
  const isSame = isReference(key) ? deepEqual(asWritten(old), asWritten(want)) : deepEqual(old, want);
  if (isSame || mirror.ignores(path)) return undefined;
  const at = mirror.shownAt(path, block.at);
  return { path, at, old, want, shown: read(mirror.shown, at), isAmongMirrored, isBlock: false };
}

/** What the provider has added to the spec, at any depth, was never asked for, and so cannot be removed. */
function ownedPartOf(held: Value, want: Value, path: Path, mirror: Mirror): Value {
  if (want === undefined) {
    const owned = mirror.owned();
    if (owned === undefined) return held;
    if (read(owned, path) === undefined) return undefined;
  }
  if (!isObject(held)) return held;
  const part: JsonObject = {};
  for (const key in held)
    setKey(part, key, ownedPartOf(held[key], getKey(asObject(want) ?? {}, key) ?? undefined, [...path, key], mirror));
  return part;
}

/** A key that holds null counts as absent. */
function differingKeys(old: JsonObject, want: JsonObject): string[] {
  const keys: string[] = [];
  for (const key in want) if (!deepEqual(getKey(old, key) ?? null, want[key] ?? null)) keys.push(key);
  for (const key in old) if (!Object.hasOwn(want, key) && (old[key] ?? null) !== null) keys.push(key);
  return keys;
}

export function isMirrored({ path, old, shown }: Block, mirror: Mirror): boolean {
  if (shown === undefined) return false;
  const expected = Object.keys(fieldsOf(old)).filter((key) => !isReference(key) && !WRITE_ONLY.test(key));
  const mirrored = expected.filter((key) => key in fieldsOf(shown)).length;
  return expected.length > 0 ? mirrored * 2 >= expected.length : path.length > 0 || mirror.mirrorsAll;
}

export function fieldsOf(value: Json | undefined): JsonObject {
  const block = blockOf(value);
  return isObject(block) ? block : {};
}

function isBlockChange({ path, old, want, shown }: Diff): boolean {
  const isBlock = (value?: Json) => isObject(blockOf(value));
  // A list that gains its first item or loses its last is one change, not one for each field.
  const isBlockOrNone = (value: Json | undefined, other?: Json) =>
    isBlock(value) || (value === undefined && isObject(other));
  if (!isBlockOrNone(old, want) || !isBlockOrNone(want, old)) return false;
  // With nothing to show, a block that exists on both sides is still searched for references and the provider's fields.
  return isBlock(shown) || (shown === undefined && isBlock(old) && isBlock(want) && !isReference(path.at(-1) ?? ''));
}
