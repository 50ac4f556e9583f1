import { expect, it } from 'vitest';
import { configMap, managed, Provider } from '../../testbed/simulator/provider.ts';
import { World } from '../../testbed/simulator/world.ts';
import { writtenDuring } from './worlds.ts';

/** An edit of `count` managed resources, whose updates have started and do not end. */
function waiting(count, options = {}) {
  const names = Array.from({ length: count }, (_, i) => `db${i}`);
  const pipeline = ({ spec: { size } }) => ({
    desired: { config: configMap({ size }), ...Object.fromEntries(names.map((name) => [name, managed({ size })])) },
  });
  const world = new World({ hasClaim: false, spec: { size: 'small' }, pipeline, ...options });
  const providers = names.map((name) => new Provider(world, name));
  const finish = () => world.settle(...providers.map(({ work }) => work));
  finish();
  world.edit({ size: 'large' });
  expect(world.settle(...providers.map(({ reconcile }) => reconcile))).toBe('Progressing');

  /** Reconciles twice a second, and gives each write to a resource as [second, name]. */
  const writesIn = (seconds) =>
    Array.from({ length: seconds }, (_, second) => {
      world.pass(1);
      const reconcile = () => writtenDuring(world, () => world.reconcile());
      return [...reconcile(), ...reconcile()].map((name) => [second, name]);
    }).flat();
  return { world, finish, writesIn };
}

it('wakes a provider soon, and backs off to once in 20 seconds', () => {
  const { world, writesIn } = waiting(1);
  const times = writesIn(200).map(([second]) => second);
  const pauses = times.slice(1).map((time, i) => time - times[i]);
  expect(times[0]).toBeLessThanOrEqual(5);
  expect(pauses.slice(-4)).toEqual([20, 20, 20, 20]);
  expect(world.response.ttlSeconds).toBe(5);
});

it('lets 30 resources take turns, within half of what the breaker refills', () => {
  const writes = waiting(30).writesIn(160);
  expect(writes.length * 2).toBeLessThan(160 / 2);
  expect(new Set(writes.map(([, name]) => name)).size).toBe(30);
});

it('changes nothing but its own annotation, and never the XR', () => {
  const { world, writesIn } = waiting(1);
  world.freshReport('db0');
  const [stamps, xr] = [world.stamps('db0'), world.xr.live];
  expect(writesIn(30).length).toBeGreaterThan(1);
  expect(world.stamps('db0')).toEqual({ ...stamps, woken: expect.any(String) });
  expect(world.xr.live).toBe(xr);
});

it('stops at the verdict', () => {
  const { finish, writesIn } = waiting(1);
  writesIn(10);
  expect(finish()).toBe('Applied');
  expect(writesIn(60)).toEqual([]);
});

it('stops at the deadline', () => {
  const { world, writesIn } = waiting(1);
  world.pass(30 * 60);
  expect(writesIn(60)).toEqual([]);
  expect(world.feedback.phase).toBe('Unverified');
});

it('can be turned off', () => {
  expect(waiting(1, { input: { applied: [{ wake: false }] } }).writesIn(60)).toEqual([]);
});
