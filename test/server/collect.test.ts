import { afterEach, expect, it, vi } from 'vitest';
import { collectingUnderPressure } from '../../src/server/collect.ts';

afterEach(() => void vi.unstubAllGlobals().useRealTimers());

it.each([
  ['huge requests', 41e6, 0, 100],
  ['a burst of large ones', 1.4e6, 50, 4],
  ['a steady stream of large ones', 1.4e6, 3, 0],
  ['a burst of small ones', 0.5e6, 50, 0],
])('collects as often as 100 calls need: %s', (_, bytes, waiting, collections) => {
  vi.useFakeTimers();
  const gc = vi.fn();
  vi.stubGlobal('gc', gc);
  const onRequest = collectingUnderPressure(() => waiting);
  for (let call = 0; call < 100; call++) onRequest(bytes);
  vi.runAllTimers();
  expect(gc).toHaveBeenCalledTimes(collections);
});
