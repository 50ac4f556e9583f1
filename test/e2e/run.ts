// Usage: npm run test:e2e -- [FILE FILTERS] [VITEST OPTIONS]
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseCLI } from 'vitest/node';
import { tool } from '../../testbed/tools/index.ts';
import { isolated, runInForeground } from '../../testbed/tools/isolation.ts';
import { NEEDS } from '../../testbed/tools/needs.ts';

const ROOT = 'test/e2e';

const args = process.argv.slice(2);
const { filter: filters } = parseCLI(['vitest', 'run', ...args]);
const options = args.filter((arg) => !filters.includes(arg));

const files = readdirSync(ROOT, { recursive: true, encoding: 'utf8' })
  .map((file) => join(ROOT, file))
  .filter((file) => file.endsWith('.test.ts'))
  .filter((file) => filters.length === 0 || filters.some((filter) => `./${file}`.includes(filter)));
const folderOf = (file: string) => file.split('/')[2] ?? '';

try {
  if (files.length === 0) throw new Error(`No test file under ${ROOT} matches ${filters.join(' or ')}.`);
  for (const name of new Set(files.flatMap((file) => NEEDS[folderOf(file)] ?? []))) await tool(name);
} catch (error) {
  console.error((error as Error).message);
  process.exit(1);
}

const vitest = (chosen: string[]): [string, ...string[]] => [
  process.execPath,
  ...['node_modules/vitest/vitest.mjs', 'run', '--project', 'e2e', ...chosen, ...options],
];

// The package tests install from npm, so they alone keep the network.
const online = files.filter((file) => folderOf(file) === 'package');
const offline = files.filter((file) => !online.includes(file));
const codes = [
  offline.length > 0 ? runInForeground(isolated(vitest(offline))) : 0,
  online.length > 0 ? runInForeground(vitest(online)) : 0,
];
process.exitCode = Math.max(...codes);
