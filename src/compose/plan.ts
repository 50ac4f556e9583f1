import type { Resource } from '../api/call.ts';
import type { Hold } from '../api/feedback.ts';
import type { Bindings } from '../cel/run.ts';
import { Mistake } from '../cel/values.ts';
import { duplicate, type ResourceEntry } from '../input/program.ts';
import type { Failure } from '../input/template/render.ts';
import { formatPath } from '../kube/field-path.ts';
import { LIMITS } from '../limits.ts';
import { type Draft, isTaken, mayBeOf } from './draft.ts';
import { SECRET_IN_THE_OPEN } from './exposure.ts';
import { Gate, keptHold, notYetHold, type Off } from './gate.ts';
import { Shortfalls } from './shortfalls.ts';

/** One resource that an entry asks for, or keeps. */
export interface Instance {
  entry: ResourceEntry;
  bindings: Bindings;
  /** Its `when` is false, and it stays only because it exists. */
  off?: Off;
  /** Any of these holds it. */
  failures: Failure[];
}

type Preview = (name: string, instance: Instance) => Resource | undefined;

/** Names every resource before any template is rendered, so that a template can select those of any entry. */
export class Plan {
  /** By name, in the order of the Input. */
  readonly instances = new Map<string, Instance>();

  constructor(
    private readonly draft: Draft,
    private readonly shortfalls: Shortfalls,
    private readonly preview: Preview,
  ) {
    for (const entry of draft.program.resources) {
      if (draft.refusal) draft.unnamed.push({ entry, why: draft.refusal, isOff: false });
      else this.planEntry(entry);
      draft.planned++;
    }
    draft.previews.clear();
  }

  private planEntry(entry: ResourceEntry): void {
    const gate = new Gate(this.draft, entry);
    const { items, off, failures } = gate.items(LIMITS.forEachItems);
    // What kept resources from being named, by what their `when` says.
    const nameless = new Map<Off | undefined, Failure[]>(items ? [] : [[off, failures]]);
    for (const bindings of items ?? []) {
      const instance = { entry, bindings, ...gate.of(bindings) };
      const { name, failures } = this.nameOf(instance, gate);
      const unplaced = name === undefined ? failures : this.place(name, instance);
      if (unplaced && !nameless.get(instance.off)?.some(isMistake)) nameless.set(instance.off, unplaced);
      if (unplaced && this.draft.budget.steps < 0) {
        // The items that are left may well be wanted.
        nameless.set(undefined, unplaced);
        break;
      }
    }
    for (const [off, failures] of nameless) this.leaveUnnamed(entry, off, failures);
    if (items && (entry.forEach || entry.name.kind !== 'literal')) this.keepFormerNames(entry, gate);
  }

  /** The resources that the entry named before, and names no more, stay unless there is a cause to delete them. */
  private keepFormerNames(entry: ResourceEntry, gate: Gate): void {
    const cause = gate.causeOfDeletion();
    if (typeof cause === 'string') return;
    const why = this.shortfalls.holdFor(cause.failures) ?? keptHold(entry, 'NotWanted');
    this.draft.unnamed.push({ entry, why, isOff: true });
  }

  private nameOf({ entry, bindings }: Instance, gate: Gate): { name?: string; failures: Failure[] } {
    const { name, failures } = gate.nameOf(bindings);
    const isSecret = name !== undefined && entry.name.kind !== 'literal' && this.draft.secrets.isExposedBy(name);
    return isSecret ? { failures: [{ at: entry.name.at, cause: SECRET_IN_THE_OPEN }] } : { name, failures };
  }

  /** Gives the failure if the name is taken. An earlier step's resource then stands; one of ours is held. */
  private place(name: string, instance: Instance): Failure[] | undefined {
    const { draft } = this;
    const { entry, off } = instance;
    if (off && (entry.removes || !draft.request.observed.resources.has(name))) {
      if (off === 'NotWanted' || entry.removes) draft.switchedOff.add(name);
      else if (!isTaken(draft, name)) draft.holds.set(name, notYetHold(entry));
      return undefined;
    }
    const holder = this.instances.get(name);
    if (!isTaken(draft, name) || (holder && rankOf(holder) < rankOf(instance))) {
      this.take(name, instance);
      return undefined;
    }
    if (rankOf(instance) < WANTED) return undefined;
    const clash = [{ at: entry.name.at, cause: new Mistake(duplicate(name), 'DuplicateName') }];
    if (holder) holder.failures = clash;
    return clash;
  }

  private take(name: string, instance: Instance): void {
    const { own, holds, previews } = this.draft;
    this.instances.set(name, instance);
    own.add(name);
    holds.delete(name);
    previews.set(name, () => {
      // Taken out meanwhile, so that a template which reads itself ends in a mistake.
      previews.delete(name);
      const resource = this.preview(name, instance);
      previews.set(name, () => resource);
      return resource;
    });
  }

  private leaveUnnamed(entry: ResourceEntry, off: Off | undefined, failures: Failure[]): void {
    const { draft } = this;
    if (!off) {
      draft.unnamed.push({ entry, why: this.shortfalls.holdFor(failures) as Hold, isOff: false });
      return;
    }
    if (entry.removes) return;
    const fault = new Shortfalls(draft).holdFor(failures);
    const isInTheWay = fault && (fault.cause === 'Broken' || off === 'NotYet');
    // These cannot be rendered, so to call them kept without the author's word could hide an edit.
    const unnamed = { entry, why: isInTheWay ? fault : keptHold(entry, 'NotWanted'), isOff: true };
    draft.unnamed.push(unnamed);
    const observed = off === 'NotYet' ? [...draft.request.observed.resources] : undefined;
    if (observed?.every(([name, { object }]) => !mayBeOf(unnamed, name, object)))
      draft.holds.set(isTaken(draft, entry.glob) ? formatPath(entry.at) : entry.glob, notYetHold(entry));
  }
}

const isMistake = ({ cause }: Failure): boolean => cause instanceof Mistake;

const WANTED = 2;

/** Entries may share a name. One whose `when` is true comes before one whose `when` is not known, or is false. */
const rankOf = ({ off, failures }: Instance): number =>
  off ? 0 : failures.some(({ at }) => at.at(-1) === 'when') ? 1 : WANTED;
