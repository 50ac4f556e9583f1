import { canonicalJson } from '../util/digest.ts';
import { asList, type Json } from '../util/json.ts';
import { brokenKeywordOf } from './keywords.ts';
import { admitsType, declaredTypeOf, identityOf, type Schema, typeOf } from './structure.ts';
import { brokenValidationOf } from './validations.ts';

function brokenRangeOf(value: Json, { type, format }: Schema): string | undefined {
  if (typeof value !== 'number' || type !== 'integer') return undefined;
  const bits = format === 'int32' ? 32 : 64;
  return value >= 2 ** (bits - 1) || value < -(2 ** (bits - 1)) ? `must fit in ${bits} bits (format)` : undefined;
}

function brokenListTypeOf(value: Json, schema: Schema): string | undefined {
  const type = schema['x-kubernetes-list-type'];
  if (!Array.isArray(value) || (type !== 'set' && type !== 'map')) return undefined;
  if (value.includes(null)) return 'must not hold a null (x-kubernetes-list-type)';
  if (new Set(value.map((item) => canonicalJson(identityOf(item, schema)))).size === value.length) return undefined;
  const same =
    type === 'map' ? `items with the same ${asList(schema['x-kubernetes-list-map-keys']).join(' and ')}` : 'items';
  return `must not have duplicate ${same} (x-kubernetes-list-type)`;
}

/**
 * The first rule that a value itself breaks, leaving aside the schemas of its fields and items. The value has its
 * defaults. `old` is the stored value, for the rules that compare with it. The words follow the field's name in a
 * sentence, and never quote a value.
 */
export function brokenRuleOf(value: Json, schema: Schema, old?: Json): string | undefined {
  if (!admitsType(schema, typeOf(value))) return `must be of type ${declaredTypeOf(schema)}, but is ${typeOf(value)}`;
  // Of all keywords, only `enum` applies to a null.
  if (value === null) return schema.enum ? 'must not be null (enum)' : undefined;
  return (
    brokenRangeOf(value, schema) ??
    brokenKeywordOf(value, schema) ??
    brokenListTypeOf(value, schema) ??
    brokenValidationOf(value, schema, old)
  );
}
