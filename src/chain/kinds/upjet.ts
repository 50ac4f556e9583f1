import { isAboutReading } from '../../health/crossplane/interruption.ts';
import { conditionOf, generationOf, groupOf, type KubeObject, metadataOf } from '../../kube/object.ts';
import { timeOf, timestampOf } from '../../util/duration.ts';
import { asString } from '../../util/json.ts';
import type { Clock } from '../call.ts';
import {
  type Earlier,
  earlierOf,
  type Hash,
  IDLE,
  type Idle,
  LONG_AGO,
  latestOf,
  needsOf,
  type OpenChange,
  type Time,
  type Unfinished,
} from '../change.ts';
import type { Existing } from '../resource.ts';
import { isAwaited, placeOf, takesBack } from '../witness/values.ts';
import { failureNamesOf, showsEarlierFailure, waitForRetry } from './failure.ts';
import type { Kind } from './kind.ts';
import {
  failedUpdateOf,
  lastCreationOf,
  lookWhileWaiting,
  managed,
  openManaged,
  parametersOf,
  proveManaged,
} from './managed.ts';
import { isCreated } from './parameters.ts';

// A managed resource whose provider updates in the background, as all that are built with Upjet do.
//
// Such a provider runs one operation at a time, with the spec as it was when that began, and tells little of it:
//   an update begins          Synced names the generation. It is False if the operation before it failed.
//   it looks while one runs   Synced turns True, and atProvider is not read.
//   the update fails          LastAsyncOperation and Synced turn False, with no generation. If the words are those of
//                             the last failure, LastAsyncOperation stays as it is, and only Synced can move.
//   the update succeeds       LastAsyncOperation is True. atProvider follows at the next read.
// It tries a failed update again at once. After a second failure it does nothing until it is woken.
//
// So a failure that stands after an edit is at first the last spec's, and the edit is Progressing (`excuse`). Each new
// failure takes one of the excuses (`afterFailure`), and the one after those is the edit's own: Failed. An idle provider is
// woken by a change of an annotation (`lookOf`), and if it answers with nothing the edit is Unverified. The edit's own
// failure is retried by wakings whose pauses double.

/**
 * How many failures after a write can be an earlier change's: one that the cache hid when the change was written, and
 * that of the retry which had begun by then. Whatever begins after those has the new spec.
 */
const EXCUSES = 2;

/** No read of the cloud takes this long. */
const LONGEST_READ_MS = 15_000;
/** A provider that is running has answered a waking by then. */
const ANSWER_SECONDS = 15;
/** After an attempt at creation, it does not try again for this long, however often it looks. */
const CREATION_PAUSE_MS = 30_000;

/** Providers generated from Terraform's, but not those that run it. */
const isUpjet = (object: KubeObject): boolean => /^(?!(tf|opentofu)\.)(.+\.)?upbound\.io$/.test(groupOf(object));

export const updatesInBackground = (object: KubeObject): boolean =>
  isUpjet(object) || !!(conditionOf(object, 'LastAsyncOperation') ?? conditionOf(object, 'AsyncOperation'));

/** What the two conditions say of the provider's operations. */
interface Operations {
  /** Names the failure that stands. */
  failure?: Hash;
  /** Beside a failure: when the last attempt ended. Empty while another is running. */
  ended: Time;
  /** Beside a failure: an attempt has just begun, and with the present spec. */
  hasBegunOwn: boolean;
  /** When LastAsyncOperation last turned True. */
  succeeded?: Time;
  /** That success was of an operation which the provider had seen running, so it is no failure that was withdrawn. */
  hasRun: boolean;
}

function operationsOf(object: KubeObject): Operations {
  const [operation, synced] = [conditionOf(object, 'LastAsyncOperation'), conditionOf(object, 'Synced')];
  const error = synced?.status === 'False' ? (asString(synced.message) ?? '') : undefined;
  // The write of a failed operation can be lost. Synced then tells of it, as the next attempt begins.
  const hasFailed = operation?.status === 'False' || /async (create|update) failed/.test(error ?? '');
  const hasEnded = hasFailed && error !== undefined && !isAboutReading(error);
  const succeeded = !hasFailed && operation?.status === 'True' ? asString(operation.lastTransitionTime) : undefined;
  return {
    failure: hasFailed ? failedUpdateOf(object) : undefined,
    ended: (hasEnded && asString(synced?.lastTransitionTime)) || '',
    hasBegunOwn:
      hasEnded && synced?.observedGeneration !== undefined && synced.observedGeneration === generationOf(object),
    succeeded,
    hasRun: synced?.status === 'True' && timeOf(synced.lastTransitionTime) < timeOf(succeeded),
  };
}

/** To note in `earlier`, so that a later success can be told from this one. */
export const lastSuccessOf = (object: KubeObject): Time | undefined => operationsOf(object).succeeded;

/**
 * If the cloud reads the new value back after a failed update, the provider finds nothing to do, and withdraws the
 * failure in the very write that moves atProvider. A real success is reported one read sooner.
 */
export function mayBeWithdrawn(object: KubeObject, earlier: Earlier): boolean {
  const { succeeded, hasRun } = operationsOf(object);
  return timeOf(succeeded) > timeOf(earlier.succeeded) && !hasRun;
}

export const upjet: Kind = {
  ...managed,
  mirrorOf: (resource) => ({ ...parametersOf(resource), keepsKeys: true, mirrorsAll: isUpjet(resource.desired) }),

  open(resource, carried) {
    const opening = openManaged(resource, carried, {});
    const { failure, ended, ...operations } = operationsOf(resource.observed);
    const { earlier, needs } = opening;
    // If only the refused values are left to show, the standing failure may yet be withdrawn. See `mayBeWithdrawn`.
    const mayEcho = failure !== undefined && needs.every((need) => need.from || !isAwaited(need));
    const succeeded = mayEcho ? LONG_AGO : operations.succeeded;
    if (earlier.is === 'Idle') return { ...opening, earlier: { is: 'Idle', succeeded } };
    const isIdle = !failure && earlier.is === 'Failed' && carried.length === 0;
    const is = failure && !ended ? 'Running' : earlier.is;
    return { ...opening, earlier: { ...earlier, is, ended, succeeded, excuses: isIdle ? 0 : EXCUSES } };
  },

  afterHiddenWrite({ observed }) {
    const { failure, ended, succeeded } = operationsOf(observed);
    return { is: 'Running', failure, ended, succeeded, excuses: EXCUSES };
  },

  advance(change, resource, call) {
    const operations = operationsOf(resource.observed);
    const isTakenBack = takesBack(change.needs, resource.mirror());
    const earlier = operations.failure
      ? afterFailure(change.earlier, operations, isTakenBack, resource, call)
      : afterSuccess(change.earlier, operations, isTakenBack);
    const mayEcho = mayBeWithdrawn(resource.observed, earlier);
    const next = proveManaged({ ...change, earlier }, resource, {
      isInBackground: true,
      isFresh: !isReading(operations, call),
      mayEcho,
    });
    // The success has come ahead of the values, so it is real, and goes into the record. That is a write to the
    // resource, so not while an edit is taken back (A → B → A): it could conflict with the one status that shows B.
    const isReal = mayEcho && next.needs.some(isAwaited) && !isTakenBack;
    return isReal ? { ...next, earlier: { ...next.earlier, succeeded: operations.succeeded } } : next;
  },

  excuse(failure, change, resource, call) {
    const { observed, stamps } = resource;
    const operations = operationsOf(observed);
    const isUnsynced = conditionOf(observed, 'Synced')?.status === 'False';
    // An error of the reconcile itself is dated by Synced. The cloud's own failure stands for as long as the update runs.
    if (isUnsynced && !operations.ended) return managed.excuse(failure, change, resource);
    if (!showsEarlierFailure(change, [operations.failure ?? failureNamesOf(resource)].flat())) return undefined;
    // A provider that is refused at once, in the same words, answers a waking with nothing. So does one that is down.
    const isAsked = awaitsAnswer(change, resource, operations) && call.isLive;
    return waitForRetry(failure, isAsked ? { since: stamps.woken, grace: ANSWER_SECONDS } : { since: change.since });
  },

  whyOpen(need, resource, call) {
    const why = managed.whyOpen(need, resource);
    if (why) return why;
    if (need.is === 'Update' && need.of !== 'Data') return { reason: 'OnlyStarted' };
    const [earlier, mirror] = [earlierOf(resource.change), resource.mirror()];
    const operations = operationsOf(resource.observed);
    if (need.is !== 'Value' || earlier.is === 'Idle' || !earlier.failure || !operations.succeeded) return undefined;
    if (!takesBack([need], mirror)) return undefined;
    // A refused edit was taken back, and the failure is over. The next read tells whether a retry got through.
    const about = placeOf(need, mirror);
    if (isReading(operations, call)) return { reason: 'Awaited', about };
    // One was running, and its value has not shown. The write that would have shown it may have been lost.
    return earlier.is === 'Running' ? { reason: 'NotShown', about } : undefined;
  },

  lookOf(outcome, resource, call) {
    const { observed, change, mirror } = resource;
    const operations = operationsOf(observed);
    const { failure, ended, succeeded } = operations;
    const since = change.is === 'Open' ? change.since : asString(metadataOf(observed).creationTimestamp);
    const isExcused = change.is === 'Open' && showsEarlierFailure(change, [failure]);
    // The change's own failure may have been a passing one.
    if (ended && !isExcused)
      return change.is === 'Open' || !isCreated(observed) ? { last: ended, failingSince: since } : undefined;
    if (isExcused && awaitsAnswer(change, resource, operations)) return undefined;
    // A → B → A: between the two updates atProvider is written once, and a waking could make that write fail.
    if (!failure && takesBack(needsOf(change), mirror())) return undefined;
    // It can miss the end of a creation that it has had to try again, and leave Ready at Creating.
    const look = (failure || succeeded ? lookWhileWaiting : managed.lookOf)(outcome, resource, call);
    return look && { last: latestOf(look.last, succeeded, isExcused ? quietSince(change, observed) : undefined) };
  },
};

/** A failure stands. Once it is known to be this change's own, nothing earlier is left. */
function afterFailure(
  earlier: Earlier,
  shown: Operations,
  isTakenBack: boolean,
  resource: Existing,
  { now }: Clock,
): Earlier {
  if (earlier.is === 'Idle') return afterOwnFailure(earlier, resource);
  const { failure, ended, hasBegunOwn } = shown;
  const { excuses = 0 } = earlier;
  const noted = { ...earlier, failure, ended, heard: timestampOf(now) };
  if (isNewFailure(earlier, shown)) {
    if (excuses === 0) return afterOwnFailure(IDLE, resource);
    return { ...noted, is: ended ? 'Failed' : 'Running', excuses: hasBegunOwn ? 0 : excuses - 1, succeeded: LONG_AGO };
  }
  if (hasBegunOwn && excuses > 0) return { ...noted, is: 'Failed', excuses: 0 };
  // A retry is running, and may have the overtaken spec. That matters only for A → B → A, so only then is it noted.
  const is = isTakenBack && !ended && excuses > 0 ? 'Running' : earlier.is;
  return { ...earlier, is, ended: earlier.ended ?? ended };
}

/** Synced also turns False as the change's own update begins, which is no failure of that update. */
function isNewFailure(earlier: Unfinished, { failure, ended, hasBegunOwn }: Operations): boolean {
  const hasEndedAgain = !!ended && ended !== (earlier.ended ?? ended);
  return failure !== earlier.failure || (hasEndedAgain && (!!earlier.excuses || !hasBegunOwn));
}

/** Sets `succeeded` to LONG_AGO, so that the next success counts as later, unless the failure's time ensures that. */
function afterOwnFailure(earlier: Idle, { observed, health }: Existing): Idle {
  // A request that met a rate limit or other work was never judged, so there is nothing for the cloud to echo.
  if (health.healthy !== 'False') return IDLE;
  const failed = conditionOf(observed, 'LastAsyncOperation')?.lastTransitionTime;
  return timeOf(earlier.succeeded) < timeOf(failed) ? earlier : { is: 'Idle', succeeded: LONG_AGO };
}

/** No failure stands. If one has given way to a real success, that may have been a retry of the overtaken edit. */
function afterSuccess(earlier: Earlier, { hasRun }: Operations, isTakenBack: boolean): Earlier {
  const mayHaveLanded = earlier.is === 'Failed' && !!earlier.excuses && hasRun && isTakenBack;
  return mayHaveLanded ? { ...earlier, is: 'Running' } : earlier;
}

/** A success has been reported, and the read that follows it may not be in atProvider yet. */
const isReading = ({ succeeded }: Operations, { now, isLive }: Clock): boolean =>
  isLive && now.getTime() - timeOf(succeeded) < LONGEST_READ_MS;

/** Whether the provider, idle beside an earlier failure, has been woken since it was last heard of. */
const awaitsAnswer = (change: OpenChange, { observed, stamps }: Existing, { ended }: Operations): boolean =>
  !!ended && timeOf(stamps.woken) > timeOf(quietSince(change, observed));

function quietSince({ since, earlier }: OpenChange, object: KubeObject): Time {
  const isCreating = conditionOf(object, 'LastAsyncOperation')?.reason === 'AsyncCreateFailure';
  const next = isCreating ? lastCreationOf(object) + CREATION_PAUSE_MS : Number.NaN;
  return latestOf(
    since,
    earlier.is === 'Idle' ? undefined : earlier.heard,
    next ? timestampOf(new Date(next)) : undefined,
  );
}
