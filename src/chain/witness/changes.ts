import { startsWith } from '../../model/field-path.ts';
import { deepEqual, getKey, isObject, type Json, type JsonObject, type Path } from '../../model/json.ts';
import { WRITE_ONLY } from './built-in-rules.ts';
import { blockOf, isReference, read, type Value } from './reading.ts';
import type { PathRules } from './rules.ts';

/** A path of spec.forProvider whose value an edit changes. */
export interface Change {
  path: Path;
  at: Path;
  old?: Json;
  want?: Json;
  shown?: Json;
  /** atProvider has half the other fields or more of the block, so it is likely to gain this one. */
  isAmongMirrored(): boolean;
}

type Block = Omit<Change, 'isAmongMirrored'>;

export interface Sides {
  old?: Json;
  want?: Json;
  /** Whether a path of `old` is known not to be applied by Crossplane, and so stays. */
  isProviders(path: Path): boolean;
  atProvider?: Json;
}

/** The changed paths, each as deep as atProvider can follow it, and no deeper than any of `stops`. */
export function changesBetween(sides: Sides, rules: PathRules, stops: readonly Path[]): Change[] {
  const changes: Change[] = [];

  function visitBlock(parent: Block): void {
    const old = fieldsOf(parent.old);
    const want = fieldsOf(parent.want);
    let isLikely: boolean | undefined;
    const isAmongMirrored = () => (isLikely ??= isMirrored(parent, rules));

    const visit = (key: string, before: Value, after: Value) => {
      if (deepEqual(before, after)) return;
      const path = [...parent.path, key];
      if (rules.ignores(path) || (after === undefined && sides.isProviders(path))) return;
      const at = rules.shownAt(path, parent.at, sides.atProvider);
      const change = { path, at, old: before, want: after, shown: read(sides.atProvider, at), isAmongMirrored };
      const isStop = stops.some((stop) => startsWith(path, stop));
      if (!isStop && isBlockChange(change)) visitBlock(change);
      else changes.push(change);
    };
    for (const key in want) visit(key, getKey(old, key) ?? undefined, want[key] ?? undefined);
    for (const key in old) if (!Object.hasOwn(want, key)) visit(key, old[key] ?? undefined, undefined);
  }

  visitBlock({ path: [], at: [], old: sides.old, want: sides.want, shown: sides.atProvider });
  return changes;
}

function isMirrored({ path, old, shown }: Block, rules: PathRules): boolean {
  if (shown === undefined) return false;
  const expected = Object.keys(fieldsOf(old)).filter((key) => !isReference(key) && !WRITE_ONLY.test(key));
  const mirrored = expected.filter((key) => key in fieldsOf(shown)).length;
  return expected.length > 0 ? mirrored * 2 >= expected.length : path.length > 0 || rules.mirrorsAll;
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
