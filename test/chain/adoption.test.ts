import { describe, expect, it } from 'vitest';
import { database, writtenDuring } from './worlds.ts';

describe('the step is added while the cloud differs from the spec', () => {
  function adopted() {
    const { world, provider } = database({ installed: false });
    world.edit({ size: 'large' });
    world.settle(provider.reconcile);
    world.installed = true;
    expect(writtenDuring(world, () => expect(world.settle()).toBe('Unverified'))).toEqual([]);
    return { world, provider };
  }

  it('names the field, writes nothing, and is Applied once the cloud follows', () => {
    const { world, provider } = adopted();
    expect(world.feedback.message).toContain('atProvider.size');
    expect(world.settle(provider.work)).toBe('Applied');
    expect(world.stamps('db')).toEqual({});
  });

  it('lets no later edit be Applied meanwhile', () => {
    const { world, provider } = adopted();
    world.edit({ note: 'second' });
    expect(world.settle()).toBe('Unverified');
    world.edit({ more: { script: 'x' } });
    expect(world.settle(provider.reconcile)).not.toBe('Applied');
    expect(world.settle(provider.work)).toBe('Applied');
  });

  it('is Applied under a rule that ignores the field', () => {
    const { world } = adopted();
    world.input = { applied: [{ ignore: ['size'] }] };
    expect(world.settle()).toBe('Applied');
  });
});
