import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { describeCommand } from '../../src/cli/suggest.ts';
import { startApiServer } from './support/api-server.ts';
import { API_VERSION, claim } from './support/objects.ts';
import { run } from './support/run.ts';

/** The arguments that a shell would hand to kubectl. */
const argumentsOf = (command) =>
  execFileSync('sh', ['-c', `kubectl() { printf '%s\\n' "$@"; }; ${command}`], { encoding: 'utf8' })
    .trimEnd()
    .split('\n');

test.each(['db-1', 'db-1; echo x', "it's", '$(echo x)', '`echo x`', 'a b', '*', '~'])('%j stays one word', (word) => {
  const command = describeCommand({ kind: word, name: word, namespace: word });
  expect(argumentsOf(command)).toEqual(['describe', word, word, '-n', word]);
});

test('a name cannot pass for a flag', () => {
  expect(describeCommand({ kind: 'App', name: '--all' })).toBe('kubectl describe -- app --all');
});

test.each([['wait', '--timeout=0'], ['explain']])('%s quotes what it suggests', async (...argv) => {
  const resourceRef = { apiVersion: API_VERSION, kind: 'XDatabase', name: 'db-1; echo x' };
  const { all } = await run([...argv, 'db/orders'], await startApiServer(claim({}, { resourceRef })));
  expect(all).toContain("kubectl describe xdatabase 'db-1; echo x'");
});
