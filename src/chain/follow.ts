import type { Requirements } from '../api/call.ts';
import type { Health, Hold, Problem } from '../api/feedback.ts';
import { generationOf, type KubeObject } from '../kube/object.ts';
import { SEVERAL, type Topics, type XrNotes } from '../memory/notes.ts';
import { writeRecord } from '../memory/record.ts';
import { haveRoom, type Stamps } from '../memory/stamps.ts';
import { timestampOf } from '../util/duration.ts';
import { deepEqual } from '../util/json.ts';
import { listOf } from '../util/words.ts';
import type { Call } from './call.ts';
import { type Change, changeOf, earlierOf, IDLE, LONG_AGO, NO_CHANGE, type Proof, unprovable } from './change.ts';
import { isSameEdit } from './edit/edit.ts';
import type { Look } from './kinds/kind.ts';
import { gatherNotes, type ResourceNotes } from './notes.ts';
import { advanceChange, openChange, withHiddenWrite } from './open.ts';
import { inOrder } from './order.ts';
import { type Finding, type Outcome, stop, type Wait, waitFor, waitIn } from './reasons.ts';
import { followRemoved } from './removed.ts';
import { driftOf, type Existing, type Resource, resourcesOf } from './resource.ts';
import { blocksEdit, isOverdue, withDeadline } from './verdict/deadline.ts';
import { verdictOn } from './verdict/resource.ts';
import { lookWithinDeadline, withLastWaking } from './wake.ts';
import { isRenamed, type LastCall, lastCallOf, stampsFor, type Write, wasRenamedBefore, writeOf } from './write.ts';

// One edit, from the XR down to each resource and back. Each resource is followed by itself (`followResource`): first while
// its change is being written, and then until that is proven. Only after that are the resources seen together.

/** Content that changes this often in a row, with nothing else going on, differs on every call. */
const MOST_REWRITES = 3;
/** A write that comes this late in an edit starts the edit's clock again. */
const CLOCK_RESTART_SECONDS = 60;

const PHASE_OF_HOLD = { Broken: 'Failed', NotWanted: 'Unverified' } as const;
const MENDING: Health = {
  healthy: 'Unknown',
  reason: 'AwaitingRetry',
  message: 'its last failure is from before the latest change',
};

/** How far a resource has got, and all that follows from that. */
export interface Followed {
  name: string;
  outcome: Outcome;
  /** Whether it keeps the present edit from being Applied. */
  blocks: boolean;
  health: Health;
  /** What to send, with `stamps`. Absent for a resource that is on its way out, or must not be created yet. */
  desired?: KubeObject;
  observed?: KubeObject;
  stamps: Stamps;
  /** Its content is sent anew by this call. */
  isChanging?: boolean;
  /** It waits for its turn. */
  isHeld?: boolean;
  /** Set while making its provider look again would help. */
  look?: Look;
  drift?: string[];
  /** For the next call. */
  notes: ResourceNotes;
}

export interface Following {
  /** Sorted by name. */
  resources: readonly Followed[];
  notes: XrNotes;
  topics: Topics;
  requirements: Requirements;
  problems: Problem[];
}

export function followResources(call: Call): Following {
  const all = resourcesOf(call);
  const lastCall = lastCallOf(all, call);
  const free = all.map((resource) => followResource(resource, lastCall, call));
  const ordered = inOrder(free, all, call);
  const removed = followRemoved(ordered.resources, call);
  const { resources, topics, notes } = gatherNotes(
    [...ordered.resources, ...removed.resources],
    lastCall.desiredNow,
    call,
  );

  const asked = [...all.flatMap((resource) => resource.requirements() ?? []), removed.requirements];
  const later = resources.filter(({ outcome }) => outcome.reason === 'ComposedLater').map(({ name }) => name);
  const message = `A later step composes ${listOf(later)}, which cannot be followed. Make this step the last.`;
  return {
    resources: removed.resources.length > 0 ? resources.toSorted((a, b) => (a.name < b.name ? -1 : 1)) : resources,
    topics,
    notes: { ...notes, ...removed.notes },
    requirements: {
      resources: new Map(asked.flatMap((it) => [...it.resources])),
      schemas: new Map(asked.flatMap((it) => [...it.schemas])),
    },
    problems: later.length > 0 ? [...ordered.problems, { reason: 'NotLastStep', message }] : ordered.problems,
  };
}

function followResource(resource: Resource, lastCall: LastCall, call: Call): Followed {
  const { name, desired, observed, health, stamps } = resource;
  const unwritten = (finding: Finding, notes: ResourceNotes = {}, sent = stamps): Followed => {
    const outcome = withDeadline(finding, resource.rules.deadline, call.edit.waitingSince, call);
    return { name, outcome, blocks: true, health, desired, observed, stamps: sent, isChanging: sent !== stamps, notes };
  };

  const write = writeOf(resource, lastCall, call);
  switch (write.is) {
    // The Input has not got what it needs to make the resource.
    case 'Held':
      return unwritten(findingOfHold(write.hold));
    case 'Removing': {
      const finding = write.stays ? stop('ComposedLater') : waitFor('Removing', 'being deleted', stop('StillExists'));
      return unwritten(finding, { sent: write.sent });
    }
    // A creation opens no change: it is over once the resource is healthy.
    case 'Creating': {
      const finding = write.isRejected ? stop('ApplyRejected') : waitForWrite('it has not been created', name, call);
      return withRoom(
        unwritten(finding, { sent: write.sent, isNewWrite: isNewWrite(name, call) }, stampsFor(resource, call)),
        resource,
      );
    }
    // The change is opened, and its record is written together with it.
    case 'Writing':
      return withRoom(followWriting(write, call), resource);
    // The API server holds it, so the rest is up to its controller.
    case 'Written':
      return withRoom(followWritten(write, call), resource);
  }
}

function followWriting(write: Extract<Write, { is: 'Writing' }>, call: Call): Followed {
  const { isNew, isHidden, isRejected, isLost } = write;
  const resource = withAdoption(write.resource, call);
  const { name, desired, observed, digest, stamps, record, kind } = resource;
  const opened = isNew ? openChange(resource, call) : record.change;
  const change = isHidden ? withHiddenWrite(opened, resource, call) : opened;

  const isRepeat =
    isNew && stamps.digest !== undefined && isSameEdit(stamps.edit, call.edit) && call.memory.wasOnlyWriting(name);
  const rewrites = isRepeat ? Math.min((record.rewrites ?? 0) + 1, MOST_REWRITES) : undefined;
  const flaps = rewrites === MOST_REWRITES;
  let finding: Finding = waitForWrite('the change has not been written', name, call);
  if (isRejected || flaps) finding = isRejected ? stop('ApplyRejected') : stop('NeverSettles', 'its desired content');

  // From the call that sends a mending edit, the old failure no longer counts against the resource.
  const isMending = !finding.phase && resource.health.healthy === 'False' && earlierOf(change).is !== 'Idle';
  return {
    name,
    outcome: withDeadline(finding, resource.rules.deadline, call.edit.waitingSince, call),
    blocks: true,
    health: isMending ? MENDING : resource.health,
    desired,
    observed,
    stamps: stampsFor(resource, call, writeRecord({ change, rewrites })),
    isChanging: isNew,
    notes: {
      // A note that differs on every call would be a write to the XR at every call.
      sent: flaps ? undefined : isHidden ? `${SEVERAL}:${digest}` : digest,
      isHarmless: kind.isPassive,
      isNewWrite: isNewWrite(name, call),
      doubt: isLost ? 'MemoryOverflowed' : undefined,
    },
  };
}

function followWritten(write: Extract<Write, { is: 'Written' }>, call: Call): Followed {
  const noted = withAdoption(write.resource, call);
  const { name, desired, observed, rules, kind, record } = noted;

  // 1. What does its last change still need to see, such as a new value in atProvider?
  const advanced = rules.accepts('Written') ? NO_CHANGE : advanceChange(noted, call);
  const resource = advanced === noted.change ? noted : { ...noted, change: advanced };

  // 2. What does that come to, with its health and its controller's word? With nothing left, this gives Applied.
  const own = verdictOn(resource, call);
  const mayBeStale = call.edit.skip?.isOver === false && !kind.isPassive;
  const outcome =
    mayBeStale && !blocksEdit(own, rules.deadline, call)
      ? awaitingCache(own, call)
      : withHold(own, write.resource, call);
  const blocks = blocksEdit(outcome, rules.deadline, call);

  // 3. What has to be remembered, and would it help to wake its provider?
  const change: Change =
    own.reason === 'Accepted' && advanced.is === 'Open' ? { is: 'Proven', by: 'Accepted' } : advanced;
  const mayWake = call.isLive && rules.wakes && noted.stamps.digest !== undefined;
  const { stamps, proof } = withProgress(noted, change, outcome);
  return {
    name,
    outcome,
    blocks,
    health: outcome.reason === 'AwaitingRetry' ? MENDING : noted.health,
    desired,
    observed,
    stamps: mayWake ? withLastWaking(stamps, resource, outcome, call) : stamps,
    look:
      mayWake && own.phase !== 'Applied'
        ? lookWithinDeadline(kind.lookOf?.(own, resource, call), rules, call)
        : undefined,
    drift: isSettled(resource, own, blocks) ? driftOf(resource) : undefined,
    notes: {
      proof,
      generation: mayBeStale ? generationOf(observed) : undefined,
      adopted: write.adopted,
      doubt: write.isLost ? 'MemoryOverflowed' : undefined,
      hasRewrites: !!record.rewrites,
    },
  };
}

/** A resource that is taken over as it stands has an open change if the real world differs from its spec. */
function withAdoption(resource: Existing, call: Call): Existing {
  if (wasRenamedBefore(resource, call) && isRenamed(resource, call)) {
    const { feedback } = call.memory;
    const edit =
      feedback?.phase === 'Unverified' && isSameEdit(feedback.observed, call.edit) ? call.edit.generation : undefined;
    return {
      ...resource,
      change: changeOf({ edit, since: LONG_AGO }, { needs: [unprovable('NameIgnored')], earlier: IDLE }),
    };
  }
  const needs = resource.change.is === 'Open' ? [] : (resource.kind.adopt?.(resource, call) ?? []);
  return needs.length > 0 ? { ...resource, change: changeOf({ since: LONG_AGO }, { needs, earlier: IDLE }) } : resource;
}

/**
 * What to store of a change. The needs that are left go into the resource's `witness` annotation. A proof goes into the
 * XR's status instead, which saves a write to the resource.
 */
function withProgress(
  { stamps, record, rules }: Existing,
  change: Change,
  { phase }: Outcome,
): { stamps: Stamps; proof?: Proof } {
  if (stamps.witness === undefined || rules.accepts('Written')) return { stamps };
  if (change.is === 'Proven')
    return { stamps, proof: record.change.is === 'Open' || record.isNoted ? change.by : undefined };
  // An upgrade must not write to a resource that has its verdict.
  if (change.is === 'None' || (record.isOld && phase !== 'Progressing')) return { stamps };
  const isAsStored = !record.isDamaged && deepEqual(change, record.change);
  return { stamps: isAsStored ? stamps : { ...stamps, witness: writeRecord({ change, rewrites: record.rewrites }) } };
}

const awaitingCache = ({ evidence }: Outcome, { edit }: Call): Outcome => ({
  evidence,
  ...edit.timed(waitFor('AwaitingCache', '', stop('OvertakenUnseen'), { since: edit.skip?.since })),
});

/** A resource that is kept though its `when` is false says so, once nothing else is to be said of it. */
function withHold(outcome: Outcome, { hold, rules }: Resource, call: Call): Outcome {
  if (!hold || blocksEdit(outcome, rules.deadline, call)) return outcome;
  const { reason, message } = hold;
  return hold.cause === 'NotWanted'
    ? { phase: 'Unverified', evidence: outcome.evidence, reason, message }
    : { ...outcome, reason, message };
}

/** The verdict on a resource, a status field or a connection key that is not as the Input asks. */
export function findingOfHold({ cause, reason, message }: Hold): Finding {
  return cause === 'Broken' || cause === 'NotWanted'
    ? { phase: PHASE_OF_HOLD[cause], reason, message }
    : waitIn({ reason, message });
}

const isNewWrite = (name: string, call: Call): boolean =>
  !call.memory.wasWriting(name) && isOverdue(call.edit.waitingSince, CLOCK_RESTART_SECONDS, call);

const waitForWrite = (what: string, name: string, call: Call): Wait =>
  waitFor('AwaitingApply', what, stop('NeverWritten', what), {
    notBefore: () => (call.memory.wasWriting(name) ? undefined : timestampOf(call.now)),
  });

/** If the new stamps would take its annotations past Kubernetes' limit, it is sent without them, and left in doubt. */
function withRoom(followed: Followed, { desired = {}, observed = {}, stamps }: Resource): Followed {
  if (followed.stamps === stamps || haveRoom(followed.stamps, desired, observed)) return followed;
  const doubt = followed.stamps.witness ? 'NoRoomForStamps' : followed.notes.doubt;
  return { ...followed, stamps: { edit: stamps.edit }, notes: { ...followed.notes, doubt } };
}

const isSettled = ({ change }: Existing, { phase }: Outcome, blocks: boolean): boolean =>
  change.is === 'Open' ? !blocks : phase === 'Applied' || phase === 'Failed';
