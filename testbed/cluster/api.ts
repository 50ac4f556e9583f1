import { anyObject } from './cloud.ts';
import type { Cluster } from './cluster.ts';
import { conditionOf, type Manifest, pluralOf } from './kube.ts';
import { databaseTemplate, feedbackStep, templateStep } from './steps.ts';
import { Subject } from './subject.ts';
import { until } from './until.ts';

export const GROUP = 'platform.example.org';

/** What users create: a Claim, a namespaced XR (v2 only), or a cluster-scoped XR without a Claim. */
export type Scope = 'Claim' | 'Namespaced' | 'Cluster';

export const OWN_STATUS = {
  feedback: anyObject(),
  claimGeneration: { type: 'integer' },
  observedGeneration: { type: 'integer' },
};

export interface ApiOptions {
  /** The kind that users create. Behind a Claim, the XR's kind has an X in front. */
  kind: string;
  scope: Scope;
  /** Further properties of the XRD's spec. */
  spec?: Manifest;
  /** The properties that the XRD declares in the status. */
  status?: Manifest;
  /** That of the default Composition. */
  pipeline?: Manifest[];
  shortNames?: string[];
  /** Further fields of every Composition's spec. */
  composition?: Manifest;
}

const SPEC = {
  size: { type: 'string' },
  description: { type: 'string' },
  storage: { type: 'integer' },
  replicas: { type: 'integer' },
};

export const databasePipeline = (input?: Manifest) => [templateStep(databaseTemplate()), feedbackStep(input)];

/** An XRD with its Compositions. */
export class Api {
  readonly apiVersion = `${GROUP}/v1`;
  readonly compositeKind: string;
  /** The name of the XRD, and of the default Composition. */
  readonly name: string;

  private constructor(
    readonly cluster: Cluster,
    readonly options: ApiOptions,
  ) {
    this.compositeKind = options.scope === 'Claim' ? `X${options.kind}` : options.kind;
    this.name = `${pluralOf(this.compositeKind)}.${GROUP}`;
  }

  static async define(cluster: Cluster, options: ApiOptions): Promise<Api> {
    const api = new Api(cluster, options);
    await api.compose(api.name, options.pipeline ?? databasePipeline());
    const xrd = await api.declareStatus(options.status ?? OWN_STATUS);
    const type = options.scope === 'Claim' ? 'Offered' : 'Established';
    await until(api.name, async () => conditionOf(await cluster.kube.get(xrd), type)?.status === 'True');
    for (const kind of [api.compositeKind, options.kind]) await cluster.history.watch(api.apiVersion, kind);
    return api;
  }

  /** Applies the XRD with these properties in its status. */
  declareStatus(properties: Manifest): Promise<Manifest> {
    const { kind, scope, shortNames, spec } = this.options;
    const names = { kind, plural: pluralOf(kind), shortNames };
    const schema = {
      spec: { type: 'object', properties: { ...SPEC, ...spec } },
      status: { type: 'object', properties },
    };
    const openAPIV3Schema = { type: 'object', properties: schema };
    return this.cluster.kube.apply({
      apiVersion: `apiextensions.crossplane.io/${scope === 'Namespaced' ? 'v2' : 'v1'}`,
      kind: 'CompositeResourceDefinition',
      metadata: { name: this.name },
      spec: {
        group: GROUP,
        names,
        ...(scope === 'Claim' && { names: { kind: `X${kind}`, plural: pluralOf(`X${kind}`) }, claimNames: names }),
        ...(scope === 'Namespaced' && { scope }),
        defaultCompositionRef: { name: this.name },
        versions: [{ name: 'v1', served: true, referenceable: true, schema: { openAPIV3Schema } }],
      },
    });
  }

  /** Applies a Composition. A changed one becomes a new revision. */
  async compose(name: string, pipeline: Manifest[]): Promise<void> {
    const { kube } = this.cluster;
    const apiVersion = 'apiextensions.crossplane.io/v1';
    const compositeTypeRef = { apiVersion: this.apiVersion, kind: this.compositeKind };
    await kube.apply({
      apiVersion,
      kind: 'Composition',
      metadata: { name },
      spec: { compositeTypeRef, mode: 'Pipeline', pipeline, ...this.options.composition },
    });
    // An XR that finds no revision backs off for many seconds.
    const query = { labelSelector: `crossplane.io/composition-name=${name}` };
    await until(name, async () => (await kube.list({ apiVersion, kind: 'CompositionRevision' }, query)).length > 0);
  }

  /** The manifest that a user would write. Names must be unique in the cluster: the cloud goes by them. */
  manifest(name: string, spec: Manifest = {}, namespace = 'default'): Manifest {
    const metadata = this.options.scope === 'Cluster' ? { name } : { name, namespace };
    return { apiVersion: this.apiVersion, kind: this.options.kind, metadata, spec: { size: 'small', ...spec } };
  }

  /** With a `pipeline`, the object gets a Composition of its own, which has the object's name. */
  async create(name: string, extras: { spec?: Manifest; namespace?: string; pipeline?: Manifest[] } = {}) {
    const manifest = this.manifest(name, extras.spec, extras.namespace);
    if (extras.pipeline) {
      await this.compose(name, extras.pipeline);
      const machinery = { compositionRef: { name } };
      Object.assign(manifest.spec, this.options.scope === 'Namespaced' ? { crossplane: machinery } : machinery);
    }
    return new Subject(this, await this.cluster.kube.apply(manifest));
  }
}
