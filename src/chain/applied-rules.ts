import type { AppliedRule } from '../input/chain-schema.ts';
import { secondsOf } from '../util/duration.ts';

const DEFAULT_DEADLINE_SECONDS = 30 * 60;

/** What the Input's `applied` rules say of one resource, or of the edit as a whole. */
export interface AppliedRules {
  matching: readonly AppliedRule[];
  /** The evidence that the user takes as enough. */
  accepts?: AppliedRule['accept'];
  wakes: boolean;
  isOverdue(since: string | undefined): boolean;
}

/** `isLive` is false under render, whose files are of any age, so that no deadline passes there and nothing is woken. */
export function appliedRulesOf(matching: readonly AppliedRule[], isLive: boolean, now: Date): AppliedRules {
  const deadline = matching.find((rule) => rule.deadline)?.deadline;
  const earliest = now.getTime() - (deadline ? secondsOf(deadline) : DEFAULT_DEADLINE_SECONDS) * 1000;
  const accepting = (evidence: AppliedRule['accept']) => matching.find(({ accept }) => accept === evidence)?.accept;
  return {
    matching,
    accepts: accepting('Written') ?? accepting('Acknowledged'),
    wakes: isLive && !matching.some(({ wake }) => wake === false),
    isOverdue: (since) => since !== undefined && isLive && Date.parse(since) < earliest,
  };
}
