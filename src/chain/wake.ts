import type { Phase } from '../api/feedback.ts';
import type { Stamps } from '../memory/stamps.ts';
import { timeOf, timestampOf } from '../util/duration.ts';
import type { Clock } from './call.ts';
import type { Time } from './change.ts';
import type { Followed } from './follow.ts';
import type { Look } from './kinds/kind.ts';
import type { Outcome } from './reasons.ts';
import type { Existing } from './resource.ts';
import type { Rules } from './rules.ts';
import { isOverdue } from './verdict/deadline.ts';

/** A waking costs two of the XR's breaker tokens, which refill at one a second. So each turn has one waking at most. */
export const TURN_SECONDS = 5;
const LONGEST_PAUSE_SECONDS = 20;

const secondsAt = (time?: Time): number => timeOf(time) / 1000 || 0;

/** A wait stops at its deadline by itself. The retries of a failure have to be stopped. */
export const lookWithinDeadline = (look: Look | undefined, rules: Rules, clock: Clock): Look | undefined =>
  isOverdue(look?.failingSince, rules.deadline, clock) ? undefined : look;

/**
 * A reader is written along with what it reads, so its provider may have looked too soon. Where no evidence will come
 * to wait for, it is woken once, so that the new data does not lie unread until the next poll.
 */
export function withLastWaking(stamps: Stamps, { kind }: Existing, { reason }: Outcome, { now }: Clock): Stamps {
  const isDue = reason === 'ReadUnseen' && stamps.woken === undefined && kind.lookOf !== undefined;
  return isDue ? { ...stamps, woken: timestampOf(now) } : stamps;
}

/**
 * Any change of an annotation makes a provider look again. The resource that has waited longest gets the turn, and its
 * annotation names the turn, so that all calls within one write the same.
 */
export function withWaking(resources: readonly Followed[], phase: Phase, now: Date): readonly Followed[] {
  const waiting = resources.filter(({ look }) => look && (phase === 'Progressing' || look.failingSince));
  const turn = Math.floor(now.getTime() / 1000 / TURN_SECONDS) * TURN_SECONDS;
  if (waiting.length === 0 || resources.some(({ stamps }) => secondsAt(stamps.woken) === turn)) return resources;

  const due = waiting.flatMap((resource) => {
    const { last: looked, failingSince } = resource.look ?? {};
    const last = Math.max(secondsAt(looked), Math.min(secondsAt(resource.stamps.woken), turn));
    // The pauses of a wait grow to a limit. Those between the retries of a failure start there, and double.
    const pause = failingSince
      ? Math.max(last - secondsAt(failingSince), LONGEST_PAUSE_SECONDS)
      : Math.min(Math.max((last - secondsAt(looked)) / 2, TURN_SECONDS), LONGEST_PAUSE_SECONDS);
    return now.getTime() / 1000 - last >= pause ? [{ resource, last }] : [];
  });
  const chosen = due.sort((a, b) => a.last - b.last)[0]?.resource;
  const woken = timestampOf(new Date(turn * 1000));
  return chosen ? resources.map((it) => (it === chosen ? { ...it, stamps: { ...it.stamps, woken } } : it)) : resources;
}
