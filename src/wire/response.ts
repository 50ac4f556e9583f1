import type { Condition, FunctionResponse, Requirements, ResourceSelector, Result } from '../api/call.ts';
import type { JsonObject } from '../util/json.ts';
import { writeDesired } from './desired.ts';
import { writeEntry } from './encode-struct.ts';
import { entryOf } from './entries.ts';
import { fieldsOf, repeatedIn, type Span } from './fields.ts';
import type { Received } from './request.ts';
import { LimitPassed, Writer } from './writer.ts';

const SEVERITIES = { Fatal: 1, Warning: 2, Normal: 3 };
const STATUSES = { Unknown: 1, True: 2, False: 3 };
const TARGETS = { Composite: 1, CompositeAndClaim: 2 };

/** A guess at the stamps and the report of one resource, so that the buffer rarely has to grow. */
const ADDED_BYTES_PER_RESOURCE = 800;

/** Undefined if the response is larger than `mostBytes`. Writing stops there, so asking costs no more than that. */
export function encodeWithin(mostBytes: number, received: Received, response: FunctionResponse): Buffer | undefined {
  try {
    return encodeResponse(received, response, mostBytes);
  } catch (error) {
    if (error instanceof LimitPassed) return undefined;
    throw error;
  }
}

/** The field numbers are those of proto/v1/run_function.proto. */
export function encodeResponse(received: Received, response: FunctionResponse, mostBytes = Infinity): Buffer {
  const { request, desired, context } = received;
  const writer = new Writer(desired.size + (desired.resources.length + 4) * ADDED_BYTES_PER_RESOURCE, mostBytes);
  const { requirements } = response;
  const resourcesField = request.capabilities.has('RequiredResources') ? 2 : 1;

  nest(writer, 1, () => writeMeta(writer, request.tag, response.ttlSeconds));
  nest(writer, 2, () => writeDesired(writer, received, response));
  for (const result of response.results ?? []) nest(writer, 3, () => writeResult(writer, result));
  const changesContext = Object.keys(response.context ?? {}).length > 0;
  if (changesContext) nest(writer, 4, () => writeContext(writer, context, response.context ?? {}));
  else if (context) writer.span(4, context);
  // To Crossplane, empty requirements differ from none, and would cost another call.
  if (requirements && requirements.resources.size + requirements.schemas.size > 0)
    nest(writer, 5, () => writeRequirements(writer, requirements, resourcesField));
  for (const condition of response.conditions ?? []) nest(writer, 6, () => writeCondition(writer, condition));
  return writer.finish();
}

/** A response that stops the pipeline. Crossplane applies nothing of it, so it need not hand anything on. */
export function encodeFatal(tag: string, reason: string, message: string): Buffer {
  const writer = new Writer();
  nest(writer, 1, () => writer.text(1, tag));
  nest(writer, 3, () => writeResult(writer, { severity: 'Fatal', reason, message }));
  return writer.finish();
}

function nest(writer: Writer, field: number, writeFields: () => void): void {
  const start = writer.open(field);
  writeFields();
  writer.close(start);
}

function writeMapEntry(writer: Writer, field: number, key: string, writeValue: () => void): void {
  nest(writer, field, () => {
    writer.text(1, key);
    nest(writer, 2, writeValue);
  });
}

function writeMeta(writer: Writer, tag: string, ttlSeconds: number): void {
  writer.text(1, tag);
  nest(writer, 2, () => writer.integer(1, Math.min(Math.ceil(ttlSeconds), 0xffffffff)));
}

function writeContext(writer: Writer, context: Span | undefined, changes: JsonObject): void {
  for (const field of repeatedIn(fieldsOf(context), 1))
    if (!Object.hasOwn(changes, entryOf(field).key)) writer.copy(field);
  for (const key of Object.keys(changes)) writeEntry(writer, key, changes[key]);
}

function writeResult(writer: Writer, { severity, message, reason, target }: Result): void {
  writer.integer(1, SEVERITIES[severity]);
  writer.text(2, message);
  if (reason !== undefined) writer.text(3, reason);
  if (target !== undefined) writer.integer(4, TARGETS[target]);
}

function writeCondition(writer: Writer, { type, status, reason, message, target }: Condition): void {
  writer.text(1, type);
  writer.integer(2, STATUSES[status]);
  writer.text(3, reason);
  writer.text(4, message);
  writer.integer(5, TARGETS[target]);
}

function writeRequirements(writer: Writer, { resources, schemas }: Requirements, resourcesField: number): void {
  for (const [key, selector] of resources)
    writeMapEntry(writer, resourcesField, key, () => writeSelector(writer, selector));
  for (const [key, { apiVersion, kind }] of schemas) {
    writeMapEntry(writer, 3, key, () => {
      writer.text(1, apiVersion);
      writer.text(2, kind);
    });
  }
}

function writeSelector(writer: Writer, { apiVersion, kind, name, labels = {}, namespace }: ResourceSelector): void {
  writer.text(1, apiVersion);
  writer.text(2, kind);
  if (name !== undefined) writer.text(3, name);
  else nest(writer, 4, () => writeLabels(writer, labels));
  if (namespace !== undefined) writer.text(5, namespace);
}

function writeLabels(writer: Writer, labels: Record<string, string>): void {
  for (const [key, value] of Object.entries(labels)) {
    nest(writer, 1, () => {
      writer.text(1, key);
      writer.text(2, value);
    });
  }
}
