import type { Phase } from '../api/feedback.ts';
import { isManaged, isRelease, isWrapper, statusOf } from '../kube/object.ts';
import { timestampOf } from '../util/duration.ts';
import { isOverdue } from './deadline.ts';
import { acknowledgementOf } from './evidence/generation.ts';
import { type Call, type Existing, waitingSince } from './resource.ts';
import type { FollowedResource } from './resources.ts';
import type { Outcome } from './verdict/reasons.ts';

/** A waking costs two of the XR's breaker tokens, which refill at one a second. So each turn has one waking at most. */
export const TURN_SECONDS = 5;
const LONGEST_PAUSE_SECONDS = 20;

/** The provider comes back to these by itself. */
const NEEDS_NO_WAKING = new Set(['Creating', 'AwaitingReference', 'Interrupted', 'Deleting']);

/** Since when a resource has waited for an observation that its provider would make only at its next poll. */
export function awaitsLookSince(resource: Existing, outcome: Outcome, call: Call): string | undefined {
  const { observed, stamps, rules } = resource;
  if (outcome.phase !== 'Progressing' || !call.isLive || stamps.digest === undefined || !isManaged(observed))
    return undefined;
  const showsOthersWork = (isWrapper(observed) || isRelease(observed)) && statusOf(observed).atProvider !== undefined;
  if (NEEDS_NO_WAKING.has(outcome.reason) && !showsOthersWork) return undefined;
  if (rules.some(({ wake }) => wake === false) || acknowledgementOf(observed)?.phase === 'Progressing')
    return undefined;
  const since = waitingSince(resource, call);
  return isOverdue(since, rules, call) ? undefined : since;
}

/**
 * Any change of an annotation makes a provider look again. The resource that has waited longest gets the turn, and its
 * annotation names the turn, so that all calls within one write the same.
 */
export function withWaking(
  resources: readonly FollowedResource[],
  phase: Phase,
  now: Date,
): readonly FollowedResource[] {
  const turn = Math.floor(now.getTime() / 1000 / TURN_SECONDS) * TURN_SECONDS;
  const secondsOf = (time?: string) => Date.parse(time ?? '') / 1000 || 0;
  if (phase !== 'Progressing' || resources.some(({ stamps }) => secondsOf(stamps.woken) === turn)) return resources;

  const due = resources.flatMap((resource) => {
    if (!resource.awaitsLookSince) return [];
    const since = secondsOf(resource.awaitsLookSince);
    const last = Math.max(since, Math.min(secondsOf(resource.stamps.woken), turn));
    const pause = Math.min(Math.max((last - since) / 2, TURN_SECONDS), LONGEST_PAUSE_SECONDS);
    return now.getTime() / 1000 - last >= pause ? [{ resource, last }] : [];
  });
  const chosen = due.sort((a, b) => a.last - b.last)[0]?.resource;
  const woken = timestampOf(new Date(turn * 1000));
  return chosen ? resources.map((it) => (it === chosen ? { ...it, stamps: { ...it.stamps, woken } } : it)) : resources;
}
