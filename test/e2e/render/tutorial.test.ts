import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { loadExample } from '../../../testbed/examples/example.ts';
import { MAIN } from '../../../testbed/grpc/server.ts';
import { CLIS, startRenderer } from './renderer.ts';

const tutorial = readFileSync(new URL('../../../docs/tutorial.md', import.meta.url), 'utf8');
const steps = [...tutorial.matchAll(/^\$ show (\S+)\n(.*?)\n```/gms)].map(([, stage, lines]) => [
  stage,
  lines.split('\n'),
]);

let renderer;
beforeAll(async () => {
  renderer = await startRenderer();
});
afterAll(() => renderer?.stop());

test.each(CLIS)('the tutorial shows what the %s CLI and explain print', async (cli) => {
  expect(steps).toHaveLength(4);
  for (const [stage, lines] of steps) {
    const input = await renderer.render(cli, loadExample('queue'), stage);
    const printed = execFileSync(process.execPath, [MAIN, 'explain'], { input, encoding: 'utf8' });
    const isTimed = (line) => /(2024-01-01T00:00:00Z\.?| 0s( later\.)?)$/.test(line);
    expect(
      printed
        .trimEnd()
        .split('\n')
        .filter((line) => !isTimed(line)),
      stage,
    ).toEqual(lines);
  }
});
