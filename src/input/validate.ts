import * as z from 'zod';
import { LIMITS } from '../limits.ts';
import { filterKeys, getPath, isDeeperThan, isObject, type Json, type Path } from '../util/json.ts';
import { nearest } from '../util/nearest.ts';
import { inputSchema } from './schema.ts';

export interface Violation {
  path: Path;
  message: string;
}

/** YAML gives null for a section whose entries are all commented out. */
export const withoutEmptySections = (raw: unknown): unknown =>
  isObject(raw) ? filterKeys(raw, (key) => raw[key] !== null || !Object.hasOwn(inputSchema.shape, key)) : raw;

export const nestedTooDeeply = (value: unknown): boolean => isDeeperThan(LIMITS.nesting, value);

export const TOO_DEEP: Violation = { path: [], message: `is nested deeper than the limit of ${LIMITS.nesting} levels` };

const MAX_UNKNOWN_KEYS = 20;

/** Unknown keys come first, as a misspelt key also shows as a missing one. */
export function violationsOf(document: unknown): Violation[] {
  const issues = inputSchema.safeParse(document).error?.issues ?? [];
  const unknown = issues.flatMap((issue) =>
    issue.code === 'unrecognized_keys'
      ? issue.keys.slice(0, MAX_UNKNOWN_KEYS).map((key) => unknownKey(issue, key))
      : [],
  );
  const others = issues.filter(({ code }) => code !== 'unrecognized_keys');
  return [...unknown, ...others.map((issue) => ({ path: issue.path as Path, message: describe(issue, document) }))];
}

function unknownKey(issue: z.core.$ZodIssue, key: string): Violation {
  const path = issue.path as Path;
  const near = nearest(key, keysAt(inputSchema, path));
  return { path: [...path, key], message: `is not a known key${near ? `; the nearest is ${near}` : ''}` };
}

function keysAt(schema: z.core.$ZodType | undefined, path: Path): string[] {
  if (schema instanceof z.ZodOptional) return keysAt(schema.unwrap(), path);
  if (schema instanceof z.ZodArray) return keysAt(schema.element, path.slice(1));
  if (schema instanceof z.ZodRecord) return keysAt(schema.valueType, path.slice(1));
  if (!(schema instanceof z.ZodObject)) return [];
  return path[0] === undefined ? Object.keys(schema.shape) : keysAt(schema.shape[path[0]], path.slice(1));
}

const TYPE_WORDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a map',
  record: 'a map',
};

function wordFor(value: Json): string | undefined {
  if (value === null) return 'empty';
  return typeof value === 'boolean' ? `${value}` : TYPE_WORDS[Array.isArray(value) ? 'array' : typeof value];
}

/** The schema's own messages stand. Zod's are reworded. */
function describe(issue: z.core.$ZodIssue, document: unknown): string {
  const value = getPath(document, issue.path as Path);
  if (value === undefined) return 'is required';
  if (!issue.message.startsWith('Invalid ')) return issue.message;
  if (issue.code === 'invalid_value') return `must be ${issue.values.join(' or ')}`;
  if (issue.code !== 'invalid_type') return issue.message;
  const quotes = issue.expected === 'string' && typeof value !== 'object' ? '; put it in quotes' : '';
  return `must be ${TYPE_WORDS[issue.expected] ?? issue.expected}, but is ${wordFor(value)}${quotes}`;
}
