import {
  Api,
  type Cluster,
  databaseTemplate,
  describeWrites,
  feedbackStep,
  revisionOf,
  type Scope,
  type Subject,
  templateStep,
  until,
} from '../cluster/index.ts';

/** Longer than the TTL that the function returns while it expects a write, so that late writes are counted. */
const QUIET_MS = 4000;

export interface Cost {
  tokens: number;
  /** The writes that it is made of. */
  writes: string[];
}

export type Samples = [least: Cost, median: Cost, most: Cost];

export interface Setup {
  scope: Scope;
  resources: number;
  /** False puts a step that writes nothing in the function's place. */
  feedback: boolean;
  /** How many edits to sample. */
  edits?: number;
}

const CREATIONS = 7;
const EDITS = 7;

function spreadOf(costs: Cost[]): Samples {
  const sorted = costs.toSorted((a, b) => a.tokens - b.tokens);
  return [sorted[0], sorted[Math.floor(sorted.length / 2)], sorted.at(-1)] as Samples;
}

/**
 * What creation, and then an edit that changes one resource, take from v2's circuit breaker. They vary, because
 * core writes old conditions back, and then mends them, whenever it reconciles from a stale cache.
 */
export async function breakerCost(cluster: Cluster, setup: Setup): Promise<{ create: Samples; edit: Samples }> {
  // Core counts for each kind of XR, so each measurement has its own.
  const kind = `${setup.scope}${setup.feedback ? 'With' : 'Without'}${setup.resources}`;
  const pipeline = [templateStep(databaseTemplate()), setup.feedback ? feedbackStep() : templateStep('', 'nothing')];
  const api = await Api.define(cluster, { kind, scope: setup.scope, pipeline });

  let spent = 0;
  const costOf = async (subject: Subject, after = 0): Promise<Cost> => {
    await (setup.feedback ? subject.applied() : subject.condition('Ready', 'True'));
    await subject.quiet(QUIET_MS);
    const before = spent;
    spent = await cluster.crossplane.metric('circuit_breaker_events_total', `composite/${api.name}`);
    return { tokens: spent - before, writes: describeWrites(subject.allWrites, after) };
  };

  // The first XR of a kind makes core start to watch the composed kind, and its early events are not counted.
  let subject = await api.create(`${kind.toLowerCase()}-first`);
  await costOf(subject);
  const [creations, edits]: [Cost[], Cost[]] = [[], []];
  for (let sample = 0; sample < CREATIONS; sample++) {
    subject = await api.create(`${kind.toLowerCase()}-${sample}`, { spec: { replicas: setup.resources - 1 } });
    creations.push(await costOf(subject));
  }
  for (let sample = 0; sample < (setup.edits ?? EDITS); sample++) {
    const size = `size-${sample}`;
    const edit = await subject.edit({ spec: { size } });
    await until('the edit to show', () => subject.composed()?.status.atProvider.size === size);
    edits.push(await costOf(subject, revisionOf(edit) - 1));
  }
  return { create: spreadOf(creations), edit: spreadOf(edits) };
}
