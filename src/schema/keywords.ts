import { Ajv, type ErrorObject, type ValidateFunction } from 'ajv';
import { LRUCache } from 'lru-cache';
import { RE2JS } from 're2js';
import { asList, asObject, filterKeys, isObject, type Json, type JsonObject } from '../util/json.ts';
import { shortened } from '../util/words.ts';
import { FORMATS } from './formats.ts';
import { propertiesOf, type Schema } from './structure.ts';

/** These mean the same in a CRD as in JSON Schema. */
const SHARED = new Set(
  'enum pattern multipleOf minLength maxLength minItems maxItems minProperties maxProperties required'.split(' '),
);
const JUNCTORS = ['allOf', 'anyOf', 'oneOf'];

/** What a schema asks of a value itself, as JSON Schema. Its fields and items are judged by their own schemas. */
function keywordsOf(schema: Schema): JsonObject {
  const keywords = filterKeys(schema, (key) => SHARED.has(key) && schema[key] !== null);
  if (typeof schema.minimum === 'number')
    keywords[schema.exclusiveMinimum ? 'exclusiveMinimum' : 'minimum'] = schema.minimum;
  if (typeof schema.maximum === 'number')
    keywords[schema.exclusiveMaximum ? 'exclusiveMaximum' : 'maximum'] = schema.maximum;
  const format = String(schema.format).replaceAll('-', '');
  if (Object.hasOwn(FORMATS, format)) keywords.format = format;
  for (const key of JUNCTORS) if (asList(schema[key]).length > 0) keywords[key] = asList(schema[key]).map(branchOf);
  if (isObject(schema.not)) keywords.not = branchOf(schema.not);
  return keywords;
}

/** A branch of `anyOf` and the like holds or fails as a whole. */
function branchOf(branch: Json | undefined): JsonObject {
  const schema = asObject(branch) ?? {};
  const properties = Object.entries(propertiesOf(schema)).map(([key, field]) => [key, branchOf(field)]);
  const items = schema.items && branchOf(schema.items);
  return { ...keywordsOf(schema), type: schema.type, items, properties: Object.fromEntries(properties) };
}

interface Validator {
  validate?: ValidateFunction;
  /** A rough measure of its memory. */
  size: number;
}

const validators = new LRUCache<string, Validator>({
  max: 300,
  maxSize: 200_000,
  sizeCalculation: ({ size }) => size,
  memoMethod: compile,
});

/** An Ajv keeps all that it has ever compiled, so each validator has its own, which goes when the cache drops it. */
function compile(text: string): Validator {
  let size = text.length;
  // Go's regular expressions, which also take linear time.
  const regExp = (pattern: string) => {
    const program = RE2JS.compile(pattern);
    size += 4 * program.programSize();
    return { test: (value: string) => program.matcher(value).find(), toString: () => pattern };
  };
  const ajv = new Ajv({
    code: { regExp: Object.assign(regExp, { code: 're2js' }) },
    formats: FORMATS,
    multipleOfPrecision: 9,
    ownProperties: true,
    meta: false,
    validateSchema: false,
    strict: false,
  });
  try {
    return { validate: ajv.compile(JSON.parse(text)), size };
  } catch {
    // The API server refuses a CRD with such a schema, so no value is ever held to it.
    return { size };
  }
}

function describe({ keyword, message, params }: ErrorObject, schema: Schema): string {
  if (keyword === 'enum')
    return `must be one of ${asList(params.allowedValues)
      .map((it) => JSON.stringify(it))
      .join(', ')}`;
  if (keyword === 'format') return `must have the format ${schema.format ?? params.format}`;
  if (keyword === 'required') return `must have the field ${params.missingProperty}`;
  return keyword === 'not' ? 'must not match the schema' : String(message).replace('NOT', 'not');
}

/** The first of a schema's keywords that a value breaks, in words that quote the schema and never the value. */
export function brokenKeywordOf(value: Json, schema: Schema): string | undefined {
  const text = JSON.stringify(keywordsOf(schema));
  const validate = text === '{}' ? undefined : validators.memo(text).validate;
  // The errors of a junctor's branches come before its own.
  const error = validate && !validate(value) ? validate.errors?.at(-1) : undefined;
  return error && `${shortened(describe(error, schema), 200)} (${error.keyword})`;
}
