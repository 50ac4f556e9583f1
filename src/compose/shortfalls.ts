import type { Hold, Problem } from '../api/feedback.ts';
import { matchesGlob } from '../api/match.ts';
import { Unavailable } from '../cel/run.ts';
import { Gap, Mistake } from '../cel/values.ts';
import type { Failure } from '../input/template/render.ts';
import { formatPath } from '../kube/field-path.ts';
import { conditionOf, isLive, isManaged, specOf } from '../kube/object.ts';
import { oneLine } from '../secrets/quote.ts';
import { nearest } from '../util/nearest.ts';
import { shortened } from '../util/words.ts';
import { type Draft, desiredOf, isOurSecret, isTaken, namesOf } from './draft.ts';
import { readsRemoved, resourceIn } from './removed.ts';

/** The lists go into the XR's status. */
const MAX_ENTRIES = 20;

/**
 * The one rule for a resource, status field or connection key that could not be rendered. It keeps its last value, and
 * is either `Awaited`, for data that may yet come, or `Broken`, where the Input is at fault. This decides which, and
 * puts it into words.
 */
export class Shortfalls {
  readonly awaiting: string[] = [];
  /** What holds the verdict back, other than resources. */
  readonly unmet: Hold[] = [];
  readonly problems: Problem[] = [];

  constructor(private readonly draft: Draft) {}

  /** For status fields, connection keys and context fields, which the verdict waits for. */
  require(failures: readonly Failure[]): Hold | undefined {
    const holds = this.list(failures, true);
    const brokenFirst = holds.toSorted((a, b) => Number(isBroken(b)) - Number(isBroken(a)));
    this.unmet.push(...brokenFirst.slice(0, MAX_ENTRIES));
    return gravest(holds);
  }

  /** For what the verdict does not wait for, but `status.feedback.awaiting` lists. Gives the hold that matters most. */
  note(failures: readonly Failure[]): Hold | undefined {
    return gravest(this.list(failures, false));
  }

  /** For a resource, whose own report names what it awaits. */
  holdFor(failures: readonly Failure[]): Hold | undefined {
    return gravest(failures.map((failure) => this.explain(failure, true)));
  }

  report({ at, cause }: Failure & { cause: Mistake }): void {
    const message = this.describe(at, cause);
    if (this.problems.length < MAX_ENTRIES && !this.problems.some((problem) => problem.message === message))
      this.problems.push({ reason: cause.reason, message });
  }

  private list(failures: readonly Failure[], advises: boolean): Hold[] {
    return failures.map((failure) => {
      const hold = this.explain(failure, advises);
      const line = !isBroken(hold) && this.awaited(failure.at, failure.cause as Gap);
      if (line && this.awaiting.length < MAX_ENTRIES && !this.awaiting.includes(line)) this.awaiting.push(line);
      return hold;
    });
  }

  private explain({ at, cause }: Failure, advises: boolean): Hold {
    const mistake = cause instanceof Gap ? this.unknownName(cause) : cause;
    if (!mistake) {
      const message = this.awaited(at, cause as Gap) + (advises ? this.fixFor(cause as Gap) : '');
      return { cause: 'Awaited', reason: 'AwaitingData', message };
    }
    // What is wrong whatever the data is reported once, used or not.
    if (!this.draft.program.findings.has(mistake)) this.report({ at, cause: mistake });
    return { cause: 'Broken', reason: mistake.reason, message: this.describe(at, mistake) };
  }

  // A key that was computed, and so the words for a gap or a name, can hold a secret that a provider has repeated.
  private awaited(at: Failure['at'], gap: Gap): string {
    return oneLine(`${placeOf(at)} awaits ${this.draft.secrets.redactValues(gap.data)}${this.hintFor(gap)}`);
  }

  private describe(at: Failure['at'], { message }: Mistake): string {
    return shortened(oneLine(`${placeOf(at)}: ${this.draft.secrets.redactValues(message)}`), 600);
  }

  private fixFor(gap: Gap): string {
    if (gap instanceof Unavailable) return '';
    if (readsRemoved(this.draft, gap)) return '; that resource is no longer asked for, so guard the read with ?';
    if (this.isStarting(resourceIn(gap))) return '';
    if (!gap.path) return '; if it can stay absent, give it a default with orValue()';
    return '; if it never comes, check the spelling, or guard the read with ? where it may be absent';
  }

  /** Waiting for a resource that is not Ready yet is routine, and its own report says how far it has come. */
  private isStarting(name: string | undefined): boolean {
    if (name === undefined || !isTaken(this.draft, name)) return false;
    const observed = this.draft.request.observed.resources.get(name)?.object;
    if (!observed || (isLive(observed) && !('status' in observed) && isManaged(observed))) return true;
    const ready = conditionOf(observed, 'Ready') ?? (conditionOf(observed, 'Synced') && {});
    return ready !== undefined && ready.status !== 'True';
  }

  /** Data under a name that nothing has will never arrive. */
  private unknownName(gap: Gap): Mistake | undefined {
    const name = resourceIn(gap);
    if (name === undefined || this.mayCome(name) || readsRemoved(this.draft, gap)) return undefined;
    const { misnamed } = this.draft;
    if (!misnamed.has(name)) misnamed.set(name, this.misnamed(name));
    return misnamed.get(name);
  }

  private misnamed(name: string): Mistake | undefined {
    const { request, program, misnamed } = this.draft;
    const hasNames = request.desired.resources.size + request.observed.resources.size + program.resources.length > 0;
    if (!hasNames) return undefined;
    const names = () => [...namesOf(this.draft), ...request.observed.resources.keys()];
    // Comparing names is slow, and no more than this many are shown.
    const near = misnamed.size < MAX_ENTRIES ? nearest(name, names()) : undefined;
    const fault = `no resource is named ${shortened(name, 100)} (if an earlier step adds it late, list it in expect)`;
    return new Mistake(near ? `${fault}; the nearest is ${near}` : fault, 'UnknownName');
  }

  private mayCome(name: string): boolean {
    const { request, program } = this.draft;
    if (isTaken(this.draft, name) || request.observed.resources.has(name) || isOurSecret(this.draft, name)) return true;
    return [program.resources, program.expect].some((entries) => entries.some(({ glob }) => matchesGlob(glob, name)));
  }

  private hintFor({ path: [root, name] = [] }: Gap): string {
    const source = root === 'connection' ? desiredOf(this.draft, `${name}`) : undefined;
    const silent = source && !('writeConnectionSecretToRef' in specOf(source.object));
    return silent ? `, which needs spec.writeConnectionSecretToRef on ${name}` : '';
  }
}

const placeOf = (at: Failure['at']): string => shortened(formatPath(at), 200);
const isBroken = ({ cause }: Hold): boolean => cause === 'Broken';
export const gravest = (holds: Hold[]): Hold | undefined => holds.find(isBroken) ?? holds[0];
