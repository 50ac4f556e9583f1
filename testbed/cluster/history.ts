import { createInterface } from 'node:readline';
import { collectionPath, ignoring, type Kube, type Manifest } from './kube.ts';
import { sleep, until } from './until.ts';

export interface Write {
  object: Manifest;
  /** The resourceVersion. With one etcd it orders the writes to all objects, however late a watch delivers them. */
  revision: number;
  /** When the watch delivered it. */
  time: number;
  deleted: boolean;
}

export const revisionOf = (object: Manifest): number => Number(object.metadata.resourceVersion);

/** Every write to the watched kinds, so that a test can judge all that happened and not what it chanced to poll. */
export class History {
  readonly writes: Write[] = [];
  readonly #byUid = new Map<string, Write[]>();
  readonly #listeners: ((write: Write) => void)[] = [];
  readonly #watches = new Map<string, Promise<void>>();
  #stopped = false;

  constructor(readonly kube: Kube) {}

  /** Starts to record a kind in all namespaces, waiting for it to be served. */
  watch(apiVersion: string, kind: string): Promise<void> {
    const path = collectionPath({ apiVersion, kind });
    const started = this.#watches.get(path) ?? this.#start(path, { apiVersion, kind });
    this.#watches.set(path, started);
    return started;
  }

  onWrite(listener: (write: Write) => void): void {
    this.#listeners.push(listener);
  }

  of(object: Manifest): Write[] {
    return this.#byUid.get(object.metadata.uid) ?? [];
  }

  latest(object: Manifest): Manifest {
    const seen = this.of(object).at(-1);
    return seen && seen.revision >= revisionOf(object) ? seen.object : object;
  }

  /** The writes to the objects that pass a test, in the order in which they were stored. */
  select(test: (object: Manifest) => boolean): Write[] {
    return this.writes.filter(({ object }) => test(object)).sort((a, b) => a.revision - b.revision);
  }

  stop(): void {
    this.#stopped = true;
  }

  async #start(path: string, type: Manifest): Promise<void> {
    const revision = await until(`${path} to be served`, () => this.#list(path, type).catch(ignoring(404, 429, 503)));
    void this.#follow(path, type, revision);
  }

  async #list(path: string, type: Manifest): Promise<number> {
    const list = await this.kube.send('GET', path);
    const isNews = (item: Manifest) => this.of(item).at(-1)?.revision !== revisionOf(item);
    for (const item of list.items.filter(isNews)) this.#record({ ...type, ...item }, false);
    return revisionOf(list);
  }

  /** A watch resumes where it ended. Only a change to its CRD makes the API server refuse that, and forces a new list. */
  async #follow(path: string, type: Manifest, from: number): Promise<void> {
    let revision = from;
    while (!this.#stopped) {
      try {
        const input = await this.kube.open('GET', `${path}?watch=true&resourceVersion=${revision}`);
        for await (const line of createInterface({ input })) {
          const event = JSON.parse(line);
          if (event.type !== 'ERROR') this.#record(event.object, event.type === 'DELETED');
          revision = event.type === 'ERROR' ? await this.#list(path, type) : revisionOf(event.object);
        }
      } catch {
        // Tried again below.
      }
      await sleep(100);
    }
  }

  #record(object: Manifest, deleted: boolean): void {
    const write = { object, revision: revisionOf(object), time: Date.now(), deleted };
    this.writes.push(write);
    this.#byUid.set(object.metadata.uid, [...this.of(object), write]);
    for (const listener of this.#listeners) listener(write);
  }
}
