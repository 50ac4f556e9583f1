import { deepEqual } from '../../src/util/json.ts';
import { conditionIn, timestampOf, withCondition } from './stored-object.ts';

export const AVAILABLE = { type: 'Ready', status: 'True', reason: 'Available' };
export const CREATING = { type: 'Ready', status: 'False', reason: 'Creating' };

export const synced = (error = undefined) =>
  error
    ? { type: 'Synced', status: 'False', reason: 'ReconcileError', message: error }
    : { type: 'Synced', status: 'True', reason: 'ReconcileSuccess' };

const CREATE = 'crossplane.io/external-create-';

const DEFAULTS = {
  /** Whether Synced names a generation, as it does from crossplane-runtime v1.20. */
  acknowledges: true,
  /** As before crossplane-runtime v2.2, where a condition without a generation replaces the same one with. */
  dropsGeneration: false,
  /** How far the provider's clock is ahead of the function's. */
  skewSeconds: 0,
  /** How the cloud reports what it holds. */
  shows: (values) => values,
  /** True, or the cloud's own words for it. */
  refuses: (_values) => false,
};

/**
 * What crossplane-runtime's managed reconciler does for every provider, for one managed resource. A provider adds
 * `reconcileFrom(seen)`, and `end(failure)` for when the operation that it began is over.
 */
export class Reconciler {
  /** What the world holds, in the form of forProvider, and what a running operation would bring. */
  cloud;
  inFlight;
  /** The message of the last operation, if that failed. */
  error;
  isRequeued = false;
  /** Whether the next write of the status meets a conflict, as it does when the provider's cache is behind. */
  losesNextWrite = false;
  lastSeen;

  constructor(world, name, options = {}) {
    Object.assign(this, { world, name }, DEFAULTS, options);
  }

  get object() {
    return this.world.resources[this.name];
  }

  get now() {
    return this.world.now.getTime() + this.skewSeconds * 1000;
  }

  /** What its watch reacts to. A change of status is no part of it. */
  watchedIn({ metadata: { generation, annotations, labels } }) {
    const ignored = { [`${CREATE}pending`]: undefined, [`${CREATE}failed`]: undefined };
    return { generation, annotations: { ...annotations, ...ignored }, labels };
  }

  get hasNews() {
    return !!this.object && !deepEqual(this.watchedIn(this.object.live), this.lastSeen);
  }

  /** Reconciles only if the real provider would before its next poll. */
  react = () => {
    if (this.isRequeued || this.hasNews) this.reconcile();
  };

  /** `seen` is the version that the reconcile began with. If that is no longer the latest, its writes fail. */
  reconcile = (seen = this.object?.live) => {
    if (!seen) return;
    [this.isRequeued, this.lastSeen] = [false, this.watchedIn(seen)];
    this.reconcileFrom(seen);
  };

  /** Ends the running operation. `error` is a passing trouble that it meets. */
  finish = (error = undefined) => {
    if (!this.inFlight) return;
    const refusal = this.refuses(this.inFlight);
    this.end(refusal === true ? 'the cloud refused the value' : refusal || error);
  };

  /** Ends the running operation and looks again, but does not retry what the cloud has just refused. */
  work = () => {
    this.finish();
    if (!this.object || (this.error && this.refuses(this.wantedBy(this.object.live)))) return;
    // Where the generation is dropped, every poll moves the time of Synced, so nothing would ever be still.
    if (this.dropsGeneration) this.react();
    else this.reconcile();
  };

  /** forProvider, with the password that it names. */
  wantedBy({ spec: { forProvider } }) {
    const ref = forProvider.passwordSecretRef;
    const isNamed = ({ live }) => live.kind === 'Secret' && live.metadata.name === ref.name;
    const data = ref && Object.values(this.world.resources).find(isNamed)?.live.data[ref.key];
    return data ? { ...forProvider, password: atob(data) } : forProvider;
  }

  /** A condition that is equal to the old one leaves that as it is, with its time and its generation or lack of one. */
  withConditions(status, ...conditions) {
    return conditions.reduce((result, condition) => {
      const old = conditionIn(result, condition.type);
      const [was, is] = [old?.observedGeneration, condition.observedGeneration];
      const hasSameWords = old && ['status', 'reason', 'message'].every((key) => old[key] === condition[key]);
      if (hasSameWords && (was === is || (!this.dropsGeneration && !(was && is)))) return result;
      return withCondition(result, { ...condition, lastTransitionTime: timestampOf(this.now) });
    }, status);
  }

  /** Ends a reconcile. Its own conditions name the generation, and after an error or a conflict it is tried again. */
  report(seen, status, ...conditions) {
    const observedGeneration = this.acknowledges ? seen.metadata.generation : undefined;
    const marked = this.withConditions(status, ...conditions.map((it) => ({ ...it, observedGeneration })));
    const isWritten = this.writeStatus(seen, marked);
    this.isRequeued ||= !isWritten || conditions.some((condition) => condition.status === 'False');
  }

  writeStatus(seen, status) {
    if (seen !== this.object?.live) return false;
    if (this.losesNextWrite && !deepEqual(status, seen.status)) {
      this.losesNextWrite = false;
      return false;
    }
    this.object.writeStatus(status);
    return true;
  }

  /** Writes the spec or the metadata. Gives the new version, or nothing after a conflict. */
  rewrite(seen, change) {
    if (seen === this.object.live) {
      this.object.update(change);
      return this.object.live;
    }
    this.isRequeued = true;
  }

  /** `stage` is pending, succeeded or failed. */
  noteCreation(seen, stage) {
    return this.rewrite(seen, ({ metadata }) => {
      metadata.finalizers ??= this.hasFinalizer ? ['finalizer.managedresource.crossplane.io'] : undefined;
      metadata.annotations = { ...metadata.annotations, [CREATE + stage]: timestampOf(this.now) };
    });
  }

  /** For 30 seconds after an attempt at creation, the reconciler does not believe that the resource is missing. */
  hasJustCreated({ metadata }) {
    return this.now - Date.parse(metadata.annotations?.[`${CREATE}succeeded`]) < 30_000;
  }
}
