import { asObject, deepMerge, getKey, isObject, type Json, type JsonObject, type Path, setKey } from '../util/json.ts';

/** The OpenAPI properties of our own fields in an XRD's status. */
export const OWN_STATUS_SCHEMA = {
  claimGeneration: { type: 'integer' },
  observedGeneration: { type: 'integer' },
  feedback: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
} as const satisfies Record<string, JsonObject>;

/** A field that a schema does not admit. In `path`, a number stands for every item of a list. */
export interface Gap {
  path: Path;
  /** The schema that would admit it. */
  needs: JsonObject;
}

export function typeOf(value: Json): string {
  if (value === null) return 'null';
  if (Array.isArray(value)) return 'array';
  return Number.isInteger(value) ? 'integer' : typeof value;
}

/** A schema that admits a value, and anything at all where the value is empty. */
export const schemaFor = (value: Json | undefined): JsonObject =>
  describe([value], { 'x-kubernetes-preserve-unknown-fields': true });

/** As much of its schema as a stored value gives away. */
export const schemaProvenBy = (value: Json | undefined): JsonObject => describe([value], { type: 'null' });

/** One schema for all the values found at one place, as in the items of a list. The last one decides the type. */
function describe(found: readonly (Json | undefined)[], unknown: JsonObject): JsonObject {
  const values = found.filter((value) => value !== undefined && value !== null);
  const last = values.at(-1);
  if (last === undefined) return { ...unknown };
  if (Array.isArray(last)) return { type: 'array', items: describe(values.filter(Array.isArray).flat(), unknown) };
  if (!isObject(last)) return { type: values.some((value) => typeOf(value) === 'number') ? typeof last : typeOf(last) };
  const children = new Map<string, (Json | undefined)[]>();
  for (const [key, child] of values.filter(isObject).flatMap(Object.entries)) {
    if (!children.get(key)?.push(child)) children.set(key, [child]);
  }
  if (children.size === 0) return { ...unknown, type: 'object' };
  const keys = [...children.keys()].sort();
  return {
    type: 'object',
    properties: Object.fromEntries(keys.map((key) => [key, describe(children.get(key) ?? [], unknown)])),
  };
}

/** The parts of a value, found at `path`, that the API server would refuse as undeclared or of the wrong type. */
export function gapsIn(value: Json | undefined, schema: JsonObject | undefined, path: Path): Gap[] {
  if (value === undefined) return [];
  if (!schema || !admitsType(schema, value)) return [{ path, needs: schemaFor(value) }];
  if (Array.isArray(value)) {
    const items = asObject(schema.items);
    if (!items) return [];
    // A list with some items left out would mislead.
    if (!value.every((item) => admitsType(items, item))) return [{ path, needs: schemaFor(value) }];
    return value.flatMap((item) => gapsIn(item, items, [...path, 0]));
  }
  if (!isObject(value)) return [];
  const open = schema['x-kubernetes-preserve-unknown-fields'] === true || schema.additionalProperties === true;
  return Object.keys(value).flatMap((key) => {
    const child = asObject(getKey(asObject(schema.properties) ?? {}, key)) ?? asObject(schema.additionalProperties);
    return !child && open ? [] : gapsIn(value[key], child, [...path, key]);
  });
}

function admitsType(schema: JsonObject, value: Json): boolean {
  const type = typeOf(value);
  if (type === 'null') return true;
  if (schema['x-kubernetes-int-or-string'] === true) return type === 'integer' || type === 'string';
  return schema.type === undefined || schema.type === type || (schema.type === 'number' && type === 'integer');
}

/** The lines that close the gaps, to go under the `properties` of an XRD's status. Paths start below `status`. */
export function linesFor(gaps: readonly Gap[]): string[] {
  const root = gaps.map(({ path, needs }) => path.reduceRight(nest, needs)).reduce(deepMerge, {});
  return yamlLines(asObject(root.properties) ?? {});
}

function nest(child: JsonObject, step: string | number): JsonObject {
  if (typeof step === 'number') return { type: 'array', items: child };
  const properties: JsonObject = {};
  setKey(properties, step, child);
  return { type: 'object', properties };
}

const PLAIN_KEY = /^(?!(?:y|n|yes|no|on|off|true|false|null)$)[a-z_][\w.-]*$/i;

// Schemas hold only maps and plain words, which spares the server from loading a YAML library.
function yamlLines(object: JsonObject): string[] {
  return Object.entries(object).flatMap(([key, value]) => {
    const name = PLAIN_KEY.test(key) ? key : JSON.stringify(key);
    return isObject(value) ? [`${name}:`, ...yamlLines(value).map((line) => `  ${line}`)] : [`${name}: ${value}`];
  });
}
