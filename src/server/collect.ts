import { HUGE_REQUEST_BYTES } from '../wire/decode-struct.ts';
import { forgetLastRequest } from '../wire/text.ts';
import { TURNS } from './turns.ts';

const LARGE_REQUEST_BYTES = 1024 * 1024;
const BYTES_BETWEEN_COLLECTIONS = 32 * 1024 * 1024;
/** After its answer, a call takes a moment to close and let go of its request. */
const CLOSING_MS = 5;

function collect(): void {
  forgetLastRequest();
  globalThis.gc?.();
}

/**
 * V8 leaves the remains of some 64 MB of requests lying, which the pod has no room for beside a huge request or a burst
 * of large ones. Gives a function to tell of each request, which in those two cases collects sooner.
 */
export function collectingUnderPressure(callsWaiting: () => number): (requestBytes: number) => void {
  let bytes = 0;
  return (requestBytes) => {
    const isBurst = requestBytes > LARGE_REQUEST_BYTES && callsWaiting() > TURNS;
    if (isBurst || requestBytes > HUGE_REQUEST_BYTES) bytes += requestBytes;
    if (bytes < BYTES_BETWEEN_COLLECTIONS) return;
    bytes = 0;
    setImmediate(() => setTimeout(collect, CLOSING_MS));
  };
}
