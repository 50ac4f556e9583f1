import type { Evidence, Phase } from '../../api/feedback.ts';

/** Every reason that the chain gives, with its phase and its message. `%` stands for what the reason is about. */
export const REASONS = {
  Written: ['Applied', 'the API server holds it'],
  Acknowledged: ['Applied', 'its controller has seen it'],
  Confirmed: ['Applied', 'it is in effect'],

  AwaitingClaim: ['Progressing', '%'],
  ClaimNotFound: ['Progressing', 'the Claim % was not found'],
  AwaitingApply: ['Progressing', '% yet'],
  AwaitingController: ['Progressing', 'its controller has not seen the change yet'],
  AwaitingProvider: ['Progressing', '% yet'],
  AwaitingRetry: ['Progressing', 'the failure that it shows is from before this change'],
  AwaitingNested: ['Progressing', 'it has not applied the change yet'],
  AwaitingStatus: ['Progressing', '% has just changed, which may still change a resource'],
  Removing: [
    'Progressing',
    'it is no longer wanted, and still exists; if a later step composes it, make this step the last',
  ],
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
  DeadlinePassed: ['Unverified', '% in time; an applied rule can set the deadline, or map or ignore a path'],
  NotShown: ['Unverified', '%, and may never; an applied rule can require or ignore a path'],
  NoUpdatePolicy: ['Unverified', 'its managementPolicies lack Update, so the provider will not apply the change'],
  InitProviderChanged: ['Unverified', 'spec.initProvider is used only at creation; set the field in spec.forProvider'],
  ReferenceAlreadyResolved: [
    'Unverified',
    'a reference that is already resolved was changed; give it policy.resolve: Always',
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
    'the desired state changed again while more writes were unseen than the status can remember',
  ],
  ComposedLater: ['Unverified', 'a later step composes it; make this step the last'],
  NestedUnverified: ['Unverified', 'its own edit is Unverified'],
} as const satisfies Record<string, readonly [Phase, string]>;

export type Reason = keyof typeof REASONS;

/** Where one link, or one resource, stands. Health and the Input have reasons of their own. */
export interface Outcome {
  phase: Phase;
  evidence?: Evidence;
  reason: string;
  message: string;
  /** Someone else's words, as in `Health`. */
  quote?: string;
}

export function outcome(reason: Reason, about = '', evidence?: Evidence): Outcome {
  const [phase, message] = REASONS[reason];
  return { phase, evidence, reason, message: about ? message.replace('%', () => about) : message };
}

export const applied = (evidence: Evidence): Outcome => outcome(evidence, '', evidence);

export const WORST_FIRST: readonly Phase[] = ['Failed', 'Paused', 'Progressing', 'Unverified', 'Applied'];
export const WEAKEST_FIRST: readonly Evidence[] = ['Written', 'Acknowledged', 'Confirmed'];

export const weakestOf = (all: readonly (Evidence | undefined)[]): Evidence | undefined =>
  WEAKEST_FIRST.find((evidence) => all.includes(evidence));
