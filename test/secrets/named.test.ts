import { describe, expect, it } from 'vitest';
import { call } from '../../testbed/simulator/call.ts';
import { managed, secretWith, xrWith } from '../input/stages.ts';

const REF = { name: 'login', namespace: 'team', key: 'pw' };
const V2 = { xr: xrWith({}, { managedFields: [] }), capabilities: ['Capabilities'] };
const V1 = { xr: V2.xr };

/** A reconcile in which `db` reports an error, and the cluster has these Secrets. */
function reconcile(core, message, { stored = {}, ref = REF, body = '', more = {}, condition = {} } = {}) {
  const desired = {
    db: managed('Db', { instanceClass: 'db.t9.huge', body, login: [{ passwordSecretRef: ref }] }),
    ...more,
  };
  const conditions = [{ type: 'Synced', status: 'False', message, ...condition }];
  const input = { status: { error: '${condition(observed.db, "Synced").message}' } };
  const observed = { ...more, db: { ...call({ ...core, desired }).desired.db, status: { conditions } } };
  const given = { ...core, desired, observed, input };
  const asked = Object.entries(call(given).requirements.resources).filter(([, { kind }]) => kind === 'Secret');
  const required = Object.fromEntries(
    asked.map(([key, { name }]) => [key, stored[name] ? [secretWith(stored[name])] : []]),
  );
  const response = call({ ...given, required: { ...core.required, ...required } });
  return {
    asked: asked.map(([, selector]) => selector),
    quote: response.conditions.ResourcesHealthy.message,
    shown: JSON.stringify([response.status, response.conditions, response.results]),
  };
}

describe('a Secret that a resource names, and the XR does not compose,', () => {
  it('is fetched while there is an error, which then loses its values and nothing else', () => {
    const stored = { login: { pw: 'hunter' } };
    const { asked, quote, shown } = reconcile(V2, 'user/app-1 cannot use hunter', { stored });
    expect(asked).toEqual([{ apiVersion: 'v1', kind: 'Secret', name: 'login', namespace: 'team' }]);
    expect(quote).toContain('user/app-1 cannot use [redacted]');
    expect(shown).not.toContain('hunter');
  });

  it.each([V1, V2])('is kept out of an error that has colour codes and line breaks', (core) => {
    const message = '\x1b[31mError:\x1b[0m\n  cannot use Sup3r-S3cret';
    const { quote, shown } = reconcile(core, message, { stored: { login: { pw: 'Sup3r-S3cret' } } });
    expect(quote).toContain('Error: cannot use [redacted]');
    expect(shown).not.toContain('S3cret');
  });

  it('may be named within a text, as provider-http has it', () => {
    const options = { ref: [], body: 'pw={{ login:team:pw }}', stored: { login: { pw: 'hunter' } } };
    expect(reconcile(V2, 'cannot use hunter', options).quote).toContain('cannot use [redacted]');
  });

  it('hides nothing if it does not exist', () => {
    expect(reconcile(V2, 'Secret "login" not found in team/x-1').quote).toContain('"login" not found in team/x-1');
  });

  it.each([
    ['while all is well', V2, { condition: { status: 'True' } }],
    ['on v1, where that fails the reconcile', V1, {}],
    ['without a namespace', V2, { ref: { name: 'login' } }],
    ['by a name that fails the reconcile', V2, { ref: { ...REF, name: 'a/b' } }],
    ['if the XR composes it', V2, { more: { login: secretWith({}, REF) } }],
  ])('is not asked for %s', (_, core, options) => {
    expect(reconcile(core, 'it says a few words', options).asked).toEqual([]);
  });

  it('costs a message on v1 nothing else if the step requires it anyway', () => {
    const core = { ...V1, required: { login: [secretWith({ pw: 'hunter' }, REF)] } };
    expect(reconcile(core, 'user/app-1 cannot use hunter').quote).toContain('user/app-1 cannot use [redacted]');
  });

  describe('and that cannot be fetched,', () => {
    it.each([
      'cannot use Sup3r-S3cret here',
      'cannot use correct-horse-battery: too weak',
      'cannot use "hunter" here',
      "cannot use 'open hunter sesame'",
      'the password hunter is too short',
      'cannot use (kQzXwPbTmA), sorry',
    ])('leaves no trace in: %s', (message) => {
      expect(reconcile(V1, message).shown).not.toMatch(/S3cret|horse|hunter|kQzX/);
    });

    it("leaves plain words, an error's code and what the spec says", () => {
      const message =
        'update failed: StatusCode: 400, InvalidParameterValue: instance_class "db.t9.huge" isn\'t offered';
      expect(reconcile(V1, message).quote).toContain(message);
    });
  });
});
