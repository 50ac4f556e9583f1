import { expect } from 'vitest';
import { compositionNameOf, ownerOf } from '../../../testbed/cluster/cloud.ts';
import {
  type Api,
  type Cluster,
  type Manifest,
  revisionOf,
  type Subject,
  sleep,
  until,
  type Write,
} from '../../../testbed/cluster/index.ts';
import type { Outcome } from './summary.ts';
import { during, holds, isBefore, type Moment } from './truth.ts';
import { type Edit, feedbackOf, markedEdit } from './verdicts.ts';

/** How long after the truth its verdict may come. */
const LAG_SECONDS = 30;
/** How long the truth may take. It is far short of a provider's poll. */
const TRUTH_SECONDS = 75;
/** Longer than the TTL that the function returns while it expects a write. */
const QUIET_MS = 4000;

/** Composed resources by their names in the Composition. */
export type Resources = Record<string, Manifest>;

export interface Expected {
  /** Several, where each of them is true. */
  phase: string | string[];
  evidence?: string;
  message?: RegExp;
  /** What is so when the verdict is due. By default, the edit's own fact. */
  once?: Manifest;
}

/** The XR's spec holds the composed resources as text, so that a story needs no Composition of its own. */
export const TEMPLATE = '{{ $xr.spec.description }}';

function specFor(resources: Resources): Manifest {
  const documents = Object.entries(resources).map(([name, { metadata, ...rest }]) => {
    const annotations = { ...metadata?.annotations, 'gotemplating.fn.crossplane.io/composition-resource-name': name };
    return `---\n${JSON.stringify({ ...rest, metadata: { ...metadata, annotations } })}\n`;
  });
  return { description: documents.join('') };
}

let count = 0;

/** One Claim or XR, the edits that are made to it, and what really came of them. */
export class Story {
  /** All that belongs to the story has this in its name, so that stories can share a cluster. */
  readonly name = `story${String(++count).padStart(3, '0')}`;
  readonly cluster: Cluster;
  readonly edits: Edit[] = [];
  readonly outcomes: Outcome[] = [];
  /** From the provider's last write to Applied, where the story times that. */
  readonly delaysMs: number[] = [];
  /** To all that belongs to the story, in the order in which they were stored. */
  readonly writes: Write[] = [];
  /** The pipeline, if not that of the API. It is set before the first edit. */
  pipeline?: Manifest[];
  /** When the story first changed something behind the provider's back. Drift before that is a false alarm. */
  tamperedAt = Infinity;
  #subject?: Subject;

  constructor(
    readonly api: Api,
    private readonly truthOf: (story: Story) => Moment[],
  ) {
    this.cluster = api.cluster;
    this.cluster.history.onWrite((write) => {
      if (!write.object.metadata.name.includes(this.name)) return;
      this.writes.splice(this.writes.findLastIndex((earlier) => isBefore(earlier, write)) + 1, 0, write);
    });
  }

  get truth(): Moment[] {
    return this.truthOf(this);
  }

  /** The writes to the Claim and the XR. */
  get reports(): Write[] {
    return this.writes.filter(({ object }) => object.apiVersion === this.api.apiVersion);
  }

  /** The writes to the Claim, the XR and its composed resources. */
  get ownWrites(): Write[] {
    return this.writes.filter(({ object }) => {
      const isComposed =
        compositionNameOf(object) && object.metadata.ownerReferences?.[0].kind === this.api.compositeKind;
      return ownerOf(object) === this.name && (isComposed || object.apiVersion === this.api.apiVersion);
    });
  }

  get feedback(): Manifest {
    return this.#subject?.feedback ?? {};
  }

  writesTo(name: string): Write[] {
    return this.ownWrites.filter(({ object }) => compositionNameOf(object) === name);
  }

  /** Creates or edits. `fact` is what is so once that has taken effect, and `cause` is what it may fail with. */
  async edit(resources: Resources, fact: Manifest, cause?: RegExp): Promise<void> {
    const [spec, time] = [specFor(resources), Date.now()];
    const edited = await this.#subject?.edit({ spec });
    this.#subject ??= await this.api.create(this.name, { spec, pipeline: this.pipeline });
    const object = edited ?? this.#subject.created;
    this.edits.push({ time, revision: revisionOf(object), generation: object.metadata.generation, fact, cause });
  }

  /** Creates what the story starts from, and waits until that is applied and at rest. */
  async begin(resources: Resources, fact: Manifest): Promise<void> {
    await this.edit(resources, fact);
    await this.#subject?.applied();
    await this.quiet(1500);
  }

  async applies(resources: Resources, fact: Manifest, evidence?: string): Promise<Write> {
    await this.edit(resources, fact);
    return this.ends({ phase: 'Applied', evidence });
  }

  /** Waits for the truth, and then for the last edit's verdict. */
  async ends({ phase, evidence, message, once }: Expected): Promise<Write> {
    const edit = this.edits.at(-1) as Edit;
    const [phases, fact] = [[phase].flat(), once ?? edit.fact];
    const moment = await this.until(
      `the truth to be ${JSON.stringify(fact)}`,
      () => during(this.truth, edit).find((moment) => holds(fact, moment)),
      TRUTH_SECONDS,
    );
    const isVerdict = (write: Write) => {
      const feedback = feedbackOf(write);
      const isWorded = message?.test(feedback.message) ?? true;
      return markedEdit(this.edits, feedback.observed) === edit && phases.includes(feedback.phase) && isWorded;
    };
    const what = [phases.join(' or '), message].filter(Boolean).join(' with ');
    const verdict = await this.until(what, () => this.#subject?.writes.find(isVerdict), LAG_SECONDS);
    const feedback = feedbackOf(verdict);
    const detail = feedback.phase === 'Applied' ? feedback.applied.evidence : feedback.reason;
    const lagMs = verdict.time - Math.max(moment.time, edit.time);
    this.outcomes.push({ verdict: `${feedback.phase} (${detail})`, lagMs });
    if (evidence && feedback.phase === 'Applied') expect(detail).toBe(evidence);
    if (feedback.phase !== 'Failed') {
      await this.quiet(1500);
      expect(phases, 'the verdict stays').toContain(this.feedback.phase);
    }
    return verdict;
  }

  /** Waits until the Claim, the XR and its resources have not been written to for a while. */
  async quiet(milliseconds = QUIET_MS): Promise<void> {
    const isQuiet = () => Date.now() - (this.ownWrites.at(-1)?.time ?? 0) >= milliseconds;
    await this.until('the writes to end', isQuiet, LAG_SECONDS);
  }

  /** For 30 s after it has created a resource, a provider does not believe that it is gone. */
  async outgrowsCreation(): Promise<void> {
    await sleep(30_000);
  }

  /** Lets time pass, in which nothing may be written. */
  async idles(seconds: number): Promise<void> {
    await this.quiet();
    const before = this.ownWrites.length;
    await sleep(seconds * 1000);
    expect(this.ownWrites.length - before, 'writes while idle').toBe(0);
  }

  until<T>(what: string, probe: () => T | Promise<T>, seconds = TRUTH_SECONDS): Promise<NonNullable<T>> {
    const probeWhileAlive = () => {
      this.cluster.processes.assertAlive();
      return probe();
    };
    return until(what, probeWhileAlive, seconds);
  }
}
