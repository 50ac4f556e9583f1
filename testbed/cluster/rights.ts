import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { tool } from '../tools/index.ts';
import { CORE } from './control-plane.ts';
import type { Version } from './crossplane.ts';
import { History } from './history.ts';
import type { Kube, Manifest } from './kube.ts';

const RBAC = 'rbac.authorization.k8s.io';
const AGGREGATE = 'rbac.crossplane.io/aggregate-to-crossplane';

/** A Role if `metadata` has a namespace, and else a ClusterRole. Without `rules`, the role exists already. */
export async function bind(kube: Kube, user: string, metadata: Manifest, rules?: Manifest[]): Promise<void> {
  const [apiVersion, kind] = [`${RBAC}/v1`, metadata.namespace ? 'Role' : 'ClusterRole'];
  if (rules) await kube.apply({ apiVersion, kind, metadata, rules });
  await kube.apply({
    apiVersion,
    kind: `${kind}Binding`,
    metadata,
    roleRef: { apiGroup: RBAC, kind, name: metadata.name },
    subjects: [{ kind: 'User', name: user }],
  });
}

/** The rules are the last key of the chart's template, and hold no template syntax. */
async function chartRules(version: Version): Promise<Manifest[]> {
  const template = readFileSync(join(await tool(`chart-${version}`), 'clusterrole.yaml'), 'utf8');
  return parse(template.slice(template.indexOf('\nrules:'))).rules;
}

const isProviders = ({ spec }: Manifest): boolean =>
  ['managed', 'provider'].some((category) => spec.names.categories?.includes(category));

/**
 * What core may do, as after an install from Crossplane's chart. This plays the RBAC manager, which adds the kinds of
 * XRDs and providers, and Kubernetes' aggregation, which adds each ClusterRole that has Crossplane's label.
 */
export class CoreRights {
  readonly #watched: History;
  #stopped = false;

  constructor(readonly kube: Kube) {
    this.#watched = new History(kube);
  }

  /** Crossplane's CRDs must be installed. */
  async start(version: Version): Promise<void> {
    await bind(this.kube, CORE, { name: CORE }, await chartRules(version));
    this.#watched.onWrite(({ object }) => {
      this.#follow(object).catch((error) => this.#stopped || Promise.reject(error));
    });
    await this.#watched.watch('apiextensions.k8s.io/v1', 'CustomResourceDefinition');
    await this.#watched.watch('apiextensions.crossplane.io/v1', 'CompositeResourceDefinition');
    await this.#watched.watch(`${RBAC}/v1`, 'ClusterRole');
  }

  /** Lets core do anything to a kind, given as `jobs.batch` or `namespaces`. */
  async allow(resource: string): Promise<void> {
    const [plural, ...group] = resource.split('.');
    const rule = { apiGroups: [group.join('.')], resources: [plural, `${plural}/status`], verbs: ['*'] };
    await bind(this.kube, CORE, { name: `${CORE}:${resource}` }, [rule]);
  }

  stop(): void {
    this.#stopped = true;
    this.#watched.stop();
  }

  async #follow(object: Manifest): Promise<void> {
    const { kind, metadata, spec } = object;
    if (kind === 'ClusterRole') {
      if (metadata.labels?.[AGGREGATE] === 'true') await bind(this.kube, CORE, { name: metadata.name });
    } else if (this.#watched.of(object).length === 1 && (kind !== 'CustomResourceDefinition' || isProviders(object))) {
      const plurals = [spec.names, spec.claimNames].flatMap((names) => names?.plural ?? []);
      await Promise.all(plurals.map((plural) => this.allow(`${plural}.${spec.group}`)));
    }
  }
}
