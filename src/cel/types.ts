import { Type } from './scalars.ts';
import { typeOf, type Value } from './values.ts';

const PLAIN = ['bool', 'bytes', 'double', 'int', 'list', 'map', 'string', 'type', 'uint'];

/** CEL's names for the types that messages call by a shorter one. */
const QUALIFIED: Record<string, string> = {
  null: 'null_type',
  optional: 'optional_type',
  timestamp: 'google.protobuf.Timestamp',
  duration: 'google.protobuf.Duration',
  ip: 'net.IP',
  cidr: 'net.CIDR',
  url: 'kubernetes.URL',
  quantity: 'kubernetes.Quantity',
  semver: 'kubernetes.Semver',
};

const TYPES = new Map([...PLAIN, ...Object.values(QUALIFIED)].map((name) => [name, new Type(name)]));

export const typeNamed = (name: string): Type | undefined => TYPES.get(name);

export function typeValueOf(value: Value): Type | undefined {
  const name = value === undefined ? 'optional' : typeOf(value);
  return typeNamed(QUALIFIED[name] ?? name);
}
