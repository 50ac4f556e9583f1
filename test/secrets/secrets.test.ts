import { describe, expect, it } from 'vitest';
import { managed, render, secretWith } from '../input/stages.ts';

const PASSWORD = 'hunter2-hunter2';
const copy = { 'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify(secretWith({ password: PASSWORD })) };
const secret = secretWith({ password: PASSWORD }, { annotations: copy });
const wrapper = {
  apiVersion: 'kubernetes.crossplane.io/v1alpha2',
  kind: 'Object',
  metadata: { annotations: copy },
  spec: { forProvider: { manifest: secret } },
  status: { atProvider: { manifest: secret } },
};
const conditions = [{ type: 'Synced', status: 'False', message: `cannot use ${PASSWORD}` }];
const db = { ...managed('Db'), status: { conditions } };
const resources = { secret, wrapper, db };
const given = {
  observed: { ...resources, user: managed('User', { password: PASSWORD }, { password: PASSWORD }) },
  desired: resources,
  connection: { db: { password: PASSWORD } },
  required: { fetched: [secret] },
  context: { extra: { list: [secret] } },
};
const user = { name: 'user', template: managed('User', { password: '${connection.db.password}' }) };
const variables = {
  direct: '${connection.db.password}',
  indirect: { a: '${variables.direct}' },
  data: '${observed.secret.data}',
  whole: '${observed.secret}',
};

function expectNoLeak(result) {
  const { status, conditions, results, context, awaiting, problems, holds, required, memory, published } = result;
  const metadata = Object.entries(result.desired).map(([name, object]) => [name, name in resources || object.metadata]);
  const shown = {
    status,
    conditions,
    results,
    context,
    awaiting,
    problems,
    holds,
    required,
    memory,
    published,
    metadata,
  };
  expect(JSON.stringify(shown)).not.toMatch(new RegExp(`${PASSWORD}|${btoa(PASSWORD)}`));
}

describe.each([
  'connection.db.password',
  'connection',
  'variables.direct',
  'variables.indirect',
  'variables.data',
  'variables.whole',
  'observed',
  'desired',
  'required',
  'context',
  'observed.secret.data.password',
  'observed.secret["da" + "ta"]',
  'observed.secret.metadata.annotations',
  'values(observed.secret)',
  'select("*")',
  'select("*").map(r, r.?data)',
  'observed.wrapper.status.atProvider',
  'desired.wrapper.spec.forProvider.manifest.data',
  'required.fetched.data',
  'context.extra.list.map(s, s.data)',
  'merge(observed.secret, {"kind": "Other"})',
  'observed.user.spec.forProvider.password',
  'observed.user.status',
  'desired.user',
  'condition(observed.db, "Synced").message',
  'observed.db.status.conditions[0].message',
])('%s', (source) => {
  const text = `\${toJson(${source})}`;
  const composing = (entry) => ({ resources: [user, { name: 'r', template: managed('R'), ...entry }] });

  it.each([
    ['status', { status: { whole: `\${${source}}`, text, [text]: 1 } }],
    ['conditions', { conditions: [{ type: 'A', status: true, reason: text, message: text }] }],
    ['events', { events: [{ message: text }] }],
    ['context', { context: { text } }],
    ['expect', { expect: [text] }],
    ['a selector', { required: { r: { apiVersion: 'v1', kind: 'A', name: text } } }],
    ['a name', composing({ name: text })],
    ['a name, through forEach', composing({ name: '${item}', forEach: [text] })],
    ['annotations', composing({ template: { ...managed('R'), metadata: { annotations: { text } } } })],
    [
      'a whole template',
      composing({ template: `\${{"apiVersion": "v1", "kind": "A", "metadata": {"a": ${source}}}}` }),
    ],
    [
      'a patch',
      { patches: [{ match: { name: 'user' }, operations: [{ op: 'add', path: '/metadata', value: { text } }] }] },
    ],
  ])('does not reach %s', (_, input) => {
    expectNoLeak(render({ ...given, input: { variables, resources: [user], ...input } }));
  });
});

it.each([
  'bool(connection.db.password)',
  'duration(connection.db.password)',
  'fromJson(connection.db.password)',
  '"a".matches(connection.db.password + "(")',
  'observed[connection.db.password].id',
  'xr.spec[variables.direct]',
  'xr.spec[observed.secret.data.password]',
  'select("secret").map(s, xr.spec[s.data.password])',
])('the failure of %s quotes no value', (source) => {
  const value = `\${${source}}`;
  const input = {
    variables,
    resources: [{ name: 'r', template: managed('R', { value }) }],
    connectionDetails: { data: { value } },
  };
  const result = render({ ...given, input });
  expect(result.holds).toHaveProperty('r');
  expectNoLeak(result);
});

it.each([
  ['secret', '/data/password'],
  ['secret', '/data'],
  ['wrapper', '/spec'],
  ['user', '/spec/forProvider/password'],
])('a patch cannot copy from %s at %s', (name, from) => {
  const patches = [{ match: { name }, operations: [{ op: 'copy', from, path: '/metadata' }] }];
  expect(render({ ...given, input: { resources: [user], patches } }).holds[name].reason).toBe('SecretOutOfScope');
});

it('a health expression cannot read the data of self', () => {
  const healthyWhen = 'self.data.password != ""';
  const { composed } = render({ input: { health: [{ healthyWhen }] } });
  expect(composed.test(healthyWhen, secret)).toBeUndefined();
  expect(composed.healthProblems).toMatchObject([{ reason: 'SecretOutOfScope' }]);
});

it('a held resource does not give up what a Secret once gave it', () => {
  const template = managed('User', { password: '${base64Decode(required.gone.data.password)}' });
  const input = {
    required: { gone: { apiVersion: 'v1', kind: 'Secret', name: 'gone' } },
    resources: [{ name: 'user', template }],
    status: { user: '${observed.user}' },
  };
  expectNoLeak(render({ ...given, input }));
});

describe('text that only resembles a condition is not redacted', () => {
  const reply = (status) => ({ type: 'fixed', status, message: PASSWORD });

  it('in a template', () => {
    const input = { resources: [{ name: 'r', template: managed('R', { reply: '${context.reply}' }) }] };
    const { desired } = render({ ...given, context: { reply: reply(503) }, input });
    expect(desired.r).toEqual(managed('R', { reply: reply(503) }));
  });

  it("in an earlier step's resource that is patched", () => {
    const patches = [{ operations: [{ op: 'copy', from: '/spec/forProvider/a', path: '/spec/forProvider/b' }] }];
    const { desired } = render({ ...given, desired: { r: managed('R', { a: reply('True') }) }, input: { patches } });
    expect(desired.r).toEqual(managed('R', { a: reply('True'), b: reply('True') }));
  });
});

describe('in scope', () => {
  it.each([
    ['connection details', { template: user.template }],
    ['a variable', { template: managed('User', { password: '${variables.indirect.a}' }) }],
    ['a Secret', { template: managed('User', { password: '${base64Decode(variables.whole.data.password)}' }) }],
    [
      'each of a list of Secrets',
      {
        forEach: '${required.fetched.filter(s, s.metadata.name != "")}',
        template: managed('User', { password: '${base64Decode(item.data.password)}' }),
      },
    ],
  ])('a template reads %s', (_, entry) => {
    const { desired } = render({ ...given, input: { variables, resources: [{ name: 'user', ...entry }] } });
    expect(desired.user).toEqual(managed('User', { password: PASSWORD }));
  });

  it('forEach goes over resources that hold a secret, and a template gets them whole', () => {
    const grant = { name: 'grant', forEach: '${select("user")}', template: managed('Grant', { to: '${item}' }) };
    const { desired } = render({ ...given, input: { resources: [user, grant] } });
    expect(desired.grant).toEqual(managed('Grant', { to: given.observed.user }));
  });

  it("a Secret's name is no secret, wherever it goes", () => {
    const template = managed('R', { ref: '${observed.secret.metadata.name}' });
    const input = { resources: [{ name: 'r', template }], status: { ref: '${desired.r.spec.forProvider.ref}' } };
    expect(render({ ...given, input }).status).toEqual({ ref: 'creds' });
  });

  it("a patch can copy within a Secret's data", () => {
    const patches = [
      { match: { name: 'secret' }, operations: [{ op: 'copy', from: '/data/password', path: '/data/b' }] },
    ];
    expect(render({ ...given, input: { patches } }).desired.secret.data.b).toBe(btoa(PASSWORD));
  });
});
