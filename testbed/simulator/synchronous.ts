// Providers that act within their reconcile, each as its source reads.
import { deepEqual } from '../../src/util/json.ts';
import { AVAILABLE, CREATING, Reconciler, synced } from './reconciler.ts';

const UNAVAILABLE = { type: 'Ready', status: 'False', reason: 'Unavailable' };

/**
 * A provider such as provider-sql. The reconcile lasts as long as the operation, and then writes what it had observed
 * before. If `shows` gives nothing, the kind has no atProvider.
 */
export class SynchronousProvider extends Reconciler {
  /** The reconcile that waits for the operation: the version that it began with, and the status that it will write. */
  waiting;

  reconcileFrom(seen) {
    if (this.waiting) this.lastSeen = this.watchedIn(this.waiting.seen);
    else if (this.exists) this.update(seen, this.wantedBy(seen));
    else this.start(this.noteCreation(seen, 'pending'), undefined);
  }

  get exists() {
    return !!this.cloud;
  }

  update(seen, wanted) {
    const { password: _, passwordSecretRef: __, ...values } = this.cloud;
    const status = this.withConditions({ ...seen.status, atProvider: this.shows(values) }, AVAILABLE);
    if (deepEqual(wanted, this.cloud)) this.report(seen, status, synced());
    else this.start(seen, status);
  }

  /** A creation has observed nothing. */
  start(seen, status) {
    if (seen) [this.inFlight, this.waiting] = [this.wantedBy(seen), { seen, status }];
  }

  end(failure) {
    const { seen, status } = this.waiting;
    if (!failure) this.cloud = this.inFlight;
    [this.inFlight, this.waiting, this.error] = [undefined, undefined, failure];
    if (!this.object) return;
    if (status) return this.report(seen, status, synced(failure && `update failed: ${failure}`));
    // The annotation is written again after a conflict, but the status speaks of the generation that was created.
    const isLatest = seen === this.object.live;
    const noted = this.noteCreation(this.object.live, failure ? 'failed' : 'succeeded');
    this.report(isLatest ? noted : seen, noted.status, CREATING, synced(failure && `create failed: ${failure}`));
  }
}

/**
 * provider-helm, for a Release with `wait`. An upgrade that fails leaves a failed revision with the new values, and is
 * not tried again. Before v1.0 it names no generation, and its own writes of the status wake it.
 */
export class HelmProvider extends SynchronousProvider {
  /** The last revision, as `{revision, state, values}`. */
  release;

  get exists() {
    return !!this.release;
  }

  watchedIn(object) {
    return this.acknowledges ? super.watchedIn(object) : object.metadata.resourceVersion;
  }

  get atProvider() {
    const { revision, state } = this.release;
    return { revision, state, releaseDescription: this.error ? `Upgrade failed: ${this.error}` : 'Upgrade complete' };
  }

  update(seen, wanted) {
    const isSynced = deepEqual(wanted, this.release.values);
    const ready = isSynced && this.release.state === 'deployed' ? AVAILABLE : UNAVAILABLE;
    const status = this.withConditions({ ...seen.status, synced: isSynced, atProvider: this.atProvider }, ready);
    if (isSynced) this.report(seen, status, synced());
    else this.start(seen, status);
  }

  end(failure) {
    const revision = (this.release?.revision ?? 0) + 1;
    [this.release, this.error] = [{ revision, state: failure ? 'failed' : 'deployed', values: this.inFlight }, failure];
    // Half of a failed upgrade is in place, which is what no edit asks for.
    if (failure) this.cloud = undefined;
    else if (this.waiting.status) this.waiting.status = { ...this.waiting.status, atProvider: this.atProvider };
    super.end(failure);
  }
}

/**
 * provider-kubernetes, for an Object that wraps a Deployment of one replica. The provider's part is over at once. The
 * operation is the rollout, which it sees only when it looks, and which a newer one replaces.
 */
export class KubernetesProvider extends Reconciler {
  /** The Deployment, as `{manifest, generation}`, and the last generation whose rollout has ended. */
  wrapped;
  rolledOut = 0;

  reconcileFrom(seen) {
    const wanted = this.wantedBy(seen);
    const refusal = this.refuses(wanted);
    if (!this.wrapped) return this.create(this.noteCreation(seen, 'pending'), refusal);
    const status = { ...seen.status, atProvider: { manifest: this.snapshot } };
    // It finds the difference by a dry run, so a refusal is an error of observing.
    if (refusal) return this.report(seen, status, synced(`observe failed: cannot get desired state: ${refusal}`));
    if (deepEqual(wanted.manifest, this.wrapped.manifest))
      return this.report(seen, this.withConditions(status, AVAILABLE), synced());
    this.report(seen, { ...status, atProvider: { manifest: this.apply(wanted) } }, synced());
  }

  create(pending, refusal) {
    if (!pending) return;
    if (!refusal) this.apply(this.wantedBy(pending));
    const noted = this.noteCreation(pending, refusal ? 'failed' : 'succeeded');
    this.report(noted, noted.status, CREATING, synced(refusal && `create failed: cannot create object: ${refusal}`));
  }

  /** Gives the API server's reply, which still has the status of the generation before. */
  apply(wanted) {
    const status = this.wrapped && this.snapshot.status;
    this.wrapped = { manifest: wanted.manifest, generation: (this.wrapped?.generation ?? 0) + 1 };
    // Pods of both generations run until the rollout is over.
    [this.cloud, this.inFlight] = [undefined, { ...wanted }];
    return { ...this.snapshot, status };
  }

  get snapshot() {
    const { manifest, generation } = this.wrapped;
    const available = this.rolledOut > 0 ? 1 : 0;
    const status = {
      observedGeneration: generation,
      replicas: available + (this.inFlight ? 1 : 0),
      updatedReplicas: 1,
      readyReplicas: available,
      availableReplicas: available,
    };
    return { ...manifest, metadata: { ...manifest.metadata, generation }, status };
  }

  /** A rollout outlasts any passing trouble. */
  end() {
    [this.cloud, this.inFlight, this.rolledOut] = [this.inFlight, undefined, this.wrapped.generation];
  }
}
