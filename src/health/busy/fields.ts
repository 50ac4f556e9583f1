import { type KubeObject, kindOf, specOf, statusOf } from '../../kube/object.ts';
import { asObject, asString, isObject, type Json, type JsonObject } from '../../util/json.ts';
import { wordsOf } from '../general/vocabulary.ts';
import { isMute, isSetting } from './settings.ts';
import {
  busyFlag,
  busyState,
  MAX_DEPTH,
  mayBeSign,
  openCondition,
  pendingValue,
  routineState,
  type Sign,
  STATE_KEY,
  unreachedGoal,
  unseenGeneration,
} from './signs.ts';
import type { Activity } from './words.ts';

const SIGNS = [busyState, busyFlag, pendingValue, unreachedGoal];

export function workInAtProvider(managed: KubeObject): Activity | undefined {
  const work = find(managed, [...SIGNS, openCondition, unseenGeneration]) ?? failedStateOf(managed);
  return work && { ...work, message: `atProvider.${work.message}` };
}

/** The cloud's own word for why a provider calls the resource unavailable, if that is only work under way. */
export function routineWorkOf(managed: KubeObject, ready: JsonObject): Activity | undefined {
  if (failedStateOf(managed)) return undefined;
  // Some providers give the state as the condition's message.
  const state = { keys: ['state'], value: ready.message ?? null, parent: ready };
  return find(managed, [busyState, busyFlag, routineState]) ?? busyState(state);
}

export function workInStatus(object: KubeObject): Activity | undefined {
  const { conditions: _, ...status } = statusOf(object);
  const work = firstSign(status, [], SIGNS, () => [specOf(object)]);
  return work && { ...work, message: `status.${work.message}` };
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

/** Upjet calls a resource Ready once it is found, even if the work on it ended badly. */
function failedStateOf(managed: KubeObject): Activity | undefined {
  const atProvider = asObject(statusOf(managed).atProvider) ?? {};
  const subjects = ['', 'current', 'lastupdate', 'lifecycle', 'provisioning', kindOf(managed).toLowerCase()];
  const key = Object.keys(atProvider)
    .filter((name) => STATE_KEY.test(name) && subjects.includes(name.replace(/state$|status$/i, '').toLowerCase()))
    .sort()
    .find((name) => wordsOf(atProvider[name]).some((word) => word === 'failed' || word === 'error'));
  if (!key || isSetting(specOf(managed).forProvider, [key], atProvider[key] ?? null)) return undefined;
  return { message: `${key} shows that the work has not succeeded`, quote: asString(atProvider[key]) };
}
