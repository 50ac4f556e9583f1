import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { buildRelease } from '../release.ts';
import { folderOf, fromGo, fromGoSource } from './go.ts';
import { fromConda, fromDebian } from './packages.ts';
import {
  KUSTOMIZE_CONTROLLER,
  PROVIDER_HELM,
  PROVIDER_KUBERNETES,
  PROVIDER_SQL,
  SOURCE_CONTROLLER,
  UPJET_PROVIDER,
} from './providers.ts';
import { onPath } from './shell.ts';
import { unpackedFromDebian } from './unpacked.ts';

const CROSSPLANE = 'github.com/crossplane';
const KUBERNETES = '1.34.3';

// A core that does not know its version refuses every package that asks for one.
const CORE_V1 = {
  name: 'crossplane',
  module: `${CROSSPLANE}/crossplane`,
  version: 'v1.20.11',
  main: 'cmd/crossplane',
  versionVariable: `${CROSSPLANE}/crossplane/internal/version.version`,
};
const CORE_V2 = {
  ...CORE_V1,
  module: `${CROSSPLANE}/crossplane/v2`,
  version: 'v2.4.3',
  versionVariable: `${CROSSPLANE}/crossplane-runtime/v2/pkg/version.version`,
  pins: [`${CROSSPLANE}/crossplane/apis/v2@v2.4.3`],
};

const peer = (name: string, version: string) =>
  fromGo({
    name,
    module: `${CROSSPLANE}-contrib/${name}`,
    version,
    pins: [`${CROSSPLANE}/crossplane-runtime/v2@v2.4.3`],
  });

const SOURCES = {
  'core-v1': () => fromGo(CORE_V1),
  'core-v2': () => fromGo(CORE_V2),
  'crds-v1': () => folderOf(CORE_V1, 'cluster/crds'),
  'crds-v2': () => folderOf(CORE_V2, 'cluster/crds'),
  'chart-v1': () => folderOf({ ...CORE_V1, name: 'chart' }, 'cluster/charts/crossplane/templates'),
  'chart-v2': () => folderOf({ ...CORE_V2, name: 'chart' }, 'cluster/charts/crossplane/templates'),
  'cli-v1': () => fromGo({ ...CORE_V1, name: 'cli', main: 'cmd/crank' }),
  'cli-v1.16': () => fromGo({ ...CORE_V1, name: 'cli', version: 'v1.16.0', main: 'cmd/crank' }),
  'cli-v2': () => fromGo({ name: 'cli', module: `${CROSSPLANE}/cli/v2`, version: 'v2.5.0', main: 'cmd/crossplane' }),
  'function-go-templating': () => peer('function-go-templating', 'v0.13.3'),
  'function-patch-and-transform': () => peer('function-patch-and-transform', 'v0.11.3'),
  'provider-kubernetes': () => fromGo(PROVIDER_KUBERNETES),
  'crds-kubernetes': () => folderOf(PROVIDER_KUBERNETES, 'package/crds'),
  'provider-helm': () => fromGo(PROVIDER_HELM),
  'crds-helm': () => folderOf(PROVIDER_HELM, 'package/crds'),
  'provider-sql': () => fromGo(PROVIDER_SQL),
  'crds-sql': () => folderOf(PROVIDER_SQL, 'package/crds'),
  postgres: () => fromConda('postgresql', '17', 'postgres'),
  'kustomize-controller': () => fromGo(KUSTOMIZE_CONTROLLER),
  'crds-kustomize': () => folderOf(KUSTOMIZE_CONTROLLER, 'config/crd/bases'),
  'crds-source': () => folderOf(SOURCE_CONTROLLER, 'config/crd/bases'),
  'upjet-provider': () => fromGoSource(UPJET_PROVIDER),
  release: buildRelease,
  etcd: () => fromConda('etcd', '3.4.16'),
  'kube-apiserver': () => fromConda('kubernetes-server', KUBERNETES, 'kube-apiserver'),
  'kube-controller-manager': () => fromConda('kubernetes-server', KUBERNETES, 'kube-controller-manager'),
  kubectl: () => fromConda('kubernetes-client', KUBERNETES, 'kubectl'),
  helm: () => fromConda('kubernetes-helm', '4.2.0', 'helm'),
  crane: () => fromConda('crane', '0.21.6'),
  grpcurl: () => fromConda('grpcurl', '1.9.3'),
  prometheus: () => fromConda('prometheus', '2.34.0'),
  promtool: () => unpackedFromDebian(['promtool', 'prometheus'], 'promtool'),
  'kube-state-metrics': () =>
    fromGo({ name: 'kube-state-metrics', module: 'k8s.io/kube-state-metrics/v2', version: 'v2.21.0' }),
  lua: () => fromConda('lua', '5.4'),
  actionlint: () => fromConda('actionlint', '1.7.12'),
  node: () => fromConda('nodejs', '24', 'node'),
  buildah: () => fromDebian('buildah'),
  'docker-registry': () => fromDebian('docker-registry'),
};

export type ToolName = keyof typeof SOURCES;

let last: Promise<unknown> = Promise.resolve();

/** The path of a program: the user's own from `E2E_<NAME>`, else one that is built or installed once. */
export function tool(name: ToolName): Promise<string> {
  // One at a time, because two programs can come from the same package.
  const path = last.then(() => obtain(name));
  last = path.catch(() => undefined);
  return path;
}

async function obtain(name: ToolName): Promise<string> {
  const variable = `E2E_${name.toUpperCase().replace(/[-.]/g, '_')}`;
  const own = process.env[variable];
  if (own) {
    const path = own.includes('/') ? resolve(own) : onPath(own);
    if (!path || !existsSync(path)) throw new Error(`${variable} names ${own}, which does not exist.`);
    return path;
  }
  try {
    return await SOURCES[name]();
  } catch (error) {
    throw new Error(`Cannot get ${name}: ${(error as Error).message}\nSet ${variable} to use a copy of your own.`);
  }
}
