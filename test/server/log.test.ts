import { expect, it, onTestFinished, vi } from 'vitest';
import { rarely } from '../../src/server/log.ts';

it('logs a cause again after a minute, with how often it came meanwhile', () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const lines = [];
  const log = rarely((_, details) => lines.push(details), 'Refused a client');
  for (let second = 0; second <= 60; second++) {
    log('expired');
    vi.advanceTimersByTime(1000);
  }
  expect(lines).toEqual([
    { cause: 'expired', count: 1 },
    { cause: 'expired', count: 60 },
  ]);
});
