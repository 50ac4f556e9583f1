import type { Evidence, Phase } from '../api/feedback.ts';

/** Where one link, or one resource, stands. */
export interface Outcome {
  phase: Phase;
  evidence?: Evidence;
  reason: string;
  message: string;
  /** Someone else's words, as in `Health`. */
  quote?: string;
}

export const outcome = (phase: Phase, reason: string, message: string, evidence?: Evidence): Outcome => ({
  phase,
  evidence,
  reason,
  message,
});

export const APPLIED: Readonly<Record<Evidence, Outcome>> = {
  Written: outcome('Applied', 'Written', 'the API server holds it', 'Written'),
  Acknowledged: outcome('Applied', 'Acknowledged', 'its controller has seen it', 'Acknowledged'),
  Confirmed: outcome('Applied', 'Confirmed', 'it is in effect', 'Confirmed'),
};

const WEAKEST_FIRST: readonly Evidence[] = ['Written', 'Acknowledged', 'Confirmed'];

export const weakestOf = (all: readonly (Evidence | undefined)[]): Evidence | undefined =>
  WEAKEST_FIRST.find((evidence) => all.includes(evidence));
