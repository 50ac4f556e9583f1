import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { CompiledCache, IDLE_MS } from '../../src/util/compiled-cache.ts';

beforeEach(() => void vi.useFakeTimers({ toFake: ['performance'] }));
afterEach(() => void vi.useRealTimers());

const textsOf = (name, length) => Array.from({ length }, (_, i) => `${name}${1000 + i} ${'word '.repeat(400)}`);

/** Has room for 95 of those texts. Gives how many of them it had to compile. */
function newCache(onCompile = (_) => {}) {
  const compile = vi.fn((text) => onCompile(text) ?? text.length);
  const cache = new CompiledCache(3_130_000, compile);
  return (texts) => {
    compile.mockClear();
    expect(texts.map((text) => cache.get(text))).toEqual(texts.map(({ length }) => length));
    return compile.mock.calls.length;
  };
}

it.each([
  [95, 0],
  [100, 5],
  [1000, 905],
])('of %i texts in rotation, compiles again only the %i that do not fit', (count, again) => {
  const [compiled, texts] = [newCache(), textsOf('a', count)];
  expect([compiled(texts), compiled(texts), compiled(texts)]).toEqual([count, again, again]);
});

it('keeps no more entries than it may, however small they are', () => {
  const compile = vi.fn((text) => text);
  const cache = new CompiledCache(1_000_000, compile, 2);
  expect([...'abcabc'].map((text) => cache.get(text)).join('')).toBe('abcabc');
  expect(compile.mock.calls.join('')).toBe('abcc');
});

it('gives the room of idle texts to new ones, and keeps those that are in use', () => {
  const [compiled, used, idle, fresh] = [newCache(), textsOf('a', 45), textsOf('b', 50), textsOf('c', 50)];
  compiled([...used, ...idle]);
  vi.advanceTimersByTime(IDLE_MS / 2);
  compiled(used);
  vi.advanceTimersByTime(IDLE_MS / 2);
  expect([compiled(fresh), compiled(fresh), compiled(used), compiled(idle)]).toEqual([50, 0, 0, 50]);
});

it.each([
  ['its own', (text) => text, 53],
  ['shared', () => 'shared', 5],
])('counts a text with the parts that are compiled for it: %s', (_, partOf, again) => {
  const parts = new CompiledCache(1000, () => undefined);
  const [compiled, texts] = [newCache((text) => parts.get(partOf(text))), textsOf('a', 100)];
  expect([compiled(texts), compiled(texts)]).toEqual([100, again]);
});
