import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { sendStatus, startApiServer } from './support/api-server.ts';
import { boundXr, claim, reporting, resource, withConditions } from './support/objects.ts';
import { run } from './support/run.ts';
import { warning } from './support/workloads.ts';

const SECRET = 's3cr3t-Hunter2';
const TEXTS = {
  'a password in a URL': `cannot reach postgres://admin:${SECRET}@db.example.org/shop`,
  'a key of several lines': `bad key:\n-----BEGIN PRIVATE KEY-----\n${SECRET}\n-----END PRIVATE KEY-----`,
  'a password that a colour code splits off': `password=\x1b[31m${SECRET}`,
  'forged lines': 'bad size\n::error::forged\r\n✓ forged\u2028::error::forged',
  'commands for a CI system': '::error::forged ##[error]forged ##vso[task.complete]forged',
  'control codes': 'a\x1b[2Jb c\rc\x07c\x9bd\u202ee\x00g',
};

const unsynced = (message) => ({ type: 'Synced', status: 'False', reason: 'ReconcileError', message });

function reported(text) {
  const object = reporting(claim(), 'Failed', { resources: [resource(text, 'Failed', { message: text, [text]: 1 })] });
  Object.assign(object.status.feedback, { message: text, summary: text, awaiting: [text] });
  return object;
}

/** Each place where a cluster's text can stand, as the objects to serve. */
const PLACES = {
  'the report': (text) => [reported(text)],
  "the XR's Synced condition": (text) => [claim(), withConditions(boundXr(), unsynced(text))],
  FeedbackConfigured: (message) => [withConditions(claim(), { type: 'FeedbackConfigured', status: 'False', message })],
};

const COMMANDS = [['wait', 'db/orders', '--timeout=0'], ['explain', 'db/orders'], ['status']];

async function expectHarmless(argv, server) {
  for (const json of [[], ['-ojson']]) {
    const { all, stdout } = await run([...argv, ...json], server);
    expect(all).toMatch(/\[redacted\]|forged|ab c/);
    expect(all).not.toContain(SECRET);
    // As a script would print each field.
    const fields = json.length > 0 ? stdout.match(/"(?:[^"\\]|\\.)*"/g).map((text) => JSON.parse(text)) : [];
    for (const line of [...all.split('\n'), ...fields]) {
      expect(line).not.toMatch(/^\s*::|^[\s│]*✓ forged|##\w*\[|[\p{Cc}\p{Cf}\u2028]/u);
    }
  }
}

describe.each(Object.entries(TEXTS))('%s', (_, text) => {
  test.each(Object.entries(PLACES))('in %s', async (_, objectsWith) => {
    const server = await startApiServer(...objectsWith(text));
    for (const argv of COMMANDS) await expectHarmless(argv, server);
  });

  test('in an Event', async () => {
    const frozen = reporting(claim(), 'Applied', { seen: claim({ generation: 4 }) });
    const server = await startApiServer(frozen, warning(boundXr(), text));
    for (const argv of COMMANDS) await expectHarmless(argv, server);
  });

  test('in what holds up a deletion', async () => {
    const held = withConditions(claim({ deletionTimestamp: '2026-01-01T00:00:00Z' }), unsynced(text));
    await expectHarmless([...COMMANDS[0], '--for=delete'], await startApiServer(held));
  });

  test('in an error of the API server', async () => {
    const server = await startApiServer();
    server.intercept = (_, response) => sendStatus(response, 403, 'Forbidden', text);
    for (const argv of COMMANDS) await expectHarmless(argv, server);
  });
});

test('only terminal.ts writes, and only the help and generated YAML pass it unquoted', () => {
  const files = readdirSync('src/cli', { recursive: true }).filter((path) => path.endsWith('.ts'));
  const those = (pattern) => files.filter((path) => pattern.test(readFileSync(`src/cli/${path}`, 'utf8'))).sort();
  expect(those(/console\.|(?:std(?:out|err)|output)\.write\(/).filter((path) => path !== 'serve.ts')).toEqual([
    'terminal.ts',
  ]);
  expect(those(/printVerbatim/).filter((path) => !path.startsWith('xrd/'))).toEqual(['subcommands.ts', 'terminal.ts']);
});
