import { getKey, type Json, type JsonObject, setKey } from '../../util/json.ts';
import { itemsOf, keyTextOf, keyTextsOf, MadeMap } from '../collections.ts';
import { type Run, stepsFor } from '../run.ts';
import { CONCEALED, Gap, isEmpty, isMap, Mistake, type Value } from '../values.ts';
import type { Library } from './library.ts';

/** These hand values on as they are, and never by way of JSON, which would turn bytes into text and 3.0 into 3. */
export const MAPS: Library = {
  'size(map): int': (run, map: JsonObject) => BigInt(keyTextsOf(run, map).length),
  'keys(map): list': (run, map: JsonObject) => run.keysOf(map),
  'values(map): list': (run, map: JsonObject) => run.keysOf(map).map((key) => getKey(map, key)),
  'compact(map): map': compact,
  'omit(map, list): map': (run, map: JsonObject, keys: Value[]) => {
    const omitted = new Set(itemsOf(run, keys).map(keyTextOf));
    return keeping(run, map, (key) => !omitted.has(key));
  },
  'merge(map|list, map?): map': (run, first: Value, second?: JsonObject) => {
    const maps = itemsOf(run, [first, second].flat());
    if (!maps.every(isMap)) throw new Mistake('merge needs maps');
    return merge(run, maps);
  },
};

function compact(run: Run, map: JsonObject): JsonObject {
  const { watcher } = run.world;
  if (watcher && run.observedReads > 0 && Object.values(map).some(isEmpty))
    watcher.blank ??= new Gap('an entry that compact() leaves out');
  return keeping(run, map, (key) => !isEmpty(getKey(map, key)));
}

function keeping(run: Run, map: JsonObject, keep: (key: string) => boolean): JsonObject {
  const kept: JsonObject = {};
  for (const key of run.keysOf(map)) if (keep(key)) setKey(kept, key, getKey(map, key));
  return orEmptied(kept, [map]);
}

/** The status leaves out a map that has lost all its entries, and keeps one that never had any. */
const orEmptied = (result: JsonObject, sources: JsonObject[]): JsonObject =>
  !MadeMap.hadEntries(result) && sources.some(MadeMap.hadEntries) ? MadeMap.leaveOut(new MadeMap()) : result;

const isMergeable = (value: Value): boolean => isMap(value) && value !== CONCEALED;

/** Maps merge key by key; anything else replaces what came before it. */
function merge(run: Run, maps: JsonObject[]): JsonObject {
  const layersByKey = new Map<string, Value[]>();
  for (const map of maps)
    for (const key of run.keysOf(map)) {
      run.spend(stepsFor(key));
      const [layers, value] = [layersByKey.get(key), getKey(map, key)];
      if (layers && isMergeable(layers[0]) && isMergeable(value)) layers.push(value);
      else layersByKey.set(key, [value]);
    }
  const merged: JsonObject = {};
  for (const [key, layers] of layersByKey)
    setKey(merged, key, layers.length > 1 ? merge(run, itemsOf(run, layers) as JsonObject[]) : (layers[0] as Json));
  return orEmptied(merged, maps);
}
