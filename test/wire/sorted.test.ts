import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { decodeRequest } from '../../src/wire/request.ts';
import { encodeRequest } from '../../testbed/grpc/protobuf.ts';
import { delimited, seeded, shuffleMaps, spellOddly } from '../../testbed/grpc/respell.ts';
import * as any from './arbitraries.ts';

const RUNS = { seed: 1, numRuns: 200 };
const bytesOf = (input, seed, respell = shuffleMaps) =>
  decodeRequest(respell(encodeRequest({ input }), seeded(seed))).request.inputKey;
const spellingsOf = (input) => new Set([1, 2, 3, 4, 5].map((seed) => bytesOf(input, seed).toString('hex'))).size;
const mapOf = (keys) => Object.fromEntries(keys.map((key, i) => [key, i]));

it('gives an Input the same bytes however it is shuffled', () => {
  fc.assert(
    fc.property(any.request, ({ input }) => spellingsOf(input) === 1),
    RUNS,
  );
});

it.each([
  ['that differ in one byte', ['subnet-a-private-id', 'subnet-b-private-id', 'subnet-c-private-id']],
  ['that begin one another', ['', 'a', 'aa', 'a\u0012']],
  ['that are long', ['a', 'b', 'c'].map((last) => 'x'.repeat(20_000) + last)],
  ['that are many', Array.from({ length: 500 }, (_, i) => `key${i}`)],
])('sorts keys %s, at any depth', (_, keys) => {
  expect(spellingsOf({ ...mapOf(keys), list: [[{ inner: mapOf(keys) }], mapOf(keys)] })).toBe(1);
});

// So two Inputs from Crossplane that differ never share a key.
it.each([shuffleMaps, spellOddly])('gives bytes that still read as the Input', (respell) => {
  const property = fc.property(any.request, fc.nat(), ({ input }, seed) =>
    isDeepStrictEqual(decodeRequest(delimited(4, bytesOf(input, seed, respell))).request.input, input),
  );
  fc.assert(property, RUNS);
});
