import { callOf } from './calls.ts';
import { functions } from './functions.ts';
import { MACROS } from './macros.ts';
import type { ASTNode } from './parse.ts';
import { typeOf } from './values.ts';

export type JsonType = 'string' | 'integer' | 'number' | 'boolean' | 'array' | 'object';

const WRITTEN_AS_TEXT = ['string', 'bytes', 'timestamp', 'duration', 'quantity', 'url', 'ip', 'cidr', 'semver', 'type'];

export const JSON_TYPES: Record<string, JsonType> = {
  ...Object.fromEntries(WRITTEN_AS_TEXT.map((type) => [type, 'string'])),
  bool: 'boolean',
  int: 'integer',
  uint: 'integer',
  double: 'number',
  list: 'array',
  map: 'object',
};

const GIVE_BOOL = new Set(['==', '!=', '<', '<=', '>', '>=', 'in', '&&', '||', '!_']);

/** Whether the node itself is a comparison, or any other test. */
export const givesBool = (node: ASTNode): boolean =>
  GIVE_BOOL.has(node.op) || ((node.op === 'call' || node.op === 'rcall') && staticTypeOf(node) === 'boolean');

const common = (types: (JsonType | undefined)[]): JsonType | undefined =>
  types.every((type) => type === types[0]) ? types[0] : undefined;

/** The JSON type of an expression's value, where that is certain without data. */
export function staticTypeOf(node: ASTNode): JsonType | undefined {
  switch (node.op) {
    case 'value':
      return typeof node.args === 'number' ? 'number' : JSON_TYPES[typeOf(node.args)];
    case 'list':
    case 'map':
      return JSON_TYPES[node.op];
    case '?:':
      return common(node.args.slice(1).map(staticTypeOf));
    case '+':
      return node.args.map(staticTypeOf).find((type) => type === 'string' || type === 'array');
    case 'call':
    case 'rcall': {
      const { name } = callOf(node);
      const forms = functions().get(name) ?? [MACROS.get(name)];
      return common(forms.map((form) => form && JSON_TYPES[form.gives]));
    }
    default:
      return GIVE_BOOL.has(node.op) ? 'boolean' : undefined;
  }
}
