import type { Phase } from '../api/feedback.ts';
import { isManaged, isRelease, isWrapper, type KubeObject, statusOf } from '../kube/object.ts';
import type { ChangeRecord } from '../memory/record.ts';
import type { Stamps } from '../memory/stamps.ts';
import { timestampOf } from '../util/duration.ts';
import type { Call } from './call.ts';
import { causeOf, successOf } from './provider/failures.ts';
import { acknowledgementOf, isAsynchronous } from './provider/updates.ts';
import type { Outcome } from './reasons.ts';
import { awaitsAnswer } from './record/retry.ts';
import { type Existing, type FollowedResource, waitingSince } from './resource.ts';
import { awaitsOvertaken } from './witness/progress.ts';
import type { ValuesOf } from './witness/values.ts';

/** A waking costs two of the XR's breaker tokens, which refill at one a second. So each turn has one waking at most. */
export const TURN_SECONDS = 5;
const LONGEST_PAUSE_SECONDS = 20;

/** The provider comes back to these by itself. */
const NEEDS_NO_WAKING = new Set(['Creating', 'AwaitingReference', 'Interrupted', 'Deleting']);

const mayWake = ({ observed, stamps, rules }: Existing): boolean =>
  rules.wakes && stamps.digest !== undefined && isManaged(observed);

/** Since when a resource has waited for an observation that its provider would make only at its next poll. */
export function awaitsLookSince(
  resource: Existing,
  record: ChangeRecord,
  valuesOf: ValuesOf,
  outcome: Outcome,
  call: Call,
): string | undefined {
  if (outcome.phase !== 'Progressing' || !mayWake(resource)) return undefined;
  const { observed, rules } = resource;
  const success = successOf(observed);
  // Upjet can miss the end of a creation that it has had to try again, and leave Ready at Creating.
  const created = outcome.reason === 'Creating' ? success : undefined;
  if (
    (!created && looksUnasked(observed, outcome)) ||
    awaitsAnswer(resource, record) ||
    mayLoseItsOneSign(observed, record, valuesOf)
  )
    return undefined;
  const since = created ?? waitingSince(resource, call);
  if (rules.isOverdue(since)) return undefined;
  // The provider has just looked at each of these moments.
  const looks = [record.tried, success].filter((time) => time !== undefined);
  return looks.reduce((latest, time) => (Date.parse(time) > Date.parse(latest) ? time : latest), since);
}

function looksUnasked(managed: KubeObject, { reason }: Outcome): boolean {
  if (acknowledgementOf(managed) === 'Behind') return true;
  const showsOthersWork = (isWrapper(managed) || isRelease(managed)) && statusOf(managed).atProvider !== undefined;
  return NEEDS_NO_WAKING.has(reason) && !showsOthersWork;
}

/**
 * Between an overtaken update and the next, upjet writes atProvider once. A waking at that moment would make the write
 * fail on a conflict, and after A, B, A nothing else would ever show.
 */
const mayLoseItsOneSign = (managed: KubeObject, { paths = [] }: ChangeRecord, valuesOf: ValuesOf): boolean =>
  paths.some((witness) => awaitsOvertaken(witness, valuesOf(witness))) && isAsynchronous(managed) && !causeOf(managed);

/**
 * A reader is written along with what it reads, so its provider may have looked too soon. Where no evidence will come
 * to wait for, it is woken once, so that the new data does not lie unread until the next poll.
 */
export function withLastWaking(stamps: Stamps, resource: Existing, { reason }: Outcome, call: Call): Stamps {
  const isDue = reason === 'ReadUnseen' && stamps.woken === undefined && mayWake(resource);
  return isDue ? { ...stamps, woken: timestampOf(call.now) } : stamps;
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
