import { describe, expect, it, vi } from 'vitest';
import { Finder } from '../../src/secrets/finder.ts';
import { call } from '../../testbed/simulator/call.ts';
import { managed, outcomeOf, render, secretWith, xrWith } from '../input/stages.ts';

const TOKEN = 'tok-9f8e7d6c5b';
const failing = (message) => ({
  ...managed('Db'),
  status: { conditions: [{ type: 'Synced', status: 'False', message }] },
});

function quoted(message, more = {}) {
  const given = { xr: xrWith(), desired: { db: managed('Db') }, ...more };
  const db = { ...call(given).desired.db, status: failing(message).status };
  return call({ ...given, observed: { db } }).feedback.resources[0].message;
}

describe("a provider's message", () => {
  it.each([
    [
      'dial postgres://admin:Made-up-word-7@db.example.org:5432/app',
      'dial postgres://admin:[redacted]@db.example.org:5432/app',
    ],
    ['Server=db;Password=Made-up-word-7;Database=app', 'Server=db;Password=[redacted];Database=app'],
    ['body {"client_secret": "Made-up-word-7"}', 'body {"client_secret": "[redacted]"}'],
    ['Authorization: Bearer made.up.word.7 refused', 'Authorization: Bearer [redacted] refused'],
    ['bad -----BEGIN RSA PRIVATE KEY-----\nMadeUp\n-----END RSA PRIVATE KEY----- given', 'bad [redacted] given'],
    ['the token: has expired, and the password is too short', 'the token: has expired, and the password is too short'],
  ])('%j is shown as %j', (message, shown) => {
    expect(quoted(message)).toContain(shown);
  });

  it('loses the values of a Secret at any depth of the context', () => {
    const context = { extra: { found: [[secretWith({ value: TOKEN })]] } };
    expect(quoted(`cannot use ${TOKEN}`, { context })).toContain('cannot use [redacted]');
  });
});

describe('a value that came from a secret', () => {
  const template = managed('Hook', { token: '${connection.db.password}', signed: '${sha256(connection.db.password)}' });
  const shown = (source, atProvider, hook = template.spec.forProvider) =>
    outcomeOf(`\${${source}}`, {
      desired: { db: managed('Db') },
      observed: { db: managed('Db'), hook: managed('Hook', hook, atProvider) },
      connection: { db: { password: TOKEN, pin: '4711' } },
      input: { resources: [{ name: 'hook', template }] },
    }).value;
  const AT = 'observed.hook.status.atProvider';

  it.each([
    ['inside another text', `${AT}.url`, { url: `https://example.org/${TOKEN}` }, 'https://example.org/[redacted]'],
    ['in a list', `${AT}.env`, { env: ['a', TOKEN] }, ['a', '[redacted]']],
    ['respelt by the expression', `${AT}.url.upperAscii()`, { url: TOKEN }, '[REDACTED]'],
    ['as a number', `${AT}.code`, { code: 4711 }, '[redacted]'],
  ])('does not reach status %s', (_, source, atProvider, value) => {
    expect(shown(source, atProvider)).toEqual(value);
  });

  it.each([
    'https://0123456789abcdef0123@ingest.example.org/1',
    'https://chat.example.org/api/webhooks/1/Ab3-Cd_Ef7-Gh_Ij-Kl9_Mn',
  ])('does not reach status as the URL %s', (url) => {
    const given = { observed: { hook: managed('Hook', {}, { target: url }) }, connection: { hook: { url } } };
    expect(outcomeOf(`\${${AT}.target}`, given).value).toBe('[redacted]');
  });

  it('is told from the open values that one expression gives with it', () => {
    const values = '${merge(context.chart, {"auth": {"login": connection.db.password}})}';
    const given = {
      context: { chart: { image: 'example.org/app:v12' } },
      desired: { db: managed('Db') },
      observed: {
        db: managed('Db'),
        hook: managed('Hook', { values: { auth: { login: 'the-old-token-1' } } }, { note: 'x the-old-token-1' }),
      },
      connection: { db: { password: TOKEN } },
      input: { resources: [{ name: 'hook', template: managed('Hook', { values }) }] },
    };
    expect(outcomeOf(`\${[context.chart.image, ${AT}.note]}`, given).value).toEqual([
      'example.org/app:v12',
      'x [redacted]',
    ]);
  });

  it('is still known after its source has moved on', () => {
    expect(shown(`${AT}.url`, { url: 'x/the-old-token-1' }, { token: 'the-old-token-1' })).toBe('x/[redacted]');
  });
});

describe('what is no secret stays', () => {
  const item = { type: 'login', status: true, message: 'Welcome to postgres' };
  const given = {
    xr: xrWith({ items: [item] }),
    observed: { db: managed('Db') },
    connection: { db: { username: 'postgres' } },
  };

  it("a user's item that looks like a condition, in a template, a patch and status", () => {
    const input = {
      resources: [{ name: 'app', template: managed('App', { a: '${xr.spec.items}' }) }],
      patches: [{ merge: { spec: { forProvider: { b: '${self.spec.forProvider.a}' } } } }],
      status: { items: '${xr.spec.items}' },
    };
    const { desired, status } = render({ ...given, input });
    expect([desired.app.spec.forProvider, status.items]).toEqual([{ a: [item], b: [item] }, [item]]);
  });

  it("a provider's message that a template copies", () => {
    const resources = [{ name: 'app', template: managed('App', { a: '${condition(observed.db, "Synced").message}' }) }];
    const { desired } = render({ ...given, observed: { db: failing('no role postgres') }, input: { resources } });
    expect(desired.app.spec.forProvider.a).toBe('no role postgres');
  });

  it("the author's own text around open data", () => {
    expect(outcomeOf('--secret=${xr.metadata.name}-login').value).toBe('--secret=app-login');
  });

  it('a host and a user name that are connection details too', () => {
    const details = { endpoint: 'db.example.org', username: 'app_user1' };
    const observed = { db: managed('Db', {}, { a: details.endpoint, b: details.username }) };
    const { value } = outcomeOf('${values(observed.db.status.atProvider)}', { observed, connection: { db: details } });
    expect(value).toEqual(Object.values(details));
  });

  it.each([
    ['an ARN, whatever its key', { kmsKey: 'arn:aws:kms:eu-west-1:123456789012:key/1' }],
    ['an account', { account: '123456789012' }],
    ['a URL with a long name in it', { repo: 'https://example.org/acme/platform-infrastructure-2' }],
  ])("%s, that is a provider's connection detail", (_, details) => {
    const given = { observed: { db: managed('Db', {}, details) }, connection: { db: details } };
    expect(outcomeOf('${observed.db.status.atProvider}', given).value).toEqual(details);
  });

  it.each(['docker://nginx:1.25@sha256:abcd', 'http_token=required'])('the setting %s', (text) => {
    expect(outcomeOf('${context.text}', { context: { text } }).value).toBe(text);
  });

  describe.each([
    ['a connection detail', (data) => [{ xrConnection: data }, { connectionDetails: { data } }]],
    [
      'a Secret',
      (data) => [
        { observed: { s: secretWith(data) } },
        { resources: [{ name: 's', template: { ...secretWith({}), stringData: data } }] },
      ],
    ],
  ])('an open value that the Input also writes into %s', (_, writing) => {
    function shownBeside(key, atProvider) {
      const [given, input] = writing({ [key]: 'orders-in-europe-1' });
      const text = '${values(observed.db.status.atProvider)[0]}/x';
      const app = { name: 'app', template: { ...managed('App'), metadata: { labels: { text } } } };
      const { status, holds } = render({
        ...given,
        observed: { ...given.observed, db: managed('Db', {}, atProvider) },
        input: { ...input, status: { text }, resources: [...(input.resources ?? []), app] },
      });
      return [status.text, holds.app?.reason];
    }

    it.each([
      ['stream', 'stream'],
      ['keyVault', 'name'],
    ])('under the key %s, in status and in a label', (key, field) => {
      expect(shownBeside(key, { [field]: 'orders-in-europe-1' })).toEqual(['orders-in-europe-1/x', undefined]);
    });

    it('but not a password', () => {
      expect(shownBeside('password', { note: 'orders-in-europe-1' })).toEqual(['[redacted]/x', 'SecretOutOfScope']);
    });
  });
});

it('searches no more text for each message when there are ten times the secrets', () => {
  const searchedFor = (count) => {
    const names = Array.from({ length: count }, (_, i) => `r${1000 + i}`);
    const each = (make) => Object.fromEntries(names.map((name) => [name, make(name)]));
    const find = vi.spyOn(Finder.prototype, 'find');
    const { value } = outcomeOf('${select("*").map(r, condition(r, "Synced").message)}', {
      observed: each((name) => failing(`${name} cannot use pw-${name}`)),
      connection: each((name) => ({ password: `pw-${name}`, username: `u-${name}`, endpoint: `${name}.example.org` })),
    });
    const characters = find.mock.calls.reduce((sum, [text]) => sum + text.length, 0);
    find.mockRestore();
    expect(value).toEqual(names.map((name) => `${name} cannot use [redacted]`));
    return characters / count;
  };
  expect(searchedFor(1500)).toBeLessThanOrEqual(searchedFor(150));
});
