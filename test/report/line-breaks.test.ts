import { expect, it } from 'vitest';
import { call } from '../../testbed/simulator/call.ts';
import { managed, xrWith } from '../input/stages.ts';

it("a line break in a user's value reaches no condition by way of a resource's name", () => {
  const name = '${xr.spec.name}';
  const input = { expect: [`${name}-2`], resources: [{ name, template: managed('Db') }] };
  const { conditions } = call({ xr: xrWith({ name: 'a\n::error::forged' }), input });
  const messages = Object.values(conditions).map(({ message }) => message);
  expect(messages.join()).toContain('a ::error::forged');
  expect(messages.join()).not.toContain('\n');
});
