import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { isObject } from '../../../src/util/json.ts';
import { freePort, Processes } from '../../../testbed/cluster/processes.ts';
import { until } from '../../../testbed/cluster/until.ts';
import { byCompositionName, type Example, parseObjects } from '../../../testbed/examples/example.ts';
import { connect } from '../../../testbed/grpc/client.ts';
import type { Plain } from '../../../testbed/grpc/protobuf.ts';
import { startServer } from '../../../testbed/grpc/server.ts';
import { tool } from '../../../testbed/tools/index.ts';
import { complete } from '../../../testbed/tools/shell.ts';

export const CLIS = ['v1.16', 'v1', 'v2'] as const;
export type Cli = (typeof CLIS)[number];

function answers(address: string): Promise<unknown> {
  const client = connect(address);
  return client
    .run({})
    .catch(() => undefined)
    .finally(client.close);
}

/** Starts the functions that the examples use, and renders against them with the real CLIs. */
export async function startRenderer() {
  const processes = new Processes();
  const server = await startServer();
  const addresses: Record<string, string> = {
    'function-feedback': server.address,
    'function-go-templating': `127.0.0.1:${await freePort()}`,
  };
  const flags = ['--insecure', `--address=${addresses['function-go-templating']}`];
  processes.start('function-go-templating', [await tool('function-go-templating'), ...flags]);
  await until('function-go-templating', () => answers(addresses['function-go-templating']));

  /** The example's own Functions, all pointed at the servers above so that none is pulled. */
  function functionsOf(example: Example): string {
    const functions = parseObjects(readFileSync(join(example.folder, 'functions.yaml'), 'utf8'));
    for (const { metadata } of functions) {
      if (!addresses[metadata.name]) throw new Error(`The render tests start no ${metadata.name}`);
      metadata.annotations = {
        'render.crossplane.io/runtime': 'Development',
        'render.crossplane.io/runtime-development-target': addresses[metadata.name],
      };
    }
    const file = join(processes.directory, `${example.name}-functions.yaml`);
    writeFileSync(file, functions.map((object) => stringify(object)).join('---\n'));
    return file;
  }

  /** The command of examples/README.md. `xr` takes the place of the stage's own. */
  async function render(cli: Cli, example: Example, stage: string, options: { xr?: object; results?: boolean } = {}) {
    const { xr, results = true } = options;
    const xrFile = xr ? join(processes.directory, 'xr.yaml') : `${stage}/xr.yaml`;
    if (xr) writeFileSync(xrFile, JSON.stringify(xr));
    const given = (flag: string, file: string) => (existsSync(join(example.folder, file)) ? [flag, file] : []);
    const args = [
      ...(cli === 'v1.16' ? ['beta', 'render'] : ['render']),
      ...[xrFile, 'composition.yaml', functionsOf(example)],
      ...(results ? ['--include-function-results'] : []),
      ...given('-o', `${stage}/observed.yaml`),
      ...given('-e', `${stage}/required.yaml`),
      ...(cli === 'v2' ? ['--xrd', 'xrd.yaml', '--crossplane-binary', await tool('core-v2')] : []),
    ];
    return complete(await tool(`cli-${cli}`), args, { cwd: example.folder, env: { HOME: processes.directory } });
  }

  return { addresses, render, stop: () => Promise.all([server.stop(), processes.stop()]) };
}

const keyedBy = (key: string, items: Plain[]) => Object.fromEntries(items.map((item) => [item[key], item]));

/** Render's output, arranged for assertions. */
export function readOutput(text: string) {
  const [xr, ...others] = parseObjects(text);
  // Crossplane's own bookkeeping, which the v2 CLI prints only when it changes.
  const { claimConditionTypes: _, ...status } = xr.status;
  const resources = byCompositionName(others);
  const data = Object.entries<string>(resources['connection-secret']?.data ?? {});
  return {
    status,
    phase: status.feedback.phase,
    conditions: keyedBy('type', status.conditions),
    reports: keyedBy('name', status.feedback.resources),
    composed: Object.keys(resources).sort(),
    resources,
    secret: Object.fromEntries(data.map(([key, value]) => [key, Buffer.from(value, 'base64').toString()])),
    warnings: others.filter(({ kind, severity }) => kind === 'Result' && /warning/i.test(severity)),
  };
}

/** Cuts a value down to the keys of a pattern, so that `toEqual` can also assert that a key is absent. */
export function pick(value: Plain, pattern: Plain): Plain {
  if (pattern?.constructor !== Object || !isObject(value)) return value;
  return Object.fromEntries(Object.keys(pattern).map((key) => [key, pick(value[key], pattern[key])]));
}
