import { describe, expect, it } from 'vitest';
import { configMap, managed, Provider } from '../../testbed/simulator/provider.ts';
import { World } from '../../testbed/simulator/world.ts';
import { mirroring, single } from './worlds.ts';

const fields = (count, value) => Object.fromEntries(Array.from({ length: count }, (_, i) => [`f${i}`, value]));

describe('however many fields change', () => {
  it.each([
    ['40 fields', (value) => value, 40],
    ['300 fields', (value) => value, 300],
    ['2,000 keys of a map', (labels) => ({ labels }), 2000],
  ])('the last of %s counts', (_what, place, count) => {
    const { edit, show } = mirroring(place(fields(count, 'old')));
    edit(place(fields(count, 'new')));
    expect(show(place({ ...fields(count, 'new'), [`f${count - 1}`]: 'old' }))).toBe('Progressing');
    expect(show(place(fields(count, 'new')))).toBe('Applied');
  });

  it('one item of a long list counts', () => {
    const routes = (last) => ({
      routes: Array.from({ length: 900 }, (_, i) => ({ to: `r${i}`, priority: i < 899 ? 1 : last })),
    });
    const { edit, show } = mirroring(routes(1));
    expect(edit(routes(2))).toBe('Progressing');
    expect(show({ routes: routes(2).routes.toReversed() })).toBe('Applied');
  });
});

it('JSON that is too deep to walk is compared as text', () => {
  const deep = (digit) => ({ document: `${'['.repeat(8000)}${digit}${']'.repeat(8000)}` });
  const { edit, show } = mirroring(deep(1));
  expect(edit(deep(2))).toBe('Progressing');
  expect(show(deep(2))).toBe('Applied');
});

describe("a resource whose annotations are at Kubernetes' limit", () => {
  const bytesOf = ({ metadata }) => Object.entries(metadata.annotations).flat().join('').length;
  const full = { annotations: { big: 'x'.repeat(262_000) } };

  it('keeps its own, gets no stamps, and its edit is named and not early', () => {
    const pipeline = ({ spec }) => ({ desired: { db: managed({ size: spec.size }, {}, full) } });
    const world = new World({ spec: { size: 'small' }, pipeline, rejects: (it) => bytesOf(it) > 262_144 });
    const provider = new Provider(world, 'db');
    expect(world.settle(provider.work)).toBe('Applied');
    expect(world.resources.db.live.metadata.annotations).toMatchObject(full.annotations);
    expect(world.stamps('db')).toEqual({});
    world.edit({ size: 'large' });
    expect(world.settle(provider.reconcile)).toBe('Unverified');
    expect(world.feedback.message).toMatch(/db: its annotations leave no room/);
  });

  it('needs none where the write is all that there is to wait for', () => {
    const { edit } = single((note) => configMap({ note }, full), 'a');
    expect(edit('b')).toBe('Applied');
  });
});

it('lists within a list count, in whatever order the cloud shows either', () => {
  const rules = (last) =>
    Array.from({ length: 64 }, (_, i) => ({
      ranges: Array.from({ length: 64 }, (_, j) => `10.${i}.${j}.${i + j === 126 ? last : 0}`),
    }));
  const reversed = (list) => list.map(({ ranges }) => ({ ranges: ranges.toReversed() })).toReversed();
  const { edit, show } = mirroring({ rules: rules(1) });
  edit({ rules: rules(2) });
  expect(show({ rules: reversed(rules(1)) })).toBe('Progressing');
  expect(show({ rules: reversed(rules(2)) })).toBe('Applied');
});
