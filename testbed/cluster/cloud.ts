import { type Behaviour, ExternalResource } from './external-resource.ts';
import type { History } from './history.ts';
import { ignoring, type Kube, type Manifest, pluralOf } from './kube.ts';
import { reconcileManaged, writeStatus } from './managed-resource.ts';
import { sleep } from './until.ts';

export const MAX_STORAGE = 1000;

const KINDS = [
  { apiVersion: 'sim.example.org/v1', kind: 'Instance', scope: 'Cluster' },
  { apiVersion: 'sim.m.example.org/v1', kind: 'Instance', scope: 'Namespaced' },
  { apiVersion: 'dynamodb.aws.upbound.io/v1beta1', kind: 'Table', scope: 'Cluster' },
  { apiVersion: 'kubernetes.crossplane.io/v1alpha2', kind: 'Object', scope: 'Cluster' },
];

export const anyObject = (properties?: Manifest) => ({
  type: 'object',
  'x-kubernetes-preserve-unknown-fields': true,
  properties,
});

function crdFor({ apiVersion, kind, scope }: Manifest): Manifest {
  const [group, name] = apiVersion.split('/');
  const spec = anyObject({ forProvider: anyObject({ storage: { type: 'integer', maximum: MAX_STORAGE } }) });
  const schema = { openAPIV3Schema: { type: 'object', properties: { spec, status: anyObject() } } };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${pluralOf(kind)}.${group}` },
    spec: {
      group,
      scope,
      names: { kind, plural: pluralOf(kind), categories: ['managed'] },
      versions: [{ name, served: true, storage: true, subresources: { status: {} }, schema }],
    },
  };
}

/** The name of the Claim, or else of the top XR, that an object belongs to. */
export function ownerOf({ metadata }: Manifest): string {
  return metadata.labels?.['crossplane.io/claim-name'] ?? metadata.labels?.['crossplane.io/composite'] ?? metadata.name;
}

export const compositionNameOf = ({ metadata }: Manifest): string | undefined =>
  metadata.annotations?.['crossplane.io/composition-resource-name'];

/** A simulated cloud and its providers, which keep a record of what was really true and when. */
export class Cloud {
  /** For the resources that have not been asked for yet. */
  readonly defaults: Behaviour = { workMs: 1000, observeMs: 300, observedGeneration: true, lateInitialise: true };
  readonly #resources = new Map<string, ExternalResource>();
  readonly #queues = new Map<string, Promise<unknown>>();
  readonly #lastWritten = new Map<string, Manifest>();
  #stopped = false;

  constructor(
    readonly kube: Kube,
    readonly history: History,
  ) {}

  async start(): Promise<void> {
    this.history.onWrite(({ object }) => {
      if (KINDS.some(({ apiVersion }) => apiVersion === object.apiVersion)) this.#enqueue(object);
    });
    await Promise.all(KINDS.map((kind) => this.kube.apply(crdFor(kind))));
    await Promise.all(KINDS.map(({ apiVersion, kind }) => this.history.watch(apiVersion, kind)));
  }

  /** By the name of the Claim or XR, and the resource's name in the Composition. */
  resource(owner: string, name = 'instance'): ExternalResource {
    const resource = this.#resources.get(`${owner}/${name}`) ?? new ExternalResource({ ...this.defaults });
    this.#resources.set(`${owner}/${name}`, resource);
    return resource;
  }

  stop(): void {
    this.#stopped = true;
  }

  #enqueue(object: Manifest): void {
    const { uid } = object.metadata;
    const pass = async () => {
      const latest = this.history.latest(this.#lastWritten.get(uid) ?? object);
      if (this.#stopped || this.history.of(object).at(-1)?.deleted) return;
      // After a conflict, the write that won brings another pass.
      const written = await this.#reconcile(latest).catch(ignoring(404, 409));
      if (written) this.#lastWritten.set(uid, written);
    };
    const retry = (error: Error) => {
      if (this.#stopped) return;
      console.error(`The simulated provider tries again: ${error.message}`);
      void sleep(1000).then(() => this.#enqueue(object));
    };
    this.#queues.set(uid, Promise.resolve(this.#queues.get(uid)).then(pass).catch(retry));
  }

  #reconcile(object: Manifest): Promise<Manifest> {
    const external = this.resource(ownerOf(object), compositionNameOf(object));
    external.wake = () => this.#enqueue(object);
    return object.kind === 'Object' ? this.#reconcileWrapper(object) : reconcileManaged(this.kube, object, external);
  }

  /** Like provider-kubernetes: Ready once written, with a snapshot that is refreshed only when it is woken. */
  async #reconcileWrapper(wrapper: Manifest): Promise<Manifest> {
    const manifest = await this.kube.apply(wrapper.spec.forProvider.manifest, 'provider-kubernetes');
    return writeStatus(this.kube, wrapper, { manifest }, [
      { type: 'Ready', status: 'True', reason: 'Available' },
      { type: 'Synced', status: 'True', reason: 'ReconcileSuccess', observedGeneration: wrapper.metadata.generation },
    ]);
  }
}
