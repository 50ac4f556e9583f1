import type { Evidence, Feedback, Phase } from '../api/feedback.ts';
import type { Followed } from './edit.ts';
import { type Outcome, weakestOf } from './outcome.ts';
import type { FollowedResource } from './resources.ts';

export const WORST_FIRST: readonly Phase[] = ['Failed', 'Paused', 'Progressing', 'Unverified', 'Applied'];

export interface Blocker {
  /** The resource's name. Absent where the XR or the Claim itself is the cause. */
  name?: string;
  outcome: Outcome;
}

export interface Verdict {
  phase: Phase;
  /** The one that decides the phase comes first. */
  blockers: Blocker[];
  applied: Feedback['applied'];
}

export function blockersOf(edit: Followed, resources: readonly FollowedResource[]): Blocker[] {
  const blocking = resources
    .filter(({ outcome, isPast }) => outcome.phase !== 'Applied' && !isPast)
    .sort((a, b) => WORST_FIRST.indexOf(a.outcome.phase) - WORST_FIRST.indexOf(b.outcome.phase));
  // While the first link is open, nobody knows which edit a resource's trouble belongs to.
  return edit.open ? [{ outcome: edit.open }, ...blocking] : blocking;
}

/** `applied` moves only when nothing blocks, and keeps its last true value otherwise. */
export function verdictOf(edit: Followed, resources: readonly FollowedResource[], blockers: Blocker[]): Verdict {
  const [first] = blockers;
  if (first) return { phase: first.outcome.phase, blockers, applied: edit.previous?.applied };
  return { phase: 'Applied', blockers, applied: { ...edit.observed, evidence: editEvidenceOf(edit, resources) } };
}

/** The weakest among the resources that changed since the last applied edit. */
function editEvidenceOf({ previous, current }: Followed, resources: readonly FollowedResource[]): Evidence {
  const last = previous?.applied;
  const isNewIntent = last?.intentDigest !== current.intentDigest;
  const hasChanged = ({ stamps }: FollowedResource) =>
    !last ||
    Number(stamps.compositeGeneration) > (last.compositeGeneration ?? 0) ||
    (current.compositeResourceVersion !== last.compositeResourceVersion &&
      stamps.compositeResourceVersion === current.compositeResourceVersion);
  const weakest = weakestOf(resources.filter(hasChanged).map(({ outcome }) => outcome.evidence));
  return weakest ?? (isNewIntent ? undefined : last?.evidence) ?? 'Written';
}
