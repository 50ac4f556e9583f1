import { startsWith } from '../../model/field-path.ts';
import { deepEqual, getKey, isObject, type Json, type JsonObject, type Path } from '../../model/json.ts';
import { WRITE_ONLY } from './built-in-rules.ts';
import { blockOf, isReference, read } from './reading.ts';
import type { PathRules } from './rules.ts';

/** A path of spec.forProvider whose value an edit changes. */
export interface Change {
  path: Path;
  at: Path;
  old?: Json;
  want?: Json;
  shown?: Json;
  /** atProvider has half the other fields or more of the block, so it is likely to gain this one. */
  amongMirrored: boolean;
}

export interface Sides {
  old?: Json;
  want?: Json;
  /** The part of `old` that Crossplane applied, where that is known. The rest is the provider's, and stays. */
  owned?: Json;
  atProvider?: Json;
}

/** The changed paths, each as deep as atProvider can follow it, and no deeper than any of `stops`. */
export function changesBetween(sides: Sides, rules: PathRules, stops: readonly Path[]): Change[] {
  const changes: Change[] = [];

  function visitBlock(parent: Pick<Change, 'path' | 'at' | 'old' | 'want' | 'shown'>): void {
    const [old, want, shown] = [fieldsOf(parent.old), fieldsOf(parent.want), fieldsOf(parent.shown)];
    const expected = Object.keys(old).filter((key) => !isReference(key) && !WRITE_ONLY.test(key));
    const mirrored = expected.filter((key) => key in shown).length;
    const isLikely = expected.length > 0 ? mirrored * 2 >= expected.length : parent.path.length > 0 || rules.mirrorsAll;
    const amongMirrored = parent.shown !== undefined && isLikely;

    for (const key of new Set([...Object.keys(want), ...Object.keys(old)])) {
      const path = [...parent.path, key];
      const [before, after] = [getKey(old, key) ?? undefined, getKey(want, key) ?? undefined];
      if (deepEqual(before, after) || rules.ignores(path)) continue;
      if (after === undefined && sides.owned !== undefined && read(sides.owned, path) === undefined) continue;
      const at = rules.shownAt(path, parent.at, sides.atProvider);
      const change = { path, at, old: before, want: after, shown: read(sides.atProvider, at), amongMirrored };
      const isStop = stops.some((stop) => startsWith(path, stop));
      if (!isStop && isBlockChange(change)) visitBlock(change);
      else changes.push(change);
    }
  }

  visitBlock({ path: [], at: [], old: sides.old, want: sides.want, shown: sides.atProvider });
  return changes;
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
