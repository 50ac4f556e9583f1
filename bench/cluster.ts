// Usage: npm run bench:cluster -- [tokens] [latency] [repeat] [fleet] [--writes]

import { startWorkloads } from '../test/providers/kubernetes/controllers.ts';
import { earlyVerdicts } from '../testbed/cluster/early-verdicts.ts';
import {
  Api,
  type Cluster,
  type ClusterOptions,
  conditionOf,
  type Subject,
  sleep,
  startCluster,
  UNLIMITED_BREAKER,
} from '../testbed/cluster/index.ts';
import { measurePairs, medianOf, type Setup, titleOf, writesOf } from '../testbed/measure/breaker.ts';
import { Fleet } from '../testbed/measure/fleet.ts';
import { tool } from '../testbed/tools/index.ts';
import { isolated, runInForeground } from '../testbed/tools/isolation.ts';
import { CLUSTER_TOOLS } from '../testbed/tools/needs.ts';

const VERSIONS = ['v1', 'v2'] as const;
const args = process.argv.slice(2);

async function on(options: ClusterOptions, measure: (cluster: Cluster) => Promise<void>): Promise<void> {
  const cluster = await startCluster(options);
  await measure(cluster).finally(cluster.stop);
}

async function settledClaim(cluster: Cluster, resources: number): Promise<Subject> {
  const api = await Api.define(cluster, { kind: `Database${resources}`, scope: 'Claim' });
  const claim = await api.create(`orders-${resources}`, { spec: { replicas: resources - 1 } });
  await claim.settled();
  return claim;
}

/** What the step adds to the breaker's tokens, also where a nested XR gains it together with its parent. */
const tokens = () =>
  on({ version: 'v2', flags: [UNLIMITED_BREAKER] }, async (cluster) => {
    await startWorkloads(cluster);
    const measure = async (setup: Setup) => {
      for (const [step, pairs] of Object.entries(await measurePairs(cluster, setup, 9))) {
        const [usual, added] = [medianOf(pairs), pairs.map((pair) => pair.added)];
        const range = `${Math.min(...added)} to ${Math.max(...added)}`;
        console.log(`${titleOf(setup)}, ${step}: adds ${usual.added} tokens (${range}) to ${usual.without.tokens}`);
        if (args.includes('--writes')) console.log(`${writesOf(usual)}\n`);
      }
    };
    const scopes = ['Claim', 'Namespaced'] as const;
    await Promise.all(scopes.flatMap((scope) => [measure({ scope }), measure({ scope, nested: 'LikeParent' })]));
  });

/** From the provider's last write to the verdict on the Claim. */
async function latency(): Promise<void> {
  for (const version of VERSIONS) {
    await on({ version, flags: version === 'v2' ? [UNLIMITED_BREAKER] : [] }, async (cluster) => {
      for (const resources of [2, 30]) {
        const claim = await settledClaim(cluster, resources);
        const delays: number[] = [];
        for (let round = 0; round < 9; round++) {
          const verdict = await claim.applied(await claim.edit({ spec: { size: `size-${round}` } }));
          delays.push(verdict.time - (claim.external().lastWrite?.time ?? Number.NaN));
          await claim.quiet(1000);
        }
        delays.sort((a, b) => a - b);
        console.log(
          `${version}, ${resources} resources: verdict after ${delays[4]} ms (median of 9), at most ${delays[8]}`,
        );
      }
    });
  }
}

/** Ten edits, 30 seconds apart, with the breaker as it ships. */
const repeat = () =>
  on({ version: 'v2', flags: [UNLIMITED_BREAKER] }, async (cluster) => {
    const editTenTimes = async (claim: Subject) => {
      const resources = claim.created.spec.replicas + 1;
      for (let round = 0; round < 10; round++) {
        await sleep(30_000);
        await claim.edit({ spec: { size: `size-${round}` } });
      }
      await claim.settled();
      const opened = claim.allWrites.some(({ object }) => conditionOf(object, 'Responsive')?.status === 'False');
      const early = earlyVerdicts(claim).length;
      console.log(
        `${resources} resources, ten edits: the breaker ${opened ? 'OPENED' : 'stayed closed'}, ${early} early`,
      );
    };
    // The provider's writes alone can open the breaker when 30 resources are created within seconds.
    const claims = await Promise.all([2, 30].map((resources) => settledClaim(cluster, resources)));
    await cluster.crossplane.restartCore([]);
    await Promise.all(claims.map(editTenTimes));
  });

/** 200 Claims edited at once, without and with a restart of the function. */
async function fleet(): Promise<void> {
  for (const version of VERSIONS) {
    await on({ version }, async (cluster) => {
      const claims = await Fleet.create(cluster, 200);
      for (const restart of [false, true]) {
        const { seconds, early, pendingAtKill } = await claims.edit(restart ? 'huge' : 'large', { restart });
        const kill = restart ? `, the function killed with ${pendingAtKill} pending` : '';
        console.log(`${version}, 200 Claims${kill}: all applied in ${seconds.toFixed(0)} s, ${early.length} early`);
      }
    });
  }
}

const PARTS = new Map(Object.entries({ tokens, latency, repeat, fleet }));
const chosen = args.filter((arg) => arg !== '--writes');
const unknown = chosen.find((name) => !PARTS.has(name));

if (unknown) {
  console.error(`There is no part "${unknown}". Choose from ${[...PARTS.keys()].join(', ')}.`);
  process.exitCode = 1;
} else if (process.env.E2E_ISOLATED) {
  for (const [name, part] of PARTS) if (chosen.length === 0 || chosen.includes(name)) await part();
} else {
  for (const name of CLUSTER_TOOLS) await tool(name);
  const again = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  process.exitCode = runInForeground(isolated(again), { E2E_ISOLATED: 'true' });
}
