import { isDeepStrictEqual } from 'node:util';
import { isObject } from '../../src/util/json.ts';
import type { Write } from './history.ts';

const NOISE = new Set(['managedFields', 'resourceVersion', 'lastTransitionTime']);

/** Conditions and resource reports read better by their names than by their places. */
function keyed(value: unknown): unknown {
  if (!Array.isArray(value) || !value.every((item) => item?.type ?? item?.reason)) return value;
  return Object.fromEntries(value.map((item) => [item.type ?? item.name, item]));
}

function changes(before: unknown, after: unknown, path: string): string[] {
  if (isDeepStrictEqual(before, after)) return [];
  const [old, now] = [keyed(before), keyed(after)];
  if (!isObject(old) || !isObject(now)) return [`${path}=${JSON.stringify(after)?.slice(0, 300) ?? '(removed)'}`];
  return Object.keys({ ...old, ...now })
    .filter((key) => !NOISE.has(key))
    .flatMap((key) => changes(old[key], now[key], path ? `${path}.${key}` : key));
}

/** A line for each write after a revision, saying what it changed. */
export function describeWrites(writes: Write[], after = 0): string[] {
  const previous = new Map<string, unknown>();
  return writes.flatMap(({ object, revision, time, deleted }) => {
    const before = previous.get(object.metadata.uid);
    previous.set(object.metadata.uid, object);
    if (revision <= after) return [];
    const what = deleted ? 'deleted' : before ? changes(before, object, '').join(' ') || 'bookkeeping only' : 'created';
    return `${new Date(time).toISOString().slice(14, 23)} ${revision} ${object.kind}/${object.metadata.name}: ${what}`;
  });
}
