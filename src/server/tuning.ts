import { setFlagsFromString } from 'node:v8';
import { MessageChannel } from 'node:worker_threads';

/**
 * Sets V8 up for many short calls. It is done here, so that it holds however the command is started, and only once the
 * server listens, because Node's own modules load more slowly under changed flags.
 */
export function tuneRuntime(): void {
  // A recursive function that is compiled in the middle of a loop can stay that way, and enter slow code at every call.
  setFlagsFromString('--no-use-osr');
  // Request buffers count against the small heap's limit, and would otherwise cause a full collection every few calls.
  setFlagsFromString('--heap-growing-percent=150');
}

const RELEASE_FROM_BYTES = 64 * 1024;
const GRPC_HEADER_BYTES = 5;

const nowhere = new MessageChannel().port1;
nowhere.close();

/** Frees a large message now, not at some later collection, by transferring it to a closed port. It is empty after. */
export function release({ buffer, length }: Buffer): void {
  const isUnshared = buffer.byteLength <= length + GRPC_HEADER_BYTES;
  if (length >= RELEASE_FROM_BYTES && isUnshared) nowhere.postMessage(null, [buffer as ArrayBuffer]);
}
