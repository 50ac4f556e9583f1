import { READS_DATA } from '../../cel/access.ts';
import type { Evaluate } from '../../cel/run.ts';
import type { Mistake } from '../../cel/values.ts';
import type { Json, Path } from '../../util/json.ts';

/** Part of the Input, compiled. `at` is its path in the Input. */
export type Template = Literal | Leaf | ListTemplate | MapTemplate;

/** A value with no expression anywhere in it. */
export interface Literal {
  kind: 'literal';
  at: Path;
  value: Json;
  steps: number;
}

/** A string with one or more expressions. */
export interface Leaf {
  kind: 'leaf';
  at: Path;
  evaluate: Evaluate;
  /** The source, where the string is one expression and so keeps its type. */
  sole?: string;
  /** The names that it reads, itself or through variables. */
  reads: ReadonlySet<string>;
  seesSecrets: boolean;
  /** What is wrong with it whatever the data. Evaluating it throws this. */
  mistake?: Mistake;
}

export interface ListTemplate {
  kind: 'list';
  at: Path;
  items: Template[];
}

export interface MapTemplate {
  kind: 'map';
  at: Path;
  fields: { key: string | Leaf; value: Template }[];
}

export const mayGiveSecret = ({ seesSecrets, reads }: Leaf): boolean =>
  seesSecrets && (reads.has('connection') || reads.has(READS_DATA));

export function leavesOf(template: Template): Leaf[] {
  if (template.kind === 'literal') return [];
  if (template.kind === 'leaf') return [template];
  if (template.kind === 'list') return template.items.flatMap(leavesOf);
  return template.fields.flatMap(({ key, value }) => [...(typeof key === 'string' ? [] : [key]), ...leavesOf(value)]);
}

/** The template less the fields that read `name`. Undefined if nothing is left. */
export function withoutReadersOf(name: string, template: Template): Template | undefined {
  if (!leavesOf(template).some(({ reads }) => reads.has(name))) return template;
  if (template.kind !== 'map') return undefined;
  const fields = template.fields.flatMap(({ key, value }) => {
    const rest = typeof key === 'string' || withoutReadersOf(name, key) ? withoutReadersOf(name, value) : undefined;
    return rest ? [{ key, value: rest }] : [];
  });
  return fields.length > 0 ? { ...template, fields } : undefined;
}
