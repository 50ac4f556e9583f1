import type { Problem } from '../api/feedback.ts';
import { matches, matchesGlob } from '../api/match.ts';
import { lastValuesOf } from '../compose/hold.ts';
import { SEVERAL } from '../memory/notes.ts';
import { timestampOf } from '../util/duration.ts';
import type { Call } from './call.ts';
import { LONG_AGO } from './change.ts';
import type { Followed } from './follow.ts';
import { newReadsOf } from './readers.ts';
import { type Finding, stop, waitFor } from './reasons.ts';
import type { Resource } from './resource.ts';
import { withDeadline } from './verdict/deadline.ts';

// The Input's `order`: a resource is not created or changed until those ahead of it are Applied as they are desired now.

interface Plan {
  /** By name: the resources that are ahead of it. */
  ahead: Map<string, string[]>;
  /** By name: what is wrong with its order. */
  mistakes: Map<string, Problem>;
}

/** `followed` and `resources` are the same resources, one by one. */
export function inOrder(
  followed: readonly Followed[],
  resources: readonly Resource[],
  call: Call,
): { resources: readonly Followed[]; problems: Problem[] } {
  if (!call.input.settings.order?.length) return { resources: followed, problems: [] };
  const { ahead, mistakes } = planOf(resources, call);
  const byName = new Map(followed.map((it) => [it.name, it]));
  const causes = new Map<string, Followed | undefined>();

  /** The resource that holds this one back: the first that is not Applied, or whatever holds that one back. */
  function causeOf(name: string, path: string[]): Followed | undefined {
    if (path.includes(name)) {
      const circle = path.slice(path.indexOf(name));
      const message = `order goes in a circle: ${[...circle, name].join(' after ')}. Take one of those rules out.`;
      for (const it of circle) mistakes.set(it, { reason: 'InvalidOrder', message });
      return undefined;
    }
    if (causes.has(name)) return causes.get(name);
    const found = (ahead.get(name) ?? []).map((other) => {
      const [further, resource] = [causeOf(other, [...path, name]), byName.get(other)];
      return further ?? (resource?.blocks ? resource : undefined);
    });
    const cause = found.find((it) => it && it.outcome.phase !== 'Progressing') ?? found.find(Boolean);
    causes.set(name, cause);
    return cause;
  }
  for (const { name } of followed) causeOf(name, []);

  const ordered = followed.map((it, i) => {
    const resource = resources[i];
    const [mistake, cause] = [mistakes.get(it.name), causes.get(it.name)];
    if (!resource || !it.isChanging || isOnItsWay(resource, call)) return it;
    if (mistake) return heldBack(resource, { phase: 'Failed', ...mistake }, call);
    return cause ? heldBack(resource, findingOfTurn(cause, call), call) : it;
  });
  return { resources: ordered, problems: [...new Set(mistakes.values())] };
}

function planOf(resources: readonly Resource[], call: Call): Plan {
  const plan: Plan = { ahead: new Map(), mistakes: new Map() };
  const add = (name: string, others: string[]) => plan.ahead.set(name, [...(plan.ahead.get(name) ?? []), ...others]);
  // What is being removed is not waited for.
  const wanted = resources.filter(({ desired, hold }) => desired || hold);
  const names = wanted.map(({ name }) => name);
  for (const [index, { match, after }] of (call.input.settings.order ?? []).entries()) {
    // A resource whose name is not known yet is held under a pattern.
    const ahead = names.filter((name) => after.some((glob) => overlap(glob, name)));
    const mistake = unknownIn(after, index, names, call);
    for (const { name } of wanted.filter((it) => matches(match, it.name, it.desired ?? {}))) {
      add(name, after.includes(name) ? ahead : ahead.filter((it) => it !== name));
      if (mistake) plan.mistakes.set(name, mistake);
    }
  }
  // A reader that went first would start with the old data.
  for (const resource of resources) {
    const sources = newReadsOf(resource)
      .map(({ source }) => source)
      .filter((source) => plan.ahead.has(source));
    if (sources.length > 0) add(resource.name, sources);
  }
  return plan;
}

const overlap = (a: string, b: string): boolean => matchesGlob(a, b) || matchesGlob(b, a);

/** A resource of the Input counts even while its `when` is false. */
function unknownIn(
  after: readonly string[],
  index: number,
  names: readonly string[],
  { input }: Call,
): Problem | undefined {
  const composed = [...names, ...input.program.resources.map(({ glob }) => glob)];
  const unknown = after.find((glob) => !composed.some((name) => overlap(glob, name)));
  const message = `order[${index}].after names ${unknown}, which nothing composes. Check the spelling.`;
  return unknown === undefined ? undefined : { reason: 'InvalidOrder', message };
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
function heldBack({ name, observed, stamps, health }: Resource, finding: Finding, call: Call): Followed {
  const sent = call.memory.notes.recall('sent', name).value;
  return {
    name,
    outcome: withDeadline(finding, Infinity, LONG_AGO, call),
    blocks: true,
    health,
    desired: observed && lastValuesOf(observed),
    observed,
    stamps,
    isHeld: true,
    // A write that the cache hides is taken back by this, which has to be known when its turn comes.
    notes: { sent: sent === undefined || sent === stamps.digest ? undefined : SEVERAL },
  };
}
