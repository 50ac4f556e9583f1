import type { Template } from '../input/template/template.ts';
import { firstUnheld } from '../kube/apply.ts';
import { filterKeys, getKey, getPath, isObject, type Json, type JsonObject, type Path, setKey } from '../util/json.ts';

/** The first field of the template that is not admitted as it is wanted. One that should have gone counts too. */
export function firstDifference(
  template: Template,
  wanted: Json | undefined,
  admitted: Json | undefined,
  path: Path,
): Path | undefined {
  if (template.kind !== 'map' || template.fields.some(({ key }) => typeof key !== 'string'))
    return firstUnheld(wanted, admitted, path) ?? firstUnheld(admitted, wanted, path);
  for (const { key, value } of template.fields) {
    const step = [String(key)];
    const found = firstDifference(value, getPath(wanted, step), getPath(admitted, step), [...path, ...step]);
    if (found) return found;
  }
  return undefined;
}

/** Less the required fields that the gate has put back, which it does only in the calls that have the schema. */
export function onlyKeysOf(wanted: JsonObject, admitted: JsonObject): JsonObject {
  const kept = filterKeys(admitted, (key) => getKey(wanted, key) !== undefined);
  for (const [key, value] of Object.entries(kept)) {
    const inner = getKey(wanted, key);
    if (isObject(inner) && isObject(value)) setKey(kept, key, onlyKeysOf(inner, value));
  }
  return kept;
}
