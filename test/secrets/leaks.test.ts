import fc from 'fast-check';
import { expect, it } from 'vitest';
import { call } from '../../testbed/simulator/call.ts';
import { managed, secretWith, xrWith } from '../input/stages.ts';

const MARK = 'Zq7xMARKw9';

const wrapped = (manifest) => ({
  apiVersion: 'kubernetes.crossplane.io/v1alpha2',
  kind: 'Object',
  spec: { forProvider: { manifest } },
});

/** Each plants the secret in a request, and may give the expression by which a template reads it. */
const SOURCES = {
  'connection details': (key, secret) => [{ connection: { db: { [key]: secret } } }, `connection.db["${key}"]`],
  "the XR's details": (key, secret) => [{ xrConnection: { [key]: secret } }],
  "an earlier step's details": (key, secret) => [{ desiredConnection: { [key]: secret } }],
  'an observed Secret': (key, secret) => [
    { observed: { source: secretWith({ [key]: secret }) } },
    `base64Decode(observed.source.data["${key}"])`,
  ],
  'a desired Secret': (key, secret) => [{ desired: { source: { ...secretWith({}), stringData: { [key]: secret } } } }],
  'a wrapped Secret': (key, secret) => [{ desired: { source: wrapped(secretWith({ [key]: secret })) } }],
  'a required Secret': (key, secret) => [
    { required: { source: [secretWith({ [key]: secret })] } },
    `base64Decode(required.source[0].data["${key}"])`,
  ],
  'a Secret in the context': (key, secret) => [
    { context: { source: { deep: [{ down: secretWith({ [key]: secret }) }] } } },
    `base64Decode(context.source.deep[0].down.data["${key}"])`,
  ],
};

const SPELLINGS = {
  plain: (text) => text,
  base64: (text) => Buffer.from(text).toString('base64'),
  url: encodeURIComponent,
  json: (text) => JSON.stringify(text).slice(1, -1),
  hex: (text) => Buffer.from(text).toString('hex'),
};

/** Where a provider repeats it, and how an expression gets at that. */
const ECHOES = {
  'in a URL': [
    (text) => ({ atProvider: { hook: `https://example.org/${text}/x` } }),
    'observed.db.status.atProvider.hook',
  ],
  'in a list': [
    (text) => ({ atProvider: { env: [{ value: 'a' }, { value: text }] } }),
    'observed.db.status.atProvider.env[1].value',
  ],
  'in a block': [(text) => ({ atProvider: { block: [{ text }] } }), 'toJson(observed.db.status.atProvider)'],
  'as a key': [(text) => ({ atProvider: { seen: { [text]: 1 } } }), 'keys(observed.db.status.atProvider.seen)[0]'],
  'in an error': [
    (text) => ({
      conditions: [{ type: 'Synced', status: 'False', reason: 'ReconcileError', message: `cannot use ${text}` }],
    }),
    'condition(observed.db, "Synced").message',
  ],
};

const entry = (more) => ({ resources: [{ name: 'sink', template: managed('Sink'), ...more }] });
const SINKS = {
  status: (text) => ({ status: { text, [text]: 1 } }),
  condition: (text) => ({ conditions: [{ type: 'A', status: true, reason: text, message: text }] }),
  event: (text) => ({ events: [{ message: text }] }),
  context: (text) => ({ context: { text } }),
  expect: (text) => ({ expect: [text] }),
  name: (text) => entry({ name: text }),
  annotation: (text) => entry({ template: { ...managed('Sink'), metadata: { annotations: { text } } } }),
  gap: (text) => entry({ template: managed('Sink', { a: `\${xr.spec[${text.slice(2, -1)}]}` }) }),
  patch: (text) => ({
    patches: [{ match: { name: 'db' }, operations: [{ op: 'add', path: '/metadata', value: { labels: { text } } }] }],
  }),
};

const oneOf = (table) => fc.constantFrom(...Object.keys(table));
const cases = fc.record({
  source: oneOf(SOURCES),
  key: fc.constantFrom('password', 'api-token', 'tls.key', 'value', 'attribute.result'),
  tail: fc.string({ unit: fc.constantFrom(...'aZ09-_/+&=@"é'), minLength: 4, maxLength: 12 }),
  spelling: oneOf(SPELLINGS),
  echo: oneOf(ECHOES),
  sink: oneOf(SINKS),
});

it('a secret from any source, repeated in any spelling, is found only where the author put it', () => {
  const property = fc.property(cases, ({ source, key, tail, spelling, echo, sink }) => {
    const secret = MARK + tail;
    const [planted, expression] = SOURCES[source](key, secret);
    const [statusWith, reading] = ECHOES[echo];
    const input = SINKS[sink](`\${${reading}}`);
    const user = expression ? [{ name: 'user', template: managed('User', { login: `\${${expression}}` }) }] : [];
    const db = { ...managed('Db'), status: statusWith(SPELLINGS[spelling](secret)) };
    const response = call({
      ...planted,
      xr: xrWith(),
      observed: { db, ...planted.observed },
      desired: { db: managed('Db'), ...planted.observed, ...planted.desired },
      input: { ...input, resources: [...user, ...(input.resources ?? [])] },
    });

    const { desired, context, connection: _, ...rest } = response;
    const { source: __, ...written } = context;
    const metadata = Object.entries(desired).map(([name, object]) => [name, object.metadata]);
    const shown = JSON.stringify([rest, written, metadata, desired.sink, desired.db]);
    for (const spell of Object.values(SPELLINGS)) expect(shown).not.toContain(spell(MARK.slice(0, 9)));
    if (expression) expect(desired.user.spec.forProvider.login).toBe(secret);
  });
  fc.assert(property, { seed: 20260105, numRuns: 1500 });
});
