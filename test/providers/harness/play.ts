import { afterAll, beforeAll, describe, expect, type TestContext, test, vi } from 'vitest';
import {
  Api,
  type Cluster,
  type ClusterOptions,
  describeWrites,
  feedbackStep,
  type Manifest,
  type Scope,
  sleep,
  startCluster,
  templateStep,
  UNLIMITED_BREAKER,
  type Write,
} from '../../../testbed/cluster/index.ts';
import { Story, TEMPLATE } from './story.ts';
import { timelineOf } from './timeline.ts';
import type { Moment } from './truth.ts';
import { earlyVerdicts, falseDrift, falseFailures } from './verdicts.ts';

/** The provider under test, and what lies behind it. */
export interface World {
  truthOf(story: Story): Moment[];
  stop?(): void;
}

export interface Scenario<W> {
  name: string;
  /** By default, a Claim. */
  scope?: Scope;
  /** For one that stops a program that the others need, or that is timed. */
  alone?: boolean;
  run(story: Story, world: W): Promise<unknown>;
}

export async function startRealCluster(version: ClusterOptions['version']): Promise<Cluster> {
  const cluster = await startCluster({ version, flags: version === 'v2' ? [UNLIMITED_BREAKER] : [] });
  // The simulated providers would answer for the real ones.
  cluster.cloud.stop();
  return cluster;
}

export function defineApi(cluster: Cluster, scope: Scope, kind = `${scope}App`): Promise<Api> {
  return Api.define(cluster, { kind, scope, pipeline: pipelineWith() });
}

export const pipelineWith = (input?: Manifest): Manifest[] => [
  templateStep(TEMPLATE),
  feedbackStep({ readiness: 'Health', ...input }),
];

/** Plays a story, judges its whole history, and prints that if it went wrong. */
export async function judged(title: string, story: Story, play: () => Promise<unknown>): Promise<void> {
  const faults: string[] = [];
  await play().catch((error) => faults.push(error.message));
  const { edits, reports, truth } = story;
  faults.unshift(
    ...earlyVerdicts(edits, reports, truth),
    ...falseFailures(edits, reports),
    ...falseDrift(reports, story.tamperedAt),
  );
  if (faults.length > 0 || process.env.TIMELINES)
    console.log([`=== ${title}`, ...faults, timelineOf(story)].join('\n'));
  if (faults.length > 0) throw new Error(faults.join('\n'));
}

/** On a busy machine, Crossplane v2 puts old conditions back from its cache, and then mends them. */
const withoutOwnConditions = ({ ownWrites, reports }: Story): Write[] =>
  ownWrites.map((write) => {
    const { conditions: _, ...status } = write.object.status ?? {};
    return reports.includes(write) ? { ...write, object: { ...write.object, status } } : write;
  });

/** Runs the scenarios side by side on one cluster. */
export function playAll<W extends World>(
  version: ClusterOptions['version'],
  startWorld: (cluster: Cluster) => Promise<W>,
  scenarios: Scenario<W>[],
): void {
  vi.setConfig({ maxConcurrency: 15 });
  let cluster: Cluster;
  let world: W;
  const apis = new Map<Scope, Api>();
  /** The stories that have ended, each with the revision of its last write. */
  const settled = new Map<Story, number>();

  beforeAll(async () => {
    cluster = await startRealCluster(version);
    world = await startWorld(cluster);
    for (const scope of new Set(scenarios.map(({ scope }) => scope ?? 'Claim'))) {
      apis.set(scope, await defineApi(cluster, scope));
    }
  });
  afterAll(async () => {
    await cluster?.stop();
    world?.stop?.();
  });

  const play =
    (scenario: Scenario<W>) =>
    async ({ task }: TestContext) => {
      const story = new Story(apis.get(scenario.scope ?? 'Claim') as Api, world.truthOf);
      try {
        await judged(scenario.name, story, async () => {
          await scenario.run(story, world);
          // A provider goes on retrying what has failed, and a wait goes on waking it.
          if (!['Applied', 'Unverified'].includes(story.feedback.phase)) return;
          // The provider has yet to report what the cloud finished last.
          await sleep(2000);
          await story.quiet();
          settled.set(story, story.ownWrites.at(-1)?.revision ?? 0);
        });
      } finally {
        const { edits, reports, truth, outcomes, delaysMs } = story;
        Object.assign(task.meta, { outcomes, delaysMs, early: earlyVerdicts(edits, reports, truth).length });
      }
    };

  describe('side by side', () => {
    for (const scenario of scenarios.filter(({ alone }) => !alone)) test.concurrent(scenario.name, play(scenario));
    afterAll(() => {
      const writes = [...settled].flatMap(([story, revision]) => describeWrites(withoutOwnConditions(story), revision));
      expect(
        writes.filter((line) => !line.endsWith('bookkeeping only')),
        'writes to what had settled',
      ).toEqual([]);
    });
  });
  for (const scenario of scenarios.filter(({ alone }) => alone)) test(scenario.name, play(scenario));
}
