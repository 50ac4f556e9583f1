import { parse } from '../cel/parse.ts';
import { type JsonType, staticTypeOf } from '../cel/static-type.ts';
import { filterKeys, getKey, isObject, type Json, type JsonObject, type Path } from '../util/json.ts';
import { compileProgram } from './compile-program.ts';
import type { Program } from './program.ts';
import type { InputDocument } from './schema.ts';
import type { Leaf, Template } from './template/template.ts';
import { nestedTooDeeply, TOO_DEEP, type Violation, violationsOf, withoutEmptySections } from './validate.ts';

export interface StatusField {
  /** Below `status`. */
  path: Path;
  /** Absent where only data can tell. */
  type?: JsonType;
}

/** All that can be found wrong with an Input without a request. */
export function checkInput(raw: unknown): Violation[] {
  const { violations, program } = examine(raw);
  return [...violations, ...[...program.findings].map(([{ message }, path]) => ({ path, message }))];
}

/** The fields that the Input writes to the XR's status. A list is one field, as is a map with computed keys. */
export function statusFieldsOf(raw: unknown): StatusField[] {
  const { status } = examine(raw).program;
  return (status ? fieldsOf(status, []) : []).filter(({ path }) => path.length > 0);
}

/** The sections that are valid are compiled, so that one violation does not hide the other findings. */
function examine(raw: unknown): { violations: Violation[]; program: Program } {
  const document = withoutEmptySections(raw ?? {});
  const violations = nestedTooDeeply(raw) ? [TOO_DEEP] : violationsOf(document);
  const faulty = new Set(violations.map(({ path }) => path[0]));
  const valid = faulty.has(undefined) ? {} : filterKeys(document as JsonObject, (key) => !faulty.has(key));
  return { violations, program: compileProgram(valid as InputDocument) };
}

function fieldsOf(template: Template, path: Path): StatusField[] {
  if (template.kind === 'literal') return literalFieldsOf(template.value, path);
  if (template.kind === 'leaf') return [{ path, type: typeOfLeaf(template) }];
  if (template.kind === 'list') return [{ path, type: 'array' }];
  if (path.length > 0 && template.fields.some(({ key }) => typeof key !== 'string')) return [{ path, type: 'object' }];
  return template.fields.flatMap(({ key, value }) => (typeof key === 'string' ? fieldsOf(value, [...path, key]) : []));
}

function literalFieldsOf(value: Json | undefined, path: Path): StatusField[] {
  if (value === null || value === undefined) return [{ path }];
  if (Array.isArray(value)) return [{ path, type: 'array' }];
  if (!isObject(value)) return [{ path, type: Number.isInteger(value) ? 'integer' : (typeof value as JsonType) }];
  const fields = Object.keys(value).flatMap((key) => literalFieldsOf(getKey(value, key), [...path, key]));
  return fields.length > 0 ? fields : [{ path, type: 'object' }];
}

function typeOfLeaf({ sole, mistake }: Leaf): JsonType | undefined {
  if (sole === undefined) return 'string';
  return mistake ? undefined : staticTypeOf(parse(sole));
}
