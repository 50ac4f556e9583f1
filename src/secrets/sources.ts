import type { FunctionRequest } from '../api/call.ts';
import { ANNOTATION_PREFIX } from '../api/feedback.ts';
import { matchesGlob } from '../api/match.ts';
import { CONNECTION_SECRET, type Program } from '../input/program.ts';
import { isSecret, type KubeObject } from '../kube/object.ts';
import { secretsIn, storedDataOf } from '../kube/secrets.ts';
import { isObject, type Json, type JsonObject } from '../util/json.ts';

/** A secret value, with the key that it is kept under, and whether the Input itself has put it there. */
export type KeyedValue = readonly [key: string, bytes: Uint8Array, isOwn?: boolean];

/** Every secret value that came with the request. */
export function valuesInRequest(request: FunctionRequest, program: Program): KeyedValue[] {
  const { observed, desired, required, context, credentials = [] } = request;
  const composed = [...observed.resources, ...desired.resources];
  const others = [desired.composite, ...composed.map(([, resource]) => resource)];
  const details = [...others.map(({ connectionDetails }) => connectionDetails), ...credentials];
  const isOwn = (name: string) =>
    !desired.resources.has(name) &&
    (name === CONNECTION_SECRET || program.resources.some(({ glob }) => matchesGlob(glob, name)));
  return [
    ...marked([...observed.composite.connectionDetails], program.connection?.data !== undefined),
    ...details.flatMap((map) => [...map]),
    ...composed.flatMap(([name, { object }]) => {
      const values = valuesInSecrets(object);
      return marked(values, values.length > 0 && isOwn(name));
    }),
    ...[...[...required.values()].flat(), ...inContext(context)].flatMap(valuesInSecrets),
  ];
}

const marked = (values: KeyedValue[], isOwn: boolean): KeyedValue[] =>
  values.map(([key, bytes]) => [key, bytes, isOwn]);

/** For a resource that the Input has composed or patched. */
export const valuesInWritten = (object: KubeObject): KeyedValue[] => marked(valuesInSecrets(object), true);

/** The data of the Secrets that an object is or wraps. */
const valuesInSecrets = (object: KubeObject): KeyedValue[] =>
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
