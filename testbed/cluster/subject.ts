import type { Api } from './api.ts';
import { compositionNameOf, ownerOf } from './cloud.ts';
import type { ExternalResource } from './external-resource.ts';
import { revisionOf, type Write } from './history.ts';
import { conditionOf, type Manifest } from './kube.ts';
import { sleep, until } from './until.ts';

/** The generation of the Claim, or of the XR without one, that a marker in `status.feedback` names. */
export const markedGeneration = (marker?: Manifest): number =>
  marker?.claimGeneration ?? marker?.compositeGeneration ?? 0;

/** A Claim or XR as its user sees it, with all that was written to it and below it. */
export class Subject {
  readonly name: string;

  constructor(
    readonly api: Api,
    readonly created: Manifest,
  ) {
    this.name = created.metadata.name;
  }

  get latest(): Manifest {
    return this.api.cluster.history.latest(this.created);
  }

  get feedback(): Manifest | undefined {
    return this.latest.status?.feedback;
  }

  get writes(): Write[] {
    return this.api.cluster.history.of(this.created);
  }

  /** The writes to this object, its XR and its composed resources. */
  get allWrites(): Write[] {
    return this.api.cluster.history.select((object) => ownerOf(object) === this.name);
  }

  get composite(): Manifest | undefined {
    return this.allWrites.findLast(({ object }) => object.kind === this.api.compositeKind)?.object;
  }

  /** The latest state of a composed resource, by its name in the Composition. */
  composed(name = 'instance'): Manifest | undefined {
    return this.allWrites.findLast(({ object }) => compositionNameOf(object) === name)?.object;
  }

  external(name = 'instance'): ExternalResource {
    return this.api.cluster.cloud.resource(this.name, name);
  }

  /** A merge patch. Gives the object as the edit left it. */
  edit(patch: Manifest): Promise<Manifest> {
    return this.api.cluster.kube.patch(this.created, patch);
  }

  /** The first write, from `since` on, that passes a test. */
  reaches(what: string, test: (object: Manifest) => unknown, since = this.latest): Promise<Write> {
    return until(`${this.name} to show ${what}`, () => {
      this.api.cluster.processes.assertAlive();
      return this.writes.find(({ revision, object }) => revision >= revisionOf(since) && test(object));
    });
  }

  /** The first write that has this phase for the given edit or a later one. */
  phase(phase: string, edit = this.latest): Promise<Write> {
    const test = ({ status }: Manifest) =>
      status?.feedback?.phase === phase && markedGeneration(status.feedback.observed) >= edit.metadata.generation;
    return this.reaches(`${phase} for generation ${edit.metadata.generation}`, test, edit);
  }

  /** The first write whose applied marker has reached the given edit. */
  applied(edit = this.latest): Promise<Write> {
    const test = ({ status }: Manifest) => markedGeneration(status?.feedback?.applied) >= edit.metadata.generation;
    return this.reaches(`generation ${edit.metadata.generation} as applied`, test, edit);
  }

  async condition(type: string, status: string, since = this.latest): Promise<Manifest> {
    const write = await this.reaches(`${type}=${status}`, (o) => conditionOf(o, type)?.status === status, since);
    return conditionOf(write.object, type) ?? {};
  }

  /** Waits until it is Ready and applied at its present generation, and nothing below it is being written. */
  async settled(): Promise<void> {
    const done = (object: Manifest) =>
      markedGeneration(object.status?.feedback?.applied) === object.metadata.generation &&
      ['Ready', 'Applied'].every((type) => conditionOf(object, type)?.status === 'True');
    do {
      await this.reaches('Ready and Applied at its present generation', done);
      await this.quiet();
    } while (!done(this.latest));
  }

  /** Waits until there has been no write to it or below it for a while. */
  async quiet(milliseconds = 1500): Promise<void> {
    await sleep(milliseconds);
    await until(`writes to ${this.name} to end`, () => Date.now() - (this.allWrites.at(-1)?.time ?? 0) >= milliseconds);
  }
}
