// Other bytes for the same RunFunctionRequest.

import protobuf from 'protobufjs';
import { Request } from './protobuf.ts';

export type Random = () => number;

/** A linear congruential generator: plenty for shuffling, and the same everywhere. */
export function seeded(seed: number): Random {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

export const delimited = (field: number, ...parts: Uint8Array[]): Buffer =>
  protobuf.Writer.create()
    .uint32((field << 3) | 2)
    .bytes(Buffer.concat(parts))
    .finish() as Buffer;

/** Map entries in random order, as Go sends them. */
export const shuffleMaps = (request: Buffer, random: Random): Buffer =>
  Buffer.concat(respell(Request, request, { random, oddness: 0 }));

/** All that protobuf allows besides: split messages, overridden keys and kinds, swapped fields, unknown fields. */
export const spellOddly = (request: Buffer, random: Random): Buffer =>
  Buffer.concat(respell(Request, request, { random, oddness: 0.2 }));

interface Style {
  random: Random;
  oddness: number;
}

/** Field 99 in each wire type. */
const UNKNOWN = Buffer.from('98068001' + '99060102030405060708' + '9a0602ffff' + '9d0601020304', 'hex');

function* fieldsOf(bytes: Buffer) {
  const reader = protobuf.Reader.create(bytes);
  while (reader.pos < reader.len) {
    const start = reader.pos;
    const tag = reader.uint32();
    const payload = (tag & 7) === 2 ? (reader.bytes() as Buffer) : void reader.skipType(tag & 7);
    yield { id: tag >>> 3, payload, whole: bytes.subarray(start, reader.pos) };
  }
}

function respell(type: protobuf.Type, bytes: Buffer, style: Style): Buffer[] {
  const odd = () => style.random() < style.oddness;
  const fields: Buffer[] = type.name === 'Value' && odd() ? [delimited(5, delimited(1)), delimited(3)] : [];
  let run: { order: number; spelling: Buffer[] }[] = [];
  const endRun = () => {
    fields.push(...run.sort((a, b) => a.order - b.order).flatMap(({ spelling }) => spelling));
    run = [];
  };
  for (const { id, payload, whole } of fieldsOf(bytes)) {
    const field = type.fieldsById[id];
    if (run.length > 0 && run[0].spelling[0][0] !== whole[0]) endRun();
    if (field?.map && payload) run.push({ order: style.random(), spelling: respellEntry(field, payload, style) });
    else if (field?.resolvedType instanceof protobuf.Type && payload)
      fields.push(...asField(id, respell(field.resolvedType, payload, style), !field.repeated && odd()));
    else fields.push(whole);
  }
  endRun();
  return odd() ? [...fields, UNKNOWN] : fields;
}

const asField = (id: number, fields: Buffer[], split: boolean): Buffer[] =>
  split ? [delimited(id, ...fields.slice(0, 1)), delimited(id, ...fields.slice(1))] : [delimited(id, ...fields)];

function respellEntry({ id, resolvedType }: protobuf.Field, entry: Buffer, style: Style): Buffer[] {
  const odd = () => style.random() < style.oddness;
  const [key, value] = fieldsOf(entry);
  const values =
    resolvedType instanceof protobuf.Type
      ? asField(2, respell(resolvedType, value.payload as Buffer, style), odd())
      : [value.whole];
  const respelled = odd() ? delimited(id, ...values, UNKNOWN, key.whole) : delimited(id, key.whole, ...values);
  return odd() ? [delimited(id, key.whole), respelled] : [respelled];
}
