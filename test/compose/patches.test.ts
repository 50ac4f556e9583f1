import { describe, expect, it } from 'vitest';
import { managed, render, secretWith, xrWith } from '../input/stages.ts';

describe('merge', () => {
  const patched = (forProvider) => {
    const desired = { db: managed('Db', { size: 1, list: [1], tags: { a: 'b' } }) };
    const input = { patches: [{ merge: { spec: { forProvider } } }] };
    return render({ desired, input, xr: xrWith({ blank: null }) }).desired.db?.spec.forProvider;
  };

  it.each([
    ['merges maps', { tags: { kind: '${self.kind}' } }, { tags: { a: 'b', kind: 'Db' } }],
    ['creates parents', { a: { b: 1, c: null } }, { a: { b: 1 } }],
    ['replaces lists', { list: [2] }, { list: [2] }],
    ['removes on null', { size: null, list: '${null}' }, { size: undefined, list: undefined }],
    ['skips what is absent', { size: '${xr.spec.?size}', a: { b: '${xr.spec.?b}' } }, {}],
    ['skips a guarded null', { size: '${xr.spec.?blank}' }, {}],
    ['puts no null into a list', { list: [2, '${null}'] }, { list: [2] }],
  ])('%s', (_, changes, result) => {
    expect(patched(changes)).toEqual({ size: 1, list: [1], tags: { a: 'b' }, ...result });
  });

  it('holds the resource on missing data', () => {
    expect(patched({ size: '${xr.spec.size}' })).toBeUndefined();
  });
});

it('a typo in a patch of many resources leaves the steps that the rest of the Input needs', () => {
  const many = (count, value) => Object.fromEntries(Array.from({ length: count }, (_, i) => [`a${i}`, value]));
  const input = {
    patches: [{ merge: many(100, '${observed.vcp.status.id}') }],
    status: { name: '${xr.metadata.name}' },
  };
  expect(render({ input, desired: many(1000, managed('Db')) }).status).toEqual({ name: 'app' });
});

describe('a patch that reads self', () => {
  const PASSWORD = 'hunter2-hunter2';
  const replacing = (field, value) => [
    { match: { name: 'app' }, operations: [{ op: 'replace', path: `/spec/forProvider/${field}`, value }] },
  ];

  it("keeps a wrapped Secret's data", () => {
    const manifest = secretWith({ password: PASSWORD });
    const app = {
      apiVersion: 'kubernetes.crossplane.io/v1alpha2',
      kind: 'Object',
      spec: { forProvider: { manifest } },
    };
    const patches = replacing('manifest', '${merge(self.spec.forProvider.manifest, {"type": "Opaque"})}');
    expect(render({ desired: { app }, input: { patches } }).desired.app.spec.forProvider.manifest).toEqual({
      ...manifest,
      type: 'Opaque',
    });
  });

  const withEnv = (value) => {
    const resources = [{ name: 'app', template: managed('App', { env: [{ value: '${connection.db.password}' }] }) }];
    const given = {
      desired: { db: managed('Db') },
      observed: { db: managed('Db') },
      connection: { db: { password: PASSWORD } },
    };
    return render({ ...given, input: { resources, patches: replacing('env', value) } });
  };

  it('keeps a password in a list that it extends', () => {
    const { desired } = withEnv('${self.spec.forProvider.env + [{"value": "b"}]}');
    expect(desired.app.spec.forProvider.env).toEqual([{ value: PASSWORD }, { value: 'b' }]);
  });

  it.each(['${[{"value": "b"}] + self.spec.forProvider.env}', '${toJson(self.spec.forProvider.env)}'])(
    'is held, with the cause, where %s would move the password',
    (value) => {
      const { desired, holds } = withEnv(value);
      expect([desired.app, holds.app.reason]).toEqual([undefined, 'SecretOutOfScope']);
    },
  );
});
