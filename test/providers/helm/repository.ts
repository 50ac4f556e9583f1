import { randomUUID } from 'node:crypto';
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { create } from 'tar';
import { serveOnLoopback } from '../harness/serve.ts';

const SOURCE = fileURLToPath(new URL('chart', import.meta.url));
const VERSIONS = ['1.0.0', '1.1.0'];
/** Where provider-helm keeps charts by name and version, from one run to the next. */
const PROVIDER_CACHE = '/tmp/charts';

/** A repository of one chart, under every path of its URL. */
export async function serveCharts(directory: string) {
  const name = `app-${randomUUID()}`;
  const entries = VERSIONS.map((version) => ({ apiVersion: 'v2', name, version, urls: [`${name}-${version}.tgz`] }));
  const files = new Map<string, Buffer | string>();
  files.set('index.yaml', JSON.stringify({ apiVersion: 'v1', entries: { [name]: entries } }));
  cpSync(SOURCE, join(directory, name), { recursive: true });
  for (const { urls, ...chart } of entries) {
    writeFileSync(join(directory, name, 'Chart.yaml'), JSON.stringify(chart));
    files.set(urls[0] as string, await buffer(create({ gzip: true, cwd: directory }, [name])));
  }
  const server = await serveOnLoopback((request, response) => {
    const file = files.get(basename(request.url ?? ''));
    response.writeHead(file ? 200 : 404).end(file);
  });
  return {
    chart: { name, repository: server.url, version: VERSIONS[0] },
    stop() {
      server.stop();
      for (const file of entries.flatMap(({ urls }) => urls)) rmSync(join(PROVIDER_CACHE, file), { force: true });
    },
  };
}
