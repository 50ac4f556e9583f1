import type { Evidence, Feedback, Hold, Phase } from '../../api/feedback.ts';
import { formatPath } from '../../kube/field-path.ts';
import { timestampOf } from '../../util/duration.ts';
import type { JsonObject, Path } from '../../util/json.ts';
import type { Call } from '../call.ts';
import { isSameEdit } from '../claim/edit.ts';
import { type Outcome, outcome, WORST_FIRST, weakestOf } from '../reasons.ts';
import type { FollowedResource } from '../resource.ts';
import { outcomeOfHold } from './resource.ts';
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

export interface WantedStatus {
  /** What the pipeline wants in the XR's status, less our own fields and Crossplane's. */
  routed: JsonObject;
  /** What the Input could not fill. */
  unmet: readonly Hold[];
}

/** Among the Unverified, the XR's own come first, so that a parent can tell from the reason that there are none. */
const rankOf = ({ name, outcome: { phase } }: Blocker): number =>
  WORST_FIRST.indexOf(phase) + (phase === 'Unverified' && name !== undefined ? 0.5 : 0);

export function verdictOf(call: Call, resources: readonly FollowedResource[], status: WantedStatus): Verdict {
  const { edit, memory } = call;
  const blockers: Blocker[] = [...resources.filter(({ blocks }) => blocks), ...blockersOfXr(call, status)];
  blockers.sort((a, b) => rankOf(a) - rankOf(b));
  // While the first link is open, nobody knows which edit a resource's trouble belongs to.
  if (edit.open) blockers.unshift({ outcome: edit.open });
  const unsettled = whyUnsettled(status.routed, call, blockers.length === 0);
  if (unsettled) blockers.push({ outcome: unsettled });

  const [first] = blockers;
  if (first) return { phase: first.outcome.phase, blockers, applied: memory.feedback?.applied };
  const last = memory.feedback?.applied;
  // After A, B, A the edit is the same, but was seen at another time.
  const wasApplied = isSameEdit(last, edit) && last?.observedTime === edit.observed.observedTime;
  const appliedTime = wasApplied ? last?.appliedTime : timestampOf(call.now);
  return {
    phase: 'Applied',
    blockers,
    applied: { appliedTime, evidence: evidenceOfEdit(call, resources), ...edit.observed },
  };
}

/** What the XRD admits can depend on the fields that read the verdict, so this blocker is found after all others. */
export function withHeldBack(verdict: Verdict, field: Path | undefined, { edit, memory }: Call): Verdict {
  if (!field) return verdict;
  // As after Applied, a status that mirrors the cloud does not open the edit again.
  const hadVerdict = memory.feedback?.reason === 'StatusHeldBack' && isSameEdit(memory.feedback.observed, edit);
  const others = verdict.blockers.filter((it) => !hadVerdict || it.outcome.reason !== 'AwaitingStatus');
  const phase = others[0]?.outcome.phase ?? 'Unverified';
  const held = { outcome: outcome('StatusHeldBack', formatPath(field)) };
  const blockers = phase === 'Unverified' ? [held, ...others] : [...others, held];
  return { phase, blockers, applied: memory.feedback?.applied };
}

function blockersOfXr({ request, composed, edit, memory, next }: Call, status: WantedStatus): Blocker[] {
  const outcomes = [...composed.unmet, ...status.unmet].map((hold) => outcomeOfHold(hold, edit));
  if (edit.mismatch) outcomes.push(edit.mismatch);
  if (request.desired.composite.ready === false)
    outcomes.push(outcome(edit.isOverdue() ? 'EarlierStepUnready' : 'AwaitingEarlierStep'));
  if (memory.notes.isDamaged) outcomes.push(outcome('MemoryDamaged'));

  if (isSameEdit(memory.notes.doubt?.edit, edit)) next.xr.doubt = memory.notes.doubt;
  else if (memory.wasUntracked) next.xr.doubt = { edit: edit.key, reason: 'NotTracked' };
  const { doubt } = next.xr;
  const blockers: Blocker[] = outcomes.map((it) => ({ outcome: it }));
  return doubt ? [...blockers, { name: doubt.resource, outcome: outcome(doubt.reason) }] : blockers;
}

/** The weakest among the resources that changed since the last applied edit. */
function evidenceOfEdit({ edit, memory }: Call, resources: readonly FollowedResource[]): Evidence {
  const last = memory.feedback?.applied;
  const isNewIntent = last?.intentDigest !== edit.stamp.intentDigest;
  const hasChanged = ({ stamps }: FollowedResource) =>
    !last ||
    (stamps.edit.compositeGeneration ?? 0) > (last.compositeGeneration ?? 0) ||
    (edit.stamp.compositeResourceVersion !== last.compositeResourceVersion && isSameEdit(stamps.edit, edit));
  const weakest = weakestOf(resources.filter(hasChanged).map((resource) => resource.outcome.evidence));
  return weakest ?? (isNewIntent ? undefined : last?.evidence) ?? 'Written';
}
