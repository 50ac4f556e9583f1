import { conditionOf, type Manifest, markedGeneration, type Write } from '../../../testbed/cluster/index.ts';
import { during, holds, type Instant, isBefore, type Moment } from './truth.ts';

/** The fact of an edit that never takes effect. */
export const NEVER = { never: true };

export interface Edit extends Instant {
  /** Of the Claim, or of the XR without one. Crossplane's own writes can raise it before the next edit. */
  generation: number;
  /** What is so once the edit has taken effect. */
  fact: Manifest;
  /** The failures that may be reported for it. */
  cause?: RegExp;
}

export const feedbackOf = ({ object }: Write): Manifest => object.status?.feedback ?? {};

/** The edit that a marker in `status.feedback` names. */
export const markedEdit = (edits: Edit[], marker?: Manifest) =>
  edits.findLast(({ generation }) => generation <= markedGeneration(marker));

const appliedEdits = (edits: Edit[], { applied, phase, observed }: Manifest) =>
  [applied, phase === 'Applied' ? observed : undefined].map((marker) => markedEdit(edits, marker));

/**
 * The edits that were called applied while the truth was otherwise. Once a later edit has been made, the truth may
 * have moved on, so it is enough that it held at some time since the edit.
 */
export function earlyVerdicts(edits: Edit[], reports: Write[], truth: Moment[]): string[] {
  return edits.flatMap((edit, index) => {
    const verdict = reports.find((write) => appliedEdits(edits, feedbackOf(write)).includes(edit));
    if (!verdict) return [];
    const next = edits[index + 1];
    const moments = during(truth, next && isBefore(next, verdict) ? edit : verdict, verdict);
    if (moments.some((moment) => holds(edit.fact, moment))) return [];
    return `edit ${index} was Applied early, while the truth was ${JSON.stringify(moments.at(-1)?.state)}`;
  });
}

/** The failures that were reported for an edit that did not cause them. */
export function falseFailures(edits: Edit[], reports: Write[]): string[] {
  const found = reports.map(feedbackOf).flatMap(({ phase, observed, message }) => {
    const edit = markedEdit(edits, observed);
    if (phase !== 'Failed' || !edit || edit.cause?.test(message)) return [];
    return `edit ${edits.indexOf(edit)} was Failed for a cause that is not its own: ${message}`;
  });
  return [...new Set(found)];
}

/** The drift that was reported, at any moment, before anyone had changed anything by hand. */
export function falseDrift(reports: Write[], tamperedAt: number): string[] {
  const found = reports.flatMap(({ object, time }) => {
    const drifted = conditionOf(object, 'Drifted');
    return time < tamperedAt && drifted?.status === 'True' ? `nobody caused this drift: ${drifted.message}` : [];
  });
  return [...new Set(found)];
}
