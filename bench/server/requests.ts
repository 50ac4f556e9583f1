// Requests as Crossplane v2 would send them, made by playing Crossplane against the function itself.

import { isDeepStrictEqual } from 'node:util';
import type { FunctionClient } from '../../testbed/grpc/client.ts';
import type { Plain } from '../../testbed/grpc/protobuf.ts';
import { CREATED, type Kind, SUBNET } from './kinds.ts';
import { claimOf, compositeOf, desiredOf, keyOf, type Network, observedOf, xrSchemaOf } from './objects.ts';

const CAPABILITIES = [1, 2, 3, 4, 5];
const MAX_ROUNDS = 6;

export interface Shape {
  size: number;
  /** The edit changes one resource in this many. */
  stride?: number;
  kindAt?(index: number): Kind;
  input?: Plain;
  /** The resources were there before the step was. */
  isAdopted?: boolean;
  declaresFeedback?: boolean;
}

interface World {
  network: Network;
  input: Plain;
  schema: Plain;
  status: Plain;
  observed: Plain;
}

const TRUTHS: Plain = { STATUS_CONDITION_TRUE: 'True', STATUS_CONDITION_FALSE: 'False' };

/** The XR's status once the response is written. */
function statusOf({ desired, conditions }: Plain): Plain {
  const stored = conditions.map(({ type, status, reason, message }: Plain) => ({
    ...{ type, reason, message },
    status: TRUTHS[status] ?? 'Unknown',
    lastTransitionTime: CREATED,
  }));
  return { ...desired?.composite?.resource?.status, conditions: stored };
}

export const reasonOf = ({ conditions }: Plain, wanted: string): string | undefined =>
  conditions.find(({ type }: Plain) => type === wanted)?.reason;

/** Without status.feedback, the condition gives the phase. */
export const phaseOf = (response: Plain): string => statusOf(response).feedback?.phase ?? reasonOf(response, 'Applied');

/**
 * `settled` has nothing left to do. `edited` is the first call after an edit. In `midEdit`, half of the changed resources
 * are not written yet, and the others are written but do not show in the cloud.
 */
export async function requestsFor(client: FunctionClient, shape: Shape) {
  const { size, stride = 10, kindAt = () => SUBNET, input, isAdopted, declaresFeedback = true } = shape;
  const network = { name: 'net', size, stride, kindAt, tier: 'silver', generation: 4 };
  const world: World = { network, input, schema: xrSchemaOf(declaresFeedback), status: {}, observed: {} };
  if (isAdopted) apply(world, { desired: desiredStateOf(network), conditions: [] });
  let last = await reconcile(client, world);
  for (let round = 0; round < MAX_ROUNDS && !isDeepStrictEqual(statusOf(last.response), world.status); round++) {
    apply(world, last.response);
    last = await reconcile(client, world);
  }

  world.network = { ...network, tier: 'gold', generation: 5 };
  const before = world.observed;
  const edited = await reconcile(client, world);
  apply(world, edited.response, before);
  for (let i = 0; i < size; i += 2 * stride) world.observed[keyOf(i)] = before[keyOf(i)];
  return { settled: last.request, edited: edited.request, midEdit: (await reconcile(client, world)).request };
}

/** Writes a response to the cluster. The cloud follows at once, unless it is to stay as in `lagging`. */
function apply(world: World, response: Plain, lagging?: Plain): void {
  const { desired, results } = response;
  if (!desired) throw new Error(`the function failed: ${JSON.stringify(results)}`);
  world.status = statusOf(response);
  world.observed = {};
  for (let index = 0; index < world.network.size; index++) {
    const { resource } = desired.resources[keyOf(index)];
    const shown = lagging?.[keyOf(index)].resource ?? resource;
    world.observed[keyOf(index)] = { resource: observedOf(world.network, index, resource, shown) };
  }
}

const desiredStateOf = (network: Network): Plain => ({
  resources: Object.fromEntries(
    Array.from({ length: network.size }, (_, i) => [keyOf(i), { resource: desiredOf(network, i) }]),
  ),
});

/** Calls until the requirements hold still, and gives the last call. */
async function reconcile(client: FunctionClient, { network, input, schema, status, observed }: World) {
  let request: Plain = {
    meta: { tag: 'bench', capabilities: CAPABILITIES },
    observed: { composite: { resource: compositeOf(network, status) }, resources: observed },
    desired: desiredStateOf(network),
    input,
  };
  const found = ({ kind }: Plain) => ({ items: kind === 'Network' ? [{ resource: claimOf(network, status) }] : [] });
  const answers = (asked: Plain, answer: (selector: Plain) => Plain) =>
    Object.fromEntries(Object.entries(asked ?? {}).map(([key, selector]) => [key, answer(selector)]));
  let asked: Plain;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const response = await client.run(request);
    if (isDeepStrictEqual(response.requirements, asked)) return { request, response };
    asked = response.requirements;
    request = {
      ...request,
      context: response.context,
      requiredResources: answers(asked?.resources, found),
      requiredSchemas: answers(asked?.schemas, () => ({ openapiV3: schema })),
    };
  }
  throw new Error('the requirements of the function did not hold still');
}
