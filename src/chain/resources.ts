import type { FunctionRequest } from '../api/call.ts';
import type { Health, Hold, Problem } from '../api/feedback.ts';
import { matches } from '../api/match.ts';
import type { Composed } from '../compose/compose.ts';
import type { ChainSettings } from '../input/chain-schema.ts';
import { isLive, isSameKind, type KubeObject, metadataOf } from '../kube/object.ts';
import type { JsonObject } from '../util/json.ts';
import { listOf } from '../util/words.ts';
import { contentOf } from './content.ts';
import type { Followed } from './edit.ts';
import { type Outcome, outcome } from './outcome.ts';
import { followCreation, followExisting } from './resource.ts';
import { ResourceMemory } from './resource-memory.ts';
import { stampsOf, stampsOn, withStamps } from './stamps.ts';
import type { Round, Step } from './subject.ts';
import { CONFIRMED, readRecord } from './witness/record.ts';

const REMOVED = 'removed';
const REMOVING = outcome(
  'Progressing',
  'Removing',
  'it is no longer wanted, and still exists; if a later step composes it, make this step the last',
);
const COMPOSED_LATER = outcome('Unverified', 'ComposedLater', 'a later step composes it; make this step the last');

export interface FollowedResource extends Step {
  name: string;
  health: Health;
  /** The stamped object. Absent for a resource that is on its way out, or held back. */
  desired?: KubeObject;
  observed?: KubeObject;
}

export interface FollowedResources {
  /** Sorted by name. */
  all: FollowedResource[];
  problems: Problem[];
  memory: JsonObject;
}

export interface Work {
  request: FunctionRequest;
  composed: Composed;
  edit: Followed;
  settings: ChainSettings;
  judge(name: string, observed: KubeObject | undefined): Health;
  now: Date;
}

/** Stamps each resource, and follows it as far down the chain as it has got. */
export function followResources(work: Work): FollowedResources {
  const { request, composed, edit, settings, now } = work;
  const xr = request.observed.composite.object;
  const round: Round = {
    xr,
    edit,
    stamps: stampsOf(edit.current),
    restampsAll: settings.stamp?.mode === 'All',
    memory: new ResourceMemory(xr, edit.previous),
    clock: isLive(xr) ? now : undefined,
    now,
  };
  const names = new Set([...composed.resources.keys(), ...composed.holds.keys(), ...request.observed.resources.keys()]);
  const all = [...names].sort().map((name) => followResource(name, work, round));

  const later = all.filter((resource) => resource.outcome === COMPOSED_LATER).map(({ name }) => name);
  const message = `A later step composes ${listOf(later)}, which cannot be followed. Make this step the last.`;
  return { all, problems: later.length > 0 ? [{ reason: 'NotLastStep', message }] : [], memory: round.memory.next };
}

function followResource(name: string, { request, composed, settings, judge }: Work, round: Round): FollowedResource {
  const wanted = composed.resources.get(name)?.object;
  let observed = request.observed.resources.get(name)?.object;
  // A new kind under the same name is a new resource.
  if (wanted && observed && !isSameKind(wanted, observed)) observed = undefined;
  const health = judge(name, observed);
  const seen = observed ? stampsOn(observed) : {};
  const content = wanted && contentOf(wanted);
  const hold = composed.holds.get(name);

  let step: Step;
  if (hold) step = { stamps: seen, outcome: heldOutcome(hold) };
  else if (!content) step = { stamps: seen, outcome: removalOutcome(name, observed ?? {}, round) };
  else if (!observed) step = followCreation(name, content.digest, round);
  else {
    const rules = settings.applied?.filter(({ match }) => matches(match, name, content.object)) ?? [];
    const noted = round.memory.hasConfirmed(name, seen.witness) ? CONFIRMED : readRecord(seen.witness);
    step = followExisting({ name, content, observed, seen, noted, health, rules }, round);
  }
  const { stamps, outcome, isPast } = step;
  return { name, health, observed, desired: content && withStamps(content.object, stamps), stamps, outcome, isPast };
}

const heldOutcome = ({ cause, reason, message }: Hold): Outcome =>
  outcome(cause === 'Broken' ? 'Failed' : 'Progressing', reason, message);

/** Crossplane forgets a resource before it stores the status that says it is going. One that stays is someone else's. */
function removalOutcome(name: string, observed: KubeObject, { memory, clock }: Round): Outcome {
  if (!clock || metadataOf(observed).deletionTimestamp) return REMOVING;
  memory.remember('sent', name, REMOVED);
  return memory.sent(name) === REMOVED ? COMPOSED_LATER : REMOVING;
}
