import type { Problem } from '../api/feedback.ts';
import { formatPath } from '../kube/field-path.ts';
import { isLive, type KubeObject, statusOf } from '../kube/object.ts';
import { hasFeedback } from '../memory/feedback.ts';
import { readHeldBack, writeHeldBack } from '../memory/held-back.ts';
import { admit, type Refusal } from '../schema/admit.ts';
import { brokenRuleOf } from '../schema/rules.ts';
import { admitsType, fieldOf, type Schema, typeOf } from '../schema/structure.ts';
import { digestOf } from '../util/digest.ts';
import { deepEqual, filterKeys, getKey, isObject, type Json, type JsonObject } from '../util/json.ts';
import { type Knowledge, knowledgeFrom, labelOf, withoutMisfits } from './misfits.ts';
import { withinEtcd } from './oversize.ts';
import { linesFor, type Misfit, OWN_STATUS_SCHEMA } from './xrd-lines.ts';

const MOST_NAMED = 20;

const NO_SCHEMA =
  "Crossplane gave no schema for the XR, so our fields are held back. It must be able to read the XR's XRD.";

/** Crossplane declares and manages these itself. */
const MACHINERY = new Set([
  'conditions',
  'connectionDetails',
  'claimConditionTypes',
  'crossplane',
  'lastHandledReconcileAt',
]);

export type OwnField = keyof typeof OWN_STATUS_SCHEMA;

export interface OwnFields {
  /** Reported when the XRD lacks them. */
  needed: OwnField[];
  /** Filled only where the XRD declares them. */
  optional: OwnField[];
  /** Written under render also where no schema is given. */
  assumed: OwnField[];
}

/** Whether the schema is needed must not depend on what it says, or the requirements would never be stable. */
export interface Passage {
  misfits: Misfit[];
  /** Some field is left out for want of a declaration, which the XRD may have gained since. */
  isUnproven: boolean;
  /** Only the schema can say whether this may be written. */
  isNew: boolean;
}

export interface PipelinePassage extends Passage {
  /** What may be written. */
  status: JsonObject;
  refusals: Refusal[];
  /** Fields whose new values would make the XR too large to store. */
  oversize: string[];
  /** For the next call: the digest of a status that the schema admitted, though more than that was stored. */
  admitted?: string;
}

/**
 * One field that the XRD does not admit freezes the XR's whole status, so nothing is written on trust. A stored value
 * proves itself, and any other is judged by the schema. Misfits are remembered, so that they cost no request each time.
 */
export class StatusGate {
  private readonly wasHeldBack: ReturnType<typeof readHeldBack>;

  constructor(
    private readonly xr: KubeObject,
    private readonly schema: Schema | undefined,
    private readonly lastAdmitted?: string,
  ) {
    this.wasHeldBack = readHeldBack(xr);
  }

  /** Without a schema, a live call holds our own fields back and a rendered one writes them. */
  checkOwn({ needed, optional, assumed }: OwnFields): Passage & { written: OwnField[] } {
    const isStored = (field: OwnField) =>
      field === 'feedback' ? hasFeedback(this.xr) : typeof statusOf(this.xr)[field] === 'number';
    const passes = (field: OwnField) =>
      isStored(field) || (this.schema ? admitsOwn(this.schema, field) : !isLive(this.xr) && assumed.includes(field));
    const isKnown = (field: OwnField) => this.wasHeldBack?.(labelOf([field], OWN_STATUS_SCHEMA[field].type));
    const all = [...needed, ...optional];
    return {
      written: all.filter(passes),
      misfits: needed
        .filter((field) => !passes(field))
        .map((field) => ({ path: [field], needs: OWN_STATUS_SCHEMA[field] })),
      isUnproven: !all.every(isStored),
      isNew: needed.some((field) => !isStored(field) && !isKnown(field)),
    };
  }

  /** Without a schema, the pipeline's fields pass as they would without this step, known misfits aside. */
  check(pipeline: JsonObject): PipelinePassage {
    const stored = statusOf(this.xr);
    const asked = withoutMachinery(pipeline);
    const isOther = (key: string) =>
      MACHINERY.has(key) || (Object.hasOwn(OWN_STATUS_SCHEMA, key) && asked[key] == null);
    const before = filterKeys(stored, (key) => !isOther(key));
    const passage = { misfits: [], refusals: [], isUnproven: false, isNew: false, admitted: this.lastAdmitted };
    if (deepEqual(asked, before)) return { ...passage, oversize: [], status: pipeline };

    const machinery = filterKeys(pipeline, (key) => MACHINERY.has(key));
    const { status: wanted, oversize } = withinEtcd(asked, before, this.xr);
    const guess = withoutMisfits(wanted, stored, this.remembered());
    const digest = digestOf(guess.status, 8);
    // What is stored beyond the wanted is either being removed, which a rule may forbid, or was added by a default.
    const isWithin = holds(before, guess.status);
    const isNew = !deepEqual(guess.status, before) && !(isWithin && digest === this.lastAdmitted);
    const known = { ...passage, oversize, isNew, isUnproven: guess.misfits.length > 0 };
    if (!this.schema) return { ...known, misfits: guess.misfits, status: { ...machinery, ...guess.status } };

    const { status, misfits } = withoutMisfits(wanted, stored, knowledgeFrom(this.schema));
    const { admitted, refusals } = admit(status, stored, this.schema, filterKeys(stored, isOther));
    const isWorthNoting = (isWithin || this.lastAdmitted !== undefined) && deepEqual(admitted, guess.status);
    return {
      ...known,
      misfits,
      refusals,
      status: { ...machinery, ...admitted },
      ...(isNew && { admitted: isWorthNoting ? digest : undefined }),
    };
  }

  problemsOf(own: Passage, pipeline: PipelinePassage): Problem[] {
    const misfits = [...own.misfits, ...pipeline.misfits];
    const problems = pipeline.refusals.length > 0 ? [refusalProblem(pipeline.refusals)] : [];
    if (pipeline.oversize.length > 0) problems.push(oversizeProblem(pipeline.oversize));
    if (misfits.length === 0) return problems;
    const message = describeMisfits(misfits);
    const isGuess = !this.schema && own.isNew;
    return [
      isGuess
        ? { reason: 'SchemaUnavailable', message: `${NO_SCHEMA}\n${message}` }
        : { reason: 'UndeclaredStatus', message },
      ...problems,
    ];
  }

  private remembered(): Knowledge {
    return {
      isMisfit: (path, value) => this.wasHeldBack?.(labelOf(path, typeOf(value))) ?? false,
      isNullable: () => !isLive(this.xr),
    };
  }
}

export const withoutMachinery = (status: JsonObject): JsonObject => filterKeys(status, (key) => !MACHINERY.has(key));

function admitsOwn(status: Schema, name: OwnField): boolean {
  const field = fieldOf(status, name);
  if (!field) return false;
  if (name !== 'feedback') return !brokenRuleOf(name === 'observedGeneration' ? 0 : 1, field);
  // Any key must pass in feedback, or the next release would need an XRD change.
  const anyKey = fieldOf(field, '');
  return admitsType(field, 'object') && anyKey !== undefined && anyKey.type === undefined;
}

/** Whether `whole` is `part` with more keys in its maps, if any. */
function holds(whole: Json | undefined, part: Json | undefined): boolean {
  if (Array.isArray(part))
    return Array.isArray(whole) && whole.length === part.length && part.every((it, i) => holds(whole[i], it));
  if (!isObject(part)) return whole === part;
  return isObject(whole) && Object.keys(part).every((key) => holds(getKey(whole, key), part[key]));
}

function withRest(named: string[], count: number): string[] {
  return count > named.length ? [...named, `and ${count - named.length} more`] : named;
}

function describeMisfits(misfits: readonly Misfit[]): string {
  const named = misfits.slice(0, MOST_NAMED);
  const labels = named.map(({ path, needs }) => labelOf(path, needs.type));
  const fix = "Put these lines under the properties of the XRD's status:";
  return [writeHeldBack(withRest(labels, misfits.length)), fix, ...linesFor(named)].join('\n');
}

function refusalProblem(refusals: readonly Refusal[]): Problem {
  const named = refusals.slice(0, MOST_NAMED).map(({ path, rule }) => `${formatPath(['status', ...path])} ${rule}`);
  const message = `Held back, as the XRD's schema refuses the new value: ${withRest(named, refusals.length).join('; ')}. Change the value or the XRD.`;
  return { reason: 'RefusedStatus', message };
}

function oversizeProblem(keys: readonly string[]): Problem {
  const named = keys.slice(0, MOST_NAMED).map((key) => formatPath(['status', key]));
  const message = `Held back, as the XR would be larger than the 1.5 MiB that etcd stores: ${withRest(named, keys.length).join(', ')}. Put less into the status.`;
  return { reason: 'RefusedStatus', message };
}
