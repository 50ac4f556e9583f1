import { describe, expect, it } from 'vitest';
import { sealWith } from '../../src/memory/seal.ts';
import { configMap, managed } from '../../testbed/simulator/provider.ts';
import { World } from '../../testbed/simulator/world.ts';
import { ready, writtenDuring } from './worlds.ts';

const SOURCE = { name: 'source', namespace: 'team' };
const secret = (stringData) => ({ apiVersion: 'v1', kind: 'Secret', metadata: SOURCE, stringData });
const wrapped = (manifest, spec = {}) => ({
  apiVersion: 'kubernetes.crossplane.io/v1alpha2',
  kind: 'Object',
  spec: { forProvider: { manifest }, ...spec },
});

/** An XR with a source, whose data is `spec.data`, and its reader. The test stands in for the reader's provider. */
function reading(source, reader, first, options = {}) {
  const details = {};
  const pipeline = ({ spec }) => ({ desired: { source: source(spec.data), reader }, connection: { reader: details } });
  const world = new World({ spec: { data: { read: 'first-value', other: 'a' } }, pipeline, ...options });
  const show = ({ connection, ...status }, lag = undefined) => {
    Object.assign(details, connection);
    const { reader } = world.resources;
    reader.update((it) => Object.assign(it, { status: { conditions: ready(it.metadata.generation), ...status } }));
    return lag ? world.reconcile(lag).feedback.phase : world.settle();
  };
  const edit = (data) => world.edit({ data: { ...world.top.live.spec.data, ...data } });
  world.settle();
  expect(show(first)).toBe('Applied');
  return { world, show, edit };
}

describe('a Release that takes values from a composed ConfigMap', () => {
  const release = {
    apiVersion: 'helm.crossplane.io/v1beta1',
    kind: 'Release',
    spec: { forProvider: { valuesFrom: [{ configMapKeyRef: { ...SOURCE, key: 'read' } }] } },
  };
  const at = (revision, synced = true) => ({ synced, atProvider: { state: 'deployed', revision } });
  const start = (options) => reading((data) => configMap(data, SOURCE), release, at(1), options);

  it.each([undefined, { declared: {} }])(
    'is part of each edit of that key, until its next revision (%o)',
    (options) => {
      const { world, show, edit } = start(options);
      for (const revision of [2, 3]) {
        edit({ read: `value ${revision}` });
        expect(world.settle()).toBe('Progressing');
        expect(show(at(revision, false))).toBe('Progressing');
        expect(show(at(revision))).toBe('Applied');
      }
    },
  );

  it('is left alone when another key changes', () => {
    const { world, edit } = start();
    edit({ other: 'b' });
    expect(writtenDuring(world, () => expect(world.settle()).toBe('Applied'))).toEqual(['source']);
  });

  it.each(['reader', 'source'])('is not early while the cache shows an old %s', (name) => {
    const { world, show, edit } = start();
    edit({ read: 'second' });
    world.reconcile();
    for (let i = 0; i < 3; i++) {
      const lag = (object) => (object === world.resources[name] ? 5 : 0);
      expect(world.reconcile(lag).feedback.phase).toBe('Progressing');
    }
    expect(show(at(2))).toBe('Applied');
  });
});

describe('a database that takes its password from a composed Secret', () => {
  const database = managed({ masterPasswordSecretRef: { ...SOURCE, key: 'read' } });
  const holding = (password) => ({ atProvider: { id: 'db' }, connection: { 'attribute.master_password': password } });

  it('is Applied once the connection detail has moved, and no value is written anywhere', () => {
    const { world, show, edit } = reading(secret, database, holding('first-value'));
    edit({ read: 'second-value' });
    expect(world.settle()).toBe('Progressing');
    expect(world.freshReport('reader').message).toContain('attribute.master_password');
    // Any digit of a hash would let a reader of the resource test guesses at the password.
    expect(JSON.parse(world.stamps('reader').witness).needs).toEqual([
      { is: 'Detail', path: 'masterPasswordSecretRef' },
    ]);
    expect(show(holding('second-value'))).toBe('Applied');
    expect(JSON.stringify([world.stamps('reader'), world.stamps('source'), world.feedback])).not.toMatch(/-value/);
  });

  it('is Unverified where no connection detail can show it', () => {
    const { world, edit } = reading(secret, database, { atProvider: { id: 'db' } });
    edit({ read: 'second-value' });
    expect(world.settle()).toBe('Unverified');
    expect(world.report('reader').reason).toBe('ReadUnseen');
  });

  it('does not believe a refused password that a restarted provider publishes', () => {
    const { world, show, edit } = reading(secret, database, holding('first-value'));
    edit({ read: 'weak-value' });
    world.settle();
    const conditions = [...ready(1), { type: 'LastAsyncOperation', status: 'False', message: 'too weak' }];
    expect(show({ ...holding('first-value'), conditions })).toBe('Failed');
    const withdrawn = { type: 'LastAsyncOperation', status: 'True', lastTransitionTime: world.now.toISOString() };
    expect(show({ ...holding('weak-value'), conditions: [...ready(1), withdrawn] })).toBe('Unverified');
  });
});

it('an Object that patches from a composed ConfigMap waits for the patched field', () => {
  const patchesFrom = { apiVersion: 'v1', kind: 'ConfigMap', ...SOURCE, fieldPath: 'data.read' };
  const object = wrapped(configMap({}), { references: [{ patchesFrom, toFieldPath: 'data.copy' }] });
  const showing = (copy) => ({ atProvider: { manifest: configMap({ copy }) } });
  const { world, show, edit } = reading((data) => configMap(data, SOURCE), object, showing('first-value'));
  edit({ read: 'second' });
  expect(world.settle()).toBe('Progressing');
  expect(show(showing('second'))).toBe('Applied');
});

it('a ConfigMap of the same name in another namespace has no part in it', () => {
  const reader = managed({ scriptConfigMapRef: { ...SOURCE, namespace: 'other' } });
  const { world, edit } = reading((data) => configMap(data, SOURCE), reader, { atProvider: {} });
  edit({ read: 'second' });
  expect(world.settle()).toBe('Applied');
});

it('a password in a block of a list is found by the whole name of its detail', () => {
  const realm = managed({ smtpServer: [{ auth: [{ passwordSecretRef: { ...SOURCE, key: 'read' } }] }] });
  const holding = (password) => ({
    atProvider: { id: 'realm' },
    connection: { 'attribute.admin.0.password': 'other', 'attribute.smtp_server.0.auth.0.password': password },
  });
  const { world, show, edit } = reading(secret, realm, holding('first-value'));
  edit({ read: 'second-value' });
  expect(world.settle()).toBe('Progressing');
  expect(show(holding('second-value'))).toBe('Applied');
});

it('a Secret that is named within a text is read', () => {
  const { world, show, edit } = reading(secret, managed({ headers: { auth: ['Bearer {{ source:team:read }}'] } }), {});
  edit({ read: 'second-value' });
  world.settle();
  expect([show({}), world.feedback.reason]).toEqual(['Unverified', 'ReadUnseen']);
});

it('a reference to another Secret leaves nothing to test a guess at the password against', () => {
  const connection = { db: { password: 'first-value' } };
  const pipeline = ({ spec }) => ({
    desired: { db: managed({ passwordSecretRef: { name: spec.name, key: 'k' } }) },
    connection,
  });
  const sealsAfterEdit = (key) => {
    sealWith(key);
    const world = new World({ hasClaim: false, spec: { name: 'a' }, pipeline });
    world.settle();
    world.resources.db.update((it) => Object.assign(it, { status: { conditions: ready(), atProvider: { id: 'a' } } }));
    world.edit({ name: 'b' });
    expect(world.settle()).toBe('Progressing');
    return world;
  };
  const [other, world] = ['one key', 'another key'].map(sealsAfterEdit);
  const [theirs, ours] = [other, world].map((it) => JSON.parse(it.stamps('db').witness).needs[0].was.split('.')[1]);
  expect(ours).not.toBe(theirs);
  connection.db.password = 'second-value';
  expect([world.settle(), other.settle()]).toEqual(['Applied', 'Unverified']);
});
