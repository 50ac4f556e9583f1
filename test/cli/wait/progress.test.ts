import { afterEach, expect, test, vi } from 'vitest';
import { progressOn } from '../../../src/cli/wait/progress.ts';
import { resource } from '../support/objects.ts';

afterEach(() => vi.unstubAllEnvs());

function framesOf(resources, env = {}) {
  for (const [name, value] of Object.entries({ TERM: 'xterm', NO_COLOR: '', ...env })) vi.stubEnv(name, value);
  const frames = [];
  const progress = progressOn({ isTTY: true, rows: 10, write: (text) => frames.push(text) });
  const row = {
    label: 'db/orders',
    assessment: { state: 'Progressing', message: '', resources },
    since: 0,
    elapsed: 1,
  };
  progress.show([row], 1);
  progress.show([row], 61);
  return frames;
}

test('a terminal gets every resource, redrawn over the last picture', () => {
  const [first, second] = framesOf([resource('instance', 'Progressing'), resource('subnet', 'Applied')]);
  expect(first).toContain('\x1b[32m✓ \x1b[0msubnet');
  expect(second.startsWith(`\x1b[${first.split('\n').length - 1}F`)).toBe(true);
  expect(second).toContain('Waiting, 1m01s');
});

test('a picture too tall for the terminal keeps the blockers', () => {
  const applied = Array.from({ length: 300 }, (_, index) => resource(`subnet-${index}`, 'Applied'));
  const [frame] = framesOf([...applied, resource('zone', 'Failed')]);
  expect(frame.split('\n').length).toBeLessThanOrEqual(10);
  expect(frame).toMatch(/zone.*quota exceeded\n.*and 300 more/);
});

test.each([[{ NO_COLOR: '1' }], [{ TERM: 'dumb' }]])('%j turns colours off', (env) => {
  expect(framesOf([resource('instance', 'Failed')], env)[0]).not.toMatch(/\[\d+m/);
});
