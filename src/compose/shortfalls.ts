import type { Hold, Problem } from '../api/feedback.ts';
import { matchesGlob } from '../api/match.ts';
import { Gap, Mistake } from '../input/cel/values.ts';
import { nearest } from '../input/nearest.ts';
import { isOwnKey } from '../input/program.ts';
import type { Failure } from '../input/template/render.ts';
import { formatPath } from '../kube/field-path.ts';
import { specOf } from '../kube/object.ts';
import { shortened } from '../util/words.ts';
import { CONNECTION_SECRET, type Draft, desiredOf, isTaken } from './draft.ts';

/** Both lists go into the XR's status. */
const MAX_ENTRIES = 20;

/** Puts into words what did not take effect: data that is awaited, and faults of the Input. */
export class Shortfalls {
  readonly awaiting: string[] = [];
  readonly unmet: Hold[] = [];
  readonly problems: Problem[] = [];

  constructor(private readonly draft: Draft) {}

  /** Notes failures of an output, and gives the one that matters most. */
  note(failures: readonly Failure[]): Hold | undefined {
    const holds = failures.map((failure) => this.explain(failure));
    for (const { cause, message } of holds)
      if (cause !== 'Broken' && this.awaiting.length < MAX_ENTRIES && !this.awaiting.includes(message))
        this.awaiting.push(message);
    return gravest(holds);
  }

  /** The same for a resource, whose own report names what it awaits. */
  holdFor(failures: readonly Failure[]): Hold | undefined {
    return gravest(failures.map((failure) => this.explain(failure)));
  }

  report({ at, cause }: Failure & { cause: Mistake }): void {
    const message = describe(at, cause);
    if (this.problems.length < MAX_ENTRIES && !this.problems.some((problem) => problem.message === message))
      this.problems.push({ reason: cause.reason, message });
  }

  private explain({ at, cause }: Failure): Hold {
    const mistake = cause instanceof Gap ? this.unknownName(cause) : cause;
    if (!mistake) {
      const message = `${placeOf(at)} awaits ${(cause as Gap).data}${this.hintFor(cause as Gap)}`;
      return { cause: 'Awaited', reason: 'AwaitingData', message };
    }
    // What is wrong whatever the data is reported once, used or not.
    if (!this.draft.program.findings.has(mistake)) this.report({ at, cause: mistake });
    return { cause: 'Broken', reason: mistake.reason, message: describe(at, mistake) };
  }

  /** Data under a name that nothing has will never arrive. */
  private unknownName({ path: [root, key] = [] }: Gap): Mistake | undefined {
    if (key === undefined) return undefined;
    const name = `${key}`;
    const { request, program } = this.draft;
    if (root === 'required') {
      if (program.required.has(name) || (request.required.has(name) && !isOwnKey(name))) return undefined;
      return this.misnamed(`nothing in required is named ${shortened(name, 100)}`, name, [...program.required.keys()]);
    }
    if ((root !== 'observed' && root !== 'desired' && root !== 'connection') || this.mayCome(name)) return undefined;
    const names = [...request.desired.resources.keys(), ...request.observed.resources.keys(), ...this.draft.own];
    if (names.length === 0) return undefined;
    const fault = `no resource is named ${shortened(name, 100)} (if an earlier step adds it late, list it in expect)`;
    return this.misnamed(fault, name, names);
  }

  private misnamed(fault: string, name: string, names: string[]): Mistake {
    // Comparing names is slow, so it is charged for like an expression.
    this.draft.budget.steps -= 4 * names.length;
    const near = this.draft.budget.steps > 0 ? nearest(name, names) : undefined;
    return new Mistake(near ? `${fault}; the nearest is ${near}` : fault, 'UnknownName');
  }

  private mayCome(name: string): boolean {
    const { request, program } = this.draft;
    if (isTaken(this.draft, name) || request.observed.resources.has(name)) return true;
    if (name === CONNECTION_SECRET && program.connection?.secretRef) return true;
    return [program.resources, program.expect].some((entries) => entries.some(({ glob }) => matchesGlob(glob, name)));
  }

  private hintFor({ path: [root, name] = [] }: Gap): string {
    const source = root === 'connection' ? desiredOf(this.draft, `${name}`) : undefined;
    const silent = source && !('writeConnectionSecretToRef' in specOf(source.object));
    return silent ? `, which needs spec.writeConnectionSecretToRef on ${name}` : '';
  }
}

const placeOf = (at: Failure['at']): string => shortened(formatPath(at), 200);
const describe = (at: Failure['at'], { message }: Mistake): string => shortened(`${placeOf(at)}: ${message}`, 600);
const gravest = (holds: Hold[]): Hold | undefined => holds.find(({ cause }) => cause === 'Broken') ?? holds[0];
