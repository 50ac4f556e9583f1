import { describe, expect, it } from 'vitest';
import { mirroring } from './worlds.ts';

describe('a field that is set for the first time', () => {
  const withFields = (properties) => ({
    properties: { status: { properties: { atProvider: { type: 'object', properties } } } },
  });
  const setFirst = (field, schema) => {
    const thing = mirroring({ size: 'a' }, { core: 'v2', schemas: { Instance: schema } });
    thing.edit({ size: 'a', [field]: 'x' });
    return { ...thing, phase: thing.show({ size: 'a' }) };
  };

  it.each([
    [
      'is waited for if the schema has it, whatever its name',
      'tokenIssuer',
      withFields({ tokenIssuer: {} }),
      'Progressing',
    ],
    ['is not waited for if the schema lacks it', 'script', withFields({ size: {} }), 'Applied'],
    ['is waited for with no schema, among mirrored fields', 'script', undefined, 'Progressing'],
    ['is not Applied on the strength of its name', 'tokenIssuer', undefined, 'Unverified'],
  ])('%s', (_rule, field, schema, phase) => {
    expect(setFirst(field, schema).phase).toBe(phase);
  });

  it('is the only reason to ask for the schema', () => {
    const { world, show } = mirroring({ size: 'a' }, { core: 'v2' });
    const asksAfter = (value) => {
      world.edit({ value });
      world.reconcile();
      const asks = Object.values(world.asked.at(-1).schemas).some(({ kind }) => kind === 'Instance');
      show(value);
      return asks;
    };
    expect([asksAfter({ size: 'b' }), asksAfter({ size: 'b', disk: 1 })]).toEqual([false, true]);
  });
});
