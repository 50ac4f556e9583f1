import { setImmediate as nextTurn } from 'node:timers/promises';
import type { KubeObject } from '../../kube/object.ts';
import type { Api, Query } from '../cluster/api.ts';
import { type Collection, collectionPath } from '../cluster/object-key.ts';
import { pause } from '../cluster/pause.ts';

/** Thrown for what has been asked for but has not arrived. Ask again after the next change. */
export const NOT_READ_YET = new Error('the cluster has not answered yet');

/** Thrown for what the user may not read. A refusal of what could be read before is trouble like any other. */
export class OutOfReach extends Error {}

/** Undefined in place of what the user may not read. */
export function ifAllowed<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof OutOfReach) return undefined;
    throw error;
  }
}

const PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 5000;

/**
 * Keeps objects of one collection up to date, by a list and then a watch. However a watch fails (dropped, 410 Gone,
 * forbidden), the cure is the same: list again. So for a user who may not watch, this polls.
 */
export abstract class Mirror {
  /** Why the last attempt to read failed. */
  protected trouble?: Error;
  private round = new AbortController();

  constructor(
    protected readonly api: Api,
    protected readonly collection: Collection,
    protected readonly onChange: () => void,
  ) {
    api.signal.addEventListener('abort', () => this.restart());
    void this.run();
  }

  /** Reads the present state. Gives what to watch and from which version, if it can be watched. */
  protected abstract read(): Promise<{ query: Query; version?: string } | undefined>;

  protected abstract take(object: KubeObject, isDeleted: boolean): void;

  protected restart(): void {
    this.round.abort();
  }

  private async run(): Promise<void> {
    // By the next turn, all that is asked for together is known.
    await nextTurn();
    for (let failures = 0; !this.api.signal.aborted; failures = this.trouble ? failures + 1 : 0) {
      this.round = new AbortController();
      const { signal } = this.round;
      const start = Date.now();
      const from = await this.tryToRead();
      // A collection that is slow to list is polled less often.
      const next = start + Math.max(Math.min(PAUSE_MS * (failures + 1), LONGEST_PAUSE_MS), (Date.now() - start) * 2);
      if (from?.version) await this.watch(from.query, from.version, signal).catch(() => {});
      await pause(Math.min(next - Date.now(), LONGEST_PAUSE_MS), signal);
    }
  }

  private async tryToRead(): ReturnType<Mirror['read']> {
    try {
      const from = await this.read();
      this.trouble = undefined;
      return from;
    } catch (error) {
      this.trouble = error as Error;
      return undefined;
    } finally {
      this.onChange();
    }
  }

  private watch(query: Query, version: string, signal: AbortSignal): Promise<void> {
    const take = (object: KubeObject, isDeleted: boolean) => {
      this.take(object, isDeleted);
      this.onChange();
    };
    return this.api.watch(collectionPath(this.collection), query, version, take, signal);
  }
}
