// Requests that are huge, or small and costly.

import protobuf from 'protobufjs';
import { OWN_STATUS_SCHEMA } from '../../src/report/xrd-lines.ts';
import { encodeRequest, type Plain } from '../../testbed/grpc/protobuf.ts';
import { delimited } from '../../testbed/grpc/respell.ts';
import { INPUT_TYPE } from './inputs.ts';
import { keyOf } from './objects.ts';

const FIELDS = { observed: 2, desired: 3 };

/** Of a message that has one field. */
const contentOf = (message: Buffer): Buffer => Buffer.from(protobuf.Reader.create(message).skip(1).bytes());

const configMapOf = (data: Plain, name?: string) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data });

/** A settled request with copies of one of its resources, in one message for each state as Crossplane sends them. */
export function withCopies(settled: Plain, megabytes: number): Buffer {
  const PLACEHOLDER = 'copy-#####';
  const states = Object.entries(FIELDS).map(([name, field]) => {
    const stateOf = (state: Plain) => contentOf(encodeRequest({ [name]: state }));
    const copy = stateOf({ resources: { [PLACEHOLDER]: settled[name].resources[keyOf(1)] } });
    return { field, own: stateOf(settled[name]), copy: copy.toString('latin1') };
  });
  const length = Math.round((megabytes * 1e6) / states.reduce((sum, { copy }) => sum + copy.length, 0));
  const names = Array.from({ length }, (_, i) => `copy-${String(i).padStart(5, '0')}`);
  return Buffer.concat([
    encodeRequest({ ...settled, observed: undefined, desired: undefined }),
    ...states.map(({ field, own, copy }) =>
      delimited(
        field,
        Buffer.concat([own, ...names.map((name) => Buffer.from(copy.replace(PLACEHOLDER, name), 'latin1'))]),
      ),
    ),
  ]);
}

/** A settled request whose step requires many copies of an object: by default, one of its resources. */
export function withRequired(
  settled: Plain,
  megabytes: number,
  resource = settled.observed.resources[keyOf(1)].resource,
): Buffer {
  const entry = contentOf(encodeRequest({ requiredResources: { many: { items: [{ resource }] } } }));
  const key = delimited(1, Buffer.from('many'));
  const item = contentOf(entry.subarray(key.length));
  const items = Buffer.concat(Array(Math.round((megabytes * 1e6) / item.length)).fill(item));
  return Buffer.concat([encodeRequest(settled), delimited(8, Buffer.concat([key, delimited(2, items)]))]);
}

export const withTexts = (settled: Plain, megabytes: number): Buffer =>
  withRequired(settled, megabytes, configMapOf({ text: 'x'.repeat(1e6) }, 'text'));

/** An XR that is rendered, with nothing composed yet. */
function small(input: Plain, spec: Plain = {}, more: Plain = {}): Buffer {
  const xr = { apiVersion: 'example.org/v1', kind: 'XApp', metadata: { name: 'app', generation: 1 }, spec };
  const meta = { capabilities: [1, 2, 3, 4, 5] };
  return encodeRequest({
    meta,
    observed: { composite: { resource: xr } },
    input: { ...INPUT_TYPE, ...input },
    ...more,
  });
}

const mapsOf = (prefix: string, count: number, value: string) => ({
  name: `${prefix}-\${item}`,
  forEach: `\${range(${count})}`,
  template: configMapOf({ value }),
});

export const selectInEachTemplate = (count: number): Buffer =>
  small({ resources: [mapsOf('first', count, 'a'), mapsOf('second', count, '${string(size(select("first-*")))}')] });

export function requiredInEachTemplate(count: number): Buffer {
  const items = Array.from({ length: count }, (_, i) => ({ resource: configMapOf({}, `source-${i}`) }));
  const resources = [mapsOf('map', count, '${required.sources[item].metadata.name}')];
  return small({ resources }, {}, { requiredResources: { sources: { items } } });
}

export const readingYaml = (text: string): Buffer => small({ status: { read: '${fromYaml(xr.spec.text)}' } }, { text });

export const statusOfBytes = (bytes: number): Buffer =>
  small({ status: { first: '${xr.spec.text}', second: '${xr.spec.text}' } }, { text: 'x'.repeat(bytes / 2) });

/** An earlier step writes this many fields, and a rule on the whole status refuses every other one. */
export function refusedStatus(count: number): Buffer {
  const keys = Array.from({ length: count }, (_, i) => `field${i}`);
  const status = {
    type: 'object',
    properties: { ...OWN_STATUS_SCHEMA, ...Object.fromEntries(keys.map((key) => [key, { type: 'integer' }])) },
    'x-kubernetes-validations': [{ rule: 'self.all(key, self[key] == 0)' }],
  };
  const desired = { composite: { resource: { status: Object.fromEntries(keys.map((key, i) => [key, i % 2])) } } };
  const schema = { openapiV3: { type: 'object', properties: { status } } };
  return small({}, {}, { desired, requiredSchemas: { 'feedback.fn.crossplane.io/schema': schema } });
}
