import { isDeepStrictEqual } from 'node:util';
import { frozen } from './call.ts';

const isMap = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);

const fieldsOf = (value) =>
  isMap(value) ? Object.fromEntries(Object.entries(value).map(([key, child]) => [`f:${key}`, fieldsOf(child)])) : {};

/** Server-side apply: what the manager no longer sets goes, and what others have set stays. */
function applied(live, last, next) {
  if (!isMap(live) || !isMap(next)) return next;
  const merged = { ...live };
  for (const key of Object.keys(isMap(last) ? last : {})) {
    if (key in next) continue;
    const rest = isMap(live[key]) ? applied(live[key], last[key], {}) : {};
    if (Object.keys(rest).length > 0) merged[key] = rest;
    else delete merged[key];
  }
  for (const key of Object.keys(next)) merged[key] = applied(live[key], last?.[key], next[key]);
  return merged;
}

const isOfStatus = ({ subresource }) => subresource === 'status';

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
    this.versions.push({ ...copyOf(object), metadata });
    if (manager) this.apply(manager, object);
    else this.update((live) => Object.assign(live.metadata, { creationTimestamp: server.now.toISOString() }));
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
    this.store(copyOf(next));
  }

  apply(manager, object) {
    const next = copyOf(applied(this.live, this.lastApplied[manager], object));
    if (!isDeepStrictEqual(next, this.live) || !this.lastApplied[manager])
      this.appliedAt[manager] = this.server.now.toISOString();
    this.lastApplied[manager] = object;
    next.metadata.creationTimestamp ??= this.server.now.toISOString();
    next.metadata.managedFields = Object.entries(this.lastApplied).map(([name, fields]) => ({
      manager: name,
      operation: 'Apply',
      ...(this.appliedAt[name] && { time: this.appliedAt[name] }),
      fieldsV1: fieldsOf(fields),
    }));
    next.metadata.managedFields.push(...(this.live.metadata.managedFields ?? []).filter(isOfStatus));
    this.store(next);
  }

  store(next) {
    if (isDeepStrictEqual(next, this.live)) return;
    if (!isDeepStrictEqual(bodyOf(next), bodyOf(this.live))) next.metadata.generation++;
    next.metadata.resourceVersion = String(++this.server.version);
    this.versions.push(frozen(next));
  }

  /** As in Crossplane, the time moves when anything but the generation does. */
  setCondition(condition) {
    const { lastTransitionTime, observedGeneration: was, ...old } = this.condition(condition.type) ?? {};
    const { observedGeneration, ...next } = condition;
    const isSame = isDeepStrictEqual(old, next);
    if (isSame && was === observedGeneration) return;
    const dated = { ...condition, lastTransitionTime: isSame ? lastTransitionTime : this.server.now.toISOString() };
    this.update((object) => {
      const others = (object.status?.conditions ?? []).filter(({ type }) => type !== condition.type);
      object.status = { ...object.status, conditions: [...others, dated].sort((a, b) => (a.type < b.type ? -1 : 1)) };
    });
  }

  condition(type) {
    return this.live.status?.conditions?.find((condition) => condition.type === type);
  }
}
