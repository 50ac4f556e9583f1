import { deepEqual } from '../../src/util/json.ts';
import { call, NOW } from '../simulator/call.ts';
import { mergePatch } from './fields.ts';
import { ComposedResource, dated, timeIn } from './resource.ts';

const CAPABILITIES = ['Capabilities', 'RequiredResources', 'Credentials', 'Conditions', 'RequiredSchemas'];
const MAX_CALLS = 6;
const XR_TYPE = { apiVersion: 'example.org/v1', kind: 'XThing' };
const XR_SCHEMA = {
  type: 'object',
  properties: { status: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } },
};

const mapValues = (record, change) => Object.fromEntries(Object.entries(record).map(([key, it]) => [key, change(it)]));

/** Crossplane v2 with one XR. It knows the XR's schema and no other, and finds no required resource. */
export class Crossplane {
  /** Rises with every write to the API server. */
  version = 100;
  /** What earlier pipeline steps compose, and the ready value that they give the composite. */
  desired = {};
  compositeReady: boolean | undefined;
  readonly resources = new Map<string, ComposedResource>();
  xr = {
    ...XR_TYPE,
    metadata: {
      name: 'one',
      uid: 'uid-xr',
      generation: 1,
      resourceVersion: '100',
      creationTimestamp: timeIn(-3600),
      managedFields: [],
    },
    spec: { crossplane: { compositionRef: { name: 'things' }, compositionRevisionRef: { name: 'things-1' } } },
  };
  private edits = 0;
  private stale = new Map();
  private readonly nextVersion = () => String(++this.version);

  constructor(private readonly input) {}

  keepCached(names: string[]) {
    const shown = (name) => (this.stale.has(name) ? this.stale.get(name) : this.resources.get(name)?.live);
    this.stale = new Map(names.map((name) => [name, shown(name)]));
  }

  /** A new edit also counts up a field of the spec, which stands for whatever the earlier steps read. */
  changeSpec(patch, isNewEdit: boolean) {
    const spec = mergePatch(this.xr.spec, isNewEdit ? { ...patch, edit: ++this.edits } : patch);
    const generation = this.xr.metadata.generation + (isNewEdit ? 1 : 0);
    this.storeXr({ ...this.xr, metadata: { ...this.xr.metadata, generation }, spec });
  }

  /** Gives the response of every call, of which the last was carried out. */
  reconcile() {
    const responses = this.callUntilStable();
    const { desired, status, conditions, results } = responses.at(-1);
    const fatal = results.find(({ severity }) => severity === 'Fatal');
    if (fatal) throw new Error(`the function failed: ${fatal.message}`);

    for (const name of this.resources.keys()) if (!(name in desired)) this.resources.delete(name);
    for (const [name, object] of Object.entries(desired)) {
      const resource = this.resources.get(name) ?? new ComposedResource(name, this.nextVersion);
      this.resources.set(name, resource);
      resource.apply(object);
    }
    const own = Object.values(conditions).map(({ target: _, ...condition }) => condition);
    const all = [{ type: 'Synced', status: 'True', reason: 'ReconcileSuccess' }, ...own].map((condition) => ({
      ...condition,
      observedGeneration: this.xr.metadata.generation,
    }));
    this.storeXr({ ...this.xr, status: { ...status, conditions: dated(all, this.xr.status?.conditions, timeIn(0)) } });
    return responses;
  }

  private callUntilStable() {
    const { xr, desired, input, compositeReady: xrReady } = this;
    const request = { xr, desired, input, xrReady, capabilities: CAPABILITIES, observed: {}, connection: {} };
    for (const [name, { live, connectionDetails }] of this.resources) {
      const shown = this.stale.has(name) ? this.stale.get(name) : live;
      if (shown) request.observed[name] = shown;
      request.connection[name] = connectionDetails;
    }
    const responses = [];
    while (responses.length < MAX_CALLS) {
      const { requirements = { resources: {}, schemas: {} }, context } = responses.at(-1) ?? {};
      const required = mapValues(requirements.resources, () => []);
      const schemas = mapValues(requirements.schemas, (type) => (deepEqual(type, XR_TYPE) ? XR_SCHEMA : undefined));
      responses.push(call({ ...request, context, required, schemas }, NOW));
      if (deepEqual(responses.at(-1).requirements, requirements)) return responses;
    }
    throw new Error("the function's requirements did not stabilise");
  }

  private storeXr(next) {
    if (deepEqual(next, this.xr)) return;
    this.xr = { ...next, metadata: { ...next.metadata, resourceVersion: this.nextVersion() } };
  }
}
