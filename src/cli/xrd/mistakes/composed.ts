import { matchesGlob } from '../../../api/match.ts';
import { globOf } from '../../../input/template/scan.ts';
import { groupOf } from '../../../kube/object.ts';
import type { Schema } from '../../../schema/structure.ts';
import { asList, getPath, type Json } from '../../../util/json.ts';
import { type Definitions, type Step, textAt } from '../project.ts';
import { type Remark, unknownName } from './finding.ts';
import { ANY_OBJECT, Kinds } from './kinds.ts';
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

/** Undefined for a function whose input does not say what it composes. */
function entriesOf(step: Step): Pattern[] | undefined {
  const listed = (key: string) =>
    asList(getPath(step.input, ['resources'])).map((entry) => patternOf(getPath(entry, [key]), globAt(entry, 'name')));
  if (leavesResourcesAlone(step) || isSequencer(step)) return [];
  if (textAt(step.input, 'apiVersion').startsWith('pt.fn.crossplane.io/')) return listed('base');
  if (!step.isOurs) return undefined;
  const secret = { name: 'connection-secret', apiVersion: 'v1', kind: 'Secret' };
  return [...listed('template'), ...(getPath(step.input, ['connectionDetails', 'secretRef']) ? [secret] : [])];
}

/** What a pipeline composes, as far as its inputs say. */
export class ComposedResources {
  readonly entries: Pattern[];
  /** No step can compose anything else. */
  readonly isComplete: boolean;

  constructor(
    steps: readonly Step[],
    private readonly kinds: Kinds,
  ) {
    const bySteps = steps.map(entriesOf);
    this.entries = bySteps.flatMap((entries) => entries ?? []);
    this.isComplete = !bySteps.includes(undefined);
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

/** The kinds in our own templates that a CRD could tell about. Kubernetes' own kinds have none. */
export function kindsWithoutSchema(steps: readonly Step[], definitions: Definitions): string[] {
  const kinds = new Kinds(definitions);
  const isCustom = (type: Pattern) =>
    groupOf(type).includes('.') && !groupOf(type).endsWith('.k8s.io') && !type.kind.includes('*');
  return steps
    .flatMap((step) => (step.isOurs && entriesOf(step)) || [])
    .filter((type) => isCustom(type) && kinds.shapeOf(type) === ANY_OBJECT)
    .map(({ kind }) => kind);
}
