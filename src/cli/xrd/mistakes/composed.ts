import { matchesGlob } from '../../../api/match.ts';
import { globOf } from '../../../input/template/scan.ts';
import { groupOf, type KubeObject, kindOf } from '../../../kube/object.ts';
import type { Schema } from '../../../schema/structure.ts';
import { asList, asObject, getPath, type Json, type Path } from '../../../util/json.ts';
import { type Step, textAt } from '../project.ts';
import { type Remark, unknownName } from './finding.ts';
import { ANY_OBJECT, type Kinds } from './kinds.ts';
import { either } from './shapes.ts';

export const CRITERIA = ['name', 'apiVersion', 'kind'] as const;

/** Globs that fit the resources of one entry, or those that a rule selects. */
export type Pattern = Record<(typeof CRITERIA)[number], string>;

/** Functions that write readiness, status or context, and never a composed resource. */
export const leavesResourcesAlone = ({ functionName }: Step): boolean =>
  /function-(auto-ready|status-transformer|environment-configs|extra-resources)$/.test(functionName);

export const isSequencer = ({ functionName, input }: Step): boolean =>
  /function-sequencer$/.test(functionName) || textAt(input, 'apiVersion').startsWith('sequencer.fn.crossplane.io/');

/** Whether some text fits both. */
export function overlap(a: string, b: string): boolean {
  if (!a.includes('*')) return matchesGlob(b, a);
  if (!b.includes('*')) return matchesGlob(a, b);
  const [[aHead = '', ...aRest], [bHead = '', ...bRest]] = [a.split('*'), b.split('*')];
  const [aTail = '', bTail = ''] = [aRest.at(-1), bRest.at(-1)];
  return (aHead.startsWith(bHead) || bHead.startsWith(aHead)) && (aTail.endsWith(bTail) || bTail.endsWith(aTail));
}

const globAt = (root: Json | undefined, key: string): string => globOf(textAt(root, key).trim()) || '*';

export const patternOf = (object: Json | undefined, name = globAt(object, 'name')): Pattern => ({
  name,
  apiVersion: globAt(object, 'apiVersion'),
  kind: globAt(object, 'kind'),
});

export const overlaps = (a: Pattern, b: Pattern): boolean => CRITERIA.every((key) => overlap(a[key], b[key]));

/** A kind with its group, as kubectl takes it: `Job.batch`. */
export const typeNameOf = (type: KubeObject): string => [kindOf(type), groupOf(type)].filter(Boolean).join('.');

/** The template of one entry of `resources`, in our Input or in that of function-patch-and-transform. */
export interface Template {
  entry: Json;
  /** Empty where one expression gives all of it. */
  object: KubeObject;
  pattern: Pattern;
  /** Where it is in the Composition. */
  path: Path;
}

export const isPatchAndTransform = ({ input }: Step): boolean =>
  textAt(input, 'apiVersion').startsWith('pt.fn.crossplane.io/');

export function templatesOf(step: Step): Template[] {
  const key = isPatchAndTransform(step) ? 'base' : step.isOurs ? 'template' : undefined;
  if (!key) return [];
  return asList(getPath(step.input, ['resources'])).map((entry, index) => {
    const object = asObject(getPath(entry, [key])) ?? {};
    const path = [...step.path, 'input', 'resources', index, key];
    return { entry, object, pattern: patternOf(object, globAt(entry, 'name')), path };
  });
}

/** Those of our `patches` or `applied` rules that may select a template's resources. */
export const rulesFor = ({ pattern }: Template, section: 'patches' | 'applied', steps: readonly Step[]): Json[] =>
  steps
    .flatMap((step) => (step.isOurs ? asList(getPath(step.input, [section])) : []))
    .filter((rule) => overlaps(patternOf(getPath(rule, ['match'])), pattern));

/** Whether a step may compose what its input does not say. */
export const isOpaque = (step: Step): boolean =>
  !(step.isOurs || isPatchAndTransform(step) || leavesResourcesAlone(step) || isSequencer(step));

const CONNECTION_SECRET = { name: 'connection-secret', apiVersion: 'v1', kind: 'Secret' };

/** What a pipeline composes, as far as its inputs say. */
export class ComposedResources {
  readonly templates: Template[];
  readonly entries: Pattern[];
  /** No step can compose anything else. */
  readonly isComplete: boolean;

  constructor(
    steps: readonly Step[],
    private readonly kinds: Kinds,
  ) {
    const hasSecret = steps.some((step) => step.isOurs && getPath(step.input, ['connectionDetails', 'secretRef']));
    this.templates = steps.flatMap(templatesOf);
    this.entries = [...this.templates.map(({ pattern }) => pattern), ...(hasSecret ? [CONNECTION_SECRET] : [])];
    this.isComplete = !steps.some(isOpaque);
  }

  /** What holds for every resource that a pattern selects. */
  shapeOf(pattern: Pattern): Schema {
    if (!`${pattern.apiVersion}${pattern.kind}`.includes('*')) return this.kinds.shapeOf(pattern);
    const fitting = this.entries.filter((entry) => overlaps(entry, pattern));
    const named = fitting.filter(({ name }) => name === pattern.name && !name.includes('*'));
    const certain = named.length > 0 ? named : this.isComplete ? fitting : [];
    const shape = either(certain.map((entry) => this.kinds.shapeOf(entry)));
    return shape.properties ? shape : ANY_OBJECT;
  }

  /** Undefined if some step may compose a resource whose name fits. */
  remarkOn(name: string, mayBeAbsent: boolean): Remark | undefined {
    if (!this.isComplete || this.entries.some((entry) => overlap(entry.name, name))) return undefined;
    const known = this.entries.map((entry) => entry.name);
    // A pipeline that composes nothing at all is likely a part, which an overlay completes.
    const doubt = { name, known, mayBeAbsent: mayBeAbsent || known.length === 0 };
    return unknownName('UnknownResource', `no step composes a resource named ${name}`, doubt);
  }
}
