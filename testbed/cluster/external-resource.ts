import type { Manifest } from './kube.ts';
import { sleep } from './until.ts';

/** A value of `forProvider.size` that the API server accepts and the cloud refuses, after working on it. */
export const IMPOSSIBLE = 'impossible';
export const REFUSAL = 'InvalidParameterValue: this size is not offered in the region';

export interface Behaviour {
  /** How long the cloud works on a creation or an update. */
  workMs: number;
  /** How much later the provider looks again, and writes `atProvider`. */
  observeMs: number;
  /** Whether `Synced` carries `observedGeneration`, as it does in newer providers. */
  observedGeneration: boolean;
  /** Whether the provider copies a default of the cloud into the spec. */
  lateInitialise: boolean;
}

export interface CloudState {
  /** When it became true in the cloud. */
  time: number;
  /** The provider's first write that knew of it. No object can rightly know of it at a lower revision. */
  revision?: number;
  values?: Manifest;
  updating: boolean;
}

/** The thing in the cloud behind one managed resource. A test may take hold of it before it exists. */
export class ExternalResource {
  /** What the cloud really has, in the terms of `forProvider`; undefined until it is created. */
  values?: Manifest;
  /** What the cloud is working towards. */
  pending?: Manifest;
  /** What the last operation asked for, if it failed. */
  refused?: Manifest;
  password = 'first-p@ss/word';
  readonly timeline: CloudState[] = [];
  /** The managed resource as the provider last wrote it, and when. */
  lastWrite?: { object: Manifest; time: number };
  /** Makes the provider look at it. */
  wake = () => {};
  #gate = Promise.resolve();

  constructor(readonly behaviour: Behaviour) {}

  /** No operation ends until the returned function is called. */
  hold(): () => void {
    let release = () => {};
    this.#gate = new Promise((resolve) => {
      release = resolve;
    });
    return release;
  }

  rotatePassword(password: string): void {
    this.password = password;
    this.wake();
  }

  async begin(wanted: Manifest): Promise<void> {
    this.pending = wanted;
    this.#note();
    await sleep(this.behaviour.workMs);
    await this.#gate;
    this.refused = wanted.size === IMPOSSIBLE ? wanted : undefined;
    if (!this.refused) this.values = wanted;
    this.pending = undefined;
    this.#note();
    await sleep(this.behaviour.observeMs);
    this.wake();
  }

  #note(): void {
    this.timeline.push({ time: Date.now(), values: this.values, updating: this.pending !== undefined });
  }
}
