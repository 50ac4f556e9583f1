import { deepEqual, isObject } from '../../src/util/json.ts';
import { AVAILABLE, CREATING, Reconciler, synced } from './reconciler.ts';

export const managed = (forProvider, spec = {}, metadata = undefined) => ({
  apiVersion: 'sql.example.org/v1',
  kind: 'Instance',
  metadata,
  spec: { forProvider, ...spec },
});

export const configMap = (data, metadata = undefined) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata, data });

const SUCCESS = { type: 'LastAsyncOperation', status: 'True', reason: 'Success' };

/** Each observation is decoded over the last, so a map never loses a key. */
const decodedOver = (last, next) =>
  Object.fromEntries(Object.entries(next).map(([key, it]) => [key, isObject(it) ? { ...last?.[key], ...it } : it]));

/** A password is sensitive, so only the connection details show it. */
const withoutPassword = ({ password: _, ...values }) => values;

/**
 * An upjet provider and its cloud. It follows upjet's asynchronous client, and the sequences that test/providers shows
 * for the real one: it says Synced when an update starts, and shows atProvider at the next observation.
 *
 * `lateInit` turns late initialisation on, and holds the cloud's defaults for the fields that it computes.
 */
export class Provider extends Reconciler {
  /** What it has published as connection details. */
  details = {};

  /** A reconcile whose status write meets a conflict: the update that it starts runs all the same. */
  reconcileUnrecorded = () => {
    if (this.object) this.reconcile({ ...this.object.live });
  };

  /** A computed field that is unset asks for nothing. */
  wantedBy(seen) {
    const computed = Object.entries(this.lateInit ?? {}).map(([key, value]) => [key, this.cloud?.[key] ?? value]);
    return { ...Object.fromEntries(computed), ...super.wantedBy(seen) };
  }

  reconcileFrom(seen) {
    // While an operation runs, upjet calls the resource up to date.
    if (this.inFlight) this.report(seen, seen.status, synced());
    else if (this.cloud) this.observeAndUpdate(seen);
    else this.create(seen);
  }

  create(seen) {
    this.isRequeued = true;
    const pending = !this.hasJustCreated(seen) && this.noteCreation(seen, 'pending');
    if (!pending) return;
    this.inFlight = this.wantedBy(seen);
    const noted = this.noteCreation(pending, this.error ? 'failed' : 'succeeded');
    const status = { atProvider: {}, ...noted.status };
    this.report(noted, status, CREATING, synced(this.error && `create failed: ${this.error}`));
  }

  observeAndUpdate(seen) {
    const wanted = this.wantedBy(seen);
    const isUpToDate = deepEqual(wanted, this.cloud);
    const atProvider = decodedOver(seen.status?.atProvider, this.shows(withoutPassword(this.cloud)));
    let status = this.withConditions({ ...seen.status, atProvider }, AVAILABLE);
    if (isUpToDate) {
      this.error = undefined;
      status = this.withConditions(status, SUCCESS, synced());
    }
    if (this.cloud.password) this.details = { 'attribute.password': this.cloud.password };

    const latest = this.initialiseLate(seen);
    if (!latest) return;
    // The reply to a write of the spec replaces the status that has just been observed.
    if (latest !== seen) status = latest.status;
    const mayUpdate = seen.spec.managementPolicies?.includes('Update') ?? true;
    // The difference was taken before late initialisation, so a removed field leaves the cloud all the same.
    if (!isUpToDate && mayUpdate) this.inFlight = wanted;
    // The start of an update reports the error of the one before.
    this.report(latest, status, synced(this.inFlight && this.error && `update failed: ${this.error}`));
  }

  /** Copies what the cloud has into every field of forProvider that is unset. */
  initialiseLate(seen) {
    const isUnset = ([key]) => !(key in seen.spec.forProvider);
    const unset = this.lateInit ? Object.entries(withoutPassword(this.cloud)).filter(isUnset) : [];
    if (unset.length === 0) return seen;
    return this.rewrite(seen, ({ spec }) => Object.assign(spec.forProvider, Object.fromEntries(unset)));
  }

  /** Upjet's callback, which writes both conditions at once, names no generation, and is not tried again. */
  end(failure) {
    const [verb, reason] = this.cloud ? ['update', 'AsyncUpdateFailure'] : ['create', 'AsyncCreateFailure'];
    const message = failure && `async ${verb} failed: ${failure}`;
    if (!failure) this.cloud = this.inFlight;
    // A second failure in a row asks for no reconcile.
    this.isRequeued ||= !failure || !this.error;
    [this.inFlight, this.error] = [undefined, message];
    if (!this.object) return;
    const { live } = this.object;
    const conditions = message
      ? [{ ...SUCCESS, status: 'False', reason, message }, synced(`${verb} failed: ${message}`)]
      : [SUCCESS, synced()];
    this.writeStatus(live, this.withConditions(live.status, ...conditions));
  }
}
