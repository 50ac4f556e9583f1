import type { Hold } from '../api/feedback.ts';
import { type Bindings, Unavailable } from '../cel/run.ts';
import { Gap, Mistake } from '../cel/values.ts';
import type { ResourceEntry } from '../input/program.ts';
import type { Failure } from '../input/template/render.ts';
import { leavesOf, type Template } from '../input/template/template.ts';
import { formatPath } from '../kube/field-path.ts';
import { once } from '../util/once.ts';
import type { Draft } from './draft.ts';
import { IntentScope, StrictIntentScope } from './intent.ts';
import { itemsOf } from './items.ts';
import { readsRemoved } from './removed.ts';
import { Scope } from './scope.ts';
import { WatchedScope } from './watched.ts';

/** Why a `when` is false: for what was observed, or by the user's intent alone. */
export type Off = 'NotYet' | 'NotWanted';

/** With neither `off` nor a failure, the resource is wanted. */
export interface Decision {
  off?: Off;
  failures: Failure[];
}

/** Decides from `forEach` and `when` which resources an entry asks for. */
export class Gate {
  private readonly scope: Scope;
  private readonly watched: WatchedScope;
  private readonly intent: IntentScope;
  private readonly options: { isGone: (gap: Gap) => boolean };
  private readonly strictIntent: IntentScope;
  private readonly itemsAreIntended = once(() => this.hasItemsIn(this.intent));
  private readonly itemsAreSure = once(() => this.hasItemsIn(this.strictIntent));
  /** An observed blank, for which the entry may lack a name that it should have. */
  private blank: Gap | undefined;

  constructor(
    private readonly draft: Draft,
    private readonly entry: ResourceEntry,
  ) {
    this.scope = new Scope(draft);
    this.watched = new WatchedScope(draft);
    this.intent = new IntentScope(draft);
    this.strictIntent = new StrictIntentScope(draft);
    this.options = { isGone: (gap) => readsRemoved(draft, gap) };
  }

  /** Where there are no items, the decision is that of the whole entry. A `forEach` that is absent counts as false. */
  items(limit: number): Decision & { items?: Bindings[] } {
    const { forEach } = this.entry;
    if (!forEach) return { items: [{}], failures: [] };
    const lister = this.watched.renderer();
    const items = lister.try(forEach.at, (run) => itemsOf(forEach, run, limit), true);
    const blank = this.watched.takeBlank() ?? (items?.lacksItems ? new Gap('its list') : undefined);
    if (blank && !this.itemsAreSure()) this.blank = blank;
    if (items) return { items: items.all, failures: [] };
    // A `when` that is false for every item can guard the list itself.
    const { off } = this.ofWholeEntry();
    if (off || lister.failures.length > 0) return { off, failures: lister.failures };
    return { off: this.itemsAreIntended() ? 'NotWanted' : 'NotYet', failures: [] };
  }

  of(bindings: Bindings): Decision {
    const { when } = this.entry;
    const renderer = this.scope.renderer(bindings, this.options);
    if (!when || renderer.when(when) !== false) return { failures: renderer.failures };
    const intended = readsItem(when) && this.itemsAreIntended() ? bindings : {};
    return {
      off: this.intent.renderer(intended, this.options).when(when) === false ? 'NotWanted' : 'NotYet',
      failures: [],
    };
  }

  /** Providers report blanks for a while, and `route-` in place of `route-1a` would replace a resource. */
  nameOf(bindings: Bindings): { name?: string; failures: Failure[] } {
    const namer = this.watched.renderer(bindings);
    const name = namer.name(this.entry.name);
    const blank = this.watched.takeBlank() ?? namer.blankRead;
    const isSure = () => this.strictIntent.renderer(this.itemsAreSure() ? bindings : {}).name(this.entry.name);
    if (name === undefined || !blank || isSure()) return { name, failures: namer.failures };
    this.blank ??= blank;
    if (!namer.blankRead || this.draft.request.observed.resources.has(name)) return { name, failures: [] };
    const cause = new Unavailable(`${namer.blankRead.data}, which is blank; if it may stay so, use coalesce()`);
    return { failures: [{ at: this.entry.name.at, cause }] };
  }

  /**
   * Once all items have their names: the cause for which a resource that is not among them may be deleted, or else the
   * decision that keeps it.
   */
  causeOfDeletion(): 'WhenFalseRemove' | 'NoLongerNamed' | Decision {
    const { at, name, forEach, removes, whenFalse } = this.entry;
    if (name.kind === 'leaf' && name.mistake) return { failures: [{ at: name.at, cause: name.mistake }] };
    const whole = this.ofWholeEntry();
    if (whole.failures.length > 0) return whole;
    if (removes) return 'WhenFalseRemove';
    if (whole.off === 'NotWanted' || (whole.off && whenFalse === 'Keep')) return whole;
    if (!this.blank) return 'NoLongerNamed';
    const fix = 'to delete the resource all the same, set whenFalse: Remove';
    const cause = new Unavailable(`${this.blank.data}, which is empty or has a blank; ${fix}`);
    return { failures: [{ at: [...at, forEach ? 'forEach' : 'name'], cause }] };
  }

  /** What `when` says whatever the item is. */
  private ofWholeEntry(): Decision {
    const { when } = this.entry;
    const { off, failures } = this.of({});
    return { off, failures: when && readsItem(when) ? failures.filter((it) => it.cause instanceof Mistake) : failures };
  }

  private hasItemsIn(scope: Scope): boolean {
    const { forEach } = this.entry;
    const renderer = scope.renderer();
    if (forEach) renderer.try(forEach.at, (run) => itemsOf(forEach, run, Infinity));
    return renderer.failures.length === 0;
  }
}

const readsItem = (when: Template): boolean =>
  leavesOf(when).some(({ reads }) => reads.has('item') || reads.has('index'));

function whyOff({ at, when, forEach }: ResourceEntry): string {
  if (when && forEach) return `${formatPath(at)} is switched off by its when or forEach`;
  return when ? `${formatPath(when.at)} is false` : `${formatPath([...at, 'forEach'])} is absent`;
}

/** For a resource that does not exist. */
export const notYetHold = (entry: ResourceEntry): Hold => ({
  cause: 'NotYet',
  reason: 'NotYet',
  message: `${whyOff(entry)} for now; if the resource may never come, set whenFalse: Remove`,
});

/** For a resource that exists. */
export function keptHold(entry: ResourceEntry, off: Off): Hold {
  const message = `${whyOff(entry)}, and the resource is kept`;
  if (off === 'NotYet' || entry.whenFalse === 'Keep') return { cause: 'Kept', reason: 'Kept', message };
  const fix = 'set whenFalse: Remove to delete it, or whenFalse: Keep to keep it';
  return { cause: 'NotWanted', reason: 'NotWanted', message: `${message}; ${fix}` };
}
