import { evaluateAlone } from '../cel/alone.ts';
import { attempt, Gap, type Value } from '../cel/values.ts';
import { withoutStrings } from '../input/template/scan.ts';
import { canonicalJson } from '../util/digest.ts';
import { asList, asString, isObject, type Json } from '../util/json.ts';
import { shortened } from '../util/words.ts';
import { ANY, fieldOf, identityOf, itemsOf, propertiesOf, type Schema } from './structure.ts';

/** The types and formats that the API server turns into CEL values of another type than JSON gives. */
const CONVERSIONS = new Map([
  ['number', 'double(self)'],
  ['date-time', 'timestamp(self)'],
  ['date', 'timestamp(self + "T00:00:00Z")'],
  ['duration', 'duration(self)'],
  ['byte', 'base64.decode(self)'],
]);

const ESCAPES: Record<string, string> = { __: 'underscores', '.': 'dot', '-': 'dash', '/': 'slash' };
const KEYWORD =
  /^(?:true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while)$/;

/** How a rule spells a declared field. */
const spellingsOf = (key: string): string[] =>
  KEYWORD.test(key) ? [key, `__${key}__`] : [key.replace(/__|[./-]/g, (mark) => `__${ESCAPES[mark]}__`)];

/** A value as the API server shows it to a rule. */
function asSeen(value: Json | undefined, schema: Schema): Value {
  if (schema === ANY || value === null || value === undefined) return value;
  if (Array.isArray(value)) {
    // Sets and keyed lists are equal in any order.
    const keyed = value.map((item) => ({ item, key: canonicalJson(identityOf(item, schema)) }));
    keyed.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key));
    return keyed.map(({ item }) => asSeen(item, itemsOf(schema)));
  }
  if (isObject(value)) {
    const entries = Object.entries(value).flatMap(([key, child]) => {
      const seen = asSeen(child, fieldOf(schema, key) ?? ANY);
      return (Object.hasOwn(propertiesOf(schema), key) ? spellingsOf(key) : [key]).map((name) => [name, seen]);
    });
    return Object.fromEntries(entries);
  }
  const conversion = CONVERSIONS.get(String(schema.type === 'string' ? schema.format : schema.type));
  return conversion ? evaluateAlone(conversion, { self: value }) : value;
}

/**
 * The first of `x-kubernetes-validations` that is false, or that reads a missing field, which the API server refuses
 * too. A rule that cannot be worked out here is left to the API server, as it would be without this function.
 */
export function brokenValidationOf(value: Json, schema: Schema, old: Json | undefined): string | undefined {
  for (const { rule, message, optionalOldSelf } of asList(schema['x-kubernetes-validations']).filter(isObject)) {
    if (typeof rule !== 'string') continue;
    const lacksOld = (old ?? null) === null && /\boldSelf\b/.test(withoutStrings(rule));
    if (lacksOld && !optionalOldSelf) continue;
    const source = lacksOld ? `cel.bind(oldSelf, optional.none(), ${rule}\n)` : rule;
    const result = attempt(() => evaluateAlone(source, { self: asSeen(value, schema), oldSelf: asSeen(old, schema) }));
    if (result !== false && !(result instanceof Gap)) continue;
    return `must pass the rule "${shortened((asString(message) || rule).trim().replace(/\s+/g, ' '), 200)}" (x-kubernetes-validations)`;
  }
  return undefined;
}
