import type { Problem } from '../api/feedback.ts';
import { existingIsEnough } from '../health/passive-kinds.ts';
import { rejectionsOf } from '../kube/rejections.ts';
import { haveRoom } from '../memory/stamps.ts';
import { digestOf } from '../util/digest.ts';
import { once } from '../util/once.ts';
import { listOf } from '../util/words.ts';
import type { Call } from './call.ts';
import { candidatesOf } from './candidates.ts';
import { isSameEdit } from './claim/edit.ts';
import { followWritten } from './follow-written.ts';
import { followRemoved } from './removed.ts';
import { type Candidate, exists, type Followed, type FollowedResource } from './resource.ts';
import { type State, stateOf } from './state/state.ts';
import { reportedHealthOf } from './verdict/mending.ts';
import { outcomeOfHold, outcomeOfState } from './verdict/resource.ts';

/** Finds each resource's stamps, and follows it as far down the chain as it has got. They come sorted by name. */
export function followResources(call: Call): FollowedResource[] {
  const { edit, memory, next } = call;
  const candidates = candidatesOf(call);
  const digests = () => candidates.map(({ name, digest }) => `${name}:${digest}`);
  const allDesired = once(() => digestOf(digests(), 8));
  const last = memory.feedback?.observed;
  const lastCall = {
    rejections: rejectionsOf(call.xr),
    desiresAnew: () =>
      memory.notes.desired ? memory.notes.desired !== allDesired() : !!last && !isSameEdit(last, edit),
  };

  const states = candidates.map((candidate) => ({ candidate, state: stateOf(candidate, lastCall, call) }));
  noteSent(states, call);
  if (next.isFull('sent') || next.isFull('adopted')) next.xr.desired = allDesired();
  const shown = states.map(({ candidate, state }) => follow(candidate, state, call));
  const removed = followRemoved(shown, call);
  return removed.length > 0 ? [...shown, ...removed].sort((a, b) => (a.name < b.name ? -1 : 1)) : shown;
}

function follow(candidate: Candidate, state: State, call: Call): FollowedResource {
  const { name, desired, observed, hold } = candidate;
  const { outcome, blocks, stamps, awaitsLookSince }: Followed =
    state.is === 'Written'
      ? followWritten(state.resource, call)
      : { outcome: outcomeOfState(state, call.edit), blocks: true, stamps: state.stamps };
  const health = exists(candidate) ? reportedHealthOf(candidate, state, outcome) : candidate.health;
  const resource = { name, health, outcome, blocks, stamps, awaitsLookSince, observed, desired };
  if (hold && !blocks) {
    resource.outcome = { ...outcomeOfHold(hold, call.edit), evidence: outcome.evidence };
    resource.blocks = resource.outcome.phase !== 'Applied';
  }
  if (desired && stamps !== candidate.stamps && !haveRoom(stamps, desired, observed ?? {})) {
    resource.stamps = { edit: stamps.edit };
    if (stamps.witness) call.next.xr.doubt = { edit: call.edit.key, reason: 'NoRoomForStamps', resource: name };
  }
  return resource;
}

/** Only a write that a controller acts on can do harm unseen, so the others get what room is left. */
function noteSent(states: { candidate: Candidate; state: State }[], { next }: Call): void {
  const harmless: [string, string][] = [];
  for (const { candidate, state } of states) {
    const [{ name, desired, observed }, { sent }] = [candidate, state];
    if (sent && desired && observed && !existingIsEnough(observed)) next.add('sent', name, sent);
    else if (sent) harmless.push([name, sent]);
  }
  for (const [name, sent] of harmless) next.addIfRoom('sent', name, sent);
}

export function problemsAmong(resources: readonly FollowedResource[]): Problem[] {
  const later = resources.filter(({ outcome }) => outcome.reason === 'ComposedLater').map(({ name }) => name);
  const message = `A later step composes ${listOf(later)}, which cannot be followed. Make this step the last.`;
  return later.length > 0 ? [{ reason: 'NotLastStep', message }] : [];
}
