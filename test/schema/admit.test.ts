import { expect, test } from 'vitest';
import { admit } from '../../src/schema/admit.ts';
import { withDefaults } from '../../src/schema/structure.ts';
import { deepEqual } from '../../src/util/json.ts';
import { cases, trialsOf } from './load-cases.ts';

test.each(cases.map((one) => [JSON.stringify(one.schema), one]))('%s', (_, { schema, over, ...values }) => {
  const stored = over === undefined ? {} : { field: withDefaults(over, schema) };
  const isTaken = (field) => deepEqual(admit({ field }, stored, { properties: { field: schema } }).admitted, { field });
  expect(trialsOf(values).map(({ value }) => ({ value, isTaken: isTaken(value) }))).toEqual(trialsOf(values));
});

/** A status of zeros, but for the fields that `isRefused` picks, under a rule on the whole that wants only zeros. */
function admitWhole(count, isRefused) {
  const wanted = Object.fromEntries(Array.from({ length: count }, (_, i) => [`f${1000 + i}`, Number(isRefused(i))]));
  let trials = 0;
  const schema = {
    additionalProperties: { type: 'integer' },
    get 'x-kubernetes-validations'() {
      trials++;
      return [{ rule: 'self.all(key, self[key] == 0)' }];
    },
  };
  const { admitted, refusals } = admit(wanted, {}, schema);
  return {
    values: Object.values(admitted).filter((it) => it !== undefined),
    refused: refusals.map(({ path }) => path[0]),
    trials,
  };
}

test('a rule on the whole holds back only the fields that break it', () => {
  const { values, refused } = admitWhole(1000, (i) => i === 7 || i === 900);
  expect([values, refused]).toEqual([Array(998).fill(0), ['f1007', 'f1900']]);
});

test('a rule on the whole is tried no more often for a large status, and each field is taken or named', () => {
  const [small, large] = [100, 2000].map((count) => admitWhole(count, (i) => i % 2 === 1));
  expect(large.trials).toBeLessThan(small.trials + 10);
  expect(large.values).not.toContain(1);
  expect(large.values.length + large.refused.length).toBe(2000);
});
