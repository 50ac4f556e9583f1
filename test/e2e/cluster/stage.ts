import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { FEEDBACK } from '../../../testbed/cluster/crossplane.ts';
import { earlyVerdicts } from '../../../testbed/cluster/early-verdicts.ts';
import {
  Api,
  type Cluster,
  type ClusterOptions,
  describeWrites,
  type Scope,
  type Subject,
  startCluster,
} from '../../../testbed/cluster/index.ts';

export interface Variant extends ClusterOptions {
  scope: Scope;
}

export interface Scenario {
  name: string;
  /** Where it can run, if not everywhere. */
  on?: (variant: Variant) => boolean;
  run(stage: Stage): Promise<void>;
}

export const withClaim = ({ scope }: Variant) => scope === 'Claim';

export const hasMergingSyncer = ({ flags = [] }: Variant) => flags.includes('--enable-ssa-claims=false');

let count = 0;

/** What one scenario has to work with. Its objects have names of their own, so that scenarios can share a cluster. */
export class Stage {
  readonly name = `case${++count}`;
  readonly subjects: Subject[] = [];

  constructor(
    readonly cluster: Cluster,
    readonly variant: Variant,
    private api: Api,
  ) {}

  /** The cloud's side of the object that `create` will make. */
  get instance() {
    return this.cluster.cloud.resource(this.name);
  }

  /** From here on, `create` uses an XRD that this scenario has to itself. */
  async defineApi(options: Partial<Api['options']>): Promise<Api> {
    this.api = await Api.define(this.cluster, { kind: `Own${this.name}`, scope: this.variant.scope, ...options });
    return this.api;
  }

  async create(extras?: Parameters<Api['create']>[1]): Promise<Subject> {
    const subject = await this.api.create(this.name, extras);
    this.subjects.push(subject);
    return subject;
  }

  async settled(extras?: Parameters<Api['create']>[1]): Promise<Subject> {
    const subject = await this.create(extras);
    await subject.settled();
    return subject;
  }
}

async function play(scenario: Scenario, stage: Stage): Promise<void> {
  try {
    await scenario.run(stage);
    if (stage.instance.timeline.length > 0) expect(stage.subjects.flatMap(earlyVerdicts)).toEqual([]);
  } catch (error) {
    const writes = stage.subjects.flatMap((subject) => describeWrites(subject.allWrites).slice(-40));
    console.error([...writes, stage.cluster.processes.logs(['crossplane', FEEDBACK])].join('\n'));
    throw error;
  }
}

/** Runs the scenarios side by side on one cluster. Each also fails if any verdict in its history came early. */
export function playAll(options: ClusterOptions, scopes: Scope[], scenarios: Scenario[]): void {
  vi.setConfig({ maxConcurrency: 10 });
  let cluster: Cluster;
  beforeAll(async () => {
    cluster = await startCluster(options);
  });
  afterAll(() => cluster?.stop());

  for (const scope of scopes) {
    describe(scope === 'Claim' ? 'a Claim' : 'a namespaced XR', () => {
      const variant = { ...options, scope };
      let api: Api;
      beforeAll(async () => {
        api = await Api.define(cluster, { kind: scope === 'Claim' ? 'Database' : 'Store', scope });
      });
      for (const scenario of scenarios.filter(({ on }) => on?.(variant) ?? true)) {
        test.concurrent(scenario.name, () => play(scenario, new Stage(cluster, variant, api)));
      }
    });
  }
}
