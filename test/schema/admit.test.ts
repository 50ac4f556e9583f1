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
