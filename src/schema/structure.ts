import { asList, asObject, getKey, isObject, type Json, type JsonObject, type Path, setKey } from '../util/json.ts';

/** A structural schema, as a CRD holds it, or any part of one. */
export type Schema = JsonObject;

export const ANY: Schema = { 'x-kubernetes-preserve-unknown-fields': true, nullable: true };

const OF_EVERY_RESOURCE: Schema = { apiVersion: { type: 'string' }, kind: { type: 'string' }, metadata: ANY };

export const propertiesOf = (schema: Schema): JsonObject => asObject(schema.properties) ?? {};

const isEmbeddedResource = (schema: Schema): boolean => schema['x-kubernetes-embedded-resource'] === true;

export const itemsOf = (schema: Schema): Schema => asObject(schema.items) ?? ANY;

/** The schema of a field. Undefined if the field is not declared. */
export function fieldOf(schema: Schema, key: string): Schema | undefined {
  const isOpen = schema['x-kubernetes-preserve-unknown-fields'] === true || schema.additionalProperties === true;
  return (
    (isEmbeddedResource(schema) ? asObject(getKey(OF_EVERY_RESOURCE, key)) : undefined) ??
    asObject(getKey(propertiesOf(schema), key)) ??
    asObject(schema.additionalProperties) ??
    (isOpen ? ANY : undefined)
  );
}

export const schemaAt = (schema: Schema, path: Path): Schema | undefined =>
  path.reduce<Schema | undefined>(
    (parent, step) => parent && (typeof step === 'number' ? itemsOf(parent) : fieldOf(parent, step)),
    schema,
  );

export function typeOf(value: Json): string {
  if (value === null) return 'null';
  if (Array.isArray(value)) return 'array';
  return Number.isInteger(value) ? 'integer' : typeof value;
}

export function admitsType(schema: Schema, type: string): boolean {
  if (type === 'null' && schema.nullable === true) return true;
  if (schema['x-kubernetes-int-or-string'] === true) return type === 'integer' || type === 'string';
  return schema.type === undefined || schema.type === type || (schema.type === 'number' && type === 'integer');
}

export const declaredTypeOf = (schema: Schema): string =>
  schema['x-kubernetes-int-or-string'] === true ? 'integer or string' : String(schema.type);

/** The value as the API server validates it: with its defaults, and without the nulls that are not stored. */
export function withDefaults(value: Json, schema: Schema): Json {
  if (value === null && !schema.nullable && schema.default != null) return withDefaults(schema.default, schema);
  if (Array.isArray(value)) return value.map((item) => withDefaults(item, itemsOf(schema)));
  if (!isObject(value) || schema === ANY) return value;
  const filled: JsonObject = {};
  for (const key of new Set([...Object.keys(value), ...Object.keys(propertiesOf(schema))])) {
    const field = fieldOf(schema, key) ?? ANY;
    const given = getKey(value, key);
    const child = given === undefined ? field.default : given;
    const result = child === undefined ? undefined : withDefaults(child, field);
    if (result !== undefined && (result !== null || field.nullable)) setKey(filled, key, result);
  }
  return filled;
}

/** What tells the items of a list apart. Undefined for an atomic list, whose items may repeat. */
export function identityOf(item: Json, list: Schema): Json | undefined {
  const type = list['x-kubernetes-list-type'];
  if (type !== 'map') return type === 'set' ? item : undefined;
  return asList(list['x-kubernetes-list-map-keys']).map((key) => getKey(asObject(item) ?? {}, String(key)) ?? null);
}
