import { expect, it } from 'vitest';
import { answer, MAX_RESPONSE_BYTES } from '../../src/server/answer.ts';
import { decodeResponse, encodeRequest } from '../../testbed/grpc/protobuf.ts';

function call(request, run) {
  const lines = [];
  const write = (...line) => lines.push(line);
  const log = { debug: write, info: write, warn: write, error: write };
  const { bytes } = answer(encodeRequest({ meta: { tag: 't' }, ...request }), run, log);
  return { response: decodeResponse(bytes), log: JSON.stringify(lines) };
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
const adding = (bytes) => () => ({ ttlSeconds: 60, composite: { object: { status: 'y'.repeat(bytes) } } });

it.each([
  ['earlier steps made it so', { desired: desiredOf(MAX_RESPONSE_BYTES) }],
  ['the Input, which may compose resources, did', { desired: desiredOf(4_190_000), input: { resources: [] } }],
])('says that a response is over 4 MiB when %s', (_, request) => {
  const { response } = call(request, adding(10_000));
  expect(response.results).toMatchObject([{ severity: 'SEVERITY_FATAL', message: expect.stringContaining('4 MiB') }]);
  expect(response.desired).toBeUndefined();
});

it('keeps a Composition working if only our own additions take it over 4 MiB', () => {
  const { response } = call({ desired: desiredOf(4_190_000) }, adding(10_000));
  expect(response.desired.resources.big.resource.data).toHaveLength(4_190_000);
  expect(response.results).toEqual([]);
  const applied = { type: 'Applied', status: 'STATUS_CONDITION_UNKNOWN', message: expect.stringContaining('4 MiB') };
  expect(response.conditions[0]).toMatchObject(applied);
});
