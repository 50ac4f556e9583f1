import type { IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { type Manifest, sleep } from '../../../testbed/cluster/index.ts';
import type { Moment } from '../harness/truth.ts';

const MILLISECONDS = { read: 100, refusal: 1500, change: 4000, deletion: 6000 };

export const REFUSED_SIZE = 'impossible';
export const RETIRED_SIZE = 'antique';
export const WEAK_PASSWORD = 'hunter2';

type Answer = [status: number, body: Manifest | string];

function refusalOf({ size, password }: Manifest): string | undefined {
  if (size === REFUSED_SIZE) return 'InvalidParameter: this size is not offered';
  if (size === RETIRED_SIZE) return 'InvalidParameter: this size is no longer sold';
  if (password === WEAK_PASSWORD) return 'InvalidParameter: the password is too weak';
}

/** The provider sends a removed field as an empty value. */
const withoutEmpty = (values: Manifest) =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => Object.keys(value).length > 0));

/** One instance in the cloud: what it really holds, and how it treats the next requests. */
export class Instance {
  /** Its values, with `busy` while a change is under way and `refused` after a write that was turned away. */
  readonly truth: Moment[] = [];
  /** The first read at which this is true fails. */
  failsRead?: () => boolean;
  /** How many of the next writes fail for a passing cause. */
  failingWrites = 0;
  changeMs = MILLISECONDS.change;
  /** Whether a read shows the values of a change that is still under way. */
  echoes = false;
  /** No write ends before this has. */
  gate?: Promise<unknown>;
  reads = 0;
  /** How many writes have begun. */
  attempts = 0;
  /** The changes of the last of them. */
  asked?: Manifest;
  #values?: Manifest;
  #pending?: Manifest;

  /** Whether that many writes have begun, and no change is under way. */
  hasEnded(attempts: number): boolean {
    return this.attempts >= attempts && !this.#pending;
  }

  async read(): Promise<Answer> {
    await sleep(MILLISECONDS.read);
    this.reads++;
    if (this.failsRead?.()) {
      this.failsRead = undefined;
      return [429, 'Throttling: rate exceeded'];
    }
    if (!this.#values) return [404, ''];
    const status = this.#pending ? 'modifying' : 'available';
    return [200, { ...this.#values, ...(this.echoes && this.#pending), status }];
  }

  async write(changes: Manifest): Promise<Answer> {
    this.attempts++;
    this.asked = changes;
    if (this.#pending) return [409, 'InvalidState: the instance is being modified'];
    const refusal = this.failingWrites-- > 0 ? 'InternalError: try again' : refusalOf(changes);
    if (refusal) {
      await this.#work(MILLISECONDS.refusal);
      this.#record({ refused: true });
      return [400, refusal];
    }
    await this.#change(withoutEmpty({ window: 'sunday', ...this.#values, ...changes }), this.changeMs);
    return [200, { id: this.#values?.region }];
  }

  async delete(): Promise<Answer> {
    await this.#change(undefined, MILLISECONDS.deletion);
    return [200, {}];
  }

  async #change(values: Manifest | undefined, milliseconds: number): Promise<void> {
    this.#pending = values ?? {};
    this.#record();
    await this.#work(milliseconds);
    [this.#values, this.#pending] = [values, undefined];
    this.#record();
  }

  async #work(milliseconds: number): Promise<void> {
    await sleep(milliseconds);
    await this.gate;
  }

  #record(more?: Manifest): void {
    this.truth.push({ time: Date.now(), state: { ...this.#values, busy: Boolean(this.#pending), ...more } });
  }
}

/** The cloud behind upjet-provider. An instance's id is the region that it was created in, so that a story knows it. */
export class Cloud {
  readonly #instances = new Map<string, Instance>();

  instance(id: string): Instance {
    const instance = this.#instances.get(id) ?? new Instance();
    this.#instances.set(id, instance);
    return instance;
  }

  async answer(request: IncomingMessage): Promise<Answer> {
    const body = JSON.parse((await text(request)) || '{}');
    const instance = this.instance(request.url?.split('/')[2] ?? body.region);
    if (request.method === 'GET') return instance.read();
    return request.method === 'DELETE' ? instance.delete() : instance.write(body);
  }
}
