import { conditionOf, generationOf, type KubeObject } from '../../kube/object.ts';
import type { Memory } from '../../memory/memory.ts';
import { timestampOf } from '../../util/duration.ts';
import { asNumber, getKey } from '../../util/json.ts';
import type { Clock } from '../call.ts';
import type { Time } from '../change.ts';
import { isOverdue } from '../verdict/deadline.ts';

/** No cache is behind for longer. */
export const CACHE_SECONDS = 8;

/**
 * Both of Crossplane's caches can lag at once. After A → B → A a call then sees neither the status nor the resources
 * that were written for B, and all looks as if nothing had happened, except that the XR has skipped a generation. So
 * the generations of the resources are noted, and nothing is Applied until the caches have caught up.
 */
export interface Skip {
  since: Time;
  /** By name, as they were then. Absent in the call that notices the skip. */
  generations?: Record<string, number>;
  isOver: boolean;
}

export function skipOf(
  xr: KubeObject,
  { feedback, notes: { skipped, generation } }: Memory,
  clock: Clock,
): Skip | undefined {
  if (skipped) return { ...skipped, isOver: isOverdue(skipped.since, CACHE_SECONDS, clock) };
  const last =
    feedback?.observed?.compositeGeneration ?? generation ?? asNumber(conditionOf(xr, 'Synced')?.observedGeneration);
  const hasSkipped = clock.isLive && last !== undefined && (generationOf(xr) ?? 0) > last + 1;
  return hasSkipped ? { since: timestampOf(clock.now), isOver: false } : undefined;
}

/** The generation that a resource had at the skip, if it has since turned out to be two further: there and back. */
export function overtakenAt(skip: Skip | undefined, name: string, observed: KubeObject): number | undefined {
  const noted = asNumber(skip?.generations && getKey(skip.generations, name));
  return noted !== undefined && (generationOf(observed) ?? 0) > noted + 1 ? noted : undefined;
}
