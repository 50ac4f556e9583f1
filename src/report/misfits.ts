import { formatPath } from '../kube/field-path.ts';
import { admitsType, type Schema, schemaAt, typeOf } from '../schema/structure.ts';
import { asList, asObject, getKey, isObject, type Json, type JsonObject, type Path, setKey } from '../util/json.ts';
import { type Misfit, schemaFor } from './xrd-lines.ts';

/** What is known of the XRD. In a path, 0 stands for every item of a list. */
export interface Knowledge {
  isMisfit(path: Path, value: Json): boolean;
  /** Whether a null is stored there. */
  isNullable(path: Path): boolean;
}

/** With the type, so that a field is looked at again as soon as its value has another. */
export const labelOf = (path: Path, type: Json | undefined): string =>
  `${formatPath(['status', ...path])} (${type ?? 'any'})`;

export const knowledgeFrom = (schema: Schema): Knowledge => ({
  isMisfit(path, value) {
    const field = schemaAt(schema, path);
    // A wrong type within a list holds the whole list back, as any other broken rule does.
    return !field || (!path.includes(0) && value !== null && !admitsType(field, typeOf(value)));
  },
  isNullable: (path) => schemaAt(schema, path)?.nullable === true,
});

/** The status less its misfits, which keep their stored values, and less the nulls that would not be stored. */
export function withoutMisfits(status: JsonObject, stored: JsonObject, known: Knowledge) {
  const misfits = new Map<string, Misfit>();
  function fitting(value: Json, old: Json | undefined, path: Path): Json {
    if (Array.isArray(value)) return value.map((item, index) => fitting(item, asList(old)[index], [...path, 0]));
    if (!isObject(value)) return value;
    const kept: JsonObject = {};
    for (const key of Object.keys(value).sort()) {
      const [child, oldChild, at] = [value[key], getKey(asObject(old) ?? {}, key), [...path, key]];
      if (child === undefined || (child === null && oldChild !== null && !known.isNullable(at))) continue;
      // A stored value of the same type shows that the field is declared so.
      if ((oldChild !== undefined && typeOf(oldChild) === typeOf(child)) || !known.isMisfit(at, child)) {
        setKey(kept, key, fitting(child, oldChild, at));
        continue;
      }
      const needs = schemaFor(child);
      misfits.set(labelOf(at, needs.type), { path: at, needs });
      if (oldChild !== undefined) setKey(kept, key, oldChild);
    }
    return kept;
  }
  return { status: fitting(status, stored, []) as JsonObject, misfits: [...misfits.values()] };
}
