import type { AppliedRule } from '../input/chain-schema.ts';
import { secondsOf } from '../util/duration.ts';

const DEFAULT_DEADLINE_SECONDS = 30 * 60;

/** What the Input's `applied` rules say of one resource, or of the edit as a whole. */
export class AppliedRules {
  constructor(
    readonly matching: readonly AppliedRule[],
    /** Under render, whose files are of any age, no deadline passes and nothing is woken. */
    private readonly clock: { isLive: boolean; now: Date },
  ) {}

  /** Whether the user takes this evidence as enough. */
  accepts(evidence: NonNullable<AppliedRule['accept']>): boolean {
    return this.matching.some(({ accept }) => accept === evidence);
  }

  get wakes(): boolean {
    return this.clock.isLive && !this.matching.some(({ wake }) => wake === false);
  }

  isOverdue(since: string | undefined): boolean {
    if (since === undefined || !this.clock.isLive) return false;
    const deadline = this.matching.find((rule) => rule.deadline)?.deadline;
    const seconds = deadline ? secondsOf(deadline) : DEFAULT_DEADLINE_SECONDS;
    return this.clock.now.getTime() - Date.parse(since) > seconds * 1000;
  }
}
