import { type Schema, typeOf } from '../schema/structure.ts';
import { yamlLines } from '../schema/yaml-lines.ts';
import { asObject, deepMerge, isObject, type Json, type JsonObject, type Path, setKey } from '../util/json.ts';

/** The OpenAPI properties of our own fields in an XRD's status. No message offers `observedGeneration` unasked. */
export const OWN_STATUS_SCHEMA = {
  claimGeneration: { type: 'integer' },
  observedGeneration: { type: 'integer' },
  feedback: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
} as const satisfies Record<string, JsonObject>;

/** A field that a schema does not declare, or gives another type. In `path`, a number stands for every item of a list. */
export interface Misfit {
  path: Path;
  /** The schema that would admit it. */
  needs: Schema;
}

/** A schema that admits a value, and anything at all where the value is empty. */
export const schemaFor = (value: Json | undefined): Schema => describe([value]);

const OPEN = { 'x-kubernetes-preserve-unknown-fields': true };

/** One schema for all the values found at one place, as in the items of a list. The last one decides the type. */
function describe(found: readonly (Json | undefined)[]): JsonObject {
  const values = found.filter((value) => value !== undefined && value !== null);
  const last = values.at(-1);
  if (last === undefined) return { ...OPEN };
  if (Array.isArray(last)) return { type: 'array', items: describe(values.filter(Array.isArray).flat()) };
  if (!isObject(last)) return { type: values.some((value) => typeOf(value) === 'number') ? typeof last : typeOf(last) };
  const children = new Map<string, (Json | undefined)[]>();
  for (const [key, child] of values.filter(isObject).flatMap(Object.entries)) {
    if (!children.get(key)?.push(child)) children.set(key, [child]);
  }
  if (children.size === 0) return { ...OPEN, type: 'object' };
  const keys = [...children.keys()].sort();
  return {
    type: 'object',
    properties: Object.fromEntries(keys.map((key) => [key, describe(children.get(key) ?? [])])),
  };
}

/** What declares the fields, under the `properties` of an XRD's status. Paths start below `status`. */
export function propertiesFor(misfits: readonly Misfit[]): JsonObject {
  const root = misfits.map(({ path, needs }) => path.reduceRight(nest, needs)).reduce(deepMerge, {});
  return asObject(root.properties) ?? {};
}

export const linesFor = (misfits: readonly Misfit[]): string[] => yamlLines(propertiesFor(misfits));

function nest(child: JsonObject, step: string | number): JsonObject {
  if (typeof step === 'number') return { type: 'array', items: child };
  const properties: JsonObject = {};
  setKey(properties, step, child);
  return { type: 'object', properties };
}
