import type { FunctionRequest, FunctionResponse } from '../api/call.ts';
import { kindOf, nameOf, namespaceOf } from '../kube/object.ts';
import { DesiredTooLarge, decodeRequest, type Received } from '../wire/request.ts';
import { encodeFatal, encodeWithin } from '../wire/response.ts';
import type { Log } from './log.ts';

/** Crossplane's gRPC client refuses a larger response. */
export const MAX_RESPONSE_BYTES = 4 * 1024 * 1024;
const TOO_LARGE = 'ResponseTooLarge';
const TOO_LARGE_WARNING = 'The response is larger than the 4 MiB that Crossplane accepts';

export type RunFunction = (request: FunctionRequest, now: Date) => FunctionResponse;

export interface Answer {
  bytes: Buffer;
  outcome: 'Answered' | 'Fatal' | 'TooLarge' | 'InternalError';
  verdict?: FunctionResponse['verdict'];
}

/** From the bytes of a request to those of its response. Throws a WireError if the request is malformed. */
export function answer(bytes: Buffer, run: RunFunction, log: Log): Answer {
  try {
    return answerDecoded(decodeRequest(bytes, MAX_RESPONSE_BYTES), bytes.length, run, log);
  } catch (error) {
    if (!(error instanceof DesiredTooLarge)) throw error;
    log.warn(TOO_LARGE_WARNING, { tag: error.tag });
    return tooLarge(error.tag);
  }
}

function answerDecoded(received: Received, requestBytes: number, run: RunFunction, log: Log): Answer {
  const { request } = received;
  try {
    const answer = firstThatFits(received, run(request, new Date()));
    const { outcome, verdict } = answer;
    if (outcome === 'TooLarge') log.warn(TOO_LARGE_WARNING, subjectOf(request));
    const sizes = { requestBytes, responseBytes: answer.bytes.length };
    log.debug('Answered a call', { outcome, phase: verdict?.phase, ...subjectOf(request), ...sizes });
    return answer;
  } catch (error) {
    log.error('Cannot answer a call', { ...subjectOf(request), ...withoutMessage(error) });
    const message =
      'function-feedback failed unexpectedly, and nothing was changed. This is a bug: its log says where.';
    return { bytes: encodeFatal(request.tag, 'InternalError', message), outcome: 'InternalError' };
  }
}

function firstThatFits(received: Received, whole: FunctionResponse): Answer {
  for (let response: FunctionResponse | undefined = whole; response; response = response.smaller?.()) {
    const bytes = encodeWithin(MAX_RESPONSE_BYTES, received, response);
    if (bytes) return { bytes, outcome: response === whole ? outcomeOf(whole) : 'TooLarge', verdict: response.verdict };
  }
  return tooLarge(received.request.tag);
}

function tooLarge(tag: string): Answer {
  const message =
    `The response would be larger than the 4 MiB (${MAX_RESPONSE_BYTES} bytes) that Crossplane accepts. ` +
    'Split the Composition into nested XRs, or make its desired resources or context smaller.';
  return { bytes: encodeFatal(tag, TOO_LARGE, message), outcome: 'TooLarge' };
}

function outcomeOf({ results = [] }: FunctionResponse): Answer['outcome'] {
  const fatal = results.find(({ severity }) => severity === 'Fatal');
  if (!fatal) return 'Answered';
  return fatal.reason === TOO_LARGE ? 'TooLarge' : 'Fatal';
}

function subjectOf({ tag, observed }: FunctionRequest) {
  const xr = observed.composite.object;
  return { tag, kind: kindOf(xr), namespace: namespaceOf(xr), name: nameOf(xr) };
}

/** An error's message can quote the data that caused it, secrets too. Its type and stack frames cannot. */
function withoutMessage(error: unknown) {
  if (!(error instanceof Error)) return { error: typeof error };
  const { stack = '', message } = error;
  const start = stack.indexOf(message);
  const lines = start < 0 ? [] : stack.slice(start + message.length).split('\n');
  return { error: error.constructor.name, stack: lines.filter((line) => line.startsWith('    at ')).join('\n') };
}
