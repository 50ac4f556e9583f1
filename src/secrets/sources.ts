import type { FunctionRequest } from '../api/call.ts';
import { ANNOTATION_PREFIX } from '../api/feedback.ts';
import { matchesGlob } from '../api/match.ts';
import { CONNECTION_SECRET, type Program } from '../input/program.ts';
import { isSecret, type KubeObject } from '../kube/object.ts';
import { secretsIn, storedDataOf } from '../kube/secrets.ts';
import { isObject, type Json, type JsonObject } from '../util/json.ts';

/** A secret value, with the key that it is kept under, and whether the Input itself has put it there. */
export type KeyedValue = readonly [key: string, bytes: Uint8Array, isOwn?: boolean];

/** Starts the key of a requirement for a Secret that a composed resource names. */
export const NAMED_SECRET = `${ANNOTATION_PREFIX}named-secret/`;

/** Every secret value that came with the request. */
export function valuesInRequest(request: FunctionRequest, program: Program): KeyedValue[] {
  const { observed, desired, context, credentials = [] } = request;
  const isOwn = (name: string) =>
    !desired.resources.has(name) &&
    (name === CONNECTION_SECRET || program.resources.some(({ glob }) => matchesGlob(glob, name)));
  const values = marked([...observed.composite.connectionDetails], program.connection?.data !== undefined);
  const add = (more: Iterable<KeyedValue>) => {
    for (const value of more) values.push(value);
  };
  add(desired.composite.connectionDetails);
  for (const { resources } of [observed, desired])
    for (const { connectionDetails } of resources.values()) if (connectionDetails.size > 0) add(connectionDetails);
  credentials.forEach(add);
  for (const { resources } of [observed, desired])
    for (const [name, { object }] of resources) {
      const data = valuesInSecrets(object);
      if (data.length > 0) add(marked(data, isOwn(name)));
    }
  add([...alwaysRequired(request), ...inContext(context)].flatMap(valuesInSecrets));
  return values;
}

/** Less the Secrets that are fetched only while there is an error to quote, which must not change any output meanwhile. */
export const alwaysRequired = ({ required }: FunctionRequest): KubeObject[] =>
  [...required].flatMap(([key, objects]) => (key.startsWith(NAMED_SECRET) ? [] : objects));

const marked = (values: KeyedValue[], isOwn: boolean): KeyedValue[] =>
  values.map(([key, bytes]) => [key, bytes, isOwn]);

/** For a resource that the Input has composed or patched. */
export const valuesInWritten = (object: KubeObject): KeyedValue[] => marked(valuesInSecrets(object), true);

/** The data of the Secrets that an object is or wraps. */
export const valuesInSecrets = (object: KubeObject): KeyedValue[] =>
  secretsIn(object).flatMap((secret) =>
    Object.entries(storedDataOf(secret)).map(([key, text]): KeyedValue => [key, Buffer.from(text, 'base64')]),
  );

function inContext(context: JsonObject): KubeObject[] {
  const secrets: KubeObject[] = [];
  const pending = Object.keys(context).flatMap((key) => (key.startsWith(ANNOTATION_PREFIX) ? [] : [context[key]]));
  while (pending.length > 0) {
    const value = pending.pop();
    if (isObject(value) && isSecret(value)) secrets.push(value);
    else if (typeof value === 'object' && value !== null) for (const item of Object.values(value)) pending.push(item);
  }
  return secrets;
}

/** The text and numbers in a value, each with the nearest key above it. */
export function scalarsIn(value: Json | undefined, key = ''): [key: string, text: string][] {
  if (typeof value === 'string' || typeof value === 'number') return [[key, `${value}`]];
  if (Array.isArray(value)) return value.flatMap((item) => scalarsIn(item, key));
  return isObject(value) ? Object.keys(value).flatMap((name) => scalarsIn(value[name], name)) : [];
}
