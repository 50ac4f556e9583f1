import { setTimeout as sleep } from 'node:timers/promises';

/** Node fires a longer timer at once. */
const LONGEST_MS = 2 ** 31 - 1;

/** Ends early, and quietly, on the signal. */
export const pause = (milliseconds: number, signal?: AbortSignal): Promise<void> =>
  sleep(Math.min(Math.max(0, milliseconds), LONGEST_MS), undefined, { signal }).catch(() => {});
