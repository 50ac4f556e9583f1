import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { loadExamples } from '../../testbed/examples/example.ts';
import { MAIN } from '../../testbed/grpc/server.ts';

test('every example passes `function-feedback check`', () => {
  const folders = loadExamples().map(({ folder }) => folder);
  const { status, stdout, stderr } = spawnSync(process.execPath, [MAIN, 'check', ...folders], { encoding: 'utf8' });
  expect(stdout + stderr).toContain(`no problems; checked ${folders.length} Compositions`);
  expect(stdout + stderr).not.toMatch(/warning/i);
  expect(status).toBe(0);
});
