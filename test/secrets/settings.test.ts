import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { call } from '../../testbed/simulator/call.ts';
import { managed, outcomeOf, render, secretWith, xrWith } from '../input/stages.ts';

const SETTINGS = {
  AUTH_ENABLED: 'true',
  USE_AUTH: 'false',
  REQUIRE_PASSWORD: 'True',
  AUTH_PROVIDER: 'keycloak',
  AUTH: 'oidc',
  AUTH_DB: 'admin',
  OAUTH_SCOPES: 'openid,profile',
  TOKEN_TTL: '3600',
  TOKEN_EXPIRES_IN: '86400000',
  TOKEN_REFRESH: '1h30m',
  TOKEN_AUDIENCE: 'orders-api-v2',
  MAX_TOKENS: '4096',
  PASSWORD_MIN_LENGTH: '1024',
  PASSWORD_HASHER: 'argon2id',
  JWT_KEY_ALGORITHM: 'HS256',
  SORT_KEY: 'createdAt',
  CACHE_KEY_PREFIX: 'orders-in-europe',
  secretsBackend: 'aws-secrets-manager',
  MAX_OUTPUT_TOKENS: '1000000',
  TOKEN_TTL_MS: '31536000000',
  TOKEN_LIFETIME: 'PT1H',
  USE_TOKEN: 'auto',
  PASSWORD_COMPLEXITY: 'medium',
  PASSWORD_AUTH: 'scram-sha-256',
  KEY_CURVE: 'secp256r1',
  OAUTH_PROVIDER: 'AzureAD',
  SSL_KEY: '/etc/ssl/tls.key',
  CONTACT: 'ops@example.org',
  TZ: 'Europe/Berlin',
  IMAGE_TAG: 'v1.22.3-alpine',
  MEMORY: '512Mi',
};

const HOMES = {
  "an earlier step's Secret": (data) => ({ desired: { settings: secretWith(data) } }),
  'a required Secret': (data) => ({ required: { settings: [secretWith(data)] } }),
  'connection details': (data) => ({ connection: { db: data } }),
  "the Input's Secret": (data) => ({
    resources: [{ name: 'settings', template: { ...secretWith({}), stringData: data } }],
  }),
};

function outputsBeside({ resources = [], ...home }, text) {
  const shown = '${observed.db.status.atProvider.text}';
  const atProvider = { text, number: Number(text) || 0, url: `https://${text}.example.org` };
  const { status, conditions, results, context, desired, holds, problems } = render({
    ...home,
    observed: { db: managed('Db', {}, atProvider) },
    input: {
      resources: [...resources, { name: 'app', template: { ...managed('App'), metadata: { labels: { shown } } } }],
      status: { all: '${observed.db.status.atProvider}', same: `\${observed.db.status.atProvider.text == "${text}"}` },
      conditions: [{ type: 'A', status: true, message: shown }],
      events: [{ message: shown }],
      context: { shown },
    },
  });
  return { status, conditions, results, context, app: desired.app, holds, problems };
}

it('a Secret of ordinary settings changes no output', () => {
  const settings = fc.subarray(Object.entries(SETTINGS), { minLength: 1 });
  const property = fc.property(settings, fc.nat(), fc.constantFrom(...Object.values(HOMES)), (entries, pick, home) => {
    const [, text] = entries[pick % entries.length];
    expect(outputsBeside(home(Object.fromEntries(entries)), text)).toEqual(outputsBeside({}, text));
  });
  fc.assert(property, { seed: 20260105, numRuns: 400 });
});

it("a setting stays in a provider's message", () => {
  const message = 'keycloak refused 3600, as multiAz is true';
  const db = { ...managed('Db'), status: { conditions: [{ type: 'Synced', status: 'False', message }] } };
  const given = { observed: { db }, desired: { settings: secretWith(SETTINGS) } };
  expect(outcomeOf('${condition(observed.db, "Synced").message}', given).value).toBe(message);
});

it.each([
  ['password-app-user', 'hunter'],
  ['PASSWORD_DB', 'correct-horse'],
  ['TOKEN_DB', 'Zq7xK2w9Lm'],
  ['SECRET_KEY_BASE', '9f8e7d6c5b4a39281706'],
  ['API_KEY', 'my-own-key'],
  ['STRIPE', 'Zq7xK2w9Lm'],
  ['LOG_FORMAT', 'Zq7xK2w9Lm'],
  ['value', 'correct-horse'],
  ['uri', 'p@ss/w d', 'postgres://app:p%40ss%2Fw%20d@db/app'],
  ['PASSWORD_DB', '4829'],
  ['password-admin', '482913'],
  ['PIN_CODE', '4829'],
  ['value', '48291376'],
  ['config.yaml', 'correct-horse', 'db:\n  password: correct-horse\n'],
  ['config.json', 'Zq7xK2w9', '{"db": {"secret": "Zq7xK2w9"}}'],
  ['config.json', 'a"b&cdef', String.raw`{"password": "a\"b\u0026cdef"}`],
  ['.env', 'Zq7xK2w9', 'A=1\nSIGNING_KEY=Zq7xK2w9\n'],
  ['settings.xml', 'Zq7xK2w9', '<passphrase>Zq7xK2w9</passphrase>'],
  ['.pgpass', 'Zq7xK2w9', 'db:5432:app:app:Zq7xK2w9'],
  ['.dockerconfigjson', 'Zq7xK2w9', `{"auths": {"example.org": {"auth": "${btoa('bot:Zq7xK2w9')}"}}}`],
  ['url', 'Zq7xK2w9LmZq7xK2w9Lm', 'https://Zq7xK2w9LmZq7xK2w9Lm@git.example.org/app'],
])('under the key %s, %s is a secret', (key, text, stored = text) => {
  const given = { context: { echo: `x ${text}` }, desired: { s: secretWith({ [key]: stored }) } };
  expect(outcomeOf('${context.echo}', given).value).toBe('x [redacted]');
});

it.each(['dedicated', 'orders-tls', 'admin-password'])('%s in a file only names something', (text) => {
  const file = 'key: dedicated\nexistingSecret: orders-tls\npasswordKey: admin-password\n';
  const given = { context: { text }, desired: { s: secretWith({ 'values.yaml': file }) } };
  expect(outcomeOf('${context.text}', given)).toMatchObject({ value: text, problems: [] });
});

it.each([
  ["it's-Zq7x", "it''s-Zq7x"],
  ['p/ss:Zq7x', 'p%2fss%3aZq7x'],
  ['a&b<Zq7x', 'a&amp;b&lt;Zq7x'],
  ['pässwörd1', String.raw`p\u00e4ssw\u00f6rd1`],
  ['Zq7xK2w9', '90 113 55 120 75 50 119 57'],
  ['Zq7xK2w9', 'Zq7x\x1b[0mK2w9'],
  ['open Zq7x sesame', 'open Zq7x\n  sesame'],
  ['first\nZq7xK2w9', 'first\nZq7xK2w9'],
])("the password %j is found in a provider's message as %j", (password, spelt) => {
  const db = {
    ...managed('Db'),
    status: { conditions: [{ type: 'Synced', status: 'False', message: `bad ${spelt}!` }] },
  };
  const given = { observed: { db }, desired: { s: secretWith({ password }) } };
  expect(outcomeOf('${condition(observed.db, "Synced").message}', given).value).toBe('bad [redacted]!');
});

describe('where data holds a secret', () => {
  const URL = 'https://example.org/tok-9f8e7d6c5b';
  const conditions = [{ type: 'Synced', status: 'False', message: `cannot call ${URL}` }];
  const given = {
    observed: { db: { ...managed('Db'), status: { atProvider: { url: URL, hooks: [{ url: URL }] }, conditions } } },
    connection: { db: { apiToken: 'tok-9f8e7d6c5b' } },
    context: { url: URL, tiers: { [URL]: 'gold' } },
    input: { variables: { url: '${context.url}', upper: '${context.url.upperAscii()}' } },
  };

  it.each([
    `context.url == "${URL}"`,
    'context.url.endsWith("5b")',
    'variables.upper.contains("TOK-")',
    'size(context.url) == 34',
    'context.url.matches("tok-") ? true : 0',
    '[true][size(observed.db.status.atProvider.hooks.map(h, h.url).filter(u, u.endsWith("5b"))) - 1]',
    'cel.bind(u, context.url, u.endsWith("5b"))',
    '[context.tiers[context.url]].map(t, t == "gold")[0]',
    'condition(observed.db, "Synced").message.endsWith("5b")',
  ])('%s sees it as it is', (source) => {
    expect(outcomeOf(`\${${source}}`, given)).toMatchObject({ value: true, problems: [] });
  });

  it.each([
    'context.url',
    'variables.url',
    '[variables.upper]',
    '[context.url].map(u, u.upperAscii())',
    'cel.bind(u, context.url, u + "/")',
    '{"a": context.url}.a.reverse()',
    'variables.upper != "" ? variables.upper : ""',
    'observed.db.status.atProvider.hooks.map(h, h.url).join()',
  ])('%s loses it, and the field and the key are named', (source) => {
    const { status, conditions } = call({
      ...given,
      xr: xrWith(),
      input: { ...given.input, status: { out: `\${${source}}` } },
    });
    expect(JSON.stringify(status.out)).not.toMatch(/9f8e|e8f9/i);
    expect(conditions.FeedbackConfigured.message).toMatch(
      /^status\.out: the value of the secret key apiToken is shown as/,
    );
  });
});
