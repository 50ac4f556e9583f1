import { startsWith } from '../../kube/field-path.ts';
import { deepEqual, getKey, isObject, type Json, type JsonObject, type Path } from '../../util/json.ts';
import { once } from '../../util/once.ts';
import { WRITE_ONLY } from './built-in-rules.ts';
import { asWritten, blockOf, isReference, read } from './reading.ts';
import type { Witnessing } from './rules.ts';

/** A path of spec.forProvider whose value an edit changes. */
export interface Change {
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

type Block = Omit<Change, 'isAmongMirrored'>;

export interface Sides {
  old?: Json;
  want?: Json;
  /** The part of `old` that Crossplane applied, where that is known. The rest is the provider's, and stays. */
  owned(): Json | undefined;
  atProvider?: Json;
}

interface Search {
  sides: Sides;
  witnessing: Witnessing;
  stops: readonly Path[];
  depth: number;
  changes: Change[];
}

/** More changes than this are followed by the blocks that hold them, which keeps the annotation small. */
const MOST_CHANGES = 200;

/** The changed paths, each as deep as atProvider can follow it, and no deeper than any of `stops`. */
export function changesBetween(
  sides: Sides,
  witnessing: Witnessing,
  stops: readonly Path[],
  depth = Infinity,
): Change[] {
  const changes: Change[] = [];
  const root = { path: [], at: [], old: sides.old, want: sides.want, shown: sides.atProvider };
  visitBlock(root, { sides, witnessing, stops, depth, changes });
  const deepest = changes.reduce((most, { path }) => Math.max(most, path.length), 0);
  return changes.length > MOST_CHANGES && deepest > 1 ? changesBetween(sides, witnessing, stops, deepest - 1) : changes;
}

function visitBlock(block: Block, search: Search): void {
  const { sides, witnessing, stops, depth, changes } = search;
  const before = fieldsOf(block.old);
  const after = fieldsOf(block.want);
  const isAmongMirrored = once(() => isMirrored(block, witnessing));

  for (const key of differingKeys(before, after)) {
    const path = [...block.path, key];
    const old = getKey(before, key) ?? undefined;
    const want = getKey(after, key) ?? undefined;
    if (witnessing.ignores(path) || (want === undefined && isProviders(path, sides.owned()))) continue;
    if (isReference(key) && deepEqual(asWritten(old), asWritten(want))) continue;
    const at = witnessing.shownAt(path, block.at, sides.atProvider);
    const change = { path, at, old, want, shown: read(sides.atProvider, at), isAmongMirrored, isBlock: false };
    change.isBlock = isBlockChange(change) && !stops.some((stop) => startsWith(path, stop));
    if (change.isBlock && path.length < depth) visitBlock(change, search);
    else changes.push(change);
  }
}

const isProviders = (path: Path, owned: Json | undefined): boolean =>
  owned !== undefined && read(owned, path) === undefined;

/** A key that holds null counts as absent. */
function differingKeys(old: JsonObject, want: JsonObject): string[] {
  const keys: string[] = [];
  for (const key in want) if (!deepEqual(getKey(old, key) ?? null, want[key] ?? null)) keys.push(key);
  for (const key in old) if (!Object.hasOwn(want, key) && (old[key] ?? null) !== null) keys.push(key);
  return keys;
}

function isMirrored({ path, old, shown }: Block, witnessing: Witnessing): boolean {
  if (shown === undefined) return false;
  const expected = Object.keys(fieldsOf(old)).filter((key) => !isReference(key) && !WRITE_ONLY.test(key));
  const mirrored = expected.filter((key) => key in fieldsOf(shown)).length;
  return expected.length > 0 ? mirrored * 2 >= expected.length : path.length > 0 || witnessing.mirrorsAll;
}

function fieldsOf(value: Json | undefined): JsonObject {
  const block = blockOf(value);
  return isObject(block) ? block : {};
}

function isBlockChange({ path, old, want, shown }: Change): boolean {
  const isBlock = (value?: Json) => isObject(blockOf(value));
  // A list that gains its first item or loses its last is one change, not one for each field.
  const isBlockOrNone = (value: Json | undefined, other?: Json) =>
    isBlock(value) || (value === undefined && isObject(other));
  if (!isBlockOrNone(old, want) || !isBlockOrNone(want, old)) return false;
  // With nothing to show, a block that exists on both sides is still searched for references and the provider's fields.
  return isBlock(shown) || (shown === undefined && isBlock(old) && isBlock(want) && !isReference(path.at(-1) ?? ''));
}
