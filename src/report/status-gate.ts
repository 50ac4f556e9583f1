import type { Problem } from '../api/feedback.ts';
import { formatPath } from '../kube/field-path.ts';
import { conditionOf, isLive, type KubeObject, statusOf } from '../kube/object.ts';
import { hasFeedback } from '../memory/feedback.ts';
import {
  asString,
  deepEqual,
  filterKeys,
  getKey,
  isObject,
  type Json,
  type JsonObject,
  type Path,
} from '../util/json.ts';
import { type Gap, gapsIn, linesFor, OWN_STATUS_SCHEMA, schemaProvenBy } from './xrd-lines.ts';

const MOST_NAMED = 20;
/** The next call reads the list that follows these words. Changing them costs one more request for the schema. */
const HELD_BACK = 'Held back, as the XRD does not declare them or gives them another type: ';

const NO_SCHEMA =
  "Crossplane gave no schema for the XR, so our fields are held back. It must be able to read the XR's CRD.";

/** Any key must pass in feedback, or the next release would need an XRD change. */
const PROBE = {
  feedback: { feedback: { '': true } },
  claimGeneration: { claimGeneration: 0 },
  observedGeneration: { observedGeneration: 0 },
};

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
}

/** Whether the schema is needed must not depend on what it says, or the requirements would never be stable. */
export interface Passage {
  gaps: Gap[];
  /** The observed status does not hold every field. */
  isUnproven: boolean;
  /** One that it does not hold is no known gap either. */
  isNew: boolean;
}

/**
 * A field that the XRD does not admit freezes the XR's whole status, so nothing is written on trust. A field is safe if
 * the observed status holds it. Gaps are remembered by the FeedbackConfigured condition, which needs no XRD change.
 */
export class StatusGate {
  private readonly known: string;

  constructor(
    private readonly xr: KubeObject,
    private readonly schema: JsonObject | undefined,
  ) {
    const message = asString(conditionOf(xr, 'FeedbackConfigured')?.message) ?? '';
    this.known = message.startsWith(HELD_BACK) ? `, ${message.slice(HELD_BACK.length).split('\n', 1)[0]}, ` : '';
  }

  /** Without a schema, a live call holds our own fields back and a rendered one writes them. */
  checkOwn({ needed, optional }: OwnFields): Passage & { written: OwnField[] } {
    const isStored = (field: OwnField) =>
      field === 'feedback' ? hasFeedback(this.xr) : typeof statusOf(this.xr)[field] === 'number';
    const passes = (field: OwnField) =>
      this.schema ? gapsIn(PROBE[field], this.schema, []).length === 0 : isStored(field) || !isLive(this.xr);
    const gapOf = (field: OwnField) => ({ path: [field], needs: OWN_STATUS_SCHEMA[field] });
    const all = [...needed, ...optional];
    return {
      written: all.filter(passes),
      gaps: needed.filter((field) => !passes(field)).map(gapOf),
      isUnproven: !all.every(isStored),
      isNew: needed.some((field) => !isStored(field) && !this.isKnown(gapOf(field))),
    };
  }

  /** Without a schema, the pipeline's fields pass as they would without this step, known gaps aside. */
  check(status: JsonObject): Passage {
    const stored = statusOf(this.xr);
    const changed = filterKeys(status, (key) => !MACHINERY.has(key) && !deepEqual(status[key], getKey(stored, key)));
    const proven = schemaProvenBy(filterKeys(stored, (key) => Object.hasOwn(changed, key)));
    const unproven = distinct(gapsIn(changed, proven, []));
    const gaps = this.schema ? distinct(gapsIn(changed, this.schema, [])) : unproven.filter((gap) => this.isKnown(gap));
    return { gaps, isUnproven: unproven.length > 0, isNew: unproven.some((gap) => !this.isKnown(gap)) };
  }

  problemsOf(own: Passage, pipeline: Passage): Problem[] {
    const gaps = [...own.gaps, ...pipeline.gaps];
    if (gaps.length === 0) return [];
    const message = describeGaps(gaps);
    const isGuess = !this.schema && own.isNew;
    return [
      isGuess
        ? { reason: 'SchemaUnavailable', message: `${NO_SCHEMA}\n${message}` }
        : { reason: 'UndeclaredStatus', message },
    ];
  }

  private isKnown(gap: Gap): boolean {
    return this.known.includes(`, ${labelOf(gap)}, `);
  }
}

/** With the type, so that a field is looked at again as soon as its value has another. */
const labelOf = ({ path, needs }: Gap): string => `${formatPath(['status', ...path])} (${needs.type ?? 'any'})`;

const distinct = (gaps: Gap[]): Gap[] => [...new Map(gaps.map((gap) => [labelOf(gap), gap])).values()];

export const withoutMachinery = (status: JsonObject): JsonObject => filterKeys(status, (key) => !MACHINERY.has(key));

export function withoutGaps(status: JsonObject, gaps: readonly Gap[]): JsonObject {
  if (gaps.length === 0) return status;
  const held = new Set(gaps.map(({ path }) => formatPath(path)));
  const kept = (value: Json | undefined, path: Path): Json | undefined => {
    if (held.has(formatPath(path))) return undefined;
    if (Array.isArray(value)) return value.map((item) => kept(item, [...path, 0]) ?? null);
    if (!isObject(value)) return value;
    const entries = Object.keys(value).map((key) => [key, kept(value[key], [...path, key])]);
    return Object.fromEntries(entries.filter(([, child]) => child !== undefined));
  };
  return kept(status, []) as JsonObject;
}

function describeGaps(gaps: readonly Gap[]): string {
  const named = gaps.slice(0, MOST_NAMED);
  const names = named.map(labelOf);
  if (gaps.length > named.length) names.push(`and ${gaps.length - named.length} more`);
  const fix = "Put these lines under the properties of the XRD's status:";
  return [HELD_BACK + names.join(', '), fix, ...linesFor(named)].join('\n');
}
