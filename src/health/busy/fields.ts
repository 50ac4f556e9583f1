import { type KubeObject, specOf, statusOf } from '../../kube/object.ts';
import { isObject, type Json, type JsonObject } from '../../util/json.ts';
import { isMute, isSetting } from './settings.ts';
import {
  busyFlag,
  busyList,
  busyState,
  failedPart,
  MAX_DEPTH,
  mayBeSign,
  openCondition,
  pendingValue,
  routineState,
  type Sign,
  unreachedGoal,
  unseenGeneration,
} from './signs.ts';
import type { Activity } from './words.ts';

const SIGNS = [busyState, busyFlag, busyList, pendingValue, unreachedGoal];

export function workInAtProvider(managed: KubeObject): Activity | undefined {
  const work = find(managed, [...SIGNS, openCondition, unseenGeneration]) ?? find(managed, [failedPart]);
  return work && { ...work, message: `atProvider.${work.message}` };
}

/** Work that the cloud says is running. A goal that is not reached is not that: a failure leaves one behind too. */
export const cloudWorkOf = (managed: KubeObject): Activity | undefined =>
  find(managed, [busyState, busyFlag, openCondition, unseenGeneration]);

/** The cloud's own word for why a provider calls the resource unavailable, if that is only work under way. */
export function routineWorkOf(managed: KubeObject, ready: JsonObject): Activity | undefined {
  // Some providers give the state as the condition's message.
  const state = { keys: ['state'], value: ready.message ?? null, parent: ready };
  return find(managed, [busyState, busyFlag, routineState]) ?? busyState(state);
}

export function workInStatus(object: KubeObject): Activity | undefined {
  const work = findInStatus(object, SIGNS) ?? findInStatus(object, [failedPart]);
  return work && { ...work, message: `status.${work.message}` };
}

/** The first state, at any depth of the status, that names work. */
export const stateAtWorkIn = (object: KubeObject): string | undefined => findInStatus(object, [busyState])?.quote;

function findInStatus(object: KubeObject, signs: readonly Sign[]): Activity | undefined {
  const { conditions: _, ...status } = statusOf(object);
  return firstSign(status, [], signs, () => [specOf(object)]);
}

const find = (managed: KubeObject, signs: readonly Sign[]): Activity | undefined =>
  firstSign(statusOf(managed).atProvider, [], signs, () => [specOf(managed).forProvider, specOf(managed).initProvider]);

function firstSign(
  node: Json | undefined,
  path: readonly string[],
  signs: readonly Sign[],
  settings: () => (Json | undefined)[],
): Activity | undefined {
  for (const parent of (Array.isArray(node) ? node : [node]).filter(isObject)) {
    // Crossplane sends keys in a new order on every call, and a message that followed it would loop.
    for (const key of Object.keys(parent).sort()) {
      const value = parent[key] ?? null;
      const hasParts = typeof value === 'object';
      if (!(hasParts || mayBeSign(key, path)) || isMute(key)) continue;
      const field = { keys: [...path, key], value, parent };
      const own = signs.map((sign) => sign(field)).find(Boolean);
      if (own && !settings().some((spec) => isSetting(spec, field.keys, field.value))) return own;
      const inPart = hasParts && field.keys.length < MAX_DEPTH && firstSign(field.value, field.keys, signs, settings);
      if (inPart) return inPart;
    }
  }
  return undefined;
}
