import type { Capability, ConnectionDetails, FunctionRequest, Resource, State } from '../api/call.ts';
import type { KubeObject } from '../kube/object.ts';
import type { JsonObject } from '../util/json.ts';
import { checkRequest } from './check.ts';
import { decodeStruct, type Reading } from './decode-struct.ts';
import { type Entry, entriesIn } from './entries.ts';
import {
  afterVarint,
  bytesOf,
  DELIMITED,
  type Field,
  fieldsOf,
  messageIn,
  NOTHING,
  repeatedIn,
  type Span,
  scalarIn,
  tagOf,
  VARINT,
  varintAt,
} from './fields.ts';

/** A request, and the bytes of those parts that a response hands on. */
export interface Received {
  request: FunctionRequest;
  desired: StateBytes;
  context: Span | undefined;
}

export interface StateBytes {
  size: number;
  fields: Field[];
  resources: Entry[];
}

const CAPABILITIES: Capability[] = [
  'Capabilities',
  'RequiredResources',
  'Credentials',
  'Conditions',
  'RequiredSchemas',
];
const NO_DETAILS: ConnectionDetails = new Map();

/** The desired state is too large to be handed on, so it is not worth the memory that reading it would take. */
export class DesiredTooLarge extends Error {
  constructor(readonly tag: string) {
    super();
  }
}

/** Throws a WireError if the bytes are malformed. The field numbers are those of proto/v1/run_function.proto. */
export function decodeRequest(buffer: Buffer, mostDesiredBytes = Infinity): Received {
  checkRequest(buffer);
  const fields = fieldsOf({ buffer, start: 0, end: buffer.length });
  const meta = fieldsOf(messageIn(fields, 1));
  const desired = stateBytesOf(messageIn(fields, 3));
  const tag = bytesOf(scalarIn(meta, 1) ?? NOTHING).toString();
  if (desired.size > mostDesiredBytes) throw new DesiredTooLarge(tag);
  const input = messageIn(fields, 4);
  const context = messageIn(fields, 5);
  const request: FunctionRequest = {
    tag,
    capabilities: decodeCapabilities(meta),
    observed: decodeState(stateBytesOf(messageIn(fields, 2)), 'Lazy'),
    desired: decodeState(desired, 'Whole'),
    input: input && decodeStruct(input),
    context: decodeStruct(context, 'Lazy'),
    credentials: entriesIn(fields, 7).map(decodeCredentials),
    // Crossplane pre-fills field 8 from the last reconcile, so an answer in field 6 is the fresher one.
    required: new Map(
      [...entriesIn(fields, 8), ...entriesIn(fields, 6)].map((entry) => [entry.key, decodeItems(entry)]),
    ),
    schemas: new Map(entriesIn(fields, 9).map((entry) => [entry.key, decodeSchema(entry)])),
  };
  return { request, desired, context };
}

/** A repeated enum comes packed or one by one. */
function decodeCapabilities(meta: Field[]): Set<Capability> {
  const capabilities = new Set<Capability>();
  for (const { tag, buffer, start, end } of meta) {
    if (tag !== tagOf(2, DELIMITED) && tag !== tagOf(2, VARINT)) continue;
    for (let at = start; at < end; at = afterVarint(buffer, at)) {
      const capability = CAPABILITIES[varintAt(buffer, at) - 1];
      if (capability) capabilities.add(capability);
    }
  }
  return capabilities;
}

function stateBytesOf(state: Span = NOTHING): StateBytes {
  const fields = fieldsOf(state);
  return { size: state.end - state.start, fields, resources: entriesIn(fields, 2) };
}

function decodeState(state: StateBytes, reading: Reading): State {
  const resources = new Map<string, Resource>();
  for (const entry of state.resources) resources.set(entry.key, decodeResource(entry, reading));
  return { composite: decodeResource(messageIn(state.fields, 1), reading), resources };
}

function decodeResource(span: Span | undefined, reading: Reading): Resource {
  const fields = fieldsOf(span);
  const resource: Resource = {
    object: decodeStruct(messageIn(fields, 1), reading),
    connectionDetails: scalarIn(fields, 2) ? decodeDetails(fields, 2) : NO_DETAILS,
  };
  const ready = scalarIn(fields, 3, VARINT);
  const value = ready && varintAt(ready.buffer, ready.start);
  if (value === 1 || value === 2) resource.ready = value === 1;
  return resource;
}

const decodeDetails = (fields: Field[], number: number): ConnectionDetails =>
  new Map(entriesIn(fields, number, scalarIn).map((entry) => [entry.key, bytesOf(entry)]));

const decodeCredentials = (credentials: Span): ConnectionDetails =>
  decodeDetails(fieldsOf(messageIn(fieldsOf(credentials), 1)), 1);

const decodeItems = (resources: Span): KubeObject[] =>
  repeatedIn(fieldsOf(resources), 1).map((item) => decodeResource(item, 'Lazy').object);

/** An empty Struct says no more than none. */
function decodeSchema(schema: Span): JsonObject | undefined {
  const struct = messageIn(fieldsOf(schema), 1);
  return struct && struct.end > struct.start ? decodeStruct(struct, 'Lazy') : undefined;
}
