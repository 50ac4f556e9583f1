import { getKey, type Json, type JsonObject, setKey } from '../util/json.ts';
import { type Run, stepsFor } from './run.ts';
import { Double, Uint } from './scalars.ts';
import { CONCEALED, Mistake, textOf, typeOf, type Value } from './values.ts';

/**
 * A map that an expression made. It is keyed by text like any other, so that it can become JSON. But it follows CEL
 * where data follows Kubernetes: its keys keep their types, a null in it is a value, and it is no block.
 */
export class MadeMap {
  [key: string]: Json | undefined;
  /** The keys that are not strings, by their text. */
  #typedKeys: Map<string, Value> | undefined;
  #lostEntry = false;

  // Static, as any method's name could be a key.
  static add(run: Run, map: MadeMap, key: Value, value: Value): void {
    const isTyped = typeof key === 'bigint' || typeof key === 'boolean' || key instanceof Uint;
    if (!isTyped && typeof key !== 'string') throw new Mistake(`a key cannot be of type ${typeOf(key)}; use string()`);
    const text = String(key);
    run.spend(2 + stepsFor(text));
    if (Object.hasOwn(map, text)) throw new Mistake('a map has the same key twice; use merge() to override an entry');
    setKey(map, text, value as Json);
    if (!isTyped) return;
    map.#typedKeys ??= new Map();
    map.#typedKeys.set(text, key);
  }

  static leaveOut(map: MadeMap): MadeMap {
    map.#lostEntry = true;
    return map;
  }

  /** Whether it is other than a plain `{}`, even if every entry is absent. */
  static hadEntries(map: JsonObject): boolean {
    return (map instanceof MadeMap && map.#lostEntry) || Object.keys(map).length > 0;
  }

  static keyOf(map: JsonObject, text: string): Value {
    return (map instanceof MadeMap ? map.#typedKeys?.get(text) : undefined) ?? text;
  }
}

/** A map of the Input that holds expressions. It reads like data, but an entry that is absent is known to be. */
export class TemplateMap {
  [key: string]: Json | undefined;
}

/** The text under which a map holds a key. Equal numbers have the same. */
export const keyTextOf = (key: Value): string => (key instanceof Double ? String(key.value) : textOf(key));

export const hasKey = (map: JsonObject, text: string): boolean =>
  map instanceof MadeMap ? Object.hasOwn(map, text) : getKey(map, text) !== undefined;

/** The texts of a map's keys, sorted. */
export function keyTextsOf(run: Run, map: JsonObject): string[] {
  if (!(map instanceof MadeMap)) return run.keysOf(map);
  const texts = Object.keys(map);
  run.spend(texts.length);
  return texts.sort();
}

/** A list less its empty optionals. The items are not read, so that one which is only handed on stays as it is. */
export function unreadItemsOf(run: Run, list: Value[]): Value[] {
  run.spend(list.length);
  return list.filter((item) => item !== undefined);
}

export const itemsOf = (run: Run, list: Value[]): Value[] => unreadItemsOf(run, list).map((item) => run.read(item));

/** What can be compared or shown of a map: no empty optional, and nothing that came from a secret. */
export const visibleKeysOf = (run: Run, map: JsonObject): string[] =>
  run.keysOf(map).filter((key) => getKey(map, key) !== CONCEALED);

export const visibleItemsOf = (run: Run, list: Value[]): Value[] =>
  unreadItemsOf(run, list).filter((item) => item !== CONCEALED);
