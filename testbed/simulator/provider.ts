import { isDeepStrictEqual } from 'node:util';
import { isObject } from '../../src/util/json.ts';

export const managed = (forProvider, spec = {}, metadata = undefined) => ({
  apiVersion: 'sql.example.org/v1',
  kind: 'Instance',
  metadata,
  spec: { forProvider, ...spec },
});

export const configMap = (data, metadata = undefined) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata, data });

const REFUSAL = 'the cloud refused the value';

/** Each observation is decoded over the last, so a map never loses a key. */
const decodedOver = (last, next) =>
  Object.fromEntries(Object.entries(next).map(([key, it]) => [key, isObject(it) ? { ...last?.[key], ...it } : it]));

const DEFAULTS = {
  /** Whether Synced names a generation. */
  acknowledges: true,
  /** As before crossplane-runtime v2.2, where a condition without a generation replaces the same one with. */
  dropsGeneration: false,
  /** How the cloud reports what it holds. */
  shows: (values) => values,
  /** True, or the cloud's own words for it. */
  refuses: (_values) => false,
  /** The cloud's defaults, which the provider copies into the spec. */
  lateInit: {},
};

/**
 * An upjet provider and its cloud, for one managed resource, with the sequences that test/providers shows for the real
 * runtime. It says Synced when an update starts, and shows atProvider at the next observation.
 */
export class Provider {
  cloud;
  inFlight;
  /** The message of the last operation, if that failed. */
  error;
  isRequeued = false;
  lastSeen;

  constructor(world, name, options = {}) {
    Object.assign(this, { world, name }, DEFAULTS, options);
  }

  get object() {
    return this.world.resources[this.name];
  }

  /** What its watch reacts to. A change of status is no part of it. */
  get desiredState() {
    const { generation, annotations, labels } = this.object.live.metadata;
    return { generation, annotations, labels };
  }

  /** Reconciles only if the real provider would before its next poll. */
  react = () => {
    if (this.object && (this.isRequeued || !isDeepStrictEqual(this.desiredState, this.lastSeen))) this.reconcile();
  };

  reconcile = () => {
    if (!this.object) return;
    this.isRequeued = false;
    if (this.inFlight) this.reportSynced();
    else this.observeAndUpdate();
    this.lastSeen = this.desiredState;
  };

  /** A reconcile whose status write meets a conflict: the update that it starts runs all the same. */
  reconcileUnrecorded = () => {
    if (!this.object || this.inFlight || this.isUpToDate) return;
    this.inFlight = this.wanted;
    this.isRequeued = true;
  };

  /** Ends the running operation. `error` is a passing trouble that it meets. */
  finish = (error = undefined) => {
    if (!this.inFlight) return;
    const refusal = this.refuses(this.inFlight);
    const failure = refusal === true ? REFUSAL : refusal || error;
    if (!failure) this.cloud = this.inFlight;
    // A second failure in a row asks for no reconcile.
    this.isRequeued ||= !failure || !this.error;
    [this.inFlight, this.error] = [undefined, failure];
    this.reportOperation();
    this.reportSynced(failure, false);
  };

  /** Ends the running update and looks again, but does not retry what the cloud has just refused. */
  work = () => {
    this.finish();
    if (!this.error || !this.refuses(this.wanted)) this.reconcile();
  };

  get wanted() {
    return { ...this.lateInit, ...this.object.live.spec.forProvider };
  }

  get isUpToDate() {
    const mayUpdate = this.object.live.spec.managementPolicies?.includes('Update') ?? true;
    return !!this.cloud && (!mayUpdate || isDeepStrictEqual(this.wanted, this.cloud));
  }

  observeAndUpdate() {
    const { object, cloud } = this;
    if (cloud) {
      object.update((live) => {
        live.spec.forProvider = this.wanted;
        live.status.atProvider = decodedOver(live.status.atProvider, this.shows(cloud));
      });
      object.setCondition({ type: 'Ready', status: 'True', reason: 'Available' });
    }
    if (this.isUpToDate) {
      this.error = undefined;
      this.reportOperation();
      // After a recovery Synced names no generation, and stays so.
      if (!this.dropsGeneration) this.reportSynced(undefined, false);
    } else {
      this.inFlight = this.wanted;
      this.isRequeued = !!this.error;
    }
    // The start of an update reports the error of the one before.
    this.reportSynced(this.error);
  }

  reportOperation() {
    const failure = this.error && { status: 'False', reason: 'AsyncUpdateFailure', message: this.error };
    this.object.setCondition({ type: 'LastAsyncOperation', status: 'True', reason: 'Success', ...failure });
  }

  reportSynced(message = undefined, withGeneration = this.acknowledges) {
    const status = message ? 'False' : 'True';
    const old = this.object.condition('Synced');
    const isSame = old?.status === status && old.message === message;
    if (isSame && !this.dropsGeneration && !(withGeneration && old.observedGeneration)) return;
    this.object.setCondition({
      type: 'Synced',
      status,
      ...(message ? { reason: 'ReconcileError', message } : { reason: 'ReconcileSuccess' }),
      ...(withGeneration && { observedGeneration: this.object.live.metadata.generation }),
    });
  }
}
