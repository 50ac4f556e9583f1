import { worstFirst } from '../assess/assessment.ts';
import { findCauses } from '../causes/causes.ts';
import type { Cluster } from '../cluster/cluster.ts';
import { EXIT } from '../exit.ts';
import type { Follower } from './follower.ts';
import type { Row } from './rows.ts';

const EVERY_SECONDS = 5;
/** A fleet takes many requests, so it is looked into less often. */
const REST_PER_WORK = 10;

/** Adds to each row what Pods and Events say. Rows and followers are in the same order. */
export class RowCauses {
  private known = new Map<number, string[]>();
  private nextLook = EVERY_SECONDS;

  constructor(
    private readonly cluster: Cluster,
    private readonly followers: Follower[],
    private readonly elapsed: () => number,
  ) {}

  /** With what the last look found. It starts the next one when that is due, and does not wait for it. */
  soFar(rows: Row[]): Row[] {
    const start = this.elapsed();
    if (start >= this.nextLook) {
      this.nextLook = Infinity;
      void this.look(rows).then((known) => {
        this.known = known;
        this.nextLook = this.elapsed() + Math.max(EVERY_SECONDS, (this.elapsed() - start) * REST_PER_WORK);
      });
    }
    return withCauses(rows, this.known);
  }

  async atTheEnd(rows: Row[]): Promise<Row[]> {
    return withCauses(rows, await this.look(rows));
  }

  private async look(rows: Row[]): Promise<Map<number, string[]>> {
    const open = [...rows.entries()]
      .filter(([, { exitCode }]) => exitCode !== EXIT.ok)
      .sort(([, a], [, b]) => worstFirst(a.assessment, b.assessment))
      .map(([index, { assessment }]) => ({ index, suspects: this.followers[index]?.suspectsIn?.(assessment) ?? [] }));
    const found = await findCauses(
      this.cluster,
      open.flatMap(({ suspects }) => suspects),
    );
    return new Map(open.map(({ index, suspects }) => [index, suspects.flatMap((one) => found.get(one) ?? [])]));
  }
}

const withCauses = (rows: Row[], known: Map<number, string[]>): Row[] =>
  rows.map((row, index) =>
    row.exitCode !== EXIT.ok && known.get(index)?.length ? { ...row, causes: known.get(index) } : row,
  );
