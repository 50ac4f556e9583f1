import type { AppliedRule } from '../input/chain-schema.ts';
import { secondsOf } from '../util/duration.ts';

const DEFAULT_DEADLINE = '30m';

export interface Clock {
  now: Date;
  /** False under render, whose files are of any age, so that no deadline passes there. */
  isLive: boolean;
}

export function isOverdue(since: string | undefined, rules: readonly AppliedRule[], { isLive, now }: Clock): boolean {
  if (since === undefined || !isLive) return false;
  const deadline = rules.find((rule) => rule.deadline)?.deadline ?? DEFAULT_DEADLINE;
  return now.getTime() - Date.parse(since) > secondsOf(deadline) * 1000;
}
