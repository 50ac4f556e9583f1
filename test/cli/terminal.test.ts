import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { claim, reporting, resource } from './support/objects.ts';
import { directoryWith, runBuilt } from './support/run.ts';

const COMPOSITION = JSON.stringify({
  apiVersion: 'apiextensions.crossplane.io/v1',
  kind: 'Composition',
  metadata: { name: 'databases' },
  spec: {
    compositeTypeRef: { apiVersion: 'example.org/v1', kind: 'XDatabase' },
    pipeline: [{ step: 'feedback', functionRef: { name: 'function-feedback' } }],
  },
});

/** Its explanation is longer than a pipe holds. */
const resources = Array.from({ length: 2000 }, (_, index) => resource(`subnet-${index}`, 'Applied'));
const FILES = {
  'composition.json': COMPOSITION,
  'claim.json': JSON.stringify(reporting(claim(), 'Applied', { resources })),
};

function runOnFiles(argv, shell) {
  const directory = directoryWith(FILES);
  const words = argv.map((word) => (word in FILES ? join(directory, word) : word));
  return runBuilt(words, { shell, env: { OUT: join(directory, 'out') } });
}

const CANNOT_WRITE = { code: 4, stderr: expect.stringContaining('cannot write the output') };

test
  .runIf(existsSync('/dev/full'))
  .each([
    [['schema', 'composition.json']],
    [['check', 'composition.json', '-o', 'json']],
    [['explain', '-f', 'claim.json']],
    [['wait', '--help']],
    [['--version']],
  ])('%j on a full disk says so', async (argv) => {
  expect(await runOnFiles(argv, 'exec "$@" > /dev/full')).toMatchObject(CANNOT_WRITE);
});

test('a file with room for only a part of the output is a failure too', async () => {
  const shell = 'trap "" XFSZ; ulimit -f 1; exec "$@" > "$OUT"';
  expect(await runOnFiles(['explain', '-f', 'claim.json'], shell)).toMatchObject(CANNOT_WRITE);
});

test('a reader that has left is no failure', async () => {
  const { stderr } = await runOnFiles(['explain', '-f', 'claim.json'], '{ "$@"; echo "exit $?" >&2; } | head -n 1');
  expect(stderr).toBe('exit 0\n');
});
