import { type Schema, typeOf } from '../schema/structure.ts';
import { asObject, deepMerge, isObject, type Json, type JsonObject, type Path, setKey } from '../util/json.ts';

/** The OpenAPI properties of our own fields in an XRD's status. */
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

/** The lines that declare the fields, to go under the `properties` of an XRD's status. Paths start below `status`. */
export function linesFor(misfits: readonly Misfit[]): string[] {
  const root = misfits.map(({ path, needs }) => path.reduceRight(nest, needs)).reduce(deepMerge, {});
  return yamlLines(asObject(root.properties) ?? {});
}

function nest(child: JsonObject, step: string | number): JsonObject {
  if (typeof step === 'number') return { type: 'array', items: child };
  const properties: JsonObject = {};
  setKey(properties, step, child);
  return { type: 'object', properties };
}

/** JSON's quotes, with escapes also for what cannot be seen, which a terminal or a YAML parser would drop or refuse. */
export const quoted = (text: string): string =>
  JSON.stringify(text).replace(/(?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}]/gu, (char) => {
    const digits = (char.codePointAt(0) ?? 0).toString(16);
    return digits.length > 4 ? `\\U${digits.padStart(8, '0')}` : `\\u${digits.padStart(4, '0')}`;
  });

const PLAIN_KEY = /^(?!(?:y|n|yes|no|on|off|true|false|null)$)[a-z_][\w.-]*$/i;

// Schemas hold only maps and plain words, which spares the server from loading a YAML library.
function yamlLines(object: JsonObject): string[] {
  return Object.entries(object).flatMap(([key, value]) => {
    const name = PLAIN_KEY.test(key) ? key : quoted(key);
    return isObject(value) ? [`${name}:`, ...yamlLines(value).map((line) => `  ${line}`)] : [`${name}: ${value}`];
  });
}
