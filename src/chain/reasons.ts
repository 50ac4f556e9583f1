import type { Evidence, Phase } from '../api/feedback.ts';
import type { Origin, Proof, Time } from './change.ts';

/** Every reason that the chain gives, with its phase and its message. `%` stands for what the reason is about. */
export const REASONS = {
  Written: ['Applied', 'the API server holds it'],
  Acknowledged: ['Applied', 'its controller says that it has acted on it'],
  Confirmed: ['Applied', 'it is in effect'],
  Accepted: ['Applied', 'a person has checked, and accepted it unverified'],

  AwaitingClaim: ['Progressing', '%'],
  ClaimNotFound: ['Progressing', 'the Claim % was not found'],
  AwaitingApply: ['Progressing', '% yet'],
  AwaitingController: ['Progressing', 'its controller has not seen the change yet'],
  AwaitingProvider: ['Progressing', '% yet'],
  AwaitingRollout: ['Progressing', 'its pods are not all as the new spec asks yet'],
  WorkInProgress: ['Progressing', '%'],
  AwaitingRetry: ['Progressing', 'its last failure is from before this change'],
  AwaitingNested: ['Progressing', 'it has not applied the change yet'],
  AwaitingRecovery: ['Progressing', '%'],
  AwaitingCache: ['Progressing', 'edits came faster than Crossplane reads them back'],
  AwaitingDependency: ['Progressing', 'it fails for now, and waits for %'],
  AwaitingTurn: ['Progressing', 'it is ordered after %'],
  AwaitingStatus: ['Progressing', '% has just changed, which may still change a resource'],
  Removing: ['Progressing', 'it is no longer wanted, and still exists, %'],
  AwaitingEarlierStep: ['Progressing', 'an earlier step marks the XR as not ready, so it may have more to compose'],
  MemoryDamaged: ['Progressing', 'status.feedback.memory was damaged, and is being written anew'],

  ApplyRejected: ['Failed', "the API server rejected it as invalid; the XR's events say why"],
  NestedFailed: ['Failed', 'its own edit is Failed'],

  Paused: ['Paused', '% is paused: remove crossplane.io/paused'],
  NestedPaused: ['Paused', 'its own edit is Paused'],

  NoEvidence: [
    'Unverified',
    'its controller reports neither an observedGeneration nor the changed fields; add an applied rule with accept: Written',
  ],
  WrappedIsSilent: [
    'Unverified',
    'the controller of what it wraps reports no observedGeneration; add an applied rule with accept: Written',
  ],
  OnlyStarted: [
    'Unverified',
    'its provider updates in the background, and nothing shows when this change is over; an applied rule can map a path, or say accept: Acknowledged',
  ],
  ReadUnseen: [
    'Unverified',
    'a Secret or ConfigMap that it reads has changed, and nothing shows when its provider has acted on that; give it writeConnectionSecretToRef, or an applied rule with accept: Acknowledged',
  ],
  PodsKeepData: [
    'Unverified',
    'its pods keep the old data of a Secret or ConfigMap; restart them, or put checksum(desired.NAME) into an annotation of the pod template',
  ],
  Deferred: ['Unverified', 'the cloud waits for its maintenance window to change %'],
  ChangeIgnored: [
    'Unverified',
    'its provider does not apply a change of %; replace the resource, or change it by hand',
  ],
  RetryUnseen: ['Unverified', 'nothing shows whether this change has been tried, and a failure stands'],
  FailureWithdrawn: [
    'Unverified',
    'its update failed, and the provider withdrew the failure without trying again, as the cloud echoes the new value',
  ],
  WrappedLeftBehind: [
    'Unverified',
    'what it wraps was renamed, and its provider leaves the old object behind; delete that',
  ],
  SelectorIgnored: ['Unverified', 'Crossplane does not read a changed selector while % is set; remove that field'],
  TurnNotReached: ['Unverified', 'it is held back, as it is ordered after %'],
  StatusUnfamiliar: ['Unverified', '% is not as it was before the change, and is not known to be good'],
  WorkUnseen: ['Unverified', '%, and nothing here will show the end of that'],
  NeverWritten: ['Unverified', "at the deadline, %; the XR's events say why"],
  NeverHealthy: ['Unverified', 'at the deadline, %; if it needs longer, an applied rule can set the deadline'],
  CloudDiffers: [
    'Unverified',
    'the spec differs from %; change the spec, or add an applied rule that ignores the path',
  ],
  FieldCameBack: [
    'Unverified',
    '% was removed, but late initialisation or another owner keeps it in the spec; set an empty value, or drop the LateInitialize policy',
  ],
  RolloutLeftToUser: [
    'Unverified',
    'its controller leaves running pods as they are; delete them to roll the change out',
  ],
  ControllerSilent: [
    'Unverified',
    'its controller had not reported on the change at the deadline; check that it is running',
  ],
  StillBusy: ['Unverified', 'at the deadline, %'],
  StillExists: ['Unverified', 'it was removed, and still exists after the deadline; look at its finalizers'],
  ClaimDiffers: [
    'Unverified',
    'the Claim and the XR differ in % for good; a mutating webhook may change it, so give the Claim the value that the XR has',
  ],
  StatusHeldBack: ['Unverified', '% is held back, as the XRD refuses it; the FeedbackConfigured condition has the fix'],
  EarlierStepUnready: ['Unverified', 'an earlier step still marks the XR as not ready'],
  DeadlinePassed: ['Unverified', '% in time; an applied rule can set the deadline, or map or ignore a path'],
  NotShown: ['Unverified', '%, and may never; an applied rule can require or ignore a path'],
  NoUpdatePolicy: ['Unverified', 'its managementPolicies lack Update, so the provider will not apply the change'],
  InitProviderChanged: ['Unverified', 'spec.initProvider is used only at creation; set the field in spec.forProvider'],
  ReferenceAlreadyResolved: [
    'Unverified',
    'a reference that is already resolved was changed; give it policy.resolve: Always',
  ],
  ExternalNameChanged: [
    'Unverified',
    'its external name was changed, and nothing shows when its provider has turned to the other resource',
  ],
  NameIgnored: [
    'Unverified',
    'Crossplane keeps the name and namespace of an existing resource; rename it in the Composition too',
  ],
  NeverSettles: ['Unverified', '% differs on every call; look for a time or a random value in the step that gives it'],
  OvertakenUnseen: [
    'Unverified',
    'it changed again before Crossplane had read the last change back, so what it shows proves nothing',
  ],
  RecordDamaged: ['Unverified', 'its witness annotation was damaged, so its last change cannot be followed'],
  MemoryOverflowed: [
    'Unverified',
    'more resources were written or removed at once than the status can remember, so some could not be followed',
  ],
  NoRoomForStamps: [
    'Unverified',
    "its annotations leave no room for this function's within the limit of 256 KiB, so its change could not be followed",
  ],
  ResponseTooLarge: [
    'Unverified',
    'edits are not tracked, as the response would then be larger than the 4 MiB that Crossplane accepts; split the Composition into nested XRs',
  ],
  NotTracked: [
    'Unverified',
    'the response had no room for stamps when a recent change was written, so that could not be followed',
  ],
  ComposedLater: ['Unverified', 'a later step composes it; make this step the last'],
  NestedUnverified: ['Unverified', 'its own edit is Unverified'],
} as const satisfies Record<string, readonly [Phase, string]>;

export type Reason = keyof typeof REASONS;
export type StopReason = ReasonsOf<Stop['phase']>;
type ReasonsOf<Of extends Phase> = { [It in Reason]: (typeof REASONS)[It][0] extends Of ? It : never }[Reason];

/** Health and the Input have reasons of their own. */
export interface Words {
  reason: string;
  message: string;
  /** Someone else's words, as in `Health`. */
  quote?: string;
}

/** Where one resource, or the XR itself, stands. */
export interface Outcome extends Words {
  phase: Phase;
  evidence?: Evidence;
  /** Set on an Unverified that is only a doubt. Any other counts against every edit for as long as it stands. */
  doubt?: Origin;
  /** A nested XR that has given up still looks unhealthy, or at work. */
  outranksHealth?: boolean;
  /** It depends on the clock of the edit, which therefore has to keep running. */
  isTimedByEdit?: boolean;
}

/** Anything but Applied, which only `verdict/resource.ts` gives, and Progressing, which is a `Wait`. */
export type Stop = Outcome & { phase: 'Failed' | 'Paused' | 'Unverified' };

/** A wait cannot be made without saying how it ends. `verdict/deadline.ts` turns it into an outcome. */
export interface Wait extends Words, Timing {
  phase?: undefined;
  /** What it becomes when its time is up. */
  end: Stop;
}

export interface Timing {
  /** When it began. By default, that is when the edit began to wait. */
  since?: Time;
  /** It has begun no sooner than this, whatever the edit has waited for. */
  notBefore?(): Time | undefined;
  /** It ends after so many seconds, well before the deadline. */
  grace?: number;
  /** It goes on for so many seconds, even past the deadline. */
  patience?: number;
}

export type Finding = Stop | Wait;

export function wordsOf(reason: Reason, about = ''): Words {
  const [, message] = REASONS[reason];
  return { reason, message: about ? message.replace('%', () => about) : message };
}

export const stop = (reason: StopReason, about = ''): Stop => ({
  phase: REASONS[reason][0],
  ...wordsOf(reason, about),
});

export const waitFor = (reason: ReasonsOf<'Progressing'>, about: string, end: Stop, timing?: Timing): Wait => ({
  end,
  ...wordsOf(reason, about),
  ...timing,
});

/** A wait that keeps its words when it turns Unverified. */
export const waitIn = (words: Words): Wait => ({ end: { phase: 'Unverified', ...words }, ...words });

export const WORST_FIRST: readonly Phase[] = ['Failed', 'Paused', 'Progressing', 'Unverified', 'Applied'];
const WEAKEST_FIRST: readonly Evidence[] = ['Written', 'Acknowledged', 'Confirmed'];

export const weakestOf = (all: readonly (Proof | undefined)[]): Evidence | undefined =>
  WEAKEST_FIRST.find((evidence) => all.includes(evidence));
