// Calls one step of a pipeline on the files of a stage, as `crossplane render` does.

import { isDeepStrictEqual } from 'node:util';
import type { Plain } from '../grpc/protobuf.ts';
import { type Example, recordedDesired, type Stage } from './example.ts';

/** Crossplane gives up on requirements that have not settled after this many calls. */
const MAX_CALLS = 6;

export type Send = (request: Plain) => Promise<Plain>;

export const mapValues = (object: Plain, convert: (value: Plain) => Plain): Plain =>
  Object.fromEntries(Object.entries(object ?? {}).map(([key, value]) => [key, convert(value)]));

export const runLastStep = (send: Send, example: Example, stage: Stage): Promise<Plain> =>
  runStep(send, stage, { input: example.pipeline.at(-1).input, desired: recordedDesired(example, stage) });

/** Calls again, with what was asked for, until two responses in a row ask for the same. */
export async function runStep(send: Send, stage: Stage, step: { input: Plain; desired: Plain }): Promise<Plain> {
  const observe = (resource: Plain) => ({ resource, connectionDetails: connectionDetailsOf(resource, stage) });
  const observed = { composite: observe(stage.xr), resources: mapValues(stage.observed, observe) };
  let [asked, context] = [{}, {}];
  for (let calls = 0; calls < MAX_CALLS; calls++) {
    const extraResources = mapValues(asked, (selector) => ({
      items: stage.required.filter((object) => selects(selector, object)).map((resource) => ({ resource })),
    }));
    const response = await send({ ...step, observed, context, extraResources });
    const selectors = response.requirements?.extraResources ?? {};
    if (isDeepStrictEqual(selectors, asked)) return response;
    [asked, context] = [selectors, response.context];
  }
  throw new Error(`The requirements of ${stage.folder} do not settle`);
}

function selects(selector: Plain, { apiVersion, kind, metadata }: Plain): boolean {
  if (selector.apiVersion !== apiVersion || selector.kind !== kind) return false;
  if (selector.namespace && selector.namespace !== metadata.namespace) return false;
  if (selector.matchName) return selector.matchName === metadata.name;
  return Object.entries(selector.matchLabels.labels).every(([key, value]) => metadata.labels?.[key] === value);
}

export function isConnectionSecretOf({ metadata, spec }: Plain, object: Plain): boolean {
  const { name, namespace = metadata.namespace } = spec?.writeConnectionSecretToRef ?? {};
  return name !== undefined && selects({ apiVersion: 'v1', kind: 'Secret', matchName: name, namespace }, object);
}

function connectionDetailsOf(owner: Plain, stage: Stage): Plain {
  const secret = stage.required.find((object) => isConnectionSecretOf(owner, object));
  return mapValues(secret?.data, (value) => Buffer.from(value, 'base64'));
}
