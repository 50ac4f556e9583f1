import fc from 'fast-check';
import { expect, it } from 'vitest';
import { MAX_NESTING, WireError } from '../../src/wire/check.ts';
import { decodeRequest } from '../../src/wire/request.ts';
import { encodeResponse } from '../../src/wire/response.ts';
import * as full from '../../testbed/grpc/protobuf.ts';
import { delimited, seeded, spellOddly } from '../../testbed/grpc/respell.ts';
import * as any from './arbitraries.ts';

const hex = (digits) => Buffer.from(digits, 'hex');
const inObservedValue = (value) =>
  delimited(2, delimited(1, delimited(1, delimited(1, delimited(1, Buffer.from('unread')), delimited(2, value)))));

it.each([
  ['a length beyond the end', hex('0a050a'), /cut off/],
  ['a length of 2^32, which is 0 in 32 bits', hex('0a8080808010'), /cut off/],
  ['a tag with nothing after it', hex('0a'), /cut off/],
  ['an endless number', hex(`08${'ff'.repeat(11)}`), /too long/],
  ['field number 0', hex('0200'), /impossible number/],
  ['a wire type that does not exist', hex('0f'), /wire type 7/],
  ['a field that runs past its message', hex('0a020a051a031a0100'), /cut off/],
  ['half a number in a value that no stage reads', inObservedValue(hex('11000000')), /cut off/],
  ['cut-off capabilities', hex('0a031201801a00'), /cut off/],
])('refuses %s', (_, bytes, message) => {
  expect(() => decodeRequest(bytes)).toThrow(WireError);
  expect(() => decodeRequest(bytes)).toThrow(message);
});

it.each([
  ['objects', (inner) => ({ a: inner })],
  ['lists', (inner) => [inner]],
])('takes %s up to the limit on nesting, and no further', (_, wrap) => {
  const nested = (levels) => ({ a: Array.from({ length: levels - 1 }).reduce(wrap, 1) });
  const decode = (levels) => decodeRequest(full.encodeRequest({ context: nested(levels) })).request.context;
  expect(JSON.stringify(decode(MAX_NESTING))).toBe(JSON.stringify(nested(MAX_NESTING)));
  expect(() => decode(MAX_NESTING + 1)).toThrow(/nested more than 256 levels/);
});

function damage(bytes, random) {
  const at = Math.floor(random() * bytes.length);
  const byte = Buffer.from([random() * 256]);
  const [before, after] = [bytes.subarray(0, at), bytes.subarray(at + 1)];
  const ways = [[before], [before, byte, after], [before, after], [before, byte, byte, after]];
  return Buffer.concat(ways[Math.floor(random() * ways.length)]);
}

it('either refuses damaged bytes at once, or reads all of them and answers in well-formed bytes', () => {
  const seen = { refused: 0, answered: 0 };
  const random = seeded(7);
  for (const sent of fc.sample(any.request, { seed: 7, numRuns: 60 })) {
    const bytes = random() < 0.5 ? full.encodeRequest(sent) : spellOddly(full.encodeRequest(sent), random);
    for (let i = 0; i < 100; i++) {
      let received;
      try {
        received = decodeRequest(damage(bytes, random));
      } catch (error) {
        if (!(error instanceof WireError)) throw error;
        seen.refused++;
        continue;
      }
      const { observed, desired, context, required } = received.request;
      JSON.stringify([observed.composite, [...observed.resources], context, [...required]]);
      const composite = { object: { ...desired.composite.object, status: {} } };
      // A response has its State and its context where a request has `observed` and `input`.
      const answer = decodeRequest(encodeResponse(received, { ttlSeconds: 1, composite })).request;
      expect([...answer.observed.resources.keys()]).toEqual([...desired.resources.keys()]);
      seen.answered++;
    }
  }
  expect(Math.min(seen.refused, seen.answered)).toBeGreaterThan(500);
});
