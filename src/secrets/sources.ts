import type { FunctionRequest } from '../api/call.ts';
import { ANNOTATION_PREFIX } from '../api/feedback.ts';
import { isSecret, type KubeObject } from '../kube/object.ts';
import { secretsIn, storedDataOf } from '../kube/secrets.ts';
import { isObject, type Json, type JsonObject } from '../util/json.ts';

/** A secret value, with the key that it is kept under. */
export type KeyedValue = readonly [key: string, bytes: Uint8Array];

/** Every secret value that came with the request. */
export function valuesInRequest(request: FunctionRequest): KeyedValue[] {
  const { observed, desired, required, context, credentials = [] } = request;
  const resources = [observed, desired].flatMap((state) => [state.composite, ...state.resources.values()]);
  const details = [...resources.map(({ connectionDetails }) => connectionDetails), ...credentials];
  const objects = [...resources.map(({ object }) => object), ...[...required.values()].flat(), ...inContext(context)];
  return [...details.flatMap((map) => [...map]), ...objects.flatMap(valuesInSecrets)];
}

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
