import {
  Api,
  type Cluster,
  describeWrites,
  feedbackStep,
  GROUP,
  named,
  revisionOf,
  type Subject,
  templateStep,
  until,
} from '../cluster/index.ts';

/** Longer than the TTL that the function returns while it expects a write, so that late writes are counted. */
const QUIET_MS = 3500;

const SIMULATED = 'sim{{ if $xr.metadata.namespace }}.m{{ end }}.example.org/v1';

/** An application: a ConfigMap, a Deployment and a managed resource. An edit changes all that it composes. */
export interface Setup {
  scope: 'Claim' | 'Namespaced';
  /** Adds an XR with a managed resource of its own. It has the step on both sides, or only where its parent has. */
  nested?: 'Same' | 'LikeParent';
  /** That of the managed kind `Instance`, which by default is the simulated one. */
  apiVersion?: string;
}

export interface Cost {
  tokens: number;
  /** The writes that it is made of. */
  writes: string[];
}

export interface Pair {
  withStep: Cost;
  without: Cost;
  added: number;
}

export type Pairs = Record<'creation' | 'edit', Pair[]>;

export const titleOf = ({ scope, nested }: Setup): string =>
  `${scope}${nested ? ', with a nested XR' : ''}${nested === 'LikeParent' ? ' that gains the step too' : ''}`;

export const medianOf = (pairs: Pair[]): Pair =>
  pairs.toSorted((a, b) => a.added - b.added)[Math.floor(pairs.length / 2)] as Pair;

export const writesOf = ({ withStep, without }: Pair): string =>
  ['With the step:', ...withStep.writes, 'Without it:', ...without.writes].join('\n');

const managed = (name: string, { apiVersion = SIMULATED }: Setup) => `
---
apiVersion: ${apiVersion}
kind: Instance
metadata:${named(`"${name}"`)}
spec: {forProvider: {region: {{ $xr.metadata.name }}, size: {{ $xr.spec.size }}}}`;

const WORKLOAD = `
---
apiVersion: v1
kind: ConfigMap
metadata:
  namespace: default
  annotations:
    gotemplating.fn.crossplane.io/composition-resource-name: settings
    gotemplating.fn.crossplane.io/ready: "True"
data: {size: {{ $xr.spec.size }}}
---
{{- $available := dig "resources" "server" "resource" "status" "availableReplicas" 0 .observed }}
apiVersion: apps/v1
kind: Deployment
metadata:
  namespace: default
  annotations:
    gotemplating.fn.crossplane.io/composition-resource-name: server
    gotemplating.fn.crossplane.io/ready: "{{ if $available }}True{{ else }}False{{ end }}"
spec:
  selector: {matchLabels: {app: {{ $xr.metadata.name }}}}
  template:
    metadata: {labels: {app: {{ $xr.metadata.name }}}}
    spec: {containers: [{name: main, image: "app:{{ $xr.spec.size }}"}]}`;

const nestedXr = (kind: string) => `
---
apiVersion: ${GROUP}/v1
kind: ${kind}
metadata:${named('"nested"')}
spec: {size: {{ $xr.spec.size }}}`;

const pipelineOf = (template: string, hasStep: boolean) => [
  templateStep(template),
  ...(hasStep ? [feedbackStep()] : []),
];

/** One side of a pair. Core counts tokens for each kind of XR, so a side has its own kind, and one XR at work. */
async function defineSide(cluster: Cluster, setup: Setup, hasStep: boolean) {
  const { scope, nested } = setup;
  const kind = `${scope}${nested ?? ''}${hasStep ? 'With' : 'Without'}`;
  const template = managed('instance', setup) + WORKLOAD + (nested ? nestedXr(`${kind}Part`) : '');
  const [api] = await Promise.all([
    Api.define(cluster, { kind, scope, pipeline: pipelineOf(template, hasStep) }),
    nested &&
      Api.define(cluster, {
        kind: `${kind}Part`,
        scope: scope === 'Claim' ? 'Cluster' : scope,
        pipeline: pipelineOf(managed('part', setup), hasStep || nested === 'Same'),
      }),
  ]);

  let spent = 0;
  async function costOf(subject: Subject, size: string, after = 0): Promise<Cost> {
    for (const name of nested ? ['instance', 'part'] : ['instance'])
      await until(`${name} to be ${size}`, () => subject.composed(name)?.status?.atProvider?.size === size);
    await subject.condition('Ready', 'True');
    if (hasStep) await subject.applied();
    await subject.quiet(QUIET_MS);
    const before = spent;
    spent = await cluster.crossplane.metric('circuit_breaker_events_total', `composite/${api.name}`);
    return { tokens: spent - before, writes: describeWrites(subject.allWrites, after) };
  }

  let subject: Subject;
  return {
    async creation(number: number) {
      subject = await api.create(`${kind.toLowerCase()}-${number}`);
      return costOf(subject, 'small');
    },
    async edit() {
      return costOf(subject, 'large', revisionOf(await subject.edit({ spec: { size: 'large' } })) - 1);
    },
  };
}

/**
 * What the step adds to the tokens that an XR takes from v2's circuit breaker. Both sides of a pair run at once, so that
 * they meet the same load. The cluster must run Deployments and their Pods.
 */
export async function measurePairs(cluster: Cluster, setup: Setup, count: number): Promise<Pairs> {
  const sides = await Promise.all([true, false].map((hasStep) => defineSide(cluster, setup, hasStep)));
  const pairOf = async (step: keyof Pairs, number: number): Promise<Pair> => {
    const [withStep, without] = (await Promise.all(sides.map((side) => side[step](number)))) as [Cost, Cost];
    return { withStep, without, added: withStep.tokens - without.tokens };
  };
  // The first XR of a kind makes core start to watch the composed kinds, and its early events are not counted.
  await pairOf('creation', 0);
  const pairs: Pairs = { creation: [], edit: [] };
  for (let number = 1; number <= count; number++)
    for (const step of ['creation', 'edit'] as const) pairs[step].push(await pairOf(step, number));
  return pairs;
}
