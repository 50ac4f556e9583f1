import type { Template } from '../input/template/template.ts';
import { firstUnheld } from '../kube/apply.ts';
import { filterKeys, getKey, getPath, isObject, type Json, type JsonObject, type Path, setKey } from '../util/json.ts';

/** The first field of the template that should have gone, and that the gate has put back. */
export function firstPutBack(
  template: Template,
  wanted: Json | undefined,
  admitted: Json | undefined,
  path: Path,
): Path | undefined {
  if (template.kind !== 'map') {
    const extra = firstUnheld(admitted, wanted, []);
    return extra && (getPath(wanted, extra) ?? null) === null ? [...path, ...extra] : undefined;
  }
  for (const { key, value } of template.fields) {
    const found =
      typeof key === 'string' && firstPutBack(value, getPath(wanted, [key]), getPath(admitted, [key]), [...path, key]);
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
