import { readFileSync } from 'node:fs';
import jsonPatch from 'fast-json-patch';
import { describe, expect, it } from 'vitest';
import { RELEASES } from '../../testbed/release.ts';
import { call } from '../../testbed/simulator/call.ts';
import { EXCEPTIONS } from './exceptions.ts';
import { MOMENTS, momentsOf } from './moments.ts';
import { Stage, VARIANTS } from './stage.ts';
import { INVALID, REFUSED } from './systems.ts';

const HOUR = 3600;

const textOf = (format, file) => readFileSync(new URL(`stored/format-${format}/${file}.json`, import.meta.url), 'utf8');
const storedFor = (format, file) => JSON.parse(textOf(format, file));

const UPGRADES = RELEASES.flatMap(({ format }) => Object.entries(VARIANTS).map((variant) => [format, ...variant]));

/** The present code, on what a release left. Any call throws that says Applied before the cloud has the edit, or Failed for one that is sound. */
function upgraded({ system }, variant, saved) {
  const run = (request, now) => {
    const response = call(request, now);
    const { feedback, conditions } = response;
    const said = conditions.Applied?.status === 'True' || feedback?.phase === 'Applied';
    const marker = feedback?.applied?.claimGeneration ?? feedback?.applied?.compositeGeneration;
    if ((said || marker === stage.world.top.live.metadata.generation) && !stage.isInEffect) throw new Error('early');
    const isSound = ![REFUSED, INVALID].includes(stage.world.top.live.spec.size);
    if (isSound && conditions.Applied?.reason === 'Failed') throw new Error('falsely failed');
    stage.events.push(...response.results);
    return response;
  };
  const stage = Object.assign(new Stage(system, { ...variant, run }).restore(saved), { events: [] });
  return stage;
}

/** Every change in the objects' histories, as `xr/status/feedback/message`. */
const changesOf = (objects) =>
  Object.entries(objects).flatMap(([name, { versions }]) =>
    versions
      .slice(1)
      .flatMap((version, index) => jsonPatch.compare(versions[index], version))
      .filter(({ path }) => !/^\/metadata\/(resourceVersion|managedFields)/.test(path))
      .map(({ path }) => name + path),
  );

const stampsOf = (world) =>
  Object.keys(world.resources).map((name) => ({ ...world.stamps(name), witness: undefined, woken: undefined }));

describe.each(UPGRADES)('after an upgrade from format %i, for %s', (format, file, variant) => {
  const stored = storedFor(format, file);
  const momentsThat = (fits) => momentsOf(format).filter(([, moment]) => fits(moment));

  it.each(momentsThat(({ stands }) => stands))('nothing at rest is written to: %s', (name, moment) => {
    const stage = upgraded(moment, variant, stored[name]);
    for (const seconds of [0, HOUR]) {
      stage.world.pass(seconds);
      expect(stage.world.settle()).toBe(moment.stands);
    }
    const excepted = EXCEPTIONS.filter(
      ({ formats, moments = [name] }) => formats.includes(format) && moments.includes(name),
    );
    expect(changesOf(stage.objects).filter((path) => !excepted.some(({ paths }) => paths.test(path)))).toEqual([]);
    const writes = excepted.reduce((sum, it) => sum + it.writes, 0);
    expect(stage.world.xr.versions.length - 1).toBeLessThanOrEqual(writes);
    expect(Object.keys(stage.objects)).toEqual(expect.arrayContaining(['it', 'bystander']));
    expect(stage.events.filter(({ reason }) => reason === 'Placed')).toEqual([]);
  });

  it.each(momentsThat(({ stands }) => stands && stands !== 'Unverified'))(
    'the next edit is followed: %s',
    (name, moment) => {
      const stage = upgraded(moment, variant, stored[name]);
      stage.edit('huge').hold();
      expect(stage.isInEffect).toBe(false);
      expect(stage.finish()).toBe('Applied');
      expect(changesOf({ bystander: stage.objects.bystander })).toEqual([]);
    },
  );

  it.each(momentsThat(({ ends }) => ends))('an edit in flight is neither lost nor early: %s', (name, moment) => {
    const stage = upgraded(moment, variant, stored[name]);
    const stamps = stampsOf(stage.world);
    stage.world.settle();
    expect(stage.hold()).not.toBe('Unverified');
    expect(stage.finish()).toBe(moment.ends);
    expect(stampsOf(stage.world)).toEqual(stamps);
    expect(changesOf({ bystander: stage.objects.bystander })).toEqual([]);
  });
});

it.each([
  [
    'claim',
    [
      'racing\\":\\"\\"',
      'racing\\":\\"any',
      'tried',
      'salted',
      'loose',
      'stalled',
      'unborn',
      '/woken',
      '/reads',
      '"removing"',
    ],
  ],
  ['claim-without-feedback', ['FeedbackMemory', '\\"removing']],
])('what format 2 stored for %s has the keys that are hardest to carry on from', (file, keys) => {
  const text = textOf(2, file);
  expect(keys.filter((key) => !text.includes(key))).toEqual([]);
});

it('would see an early verdict, such as a rule that accepts Written gives', () => {
  const hasty = { ...VARIANTS.claim, input: { applied: [{ accept: 'Written' }] } };
  const stage = upgraded(MOMENTS['in mid-edit'], hasty, storedFor(1, 'claim')['in mid-edit']);
  expect(() => stage.hold()).toThrow('early');
});
