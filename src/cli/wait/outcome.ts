import type { Assessment } from '../assess/assessment.ts';
import { EXIT } from '../exit.ts';

/** What ends a wait. */
export interface Terms {
  /** In seconds, as is `failAfter`. */
  timeout: number;
  failAfter: number;
  acceptUnverified?: boolean;
  for?: 'applied' | 'delete';
}

export interface Clock {
  /** Seconds since the command began. */
  elapsed: number;
  /** Seconds since the state was first seen. */
  lasted: number;
}

/** The exit code for one object, or undefined while there is reason to go on waiting. */
export function exitCodeOf({ state, graceSeconds = 0 }: Assessment, clock: Clock, terms: Terms): number | undefined {
  const timedOut = clock.elapsed >= terms.timeout;
  switch (state) {
    case 'Applied':
      return EXIT.ok;
    case 'Unverified':
      if (terms.acceptUnverified) return EXIT.ok;
      return timedOut || clock.lasted >= graceSeconds ? EXIT.unverified : undefined;
    case 'Deleted':
      return terms.for === 'delete' ? EXIT.ok : EXIT.error;
    case 'Failed':
      return timedOut || clock.lasted >= terms.failAfter ? EXIT.failed : undefined;
    case 'Misconfigured':
      return timedOut || clock.lasted >= graceSeconds ? EXIT.error : undefined;
    default:
      return timedOut ? EXIT.timedOut : undefined;
  }
}

const WORST_FIRST = [EXIT.failed, EXIT.error, EXIT.timedOut, EXIT.unverified];

/** The exit code for all objects. A failure or an error ends the wait for the others, as success is out of reach. */
export function overallExitCode(codes: (number | undefined)[]): number | undefined {
  const worst = WORST_FIRST.find((code) => codes.includes(code)) ?? EXIT.ok;
  return worst === EXIT.failed || worst === EXIT.error || !codes.includes(undefined) ? worst : undefined;
}
