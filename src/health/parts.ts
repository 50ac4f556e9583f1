import { asList, isObject, type Json, type JsonObject } from '../util/json.ts';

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
