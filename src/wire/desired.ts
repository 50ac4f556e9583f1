import type { FunctionResponse, Resource } from '../api/call.ts';
import { writeStruct } from './encode-struct.ts';
import { DELIMITED, fieldsOf, messageIn, type Span, tagOf, VARINT } from './fields.ts';
import type { Received } from './request.ts';
import type { Writer } from './writer.ts';

const COMPOSITE = tagOf(1, DELIMITED);
const RESOURCES = tagOf(2, DELIMITED);

const OBJECT = tagOf(1, DELIMITED);
const DETAILS = tagOf(2, DELIMITED);
const READY = tagOf(3, VARINT);

/** Writes the fields of the desired State: the request's bytes, with the changes spliced in. */
export function writeDesired(writer: Writer, { request, desired }: Received, changes: FunctionResponse): void {
  const composite = messageIn(desired.fields, 1);
  if (composite || changes.composite) {
    const start = writer.open(1);
    writeResource(writer, changes.composite ?? {}, request.desired.composite, composite);
    writer.close(start);
  }

  const writeEntry = (name: string, span?: Span) => {
    if (changes.withheld?.has(name)) return;
    const entry = writer.open(2);
    writer.text(1, name);
    const value = writer.open(2);
    writeResource(writer, changes.resources?.get(name) ?? {}, request.desired.resources.get(name), span);
    writer.close(value);
    writer.close(entry);
  };
  for (const entry of desired.resources) writeEntry(entry.key, entry);
  for (const name of changes.resources?.keys() ?? []) if (!request.desired.resources.has(name)) writeEntry(name);

  for (const field of desired.fields) if (field.tag !== COMPOSITE && field.tag !== RESOURCES) writer.copy(field);
}

function writeResource(writer: Writer, change: Partial<Resource>, before?: Resource, span?: Span): void {
  const fields = fieldsOf(span);
  const object = change.object === before?.object ? undefined : change.object;
  const details = change.connectionDetails === before?.connectionDetails ? undefined : change.connectionDetails;
  const { ready } = change;

  if (object) {
    const start = writer.open(1);
    writeStruct(writer, object, before && { object: before.object, span: messageIn(fields, 1) });
    writer.close(start);
  }
  for (const field of fields) {
    const { tag } = field;
    const replaced =
      (tag === OBJECT && object) || (tag === DETAILS && details) || (tag === READY && ready !== undefined);
    if (!replaced) writer.copy(field);
  }
  for (const [key, value] of details ?? []) {
    const start = writer.open(2);
    writer.text(1, key);
    writer.bytes(2, value);
    writer.close(start);
  }
  if (ready !== undefined) writer.integer(3, ready ? 1 : 2);
}
