import type { Scalar } from 'yaml';
import type { Json } from '../util/json.ts';

const WORDS = new Map<string, Json>([
  ...['', '~', 'null', 'Null', 'NULL'].map((word) => [word, null] as const),
  ...'y Y yes Yes YES on On ON true True TRUE'.split(' ').map((word) => [word, true] as const),
  ...'n N no No NO off Off OFF false False FALSE'.split(' ').map((word) => [word, false] as const),
  ...['.nan', '.NaN', '.NAN'].map((word) => [word, Number.NaN] as const),
]);

const INFINITY = /^[+-]?\.(?:inf|Inf|INF)$/;
const NUMBER = /^([+-]?)(?:0([0-7]+)|(0x[\da-f]+|0o[0-7]+|0b[01]+|(?:\.\d+|\d+(?:\.\d*)?)(?:e[+-]?\d+)?))$/i;

function plainValueOf(text: string): Json {
  const word = WORDS.get(text);
  if (word !== undefined) return word;
  if (INFINITY.test(text)) return Number.POSITIVE_INFINITY;
  const [, sign, octal, digits] = (/^(?:[-+\d]|\.\d)/.test(text) && NUMBER.exec(text.replaceAll('_', ''))) || [];
  const size = Number(octal ? `0o${octal}` : digits);
  if (!Number.isFinite(size)) return text;
  return sign === '-' ? 0 - size : size;
}

/**
 * A scalar's value as Kubernetes reads it, which is neither as YAML 1.1 nor as 1.2 does: `y`, `1_000` and `017` are
 * what they were in 1.1, while `1:30` and dates are text.
 */
export function scalarValueOf({ source = '', type, tag }: Scalar): Json {
  if (tag === undefined) return type === undefined || type === 'PLAIN' ? plainValueOf(source) : source;
  if (/^tag:yaml\.org,2002:(?:null|bool|int|float)$/.test(tag)) return plainValueOf(source);
  return tag === 'tag:yaml.org,2002:binary' ? Buffer.from(source, 'base64').toString() : source;
}
