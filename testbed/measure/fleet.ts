import { earlyVerdicts } from '../cluster/early-verdicts.ts';
import { Api, type Cluster, type Manifest, markedGeneration, type Subject, sleep, until } from '../cluster/index.ts';

const PATIENCE_SECONDS = 900;

const isApplied = (subject: Subject, edit: Manifest) =>
  markedGeneration(subject.feedback?.applied) >= edit.metadata.generation && subject.feedback?.phase === 'Applied';

/** Many Claims, whose updates in the cloud take from one to ten seconds. */
export class Fleet {
  private constructor(
    readonly cluster: Cluster,
    readonly claims: Subject[],
  ) {}

  static async create(cluster: Cluster, size: number): Promise<Fleet> {
    const api = await Api.define(cluster, { kind: 'Member', scope: 'Claim' });
    const names = Array.from({ length: size }, (_, index) => `member-${index}`);
    const claims = await Promise.all(names.map((name) => api.create(name, { spec: { replicas: 0 } })));
    await until('every Claim to be created', () => claims.every((c) => isApplied(c, c.latest)), PATIENCE_SECONDS);
    for (const [index, claim] of claims.entries()) claim.external().behaviour.workMs = 1000 * (1 + (index % 10));
    return new Fleet(cluster, claims);
  }

  /** Edits all at once and waits until all are applied. With `restart`, the function is killed on the way. */
  async edit(size: string, { restart = false } = {}) {
    const start = Date.now();
    const edits = await Promise.all(this.claims.map((claim) => claim.edit({ spec: { size } })));
    const pending = () => this.claims.filter((claim, index) => !isApplied(claim, edits[index] ?? {})).length;
    let pendingAtKill = 0;
    if (restart) {
      const started = () => this.claims.filter((c) => c.external().pending || c.external().values?.size === size);
      await until('half of the updates to start', () => started().length >= this.claims.length / 2, PATIENCE_SECONDS);
      await this.cluster.crossplane.killFunction();
      pendingAtKill = pending();
      await sleep(2000);
      await this.cluster.crossplane.startFunction();
    }
    await until('every edit to be applied', () => pending() === 0, PATIENCE_SECONDS);
    return { seconds: (Date.now() - start) / 1000, pendingAtKill, early: this.claims.flatMap(earlyVerdicts) };
  }
}
