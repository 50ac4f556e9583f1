import type { ASTNode } from './parse.ts';

export type JsonType = 'string' | 'integer' | 'number' | 'boolean' | 'array' | 'object';

/** The operators and functions whose result has one type, whatever they are given. */
const GIVERS: [JsonType, string][] = [
  [
    'boolean',
    '== != < <= > >= in && || !_ has hasValue all exists exists_one bool contains startsWith endsWith matches',
  ],
  ['integer', 'size int indexOf lastIndexOf'],
  ['number', 'double'],
  ['array', 'select range map filter flatten distinct sort slice keys values split'],
  ['object', 'merge condition'],
  ['string', 'string join replace regexReplace trim trimPrefix trimSuffix substring lowerAscii upperAscii'],
  ['string', 'externalName toJson base64Encode base64Decode urlEncode sha256 cidrSubnet'],
];

const LITERALS: Record<string, JsonType> = {
  string: 'string',
  bigint: 'integer',
  number: 'number',
  boolean: 'boolean',
};

/** The JSON type of an expression's value, where that is certain without data. */
export function staticTypeOf(node: ASTNode): JsonType | undefined {
  if (node.op === 'value') return LITERALS[typeof node.args];
  if (node.op === 'list') return 'array';
  if (node.op === 'map') return 'object';
  if (node.op === '?:') {
    const type = staticTypeOf(node.args[1]);
    return type === staticTypeOf(node.args[2]) ? type : undefined;
  }
  if (node.op === '+') return node.args.map(staticTypeOf).find((type) => type === 'string' || type === 'array');
  const name = node.op === 'call' || node.op === 'rcall' ? node.args[0] : node.op;
  return GIVERS.find(([, names]) => names.split(' ').includes(name))?.[0];
}
