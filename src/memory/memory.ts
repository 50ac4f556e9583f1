import type { Edit, Feedback, ResourceReport } from '../api/feedback.ts';
import { conditionOf, type KubeObject, uidOf } from '../kube/object.ts';
import { asString } from '../util/json.ts';
import { once } from '../util/once.ts';
import { readMemoryCondition } from './condition.ts';
import { MOST_REPORTS, storedFeedbackOf } from './feedback.ts';
import { ABSENT, type Notes, OVERFLOWED, type Recalled, readNotes } from './notes.ts';

/** All that the XR holds of earlier calls. What each resource holds is in its stamps. */
export interface Memory {
  /** Absent on the first call, where the XRD does not declare it, and where it is about another object. */
  feedback?: Feedback;
  notes: Notes;
  reportOn(name: string): Recalled<ResourceReport>;
  /** Whether the last call wrote this resource. */
  wasWriting(name: string): boolean;
  /** Whether the last call wrote this resource, and waited for nothing but such writes. */
  wasOnlyWriting(name: string): boolean;
  /** Whether the last call took this resource for Applied. */
  wasApplied(name: string): boolean;
  wasFailed(name: string): boolean;
  /** Whether the last response had no room for stamps. */
  wasUntracked: boolean;
}

const WRITING = new Set<string | undefined>(['AwaitingApply', 'NeverWritten', 'NeverSettles']);

/** `top` is the Claim, or the XR where it has none. */
export function readMemory(xr: KubeObject, top: KubeObject | undefined): Memory {
  const stored = storedFeedbackOf(xr);
  // A restored backup brings the status of an object whose generations mean nothing here.
  const isForeign = (edit?: Edit) => top !== undefined && edit?.uid !== undefined && edit.uid !== uidOf(top);
  const feedback = isForeign(stored?.observed) || isForeign(stored?.applied) ? undefined : stored;
  const reports = feedback?.resources ?? [];

  const byName = once(() => new Map(reports.map((report) => [report.name, report])));

  function reportOn(name: string): Recalled<ResourceReport> {
    const value = byName().get(name);
    return value ? { is: 'Known', value } : reports.length >= MOST_REPORTS ? OVERFLOWED : ABSENT;
  }

  const applied = conditionOf(xr, 'Applied');
  const isWriting = (report?: ResourceReport) => WRITING.has(report?.reason);

  function wasWriting(name: string): boolean {
    // The list may be full of others that are being written.
    if (feedback) return isWriting(reportOn(name).is === 'Overflowed' ? reports.at(-1) : reportOn(name).value);
    // With no status.feedback, format 1 keeps this only in the words of the Applied condition.
    const message = asString(applied?.message) ?? '';
    return message.includes(name) && /not been (written|created)|differs on every call/.test(message);
  }

  function wasOnlyWriting(name: string): boolean {
    if (!wasWriting(name)) return false;
    if (!feedback) return /not been (written|created) yet$|differs on every call/.test(`${applied?.message}`);
    return reports.every((report) => report.phase !== 'Progressing' || isWriting(report));
  }

  // Those that the list leaves out are no worse off than any in it.
  const hasApplied = once(() => reports.some(({ phase }) => phase === 'Applied'));
  function wasApplied(name: string): boolean {
    if (!feedback) return applied?.status === 'True';
    const report = reportOn(name);
    return report.is === 'Overflowed' ? hasApplied() : report.value?.phase === 'Applied';
  }

  const notes = readNotes(stored ? feedback?.memory : readMemoryCondition(xr));
  return {
    feedback,
    notes,
    reportOn,
    wasWriting,
    wasOnlyWriting,
    wasApplied,
    wasFailed: (name) => (feedback ? reportOn(name).value?.phase : applied?.reason) === 'Failed',
    wasUntracked: applied?.reason === 'ResponseTooLarge',
  };
}
