import { isZero } from '../../kube/values.ts';
import { canonicalJson, quoted, shortDigestOf } from '../../util/digest.ts';
import { getKey, isObject } from '../../util/json.ts';
import type { ValueNeed } from '../change.ts';
import { keyCountsOf } from './keys.ts';
import { blockOf, decoded, isReference, type Value } from './reading.ts';

/** Past this, the keys that an item lacks are not spelled, or a list of unlike items would cost the square. */
const MOST_KEYS = 256;

/** The keys that some values have between them, at each depth, through any lists. */
class Shape {
  /** Undefined where none of the values is an object. */
  readonly fields?: Map<string, Value[]>;
  private readonly children = new Map<string, Shape>();

  constructor(values: readonly Value[]) {
    const itemsOf = (value: Value): Value[] => (Array.isArray(value) ? value.map(decoded).flatMap(itemsOf) : [value]);
    for (const object of values.map(decoded).flatMap(itemsOf).filter(isObject)) {
      this.fields ??= new Map();
      for (const key of Object.keys(object))
        if (!this.fields.get(key)?.push(object[key])) this.fields.set(key, [object[key]]);
    }
  }

  below(key: string): Shape {
    if (!this.fields) return this;
    const child = this.children.get(key) ?? new Shape(this.fields?.get(key) ?? []);
    this.children.set(key, child);
    return child;
  }
}

const NO_KEYS = new Shape([]);

export type Print = (shown: Value) => string;

/**
 * Hashes what a value has under the keys of `like`, in any order: fields that the cloud computes for itself move at any
 * time, and are no sign of our change. `by` is for a change that this cannot see. Stored in clusters, so none of these
 * hashes may ever change.
 */
export function printerFor(like: Value, by?: ValueNeed['by'], salt = ''): Print {
  if (by === 'spelling') return (shown) => shortDigestOf(salt + canonicalJson(decoded(shown)));
  if (by === 'keys') return (shown) => shortDigestOf(salt + JSON.stringify([...keyCountsOf(shown)].sort()));
  const shape = typeof decoded(like) === 'object' ? new Shape([like]) : NO_KEYS;
  return (shown) => shortDigestOf(salt + spell(shown, shape));
}

export const isSameExactly = (a: Value, b: Value): boolean => canonicalJson(decoded(a)) === canonicalJson(decoded(b));

function spell(shownAs: Value, shape: Shape): string {
  const shown = blockOf(decoded(shownAs));
  if (!shown || isZero(shown)) return '';
  if (typeof shown !== 'object') return quoted(String(shown));
  if (Array.isArray(shown)) return `[${shown.map((item) => spell(item, shape)).sort()}]`;
  const { fields } = shape;
  const keys =
    fields && fields.size <= MOST_KEYS
      ? [...fields.keys()].filter((key) => !isReference(key) || key in shown)
      : Object.keys(shown).filter((key) => fields?.has(key) ?? true);
  return `{${keys.sort().map((key) => `${quoted(key)}:${spell(getKey(shown, key), shape.below(key))}`)}}`;
}
