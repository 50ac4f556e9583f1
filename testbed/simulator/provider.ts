import { isDeepStrictEqual } from 'node:util';

export const managed = (forProvider, spec = {}, metadata = undefined) => ({
  apiVersion: 'sql.example.org/v1',
  kind: 'Instance',
  metadata,
  spec: { forProvider, ...spec },
});

export const configMap = (data, metadata = undefined) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata, data });

/**
 * An asynchronous provider and its cloud, for one managed resource. It says Synced when an update starts, and shows
 * atProvider at the next observation. `shows` is how the cloud reports what it holds, and `refuses` what it will not take.
 */
export class Provider {
  cloud;
  inFlight;

  constructor(world, name, options = {}) {
    const defaults = { acknowledges: true, shows: (values) => values, refuses: (_values) => false, lateInit: {} };
    Object.assign(this, { world, name }, defaults, options);
  }

  get object() {
    return this.world.resources[this.name];
  }

  reconcile = () => {
    const { object } = this;
    if (!object) return;
    if (this.cloud && !this.inFlight) {
      object.update((live) => {
        live.spec.forProvider = { ...this.lateInit, ...live.spec.forProvider };
        live.status.atProvider = this.shows(this.cloud);
      });
      object.setCondition({ type: 'Ready', status: 'True', reason: 'Available' });
    }
    const { forProvider, managementPolicies } = object.live.spec;
    const wanted = { ...this.lateInit, ...forProvider };
    const isAsWanted =
      isDeepStrictEqual(wanted, this.cloud) || (this.cloud && managementPolicies?.includes('Update') === false);
    if (isAsWanted && !this.inFlight) this.reportOperation(true);
    else this.inFlight ??= wanted;
    this.reportSynced(this.acknowledges);
  };

  finish = () => {
    if (!this.inFlight) return;
    const succeeded = !this.refuses(this.inFlight);
    if (succeeded) this.cloud = this.inFlight;
    this.inFlight = undefined;
    this.reportOperation(succeeded);
    // The write that ends an operation carries no generation.
    this.reportSynced(false);
  };

  /** Ends the running update and looks again, but does not retry what the cloud has just refused. */
  work = () => {
    this.finish();
    const hasFailed = this.object?.condition('LastAsyncOperation')?.status === 'False';
    if (hasFailed && this.refuses(this.object.live.spec.forProvider)) return;
    this.reconcile();
  };

  reportOperation(succeeded) {
    const failure = { status: 'False', reason: 'AsyncUpdateFailure', message: 'the cloud refused the value' };
    this.object.setCondition({
      type: 'LastAsyncOperation',
      status: 'True',
      reason: 'Success',
      ...(!succeeded && failure),
    });
  }

  reportSynced(withGeneration) {
    const failure = this.object.condition('LastAsyncOperation')?.status === 'False';
    this.object.setCondition({
      type: 'Synced',
      ...(failure ? { status: 'False', reason: 'ReconcileError' } : { status: 'True', reason: 'ReconcileSuccess' }),
      ...(withGeneration && { observedGeneration: this.object.live.metadata.generation }),
    });
  }
}
