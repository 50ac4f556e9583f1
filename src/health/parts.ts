import { asList, isObject, type Json, type JsonObject } from '../util/json.ts';
import { isMute } from './busy/settings.ts';
import { ASIDE, MAX_DEPTH } from './busy/signs.ts';

const NOT_A_PART = /^conditions$|^last|^previous|[hH]istory|[tT]ransition|[eE]vents$/;

/** Components, targets and the like: the objects up to two levels below the status, in an order that holds still. */
export function partsOf(status: JsonObject): JsonObject[] {
  return childrenOf(status)
    .flatMap((child) => [child, ...childrenOf(child)])
    .filter(isObject);
}

function childrenOf(parent: Json | undefined): (Json | undefined)[] {
  if (!isObject(parent)) return asList(parent);
  const keys = Object.keys(parent).filter((key) => !NOT_A_PART.test(key));
  return keys.sort().map((key) => parent[key]);
}

/** A part at any depth whose state is plainly Failed, as a Kafka connector's is while its cluster stays Ready. */
export function hasFailedPart(node: Json | undefined, depth = MAX_DEPTH): boolean {
  if (typeof node !== 'object' || node === null || depth === 0) return false;
  if (Array.isArray(node)) return node.some((item) => hasFailedPart(item, depth - 1));
  if (node.state === 'FAILED' || node.state === 'Failed') return true;
  const isPart = (key: string) => !NOT_A_PART.test(key) && !ASIDE.test(key) && !isMute(key);
  return Object.keys(node).some(
    (key) => typeof node[key] === 'object' && isPart(key) && hasFailedPart(node[key], depth - 1),
  );
}
