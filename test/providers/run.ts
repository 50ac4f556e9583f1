// Usage: npm run test:providers -- [FILE FILTERS] [VITEST OPTIONS]
import { parseCLI } from 'vitest/node';
import { type ToolName, tool } from '../../testbed/tools/index.ts';
import { isolated, runInForeground } from '../../testbed/tools/isolation.ts';

const CLUSTER: ToolName[] = ['etcd', 'kube-apiserver', 'kube-controller-manager', 'function-go-templating'];
const V2: ToolName[] = [...CLUSTER, 'core-v2', 'crds-v2', 'chart-v2'];

/** What each test file needs. It is fetched beforehand, because the tests run without a network. */
const NEEDS: Record<string, ToolName[]> = {
  'kubernetes/kubernetes.test.ts': [...V2, 'provider-kubernetes', 'crds-kubernetes'],
  'helm/helm.test.ts': [...V2, 'provider-helm', 'crds-helm'],
  'sql/sql.test.ts': [...V2, 'provider-sql', 'crds-sql', 'postgres'],
  'flux/flux.test.ts': [...V2, 'kubectl', 'kustomize-controller', 'crds-kustomize', 'crds-source'],
  'upjet/v1.test.ts': [...CLUSTER, 'core-v1', 'crds-v1', 'chart-v1', 'upjet-provider'],
  'upjet/v2.test.ts': [...V2, 'upjet-provider'],
  'upjet/breaker.test.ts': [...V2, 'upjet-provider'],
  'breaker.test.ts': V2,
};

const args = process.argv.slice(2);
const { filter: filters } = parseCLI(['vitest', 'run', ...args]);
const isChosen = (file: string) =>
  filters.length === 0 || filters.some((filter) => `./test/providers/${file}`.includes(filter));

try {
  const needs = Object.entries(NEEDS).flatMap(([file, tools]) => (isChosen(file) ? tools : []));
  for (const name of new Set(needs)) await tool(name);
} catch (error) {
  console.error((error as Error).message);
  process.exit(1);
}

const vitest = [process.execPath, 'node_modules/vitest/vitest.mjs', 'run', '--project', 'providers'];
const reporters = ['--reporter=default', '--reporter=./test/providers/harness/summary.ts'];
process.exitCode = runInForeground(isolated([...vitest, ...reporters, ...args]));
