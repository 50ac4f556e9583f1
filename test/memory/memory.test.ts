import { describe, expect, it } from 'vitest';
import { configMap, managed, Provider } from '../../testbed/simulator/provider.ts';
import { PREFIX, World } from '../../testbed/simulator/world.ts';
import { database } from '../chain/worlds.ts';

describe('hashes of a value that came from a secret', () => {
  /** All that is stored while the password moves on from 4711, in an XR with other uids each time. */
  function storedFor(version) {
    const connection = { db: { password: '4711' } };
    const template = managed({ pin: '${connection.db.password}' });
    const pipeline = () => ({ desired: { db: configMap({}) }, connection });
    const input = { resources: [{ name: 'lock', template }] };
    const world = new World({ hasClaim: false, version, spec: {}, pipeline, input });
    const provider = new Provider(world, 'lock');
    expect(world.settle(provider.work)).toBe('Applied');
    const created = world.stamps('lock').digest;
    connection.db.password = '4712';
    world.reconcile();
    const { digest, witness } = world.stamps('lock');
    const hashes = [created, digest, world.feedback.memory.sent.lock, JSON.parse(witness).needs[0].was];
    expect(world.settle(provider.work)).toBe('Applied');
    return hashes;
  }

  it('differ from one XR to the next, so that no guess can be tested against them', () => {
    const [a, b] = [storedFor(100), storedFor(900)];
    expect(a.filter((hash, i) => hash.slice(0, 8) === b[i].slice(0, 8))).toEqual([]);
  });
});

describe('damaged memory never gives Applied', () => {
  it.each([
    '{"inert":"valueOf"}',
    '{"paths":[{"path":{}}]}',
    '{"paths":[{"path":"size","earlier":[null]}]}',
    '{"since":{},"unproven":true}',
    '{"generation":null}',
    '{"unknown":1}',
    'null',
  ])('a witness annotation of %s counts like one that is not JSON', (text) => {
    const { world, provider } = database();
    world.edit({ size: 'large' });
    world.settle(provider.reconcile);
    provider.object.update(({ metadata }) => Object.assign(metadata.annotations, { [`${PREFIX}witness`]: text }));
    expect(world.settle()).toBe('Unverified');
    expect(world.report('db').reason).toBe('RecordDamaged');
    world.edit({ size: 'huge' });
    expect(world.settle(provider.work)).toBe('Applied');
  });

  it.each([7, { sent: [] }, { removing: [{ name: 1 }] }, { waiting: 'x' }])(
    'a status.feedback.memory of %j delays the verdict',
    (memory) => {
      const { world } = database();
      world.xr.update(({ status }) => Object.assign(status.feedback, { memory }));
      expect(world.reconcile().feedback.phase).not.toBe('Applied');
      expect(world.settle()).toBe('Applied');
    },
  );

  it('the 101st unseen write is not taken for no write', () => {
    const names = Array.from({ length: 101 }, (_, i) => `db${100 + i}`);
    const pipeline = ({ spec }) => ({
      desired: Object.fromEntries(
        names.map((name) => [name, managed({ size: name === 'db200' ? spec.last : spec.size })]),
      ),
    });
    const world = new World({ hasClaim: false, spec: { size: 'a', last: 'a' }, pipeline });
    const providers = names.map((name) => new Provider(world, name).work);
    world.settle(...providers);
    world.edit({ size: 'b', last: 'b' });
    world.reconcile();
    world.edit({ last: 'a' });
    world.reconcile((object) => (object === world.resources.db200 ? 5 : 0));
    expect(world.settle(...providers)).toBe('Unverified');
  });
});
