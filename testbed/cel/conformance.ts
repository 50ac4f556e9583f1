import { isDeepStrictEqual } from 'node:util';
import { getConformanceSuite } from '@bufbuild/cel-spec/testdata/tests.js';
import { fromBinary } from '@bufbuild/protobuf';
import { DurationSchema, TimestampSchema } from '@bufbuild/protobuf/wkt';
import { evaluateAlone } from '../../src/cel/alone.ts';
import { MadeMap } from '../../src/cel/collections.ts';
import { Double, Type, Uint } from '../../src/cel/scalars.ts';
import { Duration, SECOND, Timestamp } from '../../src/cel/time.ts';
import { attempt, isFailure, isMap } from '../../src/cel/values.ts';

export const OUTCOMES = ['passed', 'wrong value', 'value for an error', 'error for a value', 'cannot be posed'];

/** The suite's messages, enums and wrappers. CEL's own two, the timestamp and the duration, count only as literals. */
const NEEDS_PROTOBUF =
  /Value\{|TestAllTypes|TestRequired|GlobalEnum|cel\.expr\.|google\.protobuf\.(?!(?:Timestamp|Duration)\b(?!\s*\{))/;

function needsProtobuf(test) {
  const text = JSON.stringify(test, (key, value) =>
    key === '$typeName' ? undefined : typeof value === 'bigint' ? 0 : value,
  );
  return NEEDS_PROTOBUF.test(text);
}

/** The cases of google/cel-spec that evaluate an expression and need no protobuf types. */
export const conformanceCases = () =>
  getConformanceSuite().suites.flatMap((file) =>
    file.suites.flatMap((section) =>
      section.tests
        .map(({ original }) => original)
        .filter((test) => !test.checkOnly && !needsProtobuf(test))
        .map((test) => ({ file: file.name, name: `${file.name}/${section.name}/${test.name}`, test })),
    ),
  );

/** One of the suite's values as the evaluator holds it. `mapOf` is given a map's entries. */
function heldAs({ kind: { case: kind, value } }, mapOf) {
  switch (kind) {
    case 'nullValue':
      return null;
    case 'uint64Value':
      return new Uint(value);
    case 'doubleValue':
      return new Double(value);
    case 'typeValue':
      return new Type(value);
    case 'bytesValue':
      return Buffer.from(value);
    case 'listValue':
      return value.values.map((item) => heldAs(item, mapOf));
    case 'mapValue':
      return mapOf(value.entries.map((entry) => [heldAs(entry.key, mapOf), heldAs(entry.value, mapOf)]));
    case 'objectValue': {
      const isDuration = value.typeUrl.endsWith('Duration');
      const { seconds, nanos } = fromBinary(isDuration ? DurationSchema : TimestampSchema, value.value);
      return new (isDuration ? Duration : Timestamp)(seconds * SECOND + BigInt(nanos));
    }
    default:
      return value;
  }
}

/** In a form in which a deep comparison sees every type, also those of keys. */
function comparable(value) {
  if (value instanceof Uint8Array) return Buffer.from(value);
  if (typeof value === 'number') return BigInt(value);
  if (Array.isArray(value)) return value.map(comparable);
  if (!isMap(value)) return value;
  return new Map(Object.entries(value).map(([key, item]) => [MadeMap.keyOf(value, key), comparable(item)]));
}

/** One of OUTCOMES. Missing data, for which a Composition would wait, counts as an error. */
export function outcomeOf({ expr, bindings, resultMatcher: { case: kind, value: matcher } }) {
  // An Input has no variable with a dot in its name.
  if (Object.keys(bindings).some((name) => name.includes('.'))) return 'cannot be posed';
  const names = Object.entries(bindings).map(([name, { kind }]) => [name, heldAs(kind.value, Object.fromEntries)]);
  const result = attempt(() => evaluateAlone(expr, Object.fromEntries(names)));
  if (kind === 'evalError' || kind === 'anyEvalErrors') return isFailure(result) ? 'passed' : 'value for an error';
  if (isFailure(result)) return 'error for a value';
  const expected = kind
    ? heldAs(kind === 'typedResult' ? matcher.result : matcher, (entries) => new Map(entries))
    : true;
  return isDeepStrictEqual(comparable(result), expected) ? 'passed' : 'wrong value';
}
