import { ACCEPT_UNVERIFIED, type Feedback, type ResourceReport } from '../api/feedback.ts';
import type { Call } from '../chain/call.ts';
import { isSameEdit } from '../chain/edit/edit.ts';
import type { Followed } from '../chain/follow.ts';
import { WORST_FIRST, wordsOf } from '../chain/reasons.ts';
import type { Verdict } from '../chain/verdict/edit.ts';
import { apiVersionOf, conditionOf, type KubeObject, kindOf, nameOf, namespaceOf } from '../kube/object.ts';
import { MOST_REPORTS } from '../memory/feedback.ts';
import { abridged, oneLine } from '../secrets/quote.ts';
import { timestampOf } from '../util/duration.ts';
import { filterKeys, type JsonObject } from '../util/json.ts';
import { changedOf } from './changed.ts';
import { isFailing } from './failing.ts';
import { type Wording, wordingFor } from './messages.ts';
import { describeTrouble, LONGEST_MESSAGE } from './trouble.ts';

const ACCEPT_HINT = `. If you have checked it, set the annotation ${ACCEPT_UNVERIFIED} to the object's generation.`;
const MOST_DRIFTED_PATHS = 20;

export interface Telling extends Pick<Call, 'xr' | 'edit' | 'memory' | 'now' | 'isLive'> {
  resources: readonly Followed[];
  word: Wording;
  /** Whether status.feedback can be stored. Without it the conditions have to say everything. */
  remembers: boolean;
}

export function tellingOf(call: Call, resources: readonly Followed[]): Telling {
  const { composed, input, xr, isLive, edit, memory, now, remembers } = call;
  return { xr, isLive, edit, memory, now, resources, remembers, word: wordingFor(composed, input.settings) };
}

export function feedbackOf({ phase, blockers, applied, isAccepted }: Verdict, telling: Telling): Feedback {
  const { edit, resources, word, remembers } = telling;
  const troubles = blockers.map(({ name, outcome }) => ({ name, cause: outcome }));
  const share = (holds: (resource: Followed) => boolean) => `${resources.filter(holds).length}/${resources.length}`;
  const [reports, last] = [reportsOf(telling), telling.memory.feedback];
  const settled = isAccepted
    ? wordsOf('Accepted')
    : { reason: phase, message: 'the last edit that reached the XR is applied' };
  const trouble = describeTrouble(troubles, word, remembers);
  // A message that an earlier release left without the hint is not written again for it.
  const needsHint = phase === 'Unverified' && !edit.open && conditionOf(telling.xr, 'Applied')?.message !== trouble;
  return {
    phase,
    // No key is dropped once it is there. Older Crossplane merges this into the Claim's status, where it would stay.
    reason: blockers[0]?.outcome.reason ?? settled.reason,
    message: trouble ? trouble + (needsHint ? ACCEPT_HINT : '') : settled.message,
    failing: isFailing(phase, reports, telling) || (last?.failing === undefined ? undefined : false),
    refreshedTime: last?.refreshedTime,
    observed: edit.observed,
    applied,
    summary: `${share((it) => it.outcome.phase === 'Applied')} applied, ${share((it) => it.health.healthy === 'True')} healthy`,
    resources: reports,
  };
}

/** What the Input may read. Times and versions that cannot be stored would differ at each call, and each be a write. */
export function readableOf(feedback: Feedback, remembers: boolean): Feedback {
  if (remembers) return feedback;
  const { observed, applied, resources } = feedback;
  return {
    ...feedback,
    observed: observed && lastingOf(observed),
    applied: applied && lastingOf(applied),
    resources: resources.map(lastingOf),
  };
}

const lastingOf = <Part extends JsonObject>(part: Part): Part =>
  filterKeys(part, (key) => !key.endsWith('Time') && !key.endsWith('ResourceVersion')) as Part;

function reportsOf(telling: Telling): ResourceReport[] {
  const { memory, resources, word, now, edit, remembers } = telling;
  const before = new Map(memory.feedback?.resources.map((report) => [report.name, report]));
  const time = timestampOf(now);
  const isSameAsLast =
    isSameEdit(memory.feedback?.observed, edit) &&
    memory.feedback?.observed?.observedTime === edit.observed.observedTime;
  return mostTroubled(resources).map((resource) => {
    const { name, outcome, observed, desired } = resource;
    const { healthy } = resource.health;
    const { phase, evidence, reason } = outcome;
    const last = before.get(name);
    const isSame = last?.phase === phase && last.healthy === healthy && typeof last.lastTransitionTime === 'string';
    // An upgrade that rewords a proof must not write to every XR.
    const isAsProven = isSame && last.reason === reason && reason === evidence;
    const message = isAsProven ? last.message : abridged(oneLine(word(outcome)), LONGEST_MESSAGE);
    const lastTransitionTime = isSame ? last.lastTransitionTime : time;
    const changed = remembers ? changedOf(resource, isSameAsLast ? last?.changed : undefined, telling) : undefined;
    const [ref, drift] = [refOf(observed ?? desired), resource.drift?.slice(0, MOST_DRIFTED_PATHS)];
    return { name, ref, phase, evidence, healthy, reason, message, lastTransitionTime, changed, drift };
  });
}

function mostTroubled(resources: readonly Followed[]): readonly Followed[] {
  if (resources.length <= MOST_REPORTS) return resources;
  const rank = ({ health, outcome, drift }: Followed) =>
    health.healthy === 'False' ? 0 : WORST_FIRST.indexOf(outcome.phase) - (drift ? 0.5 : 0);
  const kept = new Set(resources.toSorted((a, b) => rank(a) - rank(b)).slice(0, MOST_REPORTS));
  return resources.filter((resource) => kept.has(resource));
}

const refOf = (object: KubeObject | undefined): ResourceReport['ref'] =>
  object && {
    apiVersion: apiVersionOf(object),
    kind: kindOf(object),
    name: nameOf(object),
    namespace: namespaceOf(object),
  };
