import { scan, withoutStrings } from '../../../input/template/scan.ts';
import { asList, asString, getKey, getPath, isObject, type Json, type JsonObject } from '../../../util/json.ts';

// What can be judged of a template without data, because it is written out.

/** The value of a template that has no expression in it. */
export function literalOf(template: Json | undefined): Json | undefined {
  if (typeof template === 'string') {
    const pieces = scan(template);
    return pieces.every((piece) => typeof piece === 'string') ? pieces.join('') : undefined;
  }
  if (typeof template !== 'object' || template === null) return template;
  const entries = Object.entries(template).map(([key, value]) => [literalOf(key), literalOf(value)]);
  if (entries.flat().includes(undefined)) return undefined;
  return Array.isArray(template) ? entries.map(([, value]) => value ?? null) : Object.fromEntries(entries);
}

/** A map less the fields, at any depth, that an expression has a part in. */
export function writtenPartOf(template: JsonObject): JsonObject {
  const entries = Object.entries(template).map(([key, value]) => [
    literalOf(key),
    isObject(value) ? writtenPartOf(value) : literalOf(value),
  ]);
  return Object.fromEntries(entries.filter((entry) => !entry.includes(undefined)));
}

/** Whether a field is written out, or certainly absent. */
function isSettled(template: Json | undefined, [key, ...rest]: string[], isOnlyTested: boolean): boolean {
  if (template === undefined || literalOf(template) !== undefined) return true;
  if (!isObject(template) || Object.keys(template).some((text) => literalOf(text) === undefined)) return false;
  // A rule spells some characters of a key with two underscores.
  return key === undefined ? isOnlyTested : !key.includes('__') && isSettled(getKey(template, key), rest, isOnlyTested);
}

const READ = /(\bhas\(\s*)?\bself\b((?:\s*\.\s*\w+\b(?!\s*\())*)(\s*\))?/g;

/** Those of `x-kubernetes-validations` that read no field of the template that an expression gives. */
export const rulesSettledBy = (template: JsonObject, rules: Json | undefined): Json[] =>
  asList(rules).filter((entry) =>
    [...withoutStrings(asString(getPath(entry, ['rule'])) ?? '').matchAll(READ)].every(([, has, path = '', closer]) =>
      isSettled(template, path.match(/\w+/g) ?? [], Boolean(has && closer)),
    ),
  );
