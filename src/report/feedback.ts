import type { Feedback, ResourceReport } from '../api/feedback.ts';
import type { Call } from '../chain/call.ts';
import { WORST_FIRST } from '../chain/reasons.ts';
import type { FollowedResource } from '../chain/resource.ts';
import type { Verdict } from '../chain/verdict/edit.ts';
import { apiVersionOf, type KubeObject, kindOf, nameOf, namespaceOf } from '../kube/object.ts';
import { MOST_REPORTS } from '../memory/feedback.ts';
import { timestampOf } from '../util/duration.ts';
import { filterKeys, type JsonObject } from '../util/json.ts';
import { shortened } from '../util/words.ts';
import { type Wording, wordingFor } from './messages.ts';
import { describeTrouble, LONGEST_MESSAGE } from './trouble.ts';

export interface Telling extends Pick<Call, 'edit' | 'memory' | 'now'> {
  resources: readonly FollowedResource[];
  word: Wording;
  /** Whether status.feedback can be stored. Without it the conditions have to say everything. */
  remembers: boolean;
}

export function tellingOf(call: Call, resources: readonly FollowedResource[], remembers: boolean): Telling {
  const { composed, input, edit, memory, now } = call;
  return { edit, memory, now, resources, remembers, word: wordingFor(composed, input.settings) };
}

export function feedbackOf({ phase, blockers, applied }: Verdict, telling: Telling): Feedback {
  const { edit, resources, word, remembers } = telling;
  const troubles = blockers.map(({ name, outcome }) => ({ name, cause: outcome }));
  const share = (holds: (resource: FollowedResource) => boolean) =>
    `${resources.filter(holds).length}/${resources.length}`;
  return {
    phase,
    // Never left out: older Crossplane merges this into the Claim's status, where the last failure would stay.
    reason: blockers[0]?.outcome.reason ?? phase,
    message: describeTrouble(troubles, word, remembers) || 'the last edit that reached the XR is applied',
    observed: edit.observed,
    applied,
    summary: `${share((it) => it.outcome.phase === 'Applied')} applied, ${share((it) => it.health.healthy === 'True')} healthy`,
    resources: reportsOf(telling),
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

function reportsOf({ memory, resources, word, now }: Telling): ResourceReport[] {
  const before = new Map(memory.feedback?.resources.map((report) => [report.name, report]));
  const time = timestampOf(now);
  return mostTroubled(resources).map(({ name, outcome, health: { healthy }, observed, desired }) => {
    const { phase, evidence, reason } = outcome;
    const last = before.get(name);
    const isSame = last?.phase === phase && last.healthy === healthy && typeof last.lastTransitionTime === 'string';
    const message = shortened(word(outcome), LONGEST_MESSAGE);
    const lastTransitionTime = isSame ? last.lastTransitionTime : time;
    return { name, ref: refOf(observed ?? desired), phase, evidence, healthy, reason, message, lastTransitionTime };
  });
}

function mostTroubled(resources: readonly FollowedResource[]): readonly FollowedResource[] {
  if (resources.length <= MOST_REPORTS) return resources;
  const rank = ({ health, outcome }: FollowedResource) =>
    health.healthy === 'False' ? 0 : WORST_FIRST.indexOf(outcome.phase);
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
