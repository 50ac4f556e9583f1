// What the servers are sent.

import { encodeRequest, type Plain } from '../../testbed/grpc/protobuf.ts';
import { seeded, shuffleMaps } from '../../testbed/grpc/respell.ts';
import { oursOn, withFresh } from './contenders.ts';
import { INPUT, largeInput, MESSAGES_INPUT } from './inputs.ts';
import { mixtureOf, routeTableOf } from './kinds.ts';
import { requestsFor, type Shape } from './requests.ts';

const SHUFFLES = 3;
export const FLEET_INPUTS = 150;

export interface Workload {
  name: string;
  size: number;
  /** Each has no Input. The nth call sends the nth of these with the nth of `inputs`, going round both. */
  requests: { bytes: Buffer; phase: string }[];
  inputs: Buffer[];
  /** The right reason of FeedbackConfigured, if it is not `Configured`. */
  problem?: string;
}

/** Two protobuf messages in a row read as one, so an Input can be appended to a request. */
export const encodeInput = (input?: Plain): Buffer => shuffleMaps(encodeRequest({ input }), seeded(0));

function shuffled(request: Plain, phase: string, length = SHUFFLES): Workload['requests'] {
  const bytes = encodeRequest({ ...request, input: undefined });
  return Array.from({ length }, (_, seed) => ({ bytes: shuffleMaps(bytes, seeded(seed)), phase }));
}

/** A server of its own plays through the edits, so that those that are measured have seen nothing yet. */
const play = (...shapes: Shape[]) =>
  withFresh(oursOn(process.execPath), ({ client }) => Promise.all(shapes.map((shape) => requestsFor(client, shape))));

const single = (name: string, size: number, request: Plain, phase: string): Workload => ({
  name,
  size,
  requests: shuffled(request, phase),
  inputs: [encodeInput(request.input)],
});

/** An XR of subnets alone. */
export async function subnets(size: number) {
  const [bare, few, all] = await play({ size }, { size, input: INPUT }, { size, stride: 1, input: INPUT });
  return {
    bare: single('settled, no Input', size, bare.settled, 'Applied'),
    settled: single('settled', size, few.settled, 'Applied'),
    fewChanged: single(`${Math.ceil(size / 10)} changed`, size, few.midEdit, 'Progressing'),
    allChanged: single('all changed', size, all.midEdit, 'Progressing'),
  };
}

/** Settled subnets from before the step, as a team has that has just added it. */
export async function adoptedSubnets(size: number): Promise<Workload[]> {
  const shape = { size, input: INPUT, isAdopted: true };
  const [declared, undeclared] = await play(shape, { ...shape, declaresFeedback: false });
  return [
    single('adopted', size, declared.settled, 'Applied'),
    { ...single('adopted, no status.feedback', size, undeclared.settled, 'Applied'), problem: 'UndeclaredStatus' },
  ];
}

/** XRs of many kinds, half of them in mid-edit, with many Inputs in rotation. */
export async function mixedFleet(size: number, inputs = FLEET_INPUTS, ownEvery?: number): Promise<Workload> {
  const compositions = Math.ceil(300 / size);
  const shapes = Array.from({ length: compositions }, (_, i) => ({ size, kindAt: mixtureOf(i), input: largeInput(0) }));
  return {
    name: 'mixed fleet',
    size,
    requests: (await play(...shapes)).flatMap(({ settled, midEdit }) => [
      ...shuffled(settled, 'Applied', 2),
      ...shuffled(midEdit, 'Progressing', 2),
    ]),
    inputs: Array.from({ length: inputs }, (_, id) => encodeInput(largeInput(id, ownEvery))),
  };
}

export async function editedList(items: number): Promise<Workload> {
  const [{ edited }] = await play({ size: 1, kindAt: () => routeTableOf(items) });
  return single('One item of a list changes', items, edited, 'Progressing');
}

export async function failingWithSecrets(size: number): Promise<Workload> {
  const settled = await settledRequest(size);
  for (const [key, entry] of Object.entries<Plain>(settled.observed.resources)) {
    entry.connectionDetails = {
      username: `user-of-${key}`,
      password: `Word-7-${key}-x`,
      host: `${key}.db.example.org`,
    };
    const message = `cannot log in to ${key}.db.example.org with Word-7-${key}-x`;
    Object.assign(entry.resource.status.conditions[1], { status: 'False', reason: 'Unavailable', message });
  }
  const name = 'Resources with secrets fail, and their messages go into status';
  return single(name, size, { ...settled, input: MESSAGES_INPUT }, 'Failed');
}

export const settledRequest = async (size: number): Promise<Plain> => (await play({ size, input: INPUT }))[0].settled;

export const settledSubnets = async (size: number): Promise<Workload> =>
  single('Settled resources', size, await settledRequest(size), 'Applied');
