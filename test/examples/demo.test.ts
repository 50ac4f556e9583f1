import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

test('the demo shows edits pending, applied and refused while Crossplane stays Ready and Synced', async () => {
  const { stdout, stderr } = await promisify(execFile)(process.execPath, ['--import=tsx', 'scripts/demo.ts']);
  const steps = [...stdout.matchAll(/^ +Crossplane +(.*)\n +function-feedback +\S (\w+)/gm)].map((row) => row.slice(1));

  const green = '✓ Ready, ✓ Synced';
  expect(steps).toEqual([
    ['… not Ready, ✓ Synced', 'Progressing'],
    [green, 'Applied'],
    [green, 'Progressing'],
    [green, 'Progressing'],
    [green, 'Applied'],
    [green, 'Progressing'],
    [green, 'Failed'],
  ]);
  expect(stdout.replace(/\s+/g, ' ')).toMatch(/generation 4 .*instanceClass.*generation 5 .*Invalid storage size/);
  expect(stdout.split('\n').filter((line) => line.length > 105)).toEqual([]);
  expect(stderr).toBe('');
});
