import { type KubeObject, namespaceOf, uidOf } from '../../kube/object.ts';
import type { JsonObject } from '../../util/json.ts';
import { listOf } from '../../util/words.ts';
import type { Assessment, Blocker } from '../assess/assessment.ts';
import { goesLast, holdOn, refsBelow } from '../assess/deletion.ts';
import { controllerOf } from '../assess/pair.ts';
import { isCrossplaneType } from '../cluster/discovery.ts';
import { identityOf, labelOf, type ObjectKey } from '../cluster/object-key.ts';
import type { LiveCluster } from '../live/live-cluster.ts';
import { OutOfReach } from '../live/mirror.ts';
import { plural } from '../terminal.ts';
import { type Follower, type Judgement, judge } from './follower.ts';
import type { Terms } from './outcome.ts';
import type { Remains } from './remains.ts';

/** An object that has to go. */
interface Part {
  key: ObjectKey;
  /** As it was last seen. Its references still hold once it has gone. */
  last?: KubeObject;
}

const WORST_FIRST = ['ReconcilePaused', 'DeletionRefused', 'InUse', 'Orphaned', 'Deleting', 'NotDeleted'];

/** Follows a Claim or XR, and all that it has composed, until they are gone. */
export class DeletionFollower implements Follower {
  private readonly top: Part;
  private readonly parts = new Map<string, Part>();

  constructor(
    readonly key: ObjectKey,
    private readonly live: LiveCluster,
    private readonly remains: Remains,
    private readonly terms: Terms,
    private readonly excusesUnseen: boolean,
  ) {
    this.top = { key };
    // A key with no name stands for the objects that a selector no longer finds.
    if (key.name) this.parts.set(identityOf(key), this.top);
  }

  get object(): KubeObject | undefined {
    return this.top.last;
  }

  judge(elapsed: number, previous: Judgement | undefined): Judgement {
    return judge(this.assess(), elapsed, previous, this.terms);
  }

  private assess(): Assessment {
    let { blockers, unseen, isBroken } = this.walk();
    const skipped: string[] = [];
    if (isBroken || !this.key.name) {
      const remains = this.remains.of(this.key, this.top.last);
      for (const key of remains.keys) this.add(key);
      ({ blockers, unseen } = this.walk());
      unseen.push(...remains.closed);
      skipped.push(...remains.skipped);
    }
    const [worst] = blockers.sort((a, b) => WORST_FIRST.indexOf(a.reason) - WORST_FIRST.indexOf(b.reason));
    if (worst) {
      const message = `${plural(blockers.length, 'object')} left`;
      return { state: 'Progressing', reason: worst.reason, message, blockers };
    }
    if (unseen.length > 0 && !this.excusesUnseen && !(this.top.last && goesLast(this.top.last))) {
      return {
        state: 'Unverified',
        reason: 'OutOfReach',
        message: `it is gone, but what it composed may not be: you may not read ${listOf(unseen)}`,
        hint: 'A Claim with compositeDeletePolicy: Foreground stays until the rest has gone. Start to wait while it is there.',
      };
    }
    const hint = skipped.length > 0 ? `These types could not be searched: ${listOf(skipped)}.` : undefined;
    return { state: 'Deleted', reason: 'Deleted', message: 'is gone, with all that it composed', hint };
  }

  /** Looks at every part before it throws, so that all of them are asked for together. */
  private walk() {
    const found = { blockers: [] as Blocker[], unseen: [] as string[], isBroken: false };
    const errors: unknown[] = [];
    for (const part of this.parts.values()) {
      try {
        const object = this.look(part);
        if (object) found.blockers.push({ label: this.labelFor(part.key), ...holdOn(object, part === this.top) });
        if (!isCrossplaneType(part.key.type) && part !== this.top) continue;
        found.isBroken ||= !part.last;
        for (const ref of refsBelow(part.last ?? {})) this.addRef(ref, part, errors);
      } catch (error) {
        if (error instanceof OutOfReach && part !== this.top) found.unseen.push(labelOf(part.key));
        else errors.push(error);
      }
    }
    if (errors.length > 0) throw errors[0];
    return found;
  }

  /** Undefined if the part is gone. Another object of its name counts only if one of the parts has made it. */
  private look(part: Part): KubeObject | undefined {
    const object = this.live.get(part.key);
    if (object && uidOf(object) !== uidOf(part.last ?? object)) {
      const owner = controllerOf(object)?.uid;
      if (!owner || ![...this.parts.values()].some(({ last }) => last && uidOf(last) === owner)) return undefined;
    }
    part.last = object ?? part.last;
    return object;
  }

  private addRef(ref: JsonObject, holder: Part, errors: unknown[]): void {
    try {
      const key = this.live.locate(ref, namespaceOf(holder.last ?? {}));
      if (key) this.add(key);
    } catch (error) {
      errors.push(error);
    }
  }

  private add(key: ObjectKey): void {
    if (!this.parts.has(identityOf(key))) this.parts.set(identityOf(key), { key });
  }

  private labelFor(key: ObjectKey): string {
    const isElsewhere = key.type.namespaced && !(this.key.type.namespaced && key.namespace === this.key.namespace);
    return labelOf(key) + (isElsewhere ? ` in ${key.namespace}` : '');
  }
}
