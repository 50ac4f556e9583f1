import type { Phase, ResourceReport } from '../../api/feedback.ts';

/** Pending: there is no report on this edit yet. Misconfigured: none will come. */
export type State = Phase | 'Pending' | 'Misconfigured' | 'Deleted';

/** Where an edit stands. Unlike the stored phase, it is never about some other edit. */
export interface Assessment {
  state: State;
  reason: string;
  message: string;
  /** What to look into if this lasts, or what an Applied does not cover. Each is printed on a line of its own. */
  hints?: string[];
  /** When the edit was seen and applied, in words. */
  times?: string;
  /** How long a Misconfigured or Unverified object is given to come right. */
  graceSeconds?: number;
  /** Present only if the report is about this edit. */
  resources?: ResourceReport[];
  /** The report's count of those resources. */
  summary?: string;
  /** The other objects that a rollout or a deletion is waiting for, the worst first. */
  blockers?: Blocker[];
}

const WORST_FIRST: State[] = [
  'Failed',
  'Misconfigured',
  'Paused',
  'Progressing',
  'Pending',
  'Unverified',
  'Deleted',
  'Applied',
];

export const worstFirst = (a: Pick<Assessment, 'state'>, b: Pick<Assessment, 'state'>): number =>
  WORST_FIRST.indexOf(a.state) - WORST_FIRST.indexOf(b.state);

export const withHint = (assessment: Assessment, hint: string): Assessment => ({
  ...assessment,
  hints: [...(assessment.hints ?? []), hint],
});

/** As JSON output has them. */
export const hintOf = ({ hints }: Pick<Assessment, 'hints'>): string | undefined => hints?.join(' ');

/** The resource that gives an assessment its state and reason, if one does. */
export const firstBlockerOf = ({ state, reason, resources }: Assessment): ResourceReport | undefined =>
  resources?.find((resource) => resource.phase === state && resource.reason === reason);

export interface Blocker extends Pick<Assessment, 'state' | 'reason' | 'message' | 'hints'> {
  /** As the user knows it, such as `database/orders in shop`. */
  label: string;
}
