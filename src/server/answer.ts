import type { FunctionRequest, FunctionResponse } from '../api/call.ts';
import { kindOf, nameOf, namespaceOf } from '../kube/object.ts';
import { decodeRequest, type Received } from '../wire/request.ts';
import { encodeFatal, encodeWithin } from '../wire/response.ts';
import type { Log } from './log.ts';

/** Crossplane's gRPC client refuses a larger response. */
export const MAX_RESPONSE_BYTES = 4 * 1024 * 1024;

export type RunFunction = (request: FunctionRequest, now: Date) => FunctionResponse;

export interface Answer {
  bytes: Buffer;
  outcome: 'Answered' | 'Fatal' | 'TooLarge' | 'InternalError';
  verdict?: FunctionResponse['verdict'];
}

/** From the bytes of a request to those of its response. Throws a WireError if the request is malformed. */
export function answer(bytes: Buffer, run: RunFunction, log: Log): Answer {
  const received = decodeRequest(bytes);
  const { request } = received;
  try {
    const response = run(request, new Date());
    const encoded = encodeWithin(MAX_RESPONSE_BYTES, received, response);
    if (!encoded) return tooLarge(received, log);
    const outcome = response.results?.some(({ severity }) => severity === 'Fatal') ? 'Fatal' : 'Answered';
    const { verdict } = response;
    const sizes = { requestBytes: bytes.length, responseBytes: encoded.length };
    log.debug('Answered a call', { ...subjectOf(request), outcome, phase: verdict?.phase, ...sizes });
    return { bytes: encoded, outcome, verdict };
  } catch (error) {
    log.error('Cannot answer a call', { ...subjectOf(request), ...withoutMessage(error) });
    const message =
      'function-feedback failed unexpectedly, and nothing was changed. This is a bug: its log says where.';
    return { bytes: encodeFatal(request.tag, 'InternalError', message), outcome: 'InternalError' };
  }
}

function tooLarge(received: Received, log: Log): Answer {
  const { request } = received;
  log.warn('The response is larger than the 4 MiB that Crossplane accepts', subjectOf(request));
  const reason = 'ResponseTooLarge';
  const fix = 'Split the Composition into nested XRs, or make its desired resources or context smaller.';

  // With no Input there is nothing to drop, so a Composition that fits without our additions keeps working.
  if (Object.keys(request.input ?? {}).every((key) => key === 'apiVersion' || key === 'kind')) {
    const message = `Edits are not tracked: the response would be larger than the 4 MiB that Crossplane accepts. ${fix}`;
    const about = { reason, message, target: 'CompositeAndClaim' } as const;
    const bytes = encodeWithin(MAX_RESPONSE_BYTES, received, {
      ttlSeconds: 60,
      conditions: [
        { type: 'Applied', status: 'Unknown', ...about },
        { type: 'ResourcesHealthy', status: 'Unknown', ...about },
        { type: 'FeedbackConfigured', status: 'False', ...about },
      ],
    });
    if (bytes) return { bytes, outcome: 'TooLarge' };
  }
  const message = `The response would be larger than the 4 MiB (${MAX_RESPONSE_BYTES} bytes) that Crossplane accepts. ${fix}`;
  return { bytes: encodeFatal(request.tag, reason, message), outcome: 'TooLarge' };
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
