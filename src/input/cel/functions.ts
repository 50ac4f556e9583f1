import { hash } from 'node:crypto';
import { EXTERNAL_NAME } from '../../kube/crossplane-keys.ts';
import { annotationsOf, conditionOf } from '../../kube/object.ts';
import { canonicalJson } from '../../util/digest.ts';
import { deepMerge, getKey, isObject, type Json, type JsonObject, parseJson } from '../../util/json.ts';
import { matches, regexReplace } from './regex.ts';
import { type Run, stepsFor } from './run.ts';
import { bytesOf, decoded, isEmpty, Mistake, textOf, type Value } from './values.ts';

export interface Definition {
  /** For each parameter, its types apart by `|`, or `any`. One that ends in `?` may be left out. */
  takes: readonly string[];
  /** Null stands for data that is not there yet. */
  // biome-ignore lint/suspicious/noExplicitAny: the arguments are checked against `takes` before the call
  call(run: Run, ...args: any[]): Value;
}

const define = (takes: string, call: Definition['call']): Definition => ({ takes: takes.split(' '), call });

const listOf = (run: Run, list: Value[]): Json[] => run.toJson(list) as Json[];

/** Our functions. Each can also be called as a method of its first argument. */
export const FUNCTIONS: ReadonlyMap<string, Definition> = new Map(
  Object.entries({
    select: define('string', (run, glob) => run.world.select(glob, run)),
    condition: define('map string', (run, resource, type) => condition(run, resource, type)),
    externalName: define('map', (_, resource) => annotationsOf(resource)[EXTERNAL_NAME] || null),

    range: define('int int?', (run, a, b) => (b === undefined ? range(run, 0n, a) : range(run, a, b))),
    compact: define('list|map', compact),
    flatten: define('list', (run, list) => listOf(run, list).flat()),
    distinct: define('list', (run, list) => [...new Map(listOf(run, list).map((v) => [canonicalJson(v), v])).values()]),
    sort: define('list', (run, list) => sort(run, listOf(run, list))),
    slice: define('list int int', (run, list, from, to) => listOf(run, list).slice(Number(from), Number(to))),
    keys: define('map', (run, map) => run.keysOf(map)),
    values: define('map', (run, map) => run.keysOf(map).map((key) => getKey(map, key))),
    merge: define('map|list map?', (run, first, second) => merge(run, listOf(run, [first, second].flat()))),
    size: define('string|bytes|list|map', size),
    dyn: define('any', (_, value) => value),

    string: define('any', (_, value) => textOf(value)),
    join: define('list string?', (run, list, separator = '') => join(run, listOf(run, list).map(textOf), separator)),
    replace: define('string string string', (run, text, old, replacement) => join(run, text.split(old), replacement)),
    trimPrefix: define('string string', (_, text, part) => (text.startsWith(part) ? text.slice(part.length) : text)),
    trimSuffix: define('string string', (_, text, part) =>
      text.endsWith(part) ? text.slice(0, text.length - part.length) : text,
    ),
    matches: define('string string', matches),
    regexReplace: define('string string string', regexReplace),

    toJson: define('any', (run, value) => canonicalJson(run.toJson(value))),
    fromJson: define('string', fromJson),
    base64Encode: define('string|bytes', (_, value) => bytesOf(value).toString('base64')),
    base64Decode: define('string', (_, text) => base64Decode(text)),
    urlEncode: define('string|bytes|int', (run, value) => urlEncode(run, bytesOf(value))),
    sha256: define('string|bytes', (_, value) => hash('sha256', bytesOf(value))),
    cidrSubnet: define('string int int', (_, cidr, bits, index) => cidrSubnet(cidr, Number(bits), Number(index))),
  }),
);

function condition(run: Run, resource: JsonObject, type: string): Value {
  run.spend(10);
  return { type, status: 'Unknown', reason: '', message: '', ...(run.read(conditionOf(resource, type)) as JsonObject) };
}

function range(run: Run, from: bigint, to: bigint): Value[] {
  const length = Math.max(0, Number(to - from));
  run.spend(length);
  return Array.from({ length }, (_, i) => Number(from) + i);
}

function compact(run: Run, container: Value): Value {
  const json = run.toJson(container);
  if (Array.isArray(json)) return json.filter((item) => !isEmpty(item));
  return Object.fromEntries(Object.entries(json as JsonObject).filter(([, item]) => !isEmpty(item)));
}

function sort(run: Run, items: Json[]): Value {
  run.spend(items.length * Math.log2(items.length + 1));
  if (items.every((item) => typeof item === 'number')) return items.sort((a, b) => a - b);
  if (items.every((item) => typeof item === 'string')) return items.sort();
  throw new Mistake('sort needs a list of all strings or all numbers');
}

function merge(run: Run, maps: Json[]): Value {
  if (!maps.every(isObject)) throw new Mistake('merge needs maps');
  if (maps.length <= 1) return maps[0] ?? {};
  // Halving keeps a long list from being copied once for each of its maps.
  const half = maps.length >> 1;
  run.spend(maps.length);
  return deepMerge(merge(run, maps.slice(0, half)) as JsonObject, merge(run, maps.slice(half)) as JsonObject);
}

function size(run: Run, value: string | Uint8Array | Value[] | JsonObject): bigint {
  if (typeof value === 'string') return BigInt([...value].length);
  return BigInt(Array.isArray(value) || value instanceof Uint8Array ? value.length : run.keysOf(value).length);
}

function join(run: Run, parts: string[], separator: string): string {
  run.spend(parts.length * stepsFor(separator));
  return parts.join(separator);
}

function fromJson(run: Run, text: string): Value {
  run.spend(text.length / 8);
  const value = parseJson(text);
  if (value === undefined) throw new Mistake('fromJson was given text that is not JSON');
  return run.read(value) ?? undefined;
}

function base64Decode(text: string): Value {
  if (!/^[\w+/\s-]*={0,2}$/.test(text.trimEnd())) throw new Mistake('base64Decode was given text that is not base64');
  return decoded(Buffer.from(text, 'base64'));
}

/** Escapes all but RFC 3986's unreserved characters, so the result is safe in any part of a URL. */
function urlEncode(run: Run, bytes: Buffer): string {
  run.spend(bytes.length);
  const percent = (char: string) => `%${char.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
  return bytes.toString('latin1').replace(/[^\w.~-]/g, percent);
}

function cidrSubnet(cidr: string, bits: number, index: number): string {
  const octets = /^(\d{1,3})\.(\d{1,3})\.(\d{1,3})\.(\d{1,3})\/(\d{1,2})$/.exec(cidr)?.slice(1).map(Number) ?? [];
  const prefix = octets.pop();
  if (prefix === undefined || octets.some((octet) => octet > 255))
    throw new Mistake('cidrSubnet needs an IPv4 range, such as 10.0.0.0/16');
  if (bits < 0 || prefix + bits > 32 || index < 0 || index >= 2 ** bits)
    throw new Mistake('cidrSubnet was asked for a subnet that does not fit in the range');
  const address = octets.reduce((sum, octet) => sum * 256 + octet);
  const start = address - (address % 2 ** (32 - prefix)) + index * 2 ** (32 - prefix - bits);
  return `${[24, 16, 8, 0].map((shift) => (start >>> shift) & 255).join('.')}/${prefix + bits}`;
}
