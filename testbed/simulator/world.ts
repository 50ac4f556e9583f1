import { OWN_STATUS_SCHEMA } from '../../src/report/xrd-lines.ts';
import { deepEqual } from '../../src/util/json.ts';
import { call, frozen, NOW } from './call.ts';
import { StoredObject } from './stored-object.ts';

export const PREFIX = 'feedback.fn.crossplane.io/';
const API_VERSION = 'example.org/v1';
export const COMPOSER = 'apiextensions.crossplane.io/composed/0a1b';
const SYNCER = 'apiextensions.crossplane.io/claim';
const CAPABILITIES = { v1: [], v2: ['Capabilities', 'RequiredResources', 'RequiredSchemas'] };

/**
 * Crossplane and its API server in memory, moved one step at a time.
 *
 * `pipeline(xr, observed)` stands for the earlier steps, and gives `{desired, status}`. `declared` is the properties
 * of the XRD's status. `rejects(object)` is the API server's validation, and `stores(object)` what it keeps of an apply.
 * Without `installed`, our step is left out. With `prefills`, a reconcile's first call has the answers to what the last
 * one asked for, as in v2.4. With `listsResources`, the XR's spec lists what it composes, which raises its generation.
 * With `marksSynced`, the XR's Synced condition names a generation, as from v2.0.
 */
export class World {
  version = 100;
  now = NOW;
  resources = {};
  /** Removed resources that a finalizer holds. Crossplane shows them only as required resources. */
  deleting = [];
  /** The schemas of composed kinds, by kind. */
  schemas = {};
  /** The kinds that the API server does not serve. */
  uninstalled = [];
  /** The requirements of every call in the last reconcile. */
  asked = [];

  constructor(options) {
    const defaults = { core: 'v1', hasClaim: true, installed: true, declared: OWN_STATUS_SCHEMA, plural: 'xthings' };
    Object.assign(this, defaults, { rejects: () => false, stores: (object) => object, run: call }, options);
    const machinery = { compositionRef: { name: 'things' }, compositionRevisionRef: { name: 'things-1' } };
    const xr = { apiVersion: API_VERSION, kind: 'XThing', metadata: { name: 'one-x1', namespace: this.namespace } };
    if (!this.hasClaim) {
      const spec = { ...this.spec, ...(this.namespace ? { crossplane: machinery } : machinery) };
      this.xr = new StoredObject(this, { ...xr, spec });
      return;
    }
    const claimRef = { apiVersion: API_VERSION, kind: 'Thing', namespace: 'team', name: 'one' };
    const { namespace, name, ...type } = claimRef;
    this.claim = new StoredObject(this, { ...type, metadata: { namespace, name }, spec: this.spec });
    this.xr = new StoredObject(this, { ...xr, spec: { ...machinery, claimRef } });
    this.syncClaim();
  }

  get top() {
    return this.claim ?? this.xr;
  }

  get feedback() {
    return this.xr.live.status?.feedback;
  }

  report(name) {
    return this.feedback.resources.find((report) => report.name === name);
  }

  /** The same, once any details that were put off have been written. */
  freshReport(name) {
    this.pass(10);
    this.reconcile();
    return this.report(name);
  }

  stamps(name) {
    const annotations = Object.entries(this.resources[name].live.metadata.annotations ?? {});
    const ours = annotations.filter(([key]) => key.startsWith(PREFIX));
    return Object.fromEntries(ours.map(([key, value]) => [key.slice(PREFIX.length), value]));
  }

  pass(seconds) {
    this.now = new Date(this.now.getTime() + seconds * 1000);
  }

  /** Changes the spec of the top object, and lets the change reach the XR. */
  edit(fields) {
    this.top.update(({ spec }) => Object.assign(spec, fields));
    this.syncClaim();
  }

  syncClaim() {
    if (!this.claim || this.claim.live.metadata.annotations?.['crossplane.io/paused']) return;
    const { compositionRef, compositionRevisionRef } = this.xr.live.spec;
    const resourceRef = { apiVersion: API_VERSION, kind: 'XThing', name: 'one-x1' };
    const { live } = this.claim;
    this.claim.store({ ...live, spec: { ...live.spec, resourceRef, compositionRef, compositionRevisionRef } });
    const { labels = {}, annotations = {} } = this.claim.live.metadata;
    const { resourceRef: _, compositionRevisionRef: __, compositeDeletePolicy: ___, ...spec } = this.claim.live.spec;
    const shared = (map) => Object.fromEntries(Object.entries(map).filter(([key]) => !key.includes('kubernetes.io/')));
    this.xr.apply(SYNCER, { metadata: { labels: shared(labels), annotations: shared(annotations) }, spec });
  }

  /** `lag(object)` is how many versions Crossplane's cache of an object may be behind. */
  reconcile(lag = (_object) => 0) {
    const read = (object) => object.read(lag(object));
    const xr = read(this.xr);
    const observed = Object.fromEntries(Object.entries(this.resources).map(([name, it]) => [name, read(it)]));
    const { desired = {}, status, ...rest } = frozen(this.pipeline(xr, observed));
    const request = { xr, observed, desired, desiredXr: status && { status }, input: this.input, ...rest };
    this.response = this.installed ? this.callUntilStable(request, read) : { desired, status, conditions: {} };
    this.carryOut(this.later?.(this.response) ?? this.response);
    return this.response;
  }

  callUntilStable(request, read) {
    const answer = (selectors, find) =>
      Object.fromEntries(Object.entries(selectors).map(([key, it]) => [key, find(it)]));
    const answersTo = ({ resources, schemas }) => ({
      required: answer(resources, (selector) => this.fetch(selector, read)),
      schemas: answer(schemas, ({ kind }) => this.schemaOf(kind)),
    });
    let last = { resources: (this.prefills && this.asked.at(-1)?.resources) || {}, schemas: {} };
    let context = request.context;
    this.asked = [];
    while (this.asked.length < 6) {
      const answers = (this.prefills || this.asked.length > 0) && answersTo(last);
      const response = this.run({ ...request, capabilities: CAPABILITIES[this.core], context, ...answers }, this.now);
      this.asked.push(response.requirements);
      if (deepEqual(response.requirements, last)) return response;
      [last, context] = [response.requirements, response.context];
    }
    throw new Error("the function's requirements did not stabilise");
  }

  schemaOf(kind) {
    if (kind === 'XThing') return this.schema;
    return this.uninstalled.includes(kind) ? undefined : (this.schemas[kind] ?? { type: 'object' });
  }

  get schema() {
    return this.declared && { properties: { status: { type: 'object', properties: this.declared } } };
  }

  fetch({ kind, name, namespace }, read) {
    if (kind === 'Thing') {
      const isFound = namespace ? this.core === 'v2' && name === 'one' : name === 'team/one' && !this.ignoresCacheKeys;
      return isFound && this.claim ? [read(this.claim)] : [];
    }
    if (!kind.endsWith('Definition')) {
      const key = this.core === 'v2' && namespace ? `${namespace}/${name}` : name;
      return this.deleting.filter(
        ({ metadata }) => [metadata.namespace, metadata.name].filter(Boolean).join('/') === key,
      );
    }
    const versions = [{ name: 'v1', schema: { openAPIV3Schema: this.schema } }];
    const definition = { kind, spec: { group: 'example.org', names: { kind: 'XThing' }, versions } };
    return this.schema && (!name || name === `${this.plural}.example.org`) ? [definition] : [];
  }

  carryOut({ desired, status, conditions }) {
    for (const [name, { live }] of Object.entries(this.resources)) {
      if (name in desired) continue;
      if (live.metadata.finalizers) this.deleting.push(live);
      delete this.resources[name];
    }
    const rejected = Object.keys(desired)
      .filter((name) => this.rejects(desired[name]))
      .sort();
    for (const [name, object] of Object.entries(desired)) {
      if (rejected.includes(name)) continue;
      const keptName = this.resources[name]?.live.metadata.name ?? object.metadata?.name ?? this.freeName(name);
      const named = this.stores({ ...object, metadata: { ...object.metadata, name: keptName } });
      if (this.resources[name]) this.resources[name].apply(COMPOSER, named);
      else this.resources[name] = new StoredObject(this, named, COMPOSER);
    }
    if (this.listsResources) this.listResources();
    const undeclared = Object.keys(status ?? {}).find((key) => key !== 'conditions' && !this.declared?.[key]);
    if (undeclared) throw new Error(`status.${undeclared} is not declared, which freezes the status`);

    this.xr.writeStatus({ ...status, conditions: this.xr.live.status?.conditions });
    for (const { target: _, ...condition } of Object.values(conditions)) this.xr.setCondition(condition);
    const names = [...rejected.slice(0, 3), ...(rejected.length > 3 ? [`and ${rejected.length - 3} more`] : [])];
    const failure = rejected.length > 0 && { status: 'False', message: `Unsynced resources: ${names.join(', ')}` };
    // That of the XR as it is now, even if the reconcile began with an older one.
    const observedGeneration = this.marksSynced ? this.xr.live.metadata.generation : undefined;
    this.xr.setCondition({ type: 'Synced', status: 'True', observedGeneration, ...failure });
  }

  freeName(prefix, number = 1) {
    const name = `${prefix}-x${number}`;
    return this.deleting.some(({ metadata }) => metadata.name === name) ? this.freeName(prefix, number + 1) : name;
  }

  listResources() {
    const refOf = ({ live: { apiVersion, kind, metadata } }) => ({ apiVersion, kind, name: metadata.name });
    const resourceRefs = Object.values(this.resources).map(refOf);
    const { live } = this.xr;
    const { crossplane } = live.spec;
    const listed = crossplane ? { crossplane: { ...crossplane, resourceRefs } } : { resourceRefs };
    this.xr.store({ ...live, spec: { ...live.spec, ...listed } });
  }

  /** Runs Crossplane, and any `others`, until nothing is written any more. Gives the phase. */
  settle(...others) {
    for (let round = 0; round < 30; round++) {
      const version = this.version;
      this.pass(1);
      this.syncClaim();
      this.reconcile();
      for (const other of others) other();
      if (version === this.version) return this.feedback?.phase ?? this.xr.condition('Applied')?.reason;
    }
    throw new Error('something is written at every reconcile');
  }
}
