import type { Evidence, Feedback, Hold, Phase } from '../../api/feedback.ts';
import { formatPath } from '../../kube/field-path.ts';
import type { XrNotes } from '../../memory/notes.ts';
import { timestampOf } from '../../util/duration.ts';
import type { JsonObject, Path } from '../../util/json.ts';
import type { Call } from '../call.ts';
import { isSameEdit } from '../edit/edit.ts';
import { checkSelection } from '../edit/selector.ts';
import { type Followed, type Following, findingOfHold } from '../follow.ts';
import { type Finding, type Outcome, stop, WORST_FIRST, waitFor, waitIn, weakestOf, wordsOf } from '../reasons.ts';
import { Rules } from '../rules.ts';
import { isOverdue, isOwnGeneration } from './deadline.ts';
import { checkSettled } from './settling.ts';

// The verdict on the edit as a whole.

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
  /** It is Applied on the word of a person. */
  isAccepted?: boolean;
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

export function verdictOf(call: Call, following: Following, status: WantedStatus) {
  const { edit, memory, isLive, now } = call;
  const { resources } = following;
  const selection = checkSelection(call);
  const doubt = doubtOf(following.notes.doubt, call);
  const own: Blocker[] = findingsOfXr(call, status, selection.finding).map((it) => ({
    outcome: edit.timed(it),
  }));
  if (edit.mismatch) own.push({ outcome: edit.mismatch });
  if (doubt) own.push({ name: doubt.resource, outcome: stop(doubt.reason) });

  const counts = ({ outcome }: Blocker) => !edit.isAccepted || outcome.phase !== 'Unverified';
  const blocking = resources.filter(({ blocks }) => blocks);
  const blockers = [...blocking, ...own].filter(counts).sort((a, b) => rankOf(a) - rankOf(b));
  // While the first link is open, nobody knows which edit a resource's trouble belongs to.
  if (edit.open) blockers.unshift({ outcome: edit.open });
  const settling = checkSettled(status.routed, blockers.length === 0, call);
  if (settling.finding) own.push({ outcome: edit.timed(settling.finding) });
  if (settling.finding) blockers.push(...own.slice(-1).filter(counts));

  const isTimed = ({ outcome }: Blocker) => outcome.isTimedByEdit || outcome.phase === 'Progressing';
  const isWaiting = isLive && (blockers.some(isTimed) || own.some(isTimed) || resources.some(isTimed));
  const since = resources.some(({ notes }) => notes.isNewWrite) ? timestampOf(now) : edit.waitingSince;
  const notes: XrNotes = {
    composite: edit.notes.composite,
    waiting: isWaiting ? { ...edit.notes.waiting, since } : undefined,
    generation:
      isLive && !call.remembers && blockers[0]?.outcome.phase === 'Progressing'
        ? edit.stamp.compositeGeneration
        : undefined,
    selected: selection.note,
    ...following.notes,
    ...settling.notes,
    doubt: edit.isAccepted ? undefined : doubt,
  };
  const [first] = blockers;
  const verdict = first
    ? { phase: first.outcome.phase, blockers, applied: memory.feedback?.applied }
    : appliedEdit(call, resources, blocking.length + own.length > 0);
  return { verdict, notes, required: selection.required };
}

/** An edit is Applied when every resource is, which each can be only by a proof. */
function appliedEdit(call: Call, resources: readonly Followed[], isOverridden: boolean): Verdict {
  const { edit, memory } = call;
  const last = memory.feedback?.applied;
  // After A → B → A the edit is the same, but was seen at another time.
  const wasApplied = isSameEdit(last, edit) && last?.observedTime === edit.observed.observedTime;
  const appliedTime = wasApplied ? last?.appliedTime : timestampOf(call.now);
  const isAcceptedNow =
    edit.isAccepted && (isOverridden || resources.some(({ outcome }) => outcome.reason === 'Accepted'));
  const isAccepted = isAcceptedNow || (wasApplied && memory.feedback?.reason === 'Accepted');
  const evidence = isAccepted ? 'Written' : evidenceOfEdit(call, resources);
  return { phase: 'Applied', blockers: [], applied: { appliedTime, evidence, ...edit.observed }, isAccepted };
}

/** What the XRD admits can depend on the fields that read the verdict, so this blocker is found after all others. */
export function withHeldBack(verdict: Verdict, field: Path | undefined, { edit, memory }: Call): Verdict {
  if (!field) return verdict;
  if (edit.isAccepted) return { ...verdict, isAccepted: verdict.phase === 'Applied' };
  // As after Applied, a status that mirrors the cloud does not open the edit again.
  const hadVerdict = memory.feedback?.reason === 'StatusHeldBack' && isSameEdit(memory.feedback.observed, edit);
  const others = verdict.blockers.filter((it) => !hadVerdict || it.outcome.reason !== 'AwaitingStatus');
  const phase = others[0]?.outcome.phase ?? 'Unverified';
  const held = { outcome: stop('StatusHeldBack', formatPath(field)) };
  const blockers = phase === 'Unverified' ? [held, ...others] : [...others, held];
  return { phase, blockers, applied: memory.feedback?.applied };
}

function findingsOfXr(
  { request, composed, memory }: Call,
  status: WantedStatus,
  selection: Finding | undefined,
): Finding[] {
  const findings = [...composed.unmet, ...status.unmet].map(findingOfHold);
  if (request.desired.composite.ready === false)
    findings.push(waitFor('AwaitingEarlierStep', '', stop('EarlierStepUnready')));
  if (memory.notes.isDamaged) findings.push(waitIn(wordsOf('MemoryDamaged')));
  return selection ? [...findings, selection] : findings;
}

/** What the function has lost track of. It lasts as any doubt does. */
function doubtOf(found: XrNotes['doubt'], call: Call): XrNotes['doubt'] {
  const { edit, memory, input, now } = call;
  const last = memory.notes.doubt;
  if (last && isOwnGeneration(last, edit)) return last;
  const origin = { edit: edit.generation, since: timestampOf(now) };
  if (found) return found;
  if (memory.wasUntracked) return { reason: 'NotTracked', ...origin };
  return last?.since && !isOverdue(last.since, new Rules(input.settings.applied).deadline, call) ? last : undefined;
}

/** The weakest among the resources that changed since the last applied edit. */
function evidenceOfEdit({ edit, memory }: Call, resources: readonly Followed[]): Evidence {
  const last = memory.feedback?.applied;
  const isNewIntent = last?.intentDigest !== edit.stamp.intentDigest;
  const hasChanged = ({ stamps }: Followed) =>
    !last ||
    (stamps.edit.compositeGeneration ?? 0) > (last.compositeGeneration ?? 0) ||
    (edit.stamp.compositeResourceVersion !== last.compositeResourceVersion && isSameEdit(stamps.edit, edit));
  const weakest = weakestOf(resources.filter(hasChanged).map((resource) => resource.outcome.evidence));
  return weakest ?? (isNewIntent ? undefined : last?.evidence) ?? 'Written';
}
