import { describe, expect, it } from 'vitest';
import { checkInput, statusFieldsOf } from '../../src/input/check.ts';
import { InputError, loadInput } from '../../src/input/load.ts';
import { MAX_NESTING } from '../../src/wire/check.ts';
import { decodeRequest } from '../../src/wire/request.ts';
import { encodeRequest } from '../../testbed/grpc/protobuf.ts';

const deep = (levels) => JSON.parse(`${'{"a":'.repeat(levels)}1${'}'.repeat(levels)}`);

describe('loadInput', () => {
  it.each([
    [{ staus: {} }, 'staus is not a known key; the nearest is status'],
    [{ resources: [{ name: 'a', tempalte: {} }] }, 'resources[0].tempalte is not a known key; the nearest is template'],
    [{ required: { a: { labels: {} } } }, 'required.a.labels is not a known key; the nearest is matchLabels'],
    [{ resources: [{ name: 'a' }] }, 'resources[0].template is required'],
    [{ resources: {} }, 'resources must be a list, but is a map'],
    [{ expect: [1] }, 'expect[0] must be text, but is a number; put it in quotes'],
    [{ readiness: 'health' }, 'readiness must be Health'],
    [{ kind: 'Resources' }, 'kind must be Input'],
    [{ conditions: [{ type: 'A', status: 'xr.spec.on' }] }, 'conditions[0].status must be'],
    [{ patches: [{ operations: [{ op: 'add', path: '/a' }] }] }, 'patches[0].operations[0] needs a value'],
    [{ ttl: '5' }, 'ttl must be a duration'],
    [{ status: deep(MAX_NESTING - 1) }, 'it is nested deeper than the limit of 100 levels'],
  ])('refuses case %#', (input, message) => {
    expect(() => loadInput(input)).toThrow(InputError);
    expect(() => loadInput(input)).toThrow(`Invalid Input: ${message}`);
  });

  it.each([
    ['nothing', undefined],
    ['metadata', { metadata: { name: 'a' } }],
    ['sections that are commented out', { resources: null, status: null }],
    ['a broken expression', { status: { a: '${+}' } }],
    ['a null to patch with', { patches: [{ operations: [{ op: 'add', path: '/a', value: null }] }] }],
  ])('takes %s', (_, input) => {
    expect(loadInput(input).program.resources).toEqual([]);
  });

  it('compiles once for the same content, in whatever order', () => {
    function loaded(status) {
      const { input } = decodeRequest(encodeRequest({ input: { status } })).request;
      return loadInput(input);
    }
    expect(loaded({ a: 1, b: 2 })).toBe(loaded({ b: 2, a: 1 }));
    expect(loaded({ a: 1, b: 2 })).not.toBe(loaded({ a: 1, b: '2' }));
  });
});

it('checkInput gives every finding with its path', () => {
  const findings = checkInput({
    redyness: 'Health',
    variables: { secret: '${connection.db.password}' },
    status: { fine: '${xr.spec.a}', list: ['${observed.a-b}'], leak: '${variables.secret}' },
    resources: [{ name: '${feedback.phase}', template: { metadata: { name: '${variables.secret}' } } }],
    health: [{ healthyWhen: 'self.(' }],
  });
  expect(findings.map(({ path }) => path.join('/')).sort()).toEqual([
    'health/0/healthyWhen',
    'redyness',
    'resources/0/name',
    'resources/0/template/metadata/name',
    'status/leak',
    'status/list/0',
  ]);
});

it.each([[[]], ['text'], [7]])('checkInput says that %o is no map', (raw) => {
  expect(checkInput(raw)).toEqual([{ path: [], message: expect.stringContaining('must be a map') }]);
});

it.each([
  ['a${xr.a}', 'string'],
  ['${xr.a}', undefined],
  ['${xr.a == 1}', 'boolean'],
  ['${size(xr.a)}', 'integer'],
  ['${select("a*").map(s, s.id)}', 'array'],
  ['${externalName(observed.a)}', 'string'],
  ['${xr.a * 2}', undefined],
  ['${xr.a ? "a" : "b"}', 'string'],
  ['${xr.a ? "a" : 1}', undefined],
  ['${+}', undefined],
  [1.5, 'number'],
  [['${xr.a}'], 'array'],
  [{ '${xr.a}': 1 }, 'object'],
])('statusFieldsOf knows %o as %s', (value, type) => {
  expect(statusFieldsOf({ status: { a: { b: value } } })).toEqual([{ path: ['a', 'b'], type }]);
});
