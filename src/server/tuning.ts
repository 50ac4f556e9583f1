import { setFlagsFromString } from 'node:v8';

/**
 * Sets V8 up for many short calls. It is done here, so that it holds however the command is started, and only once the
 * server listens, because Node's own modules load more slowly under changed flags.
 */
export function tuneRuntime(): void {
  // A recursive function that is compiled in the middle of a loop can stay that way, and enter slow code at every call.
  setFlagsFromString('--no-use-osr');
}
