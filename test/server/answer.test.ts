import { expect, it } from 'vitest';
import { answer, MAX_RESPONSE_BYTES } from '../../src/server/answer.ts';
import { decodeResponse, encodeRequest } from '../../testbed/grpc/protobuf.ts';

function call(request, run) {
  const lines = [];
  const write = (...line) => lines.push(line);
  const log = { debug: write, info: write, warn: write, error: write };
  const { bytes, outcome } = answer(encodeRequest({ meta: { tag: 't' }, ...request }), run, log);
  return { response: decodeResponse(bytes), outcome, log: JSON.stringify(lines) };
}

it.each([
  ['an Error', new RangeError('cannot use hunter2')],
  ['a message that looks like a stack', new Error('bad:\n    at hunter2')],
  ['a string', 'hunter2'],
])('turns %s that a stage throws into a Fatal result, and repeats none of its words', (_, thrown) => {
  const { response, log } = call({}, () => {
    throw thrown;
  });
  expect(response).toMatchObject({ meta: { tag: 't' }, results: [{ severity: 'SEVERITY_FATAL' }] });
  expect(JSON.stringify(response) + log).not.toContain('hunter2');
  if (thrown instanceof Error) expect(log).toContain('answer.test.ts');
});

const desiredOf = (bytes) => ({ resources: { big: { resource: { data: 'x'.repeat(bytes) } } } });
const adding =
  (bytes, ...less) =>
  () => ({
    ttlSeconds: 60,
    composite: { object: { status: 'y'.repeat(bytes) } },
    smaller: less.length > 0 ? adding(...less) : undefined,
  });

it.each([
  ['the whole response where it fits', [1000, 100], 1000, 'Answered'],
  ['the next smaller one where it does not', [10_000, 1000, 100], 1000, 'TooLarge'],
  ['the smallest where only that fits', [20_000, 10_000, 100], 100, 'TooLarge'],
])('sends %s', (_, additions, sent, expected) => {
  const { response, outcome } = call({ desired: desiredOf(4_190_000) }, adding(...additions));
  expect(response.desired.resources.big.resource.data).toHaveLength(4_190_000);
  expect([response.desired.composite.resource.status.length, response.results, outcome]).toEqual([sent, [], expected]);
});

it('says that a response is over 4 MiB when even the smallest is', () => {
  const { response, outcome, log } = call({ desired: desiredOf(MAX_RESPONSE_BYTES) }, adding(10_000, 0));
  expect(response.results).toMatchObject([{ severity: 'SEVERITY_FATAL', message: expect.stringContaining('4 MiB') }]);
  expect([response.desired, outcome]).toEqual([undefined, 'TooLarge']);
  expect(log).toContain('4 MiB');
});

it.each([
  ['ResponseTooLarge', 'TooLarge'],
  ['InvalidInput', 'Fatal'],
])('counts a Fatal result for %s as %s', (reason, outcome) => {
  const run = () => ({ ttlSeconds: 60, results: [{ severity: 'Fatal', reason, message: 'no' }] });
  expect(call({}, run).outcome).toBe(outcome);
});
