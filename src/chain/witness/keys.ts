import { isZero } from '../../kube/values.ts';
import { isObject, type JsonObject, setKey } from '../../util/json.ts';
import { decoded, type Value } from './reading.ts';

/** How often each path of keys holds something, over all the items of any list on the way. */
export function keyCountsOf(value: Value, path = '', counts = new Map<string, number>()): Map<string, number> {
  const inner = decoded(value);
  if (Array.isArray(inner)) for (const item of inner) keyCountsOf(item, path, counts);
  if (!isObject(inner)) return counts;
  for (const key of Object.keys(inner)) {
    if (isZero(inner[key])) continue;
    const child = `${path}/${key}`;
    keyCountsOf(inner[key], child, counts.set(child, (counts.get(child) ?? 0) + 1));
  }
  return counts;
}

/** `isHidden` is given each key, and its path as `keyCountsOf` spells it. */
export function withoutKeys(value: Value, isHidden: (key: string, path: string) => boolean, path = ''): Value {
  if (Array.isArray(value)) return value.map((item) => withoutKeys(item, isHidden, path) ?? null);
  if (!isObject(value)) return value;
  const kept: JsonObject = {};
  for (const key of Object.keys(value)) {
    const child = `${path}/${key}`;
    if (!isHidden(key, child)) setKey(kept, key, withoutKeys(value[key], isHidden, child));
  }
  return kept;
}
