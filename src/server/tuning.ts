import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { MessageChannel } from 'node:worker_threads';

/** A call allocates about six times its request, and the young heap holds 16 MB. */
const COLLECT_WITHIN_BYTES = 2_000_000;
const RELEASE_FROM_BYTES = 64 * 1024;
const GRPC_HEADER_BYTES = 5;

let collect: ((options: { type: 'minor' }) => void) | undefined;
let uncollectedBytes = 0;

/**
 * Sets V8 up for many short calls. It is done here, so that it holds however the command is started, and only once the
 * server listens, because Node's own modules load more slowly under changed flags.
 */
export function tuneRuntime(): void {
  // A recursive function that is compiled in the middle of a loop can stay that way, and enter slow code at every call.
  setFlagsFromString('--no-use-osr');
  // Request buffers count against the small heap's limit, and would otherwise cause a full collection every few calls.
  setFlagsFromString('--heap-growing-percent=300');
  // Strings alone come in more than the four inner forms that V8 would tell apart.
  setFlagsFromString('--max-valid-polymorphic-map-count=10');
  // With so little to copy, helper threads only add to the cost.
  setFlagsFromString('--no-parallel-scavenge');
  setFlagsFromString('--expose-gc');
  collect = runInNewContext('gc');
  // The first transfer makes V8 drop all compiled code that reads bytes, so it comes before there is any.
  release(Buffer.alloc(RELEASE_FROM_BYTES));
}

/** Between calls, nearly all of the young heap is garbage. In the middle of one, V8 would copy all that it has decoded. */
export function tidyUpAfter(request: Buffer): void {
  const { length } = request;
  uncollectedBytes += length;
  release(request);
  const hasRoomForAnother = uncollectedBytes + length < COLLECT_WITHIN_BYTES;
  if (hasRoomForAnother) return;
  uncollectedBytes = 0;
  collect?.({ type: 'minor' });
}

const nowhere = new MessageChannel().port1;
nowhere.close();

/** Frees a large message now, not at some later collection, by transferring it to a closed port. It is empty after. */
function release({ buffer, length }: Buffer): void {
  const isUnshared = buffer.byteLength <= length + GRPC_HEADER_BYTES;
  if (length >= RELEASE_FROM_BYTES && isUnshared) nowhere.postMessage(null, [buffer as ArrayBuffer]);
}
