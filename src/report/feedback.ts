import type { Followed } from '../chain/edit.ts';
import type { FollowedResource } from '../chain/resources.ts';
import { type Blocker, type Verdict, WORST_FIRST } from '../chain/verdict.ts';
import { timestampOf } from '../model/duration.ts';
import type { Feedback, ResourceReport } from '../model/feedback.ts';
import { apiVersionOf, type KubeObject, kindOf, nameOf, namespaceOf } from '../model/kube.ts';
import { shortened } from '../model/words.ts';
import type { Wording } from './messages.ts';

const MOST_RESOURCES = 50;
const MOST_NAMED = 5;
const LONGEST_MESSAGE = 600;

/** The stages of every edit. Naming each in a condition would cost the XR a write for each. */
const ROUTINE = new Set(['AwaitingApply', 'AwaitingController', 'AwaitingProvider', 'AwaitingNested', 'Creating']);

export interface Telling {
  edit: Followed;
  resources: readonly FollowedResource[];
  word: Wording;
  /** Whether status.feedback can be stored. Without it the conditions have to say everything. */
  remembers: boolean;
  now: Date;
}

export function feedbackOf({ phase, blockers, applied }: Verdict, telling: Telling): Feedback {
  const { edit, resources } = telling;
  const share = (holds: (resource: FollowedResource) => boolean) =>
    `${resources.filter(holds).length}/${resources.length}`;
  return {
    phase,
    reason: blockers[0]?.outcome.reason,
    message: blockers.length > 0 ? namesOf(blockers.map((it) => () => describe(it, telling))) : undefined,
    observed: edit.observed,
    applied,
    summary: `${share((it) => it.outcome.phase === 'Applied')} applied, ${share((it) => it.health.healthy === 'True')} healthy`,
    resources: reportsOf(telling),
  };
}

function describe({ name, outcome }: Blocker, { word, remembers }: Telling): string {
  if (name === undefined) return word(outcome);
  return remembers && ROUTINE.has(outcome.reason) ? `waiting for ${name}` : `${name}: ${word(outcome)}`;
}

/** Takes each clause as a function, since cleaning a provider's words is worth doing only for those that are shown. */
export function namesOf(clauses: readonly (() => string)[]): string {
  const shown = clauses.slice(0, MOST_NAMED).map((clause) => shortened(clause(), LONGEST_MESSAGE));
  return shown.join('; ') + (clauses.length > MOST_NAMED ? `; and ${clauses.length - MOST_NAMED} more` : '');
}

function reportsOf({ edit, resources, word, now }: Telling): ResourceReport[] {
  const before = new Map(edit.previous?.resources.map((report) => [report.name, report]));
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
  if (resources.length <= MOST_RESOURCES) return resources;
  const rank = ({ health, outcome }: FollowedResource) =>
    health.healthy === 'False' ? 0 : WORST_FIRST.indexOf(outcome.phase);
  const kept = new Set(resources.toSorted((a, b) => rank(a) - rank(b)).slice(0, MOST_RESOURCES));
  return resources.filter((resource) => kept.has(resource));
}

const refOf = (object: KubeObject | undefined): ResourceReport['ref'] =>
  object && {
    apiVersion: apiVersionOf(object),
    kind: kindOf(object),
    name: nameOf(object),
    namespace: namespaceOf(object),
  };
