import type { FunctionRequest } from '../api/call.ts';
import type { Health, Problem } from '../api/feedback.ts';
import { matches } from '../api/match.ts';
import type { Composed } from '../compose/compose.ts';
import { judgeResource } from '../health/judge.ts';
import { existingIsEnough } from '../health/passive-kinds.ts';
import type { Input } from '../input/load.ts';
import { isLive, isSameKind, type KubeObject } from '../kube/object.ts';
import { rejectionsOf } from '../kube/rejections.ts';
import { contentOf } from '../memory/digest.ts';
import { type ChangeRecord, CONFIRMED, DAMAGED, isOpen, NO_CHANGE, readRecord, writeRecord } from '../memory/record.ts';
import { type Stamps, stampsOn, withStamps } from '../memory/stamps.ts';
import { digestOf, shortDigestOf } from '../util/digest.ts';
import { once } from '../util/once.ts';
import { listOf } from '../util/words.ts';
import { isSameEdit } from './claim/edit.ts';
import { evidenceOf } from './evidence/table.ts';
import { type Call, type Existing, isOverdue } from './resource.ts';
import { isRenamed } from './state/rewrite.ts';
import { type Candidate, type State, stateOf } from './state/state.ts';
import { blocksEdit } from './verdict/blocking.ts';
import { applied, type Outcome } from './verdict/reasons.ts';
import { outcomeOfState, outcomeOfWritten } from './verdict/resource.ts';
import { confirmPaths } from './witness/confirm.ts';

export interface FollowedResource {
  name: string;
  health: Health;
  outcome: Outcome;
  /** Whether it keeps the present edit from being Applied. */
  blocks: boolean;
  stamps: Stamps;
  /** The stamped object. Absent for a resource that is on its way out, or held back. */
  desired?: KubeObject;
  observed?: KubeObject;
}

export interface Work extends Pick<Call, 'edit' | 'memory' | 'next' | 'now'> {
  request: FunctionRequest;
  input: Input;
  composed: Composed;
}

/** Stamps each resource, and follows it as far down the chain as it has got. They come sorted by name. */
export function followResources(work: Work): FollowedResource[] {
  const { request, composed, edit, memory, next, now } = work;
  const xr = request.observed.composite.object;
  const names = new Set([...composed.resources.keys(), ...composed.holds.keys(), ...request.observed.resources.keys()]);
  const candidates = [...names].sort().map((name) => candidateOf(name, work));
  const allDesired = once(() =>
    digestOf(
      candidates.map(({ name, desired }) => `${name}:${desired?.digest}`),
      8,
    ),
  );
  const last = memory.feedback?.observed;
  const desiresAnew = () =>
    memory.notes.desired ? memory.notes.desired !== allDesired() : !!last && !isSameEdit(last, edit);
  const restampsAll = work.input.settings.stamp?.mode === 'All';
  const call: Call = {
    xr,
    edit,
    memory,
    next,
    now,
    rejections: rejectionsOf(xr),
    restampsAll,
    desiresAnew,
    isLive: isLive(xr),
  };

  const states = candidates.map((candidate) => ({ candidate, state: stateOf(candidate, call) }));
  noteSent(states, call);
  if (next.isFull('sent') || next.isFull('adopted')) next.xr.desired = allDesired();
  return states.map(({ candidate: { name, health, desired, observed }, state }) => {
    const { outcome, blocks, stamps } =
      state.is === 'Written'
        ? followWritten(state.resource, call)
        : { outcome: outcomeOfState(state), blocks: true, stamps: state.stamps };
    return { name, health, outcome, blocks, stamps, observed, desired: desired && withStamps(desired.object, stamps) };
  });
}

function candidateOf(name: string, { request, input, composed, memory }: Work): Candidate {
  const wanted = composed.resources.get(name)?.object;
  let observed = request.observed.resources.get(name)?.object;
  // A new kind under the same name is a new resource.
  if (wanted && observed && !isSameKind(wanted, observed)) observed = undefined;
  const stamps = stampsOn(observed ?? {});
  const confirmed = memory.notes.recall('confirmed', name);
  const isConfirmed = confirmed.is === 'Known' && confirmed.value === shortDigestOf(stamps.witness ?? '');
  return {
    name,
    desired: wanted && contentOf(wanted),
    observed,
    hold: composed.holds.get(name),
    stamps,
    record: isConfirmed ? CONFIRMED : readRecord(stamps.witness),
    health: judgeResource(name, observed, input.health, composed.test),
    rules: (wanted && input.settings.applied?.filter(({ match }) => matches(match, name, wanted))) ?? [],
  };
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

/** A resource that the API server holds as desired: its evidence, its verdict, and the progress to note on it. */
function followWritten(resource: Existing, call: Call): Pick<FollowedResource, 'outcome' | 'blocks' | 'stamps'> {
  const { desired, observed, stamps, health, rules } = resource;
  const progress = confirmPaths(resource.record, desired.object, observed, health.healthy);
  // An adopted resource has no record to say so.
  const record: ChangeRecord =
    stamps.digest === undefined && isRenamed(resource, call) ? { inert: 'NameIgnored' } : progress;
  const isAccepted = rules.some(({ accept }) => accept);
  const evidence = isAccepted ? applied('Written') : evidenceOf(observed, record, (it) => isOverdue(it, rules, call));
  const outcome = outcomeOfWritten({ resource, record: isAccepted ? NO_CHANGE : record, evidence, call });
  return {
    outcome,
    blocks: blocksEdit(outcome, resource, call),
    stamps: withProgress(resource, progress, outcome, call),
  };
}

function withProgress(
  { name, stamps, record: noted }: Existing,
  progress: ChangeRecord,
  outcome: Outcome,
  call: Call,
): Stamps {
  let record = noted === DAMAGED ? { ...DAMAGED, edit: call.edit.key } : progress;
  // Evidence comes and goes: a provider's own writes drop Synced's generation, and values drift.
  const isOver = outcome.phase === 'Applied' && (isOpen(noted) || noted.generation !== undefined);
  if (isOver) record = record.confirmed ? CONFIRMED : NO_CHANGE;
  // A note in the status spares a write to the resource, which would wake its provider and cost breaker tokens.
  if (record === CONFIRMED && call.memory.feedback && !call.next.isFull('confirmed')) {
    call.next.add('confirmed', name, shortDigestOf(stamps.witness ?? ''));
    return stamps;
  }
  return record === noted && record !== CONFIRMED ? stamps : { ...stamps, witness: writeRecord(record) };
}

export function problemsAmong(resources: readonly FollowedResource[]): Problem[] {
  const later = resources.filter(({ outcome }) => outcome.reason === 'ComposedLater').map(({ name }) => name);
  const message = `A later step composes ${listOf(later)}, which cannot be followed. Make this step the last.`;
  return later.length > 0 ? [{ reason: 'NotLastStep', message }] : [];
}
