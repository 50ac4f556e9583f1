import { Crossplane } from './crossplane.ts';
import { mergePatch } from './fields.ts';
import type { Step, Timeline } from './format.ts';
import { timeIn } from './resource.ts';

const MAX_RECONCILES = 20;

/** Plays a timeline, and says what is wrong at the first step that is. Undefined if it holds. */
export function play({ input, copies, steps }: Timeline): string | undefined {
  const crossplane = new Crossplane(input);
  for (const [index, written] of steps.entries()) {
    const step = withCopies(written, copies);
    try {
      check(step, take(step, crossplane, index === 0));
    } catch (error) {
      return `step ${index + 1}: ${(error as Error).message}`;
    }
  }
  return undefined;
}

function withCopies(step: Step, copies: Timeline['copies']): Step {
  const namesOf = (name: string) =>
    copies[name] ? Array.from({ length: copies[name] }, (_, i) => `${name}-${String(i + 1).padStart(3, '0')}`) : [name];
  const spread = (byName) =>
    byName &&
    Object.fromEntries(Object.entries(byName).flatMap(([name, it]) => namesOf(name).map((copy) => [copy, it])));
  return {
    ...step,
    cached: step.cached.flatMap(namesOf),
    staysReady: step.staysReady.flatMap(namesOf),
    desired: spread(step.desired),
    observed: spread(step.observed),
  };
}

/** Gives the response of every call in the step. */
function take(step: Step, crossplane: Crossplane, isFirst: boolean) {
  crossplane.keepCached(step.cached);
  if (step.compositeReady !== undefined) crossplane.compositeReady = step.compositeReady ?? undefined;
  crossplane.desired = mergePatch(crossplane.desired, step.desired ?? {});
  if (step.desired || step.xr) crossplane.changeSpec(step.xr ?? {}, !step.sameEdit);
  const reconcile = () => (step.once ? crossplane.reconcile() : settle(crossplane));
  const responses = reconcile();
  if (!step.observed) return responses;

  const time = timeIn(isFirst ? -3600 : 0);
  for (const [name, write] of Object.entries(step.observed)) {
    const resource = crossplane.resources.get(name);
    if (!resource) throw new Error(`${name} is to be observed, but has not been created`);
    if (isFirst) resource.backdate(time);
    resource.write(write, time);
  }
  return [...responses, ...reconcile()];
}

function settle(crossplane: Crossplane) {
  const responses = [];
  for (let round = 0; round < MAX_RECONCILES; round++) {
    const { version } = crossplane;
    responses.push(...crossplane.reconcile());
    if (crossplane.version === version) return responses;
  }
  throw new Error('something is written at every reconcile');
}

function check({ expect, evidence, mentions, staysReady }: Step, responses) {
  const { feedback, ready } = responses.at(-1);
  const wanted = expect.join(' or ');
  const said = `${feedback?.phase} (${feedback?.reason}: ${feedback?.message})`;
  if (!expect.includes(feedback?.phase)) throw new Error(`expected ${wanted}, got ${said}`);
  if (!expect.includes('Applied') && responses.some((response) => response.feedback?.phase === 'Applied')) {
    throw new Error(`expected ${wanted}, but a call said Applied on the way to ${said}`);
  }
  if (evidence && feedback.applied?.evidence !== evidence) {
    throw new Error(`expected the evidence ${evidence}, got ${feedback.applied?.evidence}`);
  }
  const texts = [feedback.message, ...feedback.resources.map(({ message }) => message), ...(feedback.awaiting ?? [])];
  if (mentions && !texts.some((text) => text?.includes(mentions))) {
    throw new Error(`expected a mention of "${mentions}", got ${said}`);
  }
  const unready = staysReady.filter((name) => ready[name] !== true);
  if (unready.length > 0) throw new Error(`expected ${unready.join(', ')} to stay ready, at ${said}`);
}
