import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Layout, MOST_KEYS_KNOWN, SIGHTINGS_NEEDED } from '../../src/wire/layout.ts';
import { decodeRequest } from '../../src/wire/request.ts';
import { encodeRequest } from '../../testbed/grpc/protobuf.ts';
import { delimited, seeded, shuffleMaps, spellOddly } from '../../testbed/grpc/respell.ts';
import * as any from './arbitraries.ts';

const entry = (key, text) =>
  delimited(1, delimited(1, Buffer.from(key)), delimited(2, delimited(3, Buffer.from(text))));
const inputOf = (...entries) => decodeRequest(delimited(4, ...entries)).request.input;
const numbered = (keys) => keys.map((key, i) => entry(key, `${i}`));

function learn(keys) {
  const entries = Buffer.concat(numbered(keys));
  for (let i = 0; i < SIGHTINGS_NEEDED; i++) inputOf(entries);
}

it('decodes through a layout once keys have recurred, and forgets it when it knows too many', () => {
  const arrange = vi.spyOn(Layout.prototype, 'arrange');
  onTestFinished(() => arrange.mockRestore());
  const usesLayout = (keys) => {
    arrange.mockClear();
    inputOf(...numbered(keys));
    return arrange.mock.results[0]?.value !== undefined;
  };
  const keys = ['fresh', 'keys'];
  expect(usesLayout(keys)).toBe(false);
  learn(keys);
  expect(usesLayout(keys.toReversed())).toBe(true);
  for (let set = 0; set <= MOST_KEYS_KNOWN / 50; set++) learn(Array.from({ length: 50 }, (_, i) => `${set}-${i}`));
  expect(usesLayout(keys)).toBe(false);
});

describe('once its keys are known, a Struct', () => {
  it('decodes as it did the first time, in any order and spelling', () => {
    const textOf = (bytes) => {
      const { observed, desired, input, context } = decodeRequest(bytes).request;
      return JSON.stringify([observed.composite, [...observed.resources], [...desired.resources], input, context]);
    };
    const property = fc.property(any.request, (sent) => {
      const bytes = encodeRequest(sent);
      const first = textOf(bytes);
      for (let i = 0; i < SIGHTINGS_NEEDED; i++) textOf(bytes);
      for (const respell of [shuffleMaps, spellOddly]) expect(textOf(respell(bytes, seeded(1)))).toBe(first);
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });

  it.each([
    ['read as code', ['a": 1, "b', '"}; throw 1; ({"', '\\', '\n', '\u2028', '${x}']],
    ['objects inherit', ['constructor', 'toString']],
    ['name the prototype', ['__proto__', 'a']],
    ['are numbers', ['10', '9', 'a']],
    ['are empty, long or not ASCII', ['', 'k'.repeat(200), 'ключ']],
    ['are not ASCII', ['ключ', 'é']],
    ['differ only where the hash does not look', ['aa-1-aaaaaaaaaaaaaaaaaaaa', 'aa-2-aaaaaaaaaaaaaaaaaaaa']],
  ])('keeps keys that %s', (_, keys) => {
    learn(keys);
    const object = inputOf(...numbered(keys));
    expect(new Map(Object.entries(object))).toEqual(new Map(keys.map((key, i) => [key, `${i}`])));
    expect(Object.getPrototypeOf(object)).toBe(Object.prototype);
  });

  it('is not taken for one whose key differs in any single byte', () => {
    const known = 'example.org/a-key-that-is-rather-long';
    learn([known, 'other']);
    for (let i = 0; i < known.length; i++) {
      const key = `${known.slice(0, i)}X${known.slice(i + 1)}`;
      expect(inputOf(...numbered([key, 'other']))).toEqual({ [key]: '0', other: '1' });
    }
  });

  it('takes the last of a key that comes twice', () => {
    learn(['twice', 'once', 'twice']);
    expect(inputOf(...numbered(['twice', 'once', 'twice']))).toEqual({ once: '1', twice: '2' });
  });
});

it('decodes a string with one character beyond ASCII, wherever that is', () => {
  for (let length = 0; length < 10; length++) {
    for (let i = 0; i <= length; i++) {
      const text = `${'a'.repeat(i)}é${'b'.repeat(length - i)}`;
      expect(inputOf(entry('key', text))).toEqual({ key: text });
    }
  }
});
