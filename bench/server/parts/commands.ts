import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stringify } from 'yaml';
import type { Plain } from '../../../testbed/grpc/protobuf.ts';
import { MAIN } from '../../../testbed/grpc/server.ts';
import { INPUT_TYPE } from '../inputs.ts';
import { megabytesIn, printHeader, printRow } from '../usage.ts';
import { settledRequest } from '../workloads.ts';
import type { Part } from './part.ts';

/** As many as provider-upjet-aws has. */
const CRDS = 2065;
const GROUP = 'cloud.example.org';
const JSON_BYTES = 24e6;

/** Makes Node print what it has used, on file descriptor 3. Its `maxRSS` would count the process that started it. */
const REPORT_USAGE = `--import=data:text/javascript,import { readFileSync, writeSync } from 'node:fs';
  process.on('exit', () => writeSync(3, JSON.stringify([process.cpuUsage(), readFileSync('/proc/self/status', 'utf8')])))`;

const objectOf = (properties: Plain) => ({ type: 'object', properties });

/** About 45 KB of YAML, in which NUMBER tells the kinds apart. */
function crdOf(): Plain {
  const field = (i: number) => ({
    description: `Setting ${i} of the service.\n${'It is described at length. '.repeat(4)}`,
    type: 'string',
  });
  const fields = () => objectOf(Object.fromEntries(Array.from({ length: 45 }, (_, i) => [`setting${i}`, field(i)])));
  const spec = objectOf({ forProvider: fields(), initProvider: fields() });
  const schema = { openAPIV3Schema: objectOf({ spec, status: objectOf({ atProvider: fields() }) }) };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `serviceNUMBERs.${GROUP}` },
    spec: {
      group: GROUP,
      names: { categories: ['managed'], kind: 'ServiceNUMBER', plural: 'serviceNUMBERs' },
      scope: 'Cluster',
      versions: [{ name: 'v1', served: true, storage: true, schema }],
    },
  };
}

/** It misspells a field of the last kind, which `check` can know only from that CRD. */
function compositionOf(): Plain {
  const template = { apiVersion: `${GROUP}/v1`, kind: `Service${CRDS - 1}`, spec: { forProvider: { seting1: 'a' } } };
  const input = { ...INPUT_TYPE, resources: [{ name: 'service', template }] };
  return {
    apiVersion: 'apiextensions.crossplane.io/v1',
    kind: 'Composition',
    metadata: { name: 'services' },
    spec: {
      compositeTypeRef: { apiVersion: 'example.org/v1', kind: 'XService' },
      mode: 'Pipeline',
      pipeline: [{ step: 'feedback', functionRef: { name: 'function-feedback' }, input }],
    },
  };
}

async function writeInputs(directory: string): Promise<void> {
  const write = (name: string, text: string) => writeFileSync(join(directory, name), text);
  const numbered = (text: string) => Array.from({ length: CRDS }, (_, i) => text.replaceAll('NUMBER', String(i)));
  write('composition.yaml', stringify(compositionOf()));
  mkdirSync(join(directory, 'crds'));
  for (const [i, text] of numbered(stringify(crdOf())).entries()) write(`crds/${i}.yaml`, text);
  write('list.yaml', `apiVersion: v1\nitems:\n${numbered(stringify([crdOf()])).join('')}kind: List\n`);

  // As `kubectl get -o json` prints a fleet.
  const xr = JSON.stringify((await settledRequest(3)).observed.composite.resource, null, 4);
  const items = Array.from({ length: JSON_BYTES / xr.length }, (_, i) => xr.replaceAll('net-x7k2p', `net-${i}`));
  write('fleet.json', `{"apiVersion": "v1", "items": [${items}], "kind": "List"}`);
}

const ROWS = [
  {
    name: `\`check\` with ${CRDS} CRDs of 45 KB, as files`,
    args: ['check', 'composition.yaml', 'crds'],
    right: /seting1/,
    megabytes: 300,
    seconds: 2,
  },
  {
    name: '`check` with the same as one List',
    args: ['check', 'composition.yaml', 'list.yaml'],
    right: /seting1/,
    megabytes: 600,
  },
  {
    name: '`explain` on 24 MB of JSON',
    args: ['explain', '-f', 'fleet.json'],
    right: /XR XNetwork net-1000\n/,
    megabytes: 300,
  },
];

/** The command line on large files. bench/wait.ts has its loads that need a cluster. */
export const commands: Part = async ({ ours: [contender] }) => {
  const directory = mkdtempSync(join(tmpdir(), 'feedback-commands-'));
  const missed: string[] = [];
  try {
    await writeInputs(directory);
    printHeader(`Command, on ${contender.name}`, 'CPU', 'Peak memory', 'Target');
    for (const { name, args, right, megabytes, seconds } of ROWS) {
      const { stdout, stderr, output } = spawnSync(contender.node, [REPORT_USAGE, MAIN, ...args], {
        cwd: directory,
        encoding: 'utf8',
        stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
        maxBuffer: Infinity,
      });
      if (!right.test(stdout)) throw new Error(`${name} gave the wrong answer: ${stdout.slice(0, 500)}${stderr}`);
      const [{ user, system }, status] = JSON.parse(String(output[3]));
      const [cpu, peak] = [(user + system) / 1e6, megabytesIn(status, 'VmHWM')];
      printRow(name, `${cpu.toFixed(1)} s`, `${peak} MB`, `${seconds ? `${seconds} s and ` : ''}${megabytes} MB`);
      if (peak > megabytes || cpu > (seconds ?? Infinity)) missed.push(name);
    }
  } finally {
    rmSync(directory, { recursive: true });
  }
  return missed;
};
