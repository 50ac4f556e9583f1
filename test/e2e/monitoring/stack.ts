import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { type Cluster, until } from '../../../testbed/cluster/index.ts';
import { freePort } from '../../../testbed/cluster/processes.ts';
import { tool } from '../../../testbed/tools/index.ts';
import { pathOf, promtool } from './files.ts';

/** With the rights that docs/monitoring.md gives it, and no others. Gives its address. */
async function startKubeStateMetrics(cluster: Cluster): Promise<string> {
  const [, rbac] = /```yaml\n(.*?)```/s.exec(readFileSync('docs/monitoring.md', 'utf8'));
  await cluster.grant(parse(rbac));
  const port = await freePort();
  cluster.processes.start('kube-state-metrics', [
    await tool('kube-state-metrics'),
    `--kubeconfig=${cluster.tenantKubeconfig}`,
    `--custom-resource-state-config-file=${pathOf('kube-state-metrics.yaml')}`,
    '--custom-resource-state-only',
    '--host=127.0.0.1',
    `--port=${port}`,
    '--telemetry-host=127.0.0.1',
    `--telemetry-port=${await freePort()}`,
  ]);
  return `127.0.0.1:${port}`;
}

/** Real kube-state-metrics and Prometheus, with the files of examples/monitoring. They end with the cluster. */
export async function startMonitoring(cluster: Cluster) {
  const { processes, crossplane } = cluster;
  const job = (name: string, target: string) => ({ job_name: name, static_configs: [{ targets: [target] }] });
  const config = {
    global: { scrape_interval: '1s', evaluation_interval: '1s' },
    rule_files: [pathOf('rules.yaml')],
    scrape_configs: [
      job('state', await startKubeStateMetrics(cluster)),
      job('pods', crossplane.functionMetricsAddress),
    ],
  };
  const file = join(processes.directory, 'prometheus.yaml');
  writeFileSync(file, JSON.stringify(config));
  const address = `127.0.0.1:${await freePort()}`;
  processes.start('prometheus', [
    await tool('prometheus'),
    `--config.file=${file}`,
    `--storage.tsdb.path=${join(processes.directory, 'prometheus')}`,
    `--web.listen-address=${address}`,
  ]);
  const url = `http://${address}`;
  await until('Prometheus', async () => {
    processes.assertAlive();
    return (await fetch(`${url}/-/ready`).catch(() => undefined))?.ok;
  });

  /** Each sample as its labels and its `value`. */
  async function query(expression: string) {
    const samples = JSON.parse(await promtool('query', 'instant', '--format=json', url, expression));
    return samples.map(({ metric, value }) => ({ ...metric, value: Number(value[1]) }));
  }
  await until('the first scrapes', async () => (await query('up == 1')).length === config.scrape_configs.length);
  return { query };
}
