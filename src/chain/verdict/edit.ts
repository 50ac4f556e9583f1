import type { Evidence, Feedback, Phase } from '../../api/feedback.ts';
import type { JsonObject } from '../../util/json.ts';
import { isSameEdit } from '../claim/edit.ts';
import type { FollowedResource, Work } from '../resources.ts';
import { type Outcome, outcome, WORST_FIRST, weakestOf } from './reasons.ts';
import { whyUnsettled } from './settling.ts';

export interface Blocker {
  /** The resource's name. Absent where the XR or the Claim itself is the cause. */
  name?: string;
  outcome: Outcome;
}

export interface Verdict {
  phase: Phase;
  /** The one that decides the phase comes first. */
  blockers: Blocker[];
  /** It moves only when nothing blocks, and keeps its last true value otherwise. */
  applied: Feedback['applied'];
}

/** `status` is what the pipeline wants in the XR's status, less our own fields and Crossplane's. */
export function verdictOf(work: Work, resources: readonly FollowedResource[], status: JsonObject): Verdict {
  const { edit, memory, next } = work;
  const blockers: Blocker[] = resources.filter(({ blocks }) => blocks);
  if (isSameEdit(memory.notes.doubt?.edit, edit)) next.xr.doubt = memory.notes.doubt;
  if (next.xr.doubt) blockers.push({ outcome: outcome(next.xr.doubt.reason) });
  if (memory.notes.isDamaged) blockers.push({ outcome: outcome('MemoryDamaged') });
  blockers.sort((a, b) => WORST_FIRST.indexOf(a.outcome.phase) - WORST_FIRST.indexOf(b.outcome.phase));
  // While the first link is open, nobody knows which edit a resource's trouble belongs to.
  if (edit.open) blockers.unshift({ outcome: edit.open });
  const unsettled = whyUnsettled(status, work, blockers.length === 0);
  if (unsettled) blockers.push({ outcome: unsettled });

  const [first] = blockers;
  if (first) return { phase: first.outcome.phase, blockers, applied: memory.feedback?.applied };
  return { phase: 'Applied', blockers, applied: { ...edit.observed, evidence: evidenceOfEdit(work, resources) } };
}

/** The weakest among the resources that changed since the last applied edit. */
function evidenceOfEdit({ edit, memory }: Work, resources: readonly FollowedResource[]): Evidence {
  const last = memory.feedback?.applied;
  const isNewIntent = last?.intentDigest !== edit.stamp.intentDigest;
  const hasChanged = ({ stamps }: FollowedResource) =>
    !last ||
    (stamps.edit.compositeGeneration ?? 0) > (last.compositeGeneration ?? 0) ||
    (edit.stamp.compositeResourceVersion !== last.compositeResourceVersion && isSameEdit(stamps.edit, edit));
  const weakest = weakestOf(resources.filter(hasChanged).map((resource) => resource.outcome.evidence));
  return weakest ?? (isNewIntent ? undefined : last?.evidence) ?? 'Written';
}
