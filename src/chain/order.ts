import type { Problem } from '../api/feedback.ts';
import { matches, matchesGlob } from '../api/match.ts';
import { lastValuesOf } from '../compose/hold.ts';
import { judgeResource } from '../health/judge.ts';
import { SEVERAL } from '../memory/notes.ts';
import { stampsOn } from '../memory/stamps.ts';
import { timestampOf } from '../util/duration.ts';
import type { Call } from './call.ts';
import { LONG_AGO } from './change.ts';
import type { Followed } from './follow.ts';
import { newReadsOf } from './readers.ts';
import { type Finding, stop, waitFor } from './reasons.ts';
import { withWaitsForOthers } from './relations.ts';
import { driftOf, exists, type Resource } from './resource.ts';
import { withDeadline } from './verdict/deadline.ts';

// The Input's `order`: a resource is not created or changed until those ahead of it are Applied as they are desired now.

/** Names in the Composition. All the resources of a rule share one list, so that it is looked through only once. */
type Group = readonly string[];

interface Plan {
  /** By name: the resources that are ahead of it. */
  ahead: Map<string, Group[]>;
  /** By name: what is wrong with its order. */
  mistakes: Map<string, Problem>;
  /** Those that wait for data which they read, though no rule says so. */
  readers: Set<string>;
}

/** `followed` and `resources` are the same resources, one by one. */
export function inOrder(
  followed: readonly Followed[],
  resources: readonly Resource[],
  call: Call,
): { resources: readonly Followed[]; problems: Problem[] } {
  if (!call.input.settings.order?.length) return { resources: withWaitsForOthers(followed, call), problems: [] };
  const plan = planOf(resources, call);
  waitForData(plan, followed, resources, call);

  // A failure that is only a wait holds nothing for good, and one that waits for what is held for good is a failure.
  // Each round turns some failures into waits, and none back.
  for (let free = followed; ; ) {
    const ordered = withHolds(free, resources, plan, call);
    const related = withWaitsForOthers(ordered, call);
    const next = free.map((it, i) => (ordered[i] === it && related[i]) || it);
    if (next.every((it, i) => it === free[i]))
      return { resources: ordered, problems: [...new Set(plan.mistakes.values())] };
    free = next;
  }
}

function planOf(resources: readonly Resource[], call: Call): Plan {
  const plan: Plan = { ahead: new Map(), mistakes: new Map(), readers: new Set() };
  // What is being removed is not waited for.
  const named = finderAmong(resources.filter(({ desired, hold }) => desired || hold));
  for (const [index, { match, after }] of (call.input.settings.order ?? []).entries()) {
    const members = new Set(after.flatMap(named).map(({ name }) => name));
    const group = [...members];
    const mistake = unknownIn(
      after.filter((glob) => named(glob).length === 0),
      index,
      call,
    );
    const later = named(match.name ?? '*').filter(
      ({ name, desired = {} }) => !isPattern(name) && matches(match, name, desired),
    );
    // A pattern does not put a resource after itself. Two that it fits on both sides are enough for a circle.
    const both = new Set(later.map(({ name }) => name).filter((name) => members.has(name) && !after.includes(name)));
    const [others, pair] = [group.filter((name) => !both.has(name)), [...both].slice(0, 2)];
    for (const { name } of later) {
      putAfter(plan, name, both.has(name) ? others : group);
      if (both.has(name))
        putAfter(
          plan,
          name,
          pair.filter((it) => it !== name),
        );
      if (mistake) plan.mistakes.set(name, mistake);
    }
  }
  return plan;
}

function putAfter({ ahead }: Plan, name: string, group: Group): void {
  if (!ahead.get(name)?.push(group)) ahead.set(name, [group]);
}

/** Gives the resources that a name or a pattern may stand for. One whose name is not known yet is held under a pattern. */
function finderAmong(resources: readonly Resource[]): (glob: string) => Resource[] {
  const byName = new Map(resources.map((it) => [it.name, it]));
  const unnamed = resources.filter(({ name }) => isPattern(name));
  return (glob) =>
    (isPattern(glob) ? resources : unnamed.concat(byName.get(glob) ?? [])).filter(({ name }) => overlap(glob, name));
}

const isPattern = (name: string): boolean => name.includes('*');

/** Whether some name fits both, as `db-eu` fits `db-*` and `*-eu`. Two patterns need only agree at their ends. */
function overlap(a: string, b: string): boolean {
  if (!isPattern(a) || !isPattern(b)) return matchesGlob(a, b) || matchesGlob(b, a);
  const headOf = (glob: string) => glob.slice(0, glob.indexOf('*'));
  const tailOf = (glob: string) => glob.slice(glob.lastIndexOf('*') + 1);
  return (a.startsWith(headOf(b)) || b.startsWith(headOf(a))) && (a.endsWith(tailOf(b)) || b.endsWith(tailOf(a)));
}

/** A resource of the Input counts even while its `when` is false. */
function unknownIn(unmatched: readonly string[], index: number, { input }: Call): Problem | undefined {
  const unknown = unmatched.find((glob) => !input.program.resources.some((it) => overlap(glob, it.glob)));
  const message = `order[${index}].after names ${unknown}, which nothing composes. Check the spelling.`;
  return unknown === undefined ? undefined : { reason: 'InvalidOrder', message };
}

/** A reader that went ahead of its data would start with the old data, and nothing would start it again. */
function waitForData(plan: Plan, followed: readonly Followed[], resources: readonly Resource[], call: Call): void {
  const pending = new Set(followed.filter((it) => it.blocks && plan.ahead.has(it.name)).map(({ name }) => name));
  const checksums = [...call.composed.draft.checksums].filter(([source]) => pending.has(source));
  for (const [i, resource] of resources.entries()) {
    if (!followed[i]?.isChanging) continue;
    const text = checksums.length > 0 ? JSON.stringify(resource.desired) : '';
    const sources = [
      ...newReadsOf(resource).map(({ source }) => source),
      ...checksums.filter(([, checksum]) => text.includes(checksum)).map(([source]) => source),
    ].filter((source) => source !== resource.name && pending.has(source));
    if (sources.length === 0) continue;
    putAfter(plan, resource.name, sources);
    plan.readers.add(resource.name);
  }
}

function withHolds(free: readonly Followed[], resources: readonly Resource[], plan: Plan, call: Call): Followed[] {
  const causes = causesIn(plan, free, call);
  return free.map((it, i) => {
    const resource = resources[i];
    const [mistake, cause] = [plan.mistakes.get(it.name), causes.get(it.name)];
    if (!resource || !it.isChanging || isOnItsWay(resource, call)) return it;
    if (mistake) return heldBack(resource, { phase: 'Failed', ...mistake }, call);
    return cause ? heldBack(resource, findingOfTurn(cause, call), call) : it;
  });
}

/**
 * By name, what holds a resource back: the first of those ahead that is not Applied, or whatever holds that one back.
 * The circles that are met on the way go into the plan's mistakes.
 */
function causesIn(plan: Plan, followed: readonly Followed[], call: Call): Map<string | Group, Followed | undefined> {
  const byName = new Map(followed.map((it) => [it.name, it]));
  const causes = new Map<string | Group, Followed | undefined>();
  const path = new Set<string | Group>();

  function causeOf(node: string | Group): Followed | undefined {
    if (path.has(node))
      noteCircle(
        plan,
        [...path].slice([...path].indexOf(node)).filter((it) => typeof it === 'string'),
      );
    else if (!causes.has(node)) {
      path.add(node);
      const found =
        typeof node === 'string'
          ? (plan.ahead.get(node) ?? []).map(causeOf)
          : node.map((name) => causeOf(name) ?? unapplied(byName.get(name), call));
      causes.set(node, gravestOf(found));
      path.delete(node);
    }
    return causes.get(node);
  }

  for (const name of plan.ahead.keys()) causeOf(name);
  return causes;
}

/** A doubt that has lapsed blocks no later edit, but it is no proof either: only a person can accept it. */
function unapplied(it: Followed | undefined, { edit }: Call): Followed | undefined {
  const phase = it?.outcome.phase;
  return phase === 'Applied' || (phase === 'Unverified' && edit.isAccepted) ? undefined : it;
}

const gravestOf = (found: (Followed | undefined)[]): Followed | undefined =>
  found.find((it) => it && it.outcome.phase !== 'Progressing') ?? found.find(Boolean);

function noteCircle({ mistakes, readers }: Plan, circle: string[]): void {
  const reader = circle.find((name) => readers.has(name));
  const why = reader ? `, as ${reader} has to wait for the data that it reads` : '';
  const message = `order goes in a circle: ${[...circle, circle[0]].join(' after ')}${why}. Take one of those rules out.`;
  const problem: Problem = { reason: 'InvalidOrder', message };
  for (const name of circle) mistakes.set(name, problem);
}

/** The last call has let this very content go, and the cache does not show it yet. To hold it now would take it back. */
const isOnItsWay = ({ name, digest }: Resource, { memory }: Call): boolean =>
  memory.notes.recall('sent', name).value?.endsWith(`${digest}`) === true;

function findingOfTurn({ name, outcome: { phase } }: Followed, { now }: Call): Finding {
  if (phase !== 'Progressing') return stop('TurnNotReached', `${name}, which is ${phase}`);
  // It needs no deadline of its own, as it ends with the wait for the other.
  return waitFor('AwaitingTurn', name, stop('TurnNotReached', name), { since: timestampOf(now) });
}

/** It keeps what Crossplane last applied, stamps included, or is not created. */
function heldBack(resource: Resource, finding: Finding, call: Call): Followed {
  const { name, record } = resource;
  // One of another kind stays too, until its successor's turn comes.
  const observed = call.request.observed.resources.get(name)?.object;
  const stamps = stampsOn(observed ?? {});
  const health =
    observed === resource.observed
      ? resource.health
      : judgeResource(name, observed, call.input.health, call.composed.test, call.now);
  const sent = call.memory.notes.recall('sent', name).value;
  const desired = observed && lastValuesOf(observed);
  return {
    name,
    outcome: withDeadline(finding, Infinity, LONG_AGO, call),
    blocks: true,
    health,
    desired,
    observed,
    stamps,
    isHeld: true,
    drift: driftWhileHeld({ ...resource, desired }),
    notes: {
      // A write that the cache hides is taken back by this, which has to be known when its turn comes.
      sent: sent === undefined || sent === stamps.digest ? undefined : SEVERAL,
      // It stays adopted, and its last change proven, should this one be taken back.
      adopted: call.memory.notes.recall('adopted', name).value,
      proof: record.isNoted && record.change.is === 'Proven' ? record.change.by : undefined,
    },
  };
}

/** The cloud is compared with the spec that it keeps, once nothing is left of its last change. */
function driftWhileHeld(kept: Resource): string[] | undefined {
  if (!exists(kept) || kept.change.is === 'Open' || kept.health.healthy === 'Unknown') return undefined;
  return driftOf({ ...kept, mirror: () => kept.kind.mirrorOf(kept) });
}
