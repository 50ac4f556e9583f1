import fc from 'fast-check';
import { expect, it } from 'vitest';
import { managed, render, xrWith } from '../input/stages.ts';

const SOURCES = [
  'xr.spec.key',
  'xr.spec.?key',
  'xr.spec.?key.id',
  'xr.spec.?key.orValue("default")',
  'observed.vpc.status.atProvider.key',
  'observed.?vpc.status.atProvider.key',
  'has(xr.spec.key) ? xr.spec.key : null',
  'true ? xr.spec.?key : "never"',
];

/** Expressions around the one that goes through a variable. */
const AROUND = [
  (it) => `\${${it}}`,
  (it) => `id-\${${it}}`,
  (it) => ({ inner: `\${${it}}` }),
  (it) => ['first', `\${${it}}`],
  (it) => `\${[1, ${it}]}`,
  (it) => `\${merge({"a": "old"}, {"a": ${it}})}`,
  (it) => `\${coalesce(${it}, "other")}`,
  (it) => `\${${it} == null}`,
  (it) => `\${cel.bind(x, ${it}, x)}`,
];

/** Each gives the variables that hold an expression, and how to read it from them. */
const THROUGH = [
  (text) => [{ v: text }, 'variables.v'],
  (text) => [{ v: '${variables.w}', w: text }, 'variables.v'],
  (text) => [{ v: { a: { b: text }, beside: '${xr.spec.gap}' } }, 'variables.v.a.b'],
  (text) => [{ v: ['first', text] }, 'variables.v[1]'],
];

const PLACES = [
  (value) => ({ resources: [{ name: 'own', template: managed('Own', { value }) }] }),
  (value) => ({ patches: [{ merge: { spec: { forProvider: { value } } } }] }),
  (value) => ({ patches: [{ operations: [{ op: 'add', path: '/spec/forProvider/value', value }] }] }),
  (value) => ({ status: { value } }),
  (value) => ({ context: { value } }),
];

const DATA = [undefined, null, '', 'text', [], {}, { id: 'a' }, { id: null }];

function resultOf(input, key) {
  const old = (kind) => managed(kind, { value: 'old' });
  const { desired, holds, status, context, unmet } = render({
    input,
    xr: { ...xrWith(key === undefined ? {} : { key }), status: { value: 'old' } },
    desired: { vpc: old('Vpc') },
    observed: { vpc: { ...old('Vpc'), status: { atProvider: { key } } }, own: old('Own') },
  });
  return { desired, status, context, causes: [...Object.values(holds), ...unmet].map(({ cause }) => cause) };
}

it('writing an expression through a variable changes no result', () => {
  const choices = [SOURCES, AROUND, THROUGH, PLACES, DATA].map((list) => fc.constantFrom(...list));
  const property = fc.property(...choices, (source, around, through, place, key) => {
    const [variables, read] = through(`\${${source}}`);
    expect(resultOf({ variables, ...place(around(read)) }, key)).toEqual(resultOf(place(around(`(${source})`)), key));
  });
  fc.assert(property, { seed: 20260105, numRuns: 1_500 });
});

it.each([
  ['a field', { forProvider: { value: '${variables.key}' } }],
  ['a whole block', { forProvider: '${variables.key}' }],
  ['a field of it', { forProvider: { value: '${variables.key.id}' } }],
  ['a map', { forProvider: '${variables.map}' }],
  ['merge()', { forProvider: '${merge({"value": "old"}, variables.map)}' }],
  ['a local name', { forProvider: '${cel.bind(m, variables.map, {"value": m.value})}' }],
])("an absent variable in %s of a merge patch leaves an earlier step's field", (_, spec) => {
  const variables = { key: '${xr.spec.?key}', map: { value: '${xr.spec.?key}' } };
  for (const key of [undefined, null]) {
    const { desired, causes } = resultOf({ variables, patches: [{ merge: { spec } }] }, key);
    expect([desired.vpc, causes]).toEqual([managed('Vpc', { value: 'old' }), []]);
  }
});

it('a null that is written in a variable still removes a field', () => {
  const input = { variables: { none: null }, patches: [{ merge: managed('Vpc', { value: '${variables.none}' }) }] };
  expect(resultOf(input).desired.vpc).toEqual(managed('Vpc'));
});
