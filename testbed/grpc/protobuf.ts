// A full encoder and decoder by protobufjs reflection. It shares no code with src/wire/, so that each checks the other.

import { fileURLToPath } from 'node:url';
import protobuf from 'protobufjs';
import { setKey } from '../../src/util/json.ts';

// biome-ignore lint/suspicious/noExplicitAny: tests read and write messages freely
export type Plain = any;

// The default of 100 messages is only 33 levels of JSON.
Object.assign(protobuf.util, { recursionLimit: 10_000 });
Object.assign(protobuf.Reader, { recursionLimit: 10_000 });

const root = protobuf.loadSync(fileURLToPath(new URL('../../proto/v1/run_function.proto', import.meta.url)));
root.resolveAll();
export const Request = root.lookupType('RunFunctionRequest');
const Response = root.lookupType('RunFunctionResponse');

/**
 * Messages are plain JSON with the field names of proto/ in camelCase. A Struct is an ordinary object, an enum is its
 * name (`READY_TRUE`), a Duration is `{seconds}`, and bytes are a Buffer; a string is taken as their UTF-8 text.
 * Decoded maps and lists are always present.
 */
export const encodeRequest = (request: Plain): Buffer => encode(Request, request);
export const encodeResponse = (response: Plain): Buffer => encode(Response, response);
export const decodeRequest = (bytes: Uint8Array): Plain => fromMessage(Request, Request.decode(bytes));
export const decodeResponse = (bytes: Uint8Array): Plain => fromMessage(Response, Response.decode(bytes));

const encode = (type: protobuf.Type, plain: Plain): Buffer => type.encode(toMessage(type, plain)).finish() as Buffer;

function mapValues(object: Plain, convert: (value: Plain) => Plain): Plain {
  const converted = {};
  for (const key of Object.keys(object)) if (object[key] !== undefined) setKey(converted, key, convert(object[key]));
  return converted;
}

function eachOf(field: protobuf.Field, value: Plain, convert: (value: Plain) => Plain): Plain {
  if (field.map) return mapValues(value, convert);
  return field.repeated ? value.map(convert) : convert(value);
}

function toMessage(type: protobuf.Type, plain: Plain): Plain {
  if (type.name === 'Struct') return { fields: mapValues(plain, toValue) };
  const message: Plain = {};
  for (const [name, value] of Object.entries(plain)) {
    const field = type.fields[name];
    if (!field) throw new Error(`${type.name} has no field ${name}`);
    if (value !== undefined) message[name] = eachOf(field, value, (item) => toField(field, item));
  }
  return message;
}

function toField({ resolvedType, type }: protobuf.Field, value: Plain): Plain {
  if (resolvedType instanceof protobuf.Type) return toMessage(resolvedType, value);
  if (!resolvedType || typeof value === 'number') return type === 'bytes' ? Buffer.from(value) : value;
  if (!(value in resolvedType.values)) throw new Error(`${resolvedType.name} has no value ${value}`);
  return resolvedType.values[value];
}

function toValue(json: Plain): Plain {
  if (json === null) return { nullValue: 0 };
  if (Array.isArray(json)) return { listValue: { values: json.map(toValue) } };
  if (typeof json === 'object') return { structValue: { fields: mapValues(json, toValue) } };
  if (typeof json === 'number') return { numberValue: json };
  return typeof json === 'boolean' ? { boolValue: json } : { stringValue: json };
}

function fromMessage(type: protobuf.Type, message: Plain): Plain {
  if (type.name === 'Struct') return mapValues(message.fields, fromValue);
  const plain: Plain = {};
  for (const field of type.fieldsArray) {
    if (Object.hasOwn(message, field.name))
      plain[field.name] = eachOf(field, message[field.name], (item) => fromField(field, item));
  }
  return plain;
}

function fromField({ resolvedType, type }: protobuf.Field, value: Plain): Plain {
  if (resolvedType instanceof protobuf.Type) return fromMessage(resolvedType, value ?? resolvedType.create());
  if (resolvedType) return resolvedType.valuesById[value] ?? value;
  return type === 'int64' ? Number(value) : value;
}

function fromValue(value: Plain): Plain {
  if (value?.kind === 'structValue') return mapValues(value.structValue.fields, fromValue);
  if (value?.kind === 'listValue') return value.listValue.values.map(fromValue);
  return value?.kind === undefined || value.kind === 'nullValue' ? null : value[value.kind];
}
