import { describe, expect, it } from 'vitest';
import { OWN_STATUS_SCHEMA } from '../../src/report/xrd-lines.ts';
import { database, databasePipeline } from '../chain/worlds.ts';

const text = { type: 'string' };
const TIER = { ...text, enum: ['Gold', 'Silver'] };
const withStatus = (status) => (xr) => ({ ...databasePipeline(xr), status });
const configured = (world) => world.xr.condition('FeedbackConfigured');
const asksForSchema = (world) =>
  world.asked.some(({ resources, schemas }) => Object.keys({ ...resources, ...schemas }).some(isAboutSchema));
const isAboutSchema = (key) => /\/(schema|xrd)/.test(key);

function worldWith(declared, status, options = {}) {
  return database({ declared: { ...OWN_STATUS_SCHEMA, ...declared }, pipeline: withStatus(status), ...options }).world;
}

function change(world, status) {
  world.pipeline = withStatus(status);
  return world.settle();
}

describe.each(['v1', 'v2'])('on %s, a value that the schema refuses', (core) => {
  it.each([
    ['enum', TIER, 'Bronze'],
    ['required', { type: 'object', required: ['id'], properties: { id: text, zone: text } }, { zone: 'a' }],
    ['pattern', { ...text, pattern: '^arn:' }, 'pending'],
    ['minLength', { ...text, minLength: 2 }, '🚀'],
    ['maximum', { type: 'integer', maximum: 9 }, 10],
    ['format', { ...text, format: 'date-time' }, ''],
    ['but is null', { type: 'array', items: text }, ['a', null]],
    ['x-kubernetes-list-type', { type: 'array', items: text, 'x-kubernetes-list-type': 'set' }, ['a', 'a']],
    ['x-kubernetes-validations', { ...text, 'x-kubernetes-validations': [{ rule: 'size(self) > 2' }] }, 'a'],
  ])('is held back and named, and the rest is written: %s', (rule, field, value) => {
    const world = worldWith({ field, other: text }, { field: value, other: 'fine' }, { core });
    expect(world.xr.live.status).not.toHaveProperty('field');
    expect(world.xr.live.status.other).toBe('fine');
    expect(configured(world)).toMatchObject({ status: 'False', reason: 'RefusedStatus' });
    expect(configured(world).message).toMatch(new RegExp(`status\\.field.*${rule}`));
  });

  it('leaves the stored one in place, until a good one comes', () => {
    const world = worldWith({ tier: TIER }, { tier: 'Gold' }, { core });
    expect(change(world, { tier: 'Bronze' })).toBe('Applied');
    expect(world.xr.live.status.tier).toBe('Gold');
    expect(configured(world).message).toContain('status.tier must be one of "Gold", "Silver" (enum)');
    expect(configured(world).message).not.toContain('Bronze');

    change(world, { tier: 'Silver' });
    expect([world.xr.live.status.tier, configured(world).status]).toEqual(['Silver', 'True']);
  });

  it('is written as soon as the XRD takes it', () => {
    const world = worldWith({ tier: TIER }, { tier: 'Bronze' }, { core });
    world.declared.tier = text;
    world.reconcile();
    expect(world.xr.live.status.tier).toBe('Bronze');
  });
});

describe.each(['v1', 'v2'])('on %s, a status that etcd has no room for', (core) => {
  const open = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
  const manyKeys = Object.fromEntries(Array.from({ length: 30_000 }, (_, i) => [`a-key-of-some-length-${i}`, 1]));

  it.each([
    ['a long text', { text: 'x'.repeat(2e6) }],
    ['letters of several bytes', { text: '語'.repeat(6e5) }],
    ['marks that Go escapes', { text: '<'.repeat(3e5) }],
    ['keys, which managedFields repeats', manyKeys],
  ])('keeps its stored value and is named, and the rest is written: %s', (_, large) => {
    const world = worldWith({ large: open, other: text }, { large: { text: 'a' }, other: 'old' }, { core });
    change(world, { large, other: 'new' });
    expect([world.xr.live.status.large, world.xr.live.status.other]).toEqual([{ text: 'a' }, 'new']);
    expect(configured(world)).toMatchObject({
      reason: 'RefusedStatus',
      message: expect.stringMatching(/etcd stores: status\.large\./),
    });
    change(world, { large: { text: 'x'.repeat(1.4e6) }, other: 'new' });
    expect([world.xr.live.status.large.text.length, configured(world).status]).toEqual([1.4e6, 'True']);
  });

  it("is not Applied if it is the Input's, and the XR's spec counts too", () => {
    const world = worldWith({ copy: text }, {}, { core, input: { status: { copy: '${xr.spec.?text}' } } });
    world.edit({ text: 'x'.repeat(9e5) });
    expect(world.settle()).not.toBe('Applied');
    expect(world.xr.live.status).not.toHaveProperty('copy');
    expect(configured(world).message).toContain('status.copy');
  });
});

describe('the schema', () => {
  it.each([
    ['can be guessed', 'xthings', 'xthings.example.org'],
    ['cannot be guessed', 'xstuff', undefined],
  ])('comes from the XRD on v1, and no CRD is asked for, where the plural %s', (_, plural, name) => {
    const { world, provider } = database({ core: 'v1', plural, declared: { ...OWN_STATUS_SCHEMA, tier: TIER } });
    world.pipeline = withStatus({ tier: 'Bronze' });
    world.edit({ size: 'large', iops: 100 });
    const asked = [0, 1, 2, 3].flatMap(() => {
      world.reconcile();
      provider.work();
      return world.asked.flatMap(({ resources }) => Object.values(resources));
    });
    expect(configured(world).message).toContain('status.tier must be one of');
    expect(asked.findLast(({ kind }) => kind === 'CompositeResourceDefinition').name).toBe(name);
    expect(asked.map(({ kind }) => kind)).not.toContain('CustomResourceDefinition');
  });

  it('is asked for by a new value, and not by an unchanged status', () => {
    const world = worldWith({ tier: TIER }, { tier: 'Gold', none: null });
    expect(asksForSchema(world)).toBe(false);
    world.pipeline = withStatus({ tier: 'Silver' });
    world.reconcile();
    expect(asksForSchema(world)).toBe(true);
    world.reconcile();
    expect(asksForSchema(world)).toBe(false);
  });

  it('is asked for only once where the API server adds a default', () => {
    const world = worldWith({ tier: TIER, zone: { ...text, default: 'a' } }, { tier: 'Gold' });
    world.later = (response) => ({ ...response, status: { ...response.status, zone: 'a' } });
    world.settle();
    expect([world.xr.live.status.zone, asksForSchema(world)]).toEqual(['a', false]);
  });

  it('judges a removal too', () => {
    const db = { type: 'object', required: ['id'], properties: { id: text, zone: text } };
    const world = worldWith({ db }, { db: { id: 'd', zone: 'a' } });
    change(world, { db: { zone: 'a' } });
    expect(world.xr.live.status.db).toEqual({ id: 'd', zone: 'a' });
    expect(configured(world).message).toContain('status.db.id must not be removed');
    change(world, { db: { id: 'd' } });
    expect([world.xr.live.status.db, configured(world).status]).toEqual([{ id: 'd' }, 'True']);
  });

  it("judges the Input's fields, also those that read the verdict", () => {
    const world = worldWith({ tier: TIER }, {}, { input: { status: { tier: '${feedback.phase}' } } });
    expect(world.xr.live.status).not.toHaveProperty('tier');
    expect(configured(world).reason).toBe('RefusedStatus');
  });
});

describe.each(['v1', 'v2'])("on %s, a Claim's observedGeneration", (core) => {
  it('is its applied generation where the XRD declares the field', () => {
    const { world, provider } = database({ core });
    const generation = () => world.claim.live.metadata.generation;
    const applied = generation();
    expect(world.xr.live.status.observedGeneration).toBe(applied);
    world.edit({ size: 'large' });
    world.settle();
    expect(world.xr.live.status.observedGeneration).toBe(applied);
    world.settle(provider.work);
    expect(world.xr.live.status.observedGeneration).toBe(applied + 1);
    expect(generation()).toBe(applied + 1);
  });

  it('goes when the Input declines it', () => {
    const { world } = database({ core });
    world.input = { claim: { observedGeneration: false } };
    world.settle();
    expect(world.xr.live.status).not.toHaveProperty('observedGeneration');
    expect(asksForSchema(world)).toBe(false);
  });

  it('is missed only if the Input asks for it', () => {
    const { observedGeneration: _, ...declared } = OWN_STATUS_SCHEMA;
    const { world } = database({ core, declared });
    expect([configured(world).status, asksForSchema(world)]).toEqual(['True', false]);
    world.input = { claim: { observedGeneration: true } };
    world.settle();
    expect(configured(world).message).toContain('status.observedGeneration (integer)');
  });
});
