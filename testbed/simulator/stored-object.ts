import { deepEqual, isObject } from '../../src/util/json.ts';
import { frozen } from './call.ts';

const fieldsOf = (value) =>
  isObject(value) ? Object.fromEntries(Object.entries(value).map(([key, child]) => [`f:${key}`, fieldsOf(child)])) : {};

/** Server-side apply: what the manager no longer sets goes, and what others have set stays. */
function applied(live, last, next) {
  if (!isObject(live) || !isObject(next)) return next;
  const merged = { ...live };
  for (const key of Object.keys(isObject(last) ? last : {})) {
    if (key in next) continue;
    const rest = isObject(live[key]) ? applied(live[key], last[key], {}) : {};
    if (Object.keys(rest).length > 0) merged[key] = rest;
    else delete merged[key];
  }
  for (const key of Object.keys(next)) merged[key] = applied(live[key], last?.[key], next[key]);
  return merged;
}

const isOfStatus = ({ subresource }) => subresource === 'status';

/** Kubernetes' times have whole seconds. */
export const timestampOf = (time) => `${new Date(time).toISOString().slice(0, 19)}Z`;

const copyOf = (value) => JSON.parse(JSON.stringify(value));

const bodyOf = ({ metadata: _metadata, status: _status, ...body }) => body;

/** One object in a simulated API server, with the past versions that a cache may still be showing. */
export class StoredObject {
  versions = [];
  cached = 0;
  lastApplied = {};
  /** When each manager's apply last changed something. */
  appliedAt = {};

  constructor(
    readonly server,
    object,
    manager = undefined,
  ) {
    const metadata = { ...object.metadata, uid: `uid-${server.version}`, generation: 1, managedFields: [] };
    this.versions.push(frozen({ ...object, metadata }));
    if (manager) this.apply(manager, object);
    else this.update((live) => Object.assign(live.metadata, { creationTimestamp: timestampOf(server.now) }));
    this.versions.shift();
  }

  get live() {
    return this.versions.at(-1);
  }

  /** Caches never go back. `lag` is how many versions they may be behind. */
  read(lag = 0) {
    this.cached = Math.max(this.cached, this.versions.length - 1 - lag);
    return this.versions[this.cached];
  }

  update(change) {
    const next = copyOf(this.live);
    change(next);
    if (next.status && !this.live.status)
      next.metadata.managedFields?.push({ manager: 'controller', operation: 'Update', subresource: 'status' });
    this.store(next);
  }

  /** One write of the whole status. */
  writeStatus(status) {
    const { live } = this;
    if (deepEqual(status, live.status)) return;
    const entry = { manager: 'controller', operation: 'Update', subresource: 'status' };
    const others = live.metadata.managedFields.filter((it) => !isOfStatus(it));
    const managedFields = [...others, { ...entry, time: timestampOf(this.server.now) }];
    this.store({ ...live, metadata: { ...live.metadata, managedFields }, status });
  }

  apply(manager, object) {
    const [{ live }, last] = [this, this.lastApplied[manager]];
    const next = applied(live, last, object);
    const changes = !last || !deepEqual(next, live);
    if (!changes && deepEqual(last, object)) return;
    if (changes) this.appliedAt[manager] = timestampOf(this.server.now);
    this.lastApplied[manager] = object;
    const entries = Object.entries(this.lastApplied).map(([name, fields]) => ({
      manager: name,
      operation: 'Apply',
      time: this.appliedAt[name],
      fieldsV1: fieldsOf(fields),
    }));
    const managedFields = [...entries, ...(live.metadata.managedFields ?? []).filter(isOfStatus)];
    const creationTimestamp = next.metadata.creationTimestamp ?? timestampOf(this.server.now);
    this.store({ ...next, metadata: { ...next.metadata, creationTimestamp, managedFields } });
  }

  store(next) {
    const { live } = this;
    if (deepEqual(next, live)) return;
    const generation = next.metadata.generation + (deepEqual(bodyOf(next), bodyOf(live)) ? 0 : 1);
    const metadata = { ...next.metadata, generation, resourceVersion: String(++this.server.version) };
    this.versions.push(frozen({ ...next, metadata }));
    this.server.onWrite?.(this);
  }

  /** The time moves when anything but the generation does. */
  setCondition(condition) {
    const { lastTransitionTime, observedGeneration: was, ...old } = this.condition(condition.type) ?? {};
    const { observedGeneration, ...next } = condition;
    const isSame = deepEqual(old, next);
    if (isSame && was === observedGeneration) return;
    const dated = { ...condition, lastTransitionTime: isSame ? lastTransitionTime : timestampOf(this.server.now) };
    this.writeStatus(withCondition(this.live.status, dated));
  }

  condition(type) {
    return conditionIn(this.live.status, type);
  }
}

export const conditionIn = (status, type) => status?.conditions?.find((condition) => condition.type === type);

export function withCondition(status, condition) {
  const others = (status?.conditions ?? []).filter(({ type }) => type !== condition.type);
  return { ...status, conditions: [...others, condition].sort((a, b) => (a.type < b.type ? -1 : 1)) };
}
