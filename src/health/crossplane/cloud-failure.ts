import type { Health } from '../../api/feedback.ts';
import { isManaged, type KubeObject, kindOf, specOf, statusOf } from '../../kube/object.ts';
import { asString, isObject, type Json, type JsonObject } from '../../util/json.ts';
import { cloudWorkOf } from '../busy/fields.ts';
import { isSetting } from '../busy/settings.ts';
import { datedBy, isFalse } from '../condition.ts';
import { soundsLikeFailure } from '../general/faults.ts';
import { wordsOf } from '../general/vocabulary.ts';
import { failed, pending } from '../verdict.ts';

const STATE = /(?:state|status|phase|conditions?)$/i;

/** What stands before that ending where the state is the resource's own, and not that of a backup or a feature. */
const WHOLE = new Set(['', 'connection', 'current', 'lastupdate', 'lifecycle', 'provisioning', 'terminal']);

const MAX_DEPTH = 3;

interface Found {
  keys: string[];
  holder: JsonObject;
  value: Json;
}

/**
 * Many providers call a resource Ready once it is found, whatever the cloud says of it.
 * It decodes `atProvider`, so ask about one that is Ready only during a change.
 */
export function judgeCloudFailure(managed: KubeObject): Health | undefined {
  const found = isManaged(managed) && failureIn(statusOf(managed).atProvider, [], kindOf(managed));
  if (!found || isSetting(specOf(managed).forProvider, found.keys, found.value)) return undefined;
  const work = cloudWorkOf(managed);
  if (work) return pending('Busy', 'the cloud is working on it after a failure', work.quote);
  const { keys, holder, value } = found;
  const quote = asString(holder.message ?? holder[`${keys.at(-1)}Reason`] ?? holder[`${keys.at(-1)}Message`]) || value;
  const failure = failed('CloudFailure', `atProvider.${keys.join('.')} shows a failure`, quote);
  return keys.length > 1 ? datedBy(holder, failure) : failure;
}

function failureIn(node: Json | undefined, path: string[], kind: string): Found | undefined {
  if (Array.isArray(node)) return node.map((item) => failureIn(item, path, kind)).find(Boolean);
  const isOtherCondition =
    isObject(node) && /conditions?$/i.test(path.at(-1) ?? '') && (node.type ?? 'Ready') !== 'Ready';
  if (!isObject(node) || isOtherCondition || path.length === MAX_DEPTH) return undefined;
  const own = Object.keys(node).filter((key) => isOwnState(key, kind) || (key === 'code' && path.length > 0));
  for (const key of own.sort()) {
    const [keys, value = null] = [[...path, key], node[key]];
    const hasFailed =
      isFailedState(value) || (key === 'status' && node.type === 'Ready' && isFalse(node) && soundsLikeFailure(node));
    const found = hasFailed ? { keys, holder: node, value } : failureIn(value, keys, kind);
    if (found) return found;
  }
  return undefined;
}

function isOwnState(key: string, kind: string): boolean {
  if (!STATE.test(key)) return false;
  const subject = key.replace(STATE, '').toLowerCase();
  return WHOLE.has(subject) || subject === kind.toLowerCase();
}

/** A sentence can mention a failure without being one. */
function isFailedState(value: Json): boolean {
  if (typeof value !== 'string' || !/fail|error/i.test(value)) return false;
  const words = wordsOf(value);
  return words.length <= 6 && words[0] !== 'no' && words.some((word) => /^(failed|failure|error|errored)$/.test(word));
}
