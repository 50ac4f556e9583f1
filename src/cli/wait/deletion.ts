import { type KubeObject, namespaceOf, uidOf } from '../../kube/object.ts';
import type { JsonObject } from '../../util/json.ts';
import { listOf } from '../../util/words.ts';
import type { Assessment, Blocker } from '../assess/assessment.ts';
import { goesLast, holdOn, isBeingDeleted, refsBelow } from '../assess/deletion.ts';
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
  /** Whether it can have gained no reference since then. */
  isFinal?: boolean;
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
    let { blockers, unseen, hasNoRefs, hasOldRefs } = this.walk();
    const skipped: string[] = [];
    if (hasNoRefs || hasOldRefs) {
      const remains = this.remains.of(this.key, this.top.last);
      for (const key of remains.keys) this.add(key);
      ({ blockers, unseen } = this.walk());
      // References that are a moment old are enough for a user who may not search.
      (hasNoRefs ? unseen : skipped).push(...remains.closed);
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
        hints: [
          'A Claim with compositeDeletePolicy: Foreground stays until the rest has gone. Start to wait while it is there.',
        ],
      };
    }
    const hints = skipped.length > 0 ? [`These types could not be searched: ${listOf(skipped)}.`] : undefined;
    return { state: 'Deleted', reason: 'Deleted', message: 'is gone, with all that it composed', hints };
  }

  /** Looks at every part before it throws, so that all of them are asked for together. */
  private walk() {
    const found = { blockers: [] as Blocker[], unseen: [] as string[], hasNoRefs: !this.key.name, hasOldRefs: false };
    const errors: unknown[] = [];
    for (const part of this.parts.values()) {
      try {
        const object = this.look(part);
        if (object) found.blockers.push({ label: this.labelFor(part.key), ...holdOn(object, part === this.top) });
        if (!isCrossplaneType(part.key.type) && part !== this.top) continue;
        found.hasNoRefs ||= !part.last;
        found.hasOldRefs ||= !object && !part.isFinal;
        for (const ref of refsBelow(part.last ?? {})) this.addRef(ref, part, errors);
      } catch (error) {
        if (error instanceof OutOfReach && part !== this.top) found.unseen.push(labelOf(part.key));
        else errors.push(error);
      }
    }
    if (errors.length > 0) throw errors[0];
    return found;
  }

  /** Undefined if the part is gone. */
  private look(part: Part): KubeObject | undefined {
    const [object, final] = [this.live.get(part.key), this.live.finalStateOf(part.key)].map((one) =>
      one && this.belongsTo(part, one) ? one : undefined,
    );
    if (object) Object.assign(part, { last: object, isFinal: isBeingDeleted(object) });
    else if (final && !part.isFinal) Object.assign(part, { last: final, isFinal: true });
    return object;
  }

  /** Another object of the part's name counts only if one of the parts has made it. */
  private belongsTo(part: Part, object: KubeObject): boolean {
    if (uidOf(object) === uidOf(part.last ?? object)) return true;
    const owner = controllerOf(object)?.uid;
    return owner !== undefined && [...this.parts.values()].some(({ last }) => last && uidOf(last) === owner);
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
