import fc from 'fast-check';

const awkward = fc.constantFrom(
  '__proto__',
  'constructor',
  'toString',
  '',
  '0',
  '10',
  'é',
  '日本',
  '😀',
  '\ufeffa',
  'a\0',
);
const key = fc.oneof(awkward, fc.constantFrom('a', 'b', 'metadata', 'Aa', 'BB'), fc.string({ maxLength: 80 }));
const text = fc.oneof(key, fc.string({ unit: 'grapheme' }), fc.string({ minLength: 120, maxLength: 300 }));
const mapOf = <T>(value: fc.Arbitrary<T>, maxLength = 4) =>
  fc.array(fc.tuple(key, value), { maxLength }).map(Object.fromEntries);

export const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(fc.constantFrom(null, true, false, Number.NaN, -0), fc.double(), fc.integer(), text),
    fc.array(tie('json'), { maxLength: 3 }),
    mapOf(tie('json')),
  ),
}));

export const object = mapOf(json);

const resource = fc.record(
  {
    resource: object,
    connectionDetails: mapOf(fc.uint8Array({ maxLength: 70 }).map(Buffer.from), 2),
    ready: fc.constantFrom('READY_TRUE', 'READY_FALSE'),
  },
  { requiredKeys: ['resource', 'connectionDetails'], noNullPrototype: true },
);
const state = fc.record({ composite: resource, resources: mapOf(resource, 3) }, { noNullPrototype: true });

export const request = fc.record({
  meta: fc.record({ tag: text }),
  observed: state,
  desired: state,
  input: object,
  context: object,
  requiredResources: mapOf(fc.record({ items: fc.array(resource, { maxLength: 2 }) }), 2),
});
