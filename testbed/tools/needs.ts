import { hasReleaseCommit } from '../release.ts';
import type { ToolName } from './index.ts';

export const CLUSTER_TOOLS: ToolName[] = [
  'etcd',
  'kube-apiserver',
  'kube-controller-manager',
  'kubectl',
  'core-v1',
  'core-v2',
  'crds-v1',
  'crds-v2',
  'chart-v1',
  'chart-v2',
  'function-go-templating',
];

/** What each folder of test/e2e needs. It is fetched beforehand, because most tests run without a network. */
export const NEEDS: Record<string, ToolName[]> = {
  cluster: hasReleaseCommit() ? [...CLUSTER_TOOLS, 'release'] : CLUSTER_TOOLS,
  cli: [...CLUSTER_TOOLS, 'helm', 'lua'],
  render: ['cli-v1.16', 'cli-v1', 'cli-v2', 'core-v2', 'function-go-templating', 'function-patch-and-transform'],
  package: ['cli-v1', 'cli-v2', 'crane', 'grpcurl', 'buildah', 'docker-registry', 'node', 'actionlint'],
  install: [...CLUSTER_TOOLS, 'cli-v1', 'crane', 'docker-registry', 'node'],
  server: ['node'],
  monitoring: [...CLUSTER_TOOLS, 'kube-state-metrics', 'prometheus', 'promtool'],
};
