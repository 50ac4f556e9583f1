// The server's CPU and memory beside function-patch-and-transform's, as Markdown tables. Needs Linux.

import { cpus } from 'node:os';
import { Argument, Command, Option } from 'commander';
import { tool } from '../testbed/tools/index.ts';
import { isolated, runInForeground } from '../testbed/tools/isolation.ts';
import { oursOn, PEER_TOOL } from './server/contenders.ts';
import { CALLERS } from './server/lane.ts';
import { cold } from './server/parts/cold.ts';
import { commands } from './server/parts/commands.ts';
import { cpu } from './server/parts/cpu.ts';
import { growth } from './server/parts/growth.ts';
import { loads } from './server/parts/loads.ts';
import { memory } from './server/parts/memory.ts';

const PARTS = { cpu, cold, memory, growth, loads, commands };

const command = new Command('npm run bench --')
  .addArgument(new Argument('[parts...]', 'the tables to measure; all by default').choices(Object.keys(PARTS)))
  .addOption(new Option('--node <which>', "only on the image's Node, or only on this one").choices(['image', 'own']))
  .option('--only <pattern>', 'only the rows of cpu, memory and loads whose names match', '')
  .option('--quick', 'fewer rounds, for rougher figures')
  .parse();
const { node, only, quick } = command.opts();
const parts = (command.args.length > 0 ? command.args : Object.keys(PARTS)) as (keyof typeof PARTS)[];

const image = node === 'own' ? undefined : oursOn(await tool('node'));
const ours = [...(image ? [image] : []), ...(node === 'image' ? [] : [oursOn(process.execPath)])];

async function main(): Promise<void> {
  console.log(`${cpus().length} cores of ${cpus()[0].model}, ${CALLERS} callers.`);
  const setup = { ours, image, rounds: quick ? 2 : 10, only: new RegExp(only) };
  const missed: string[] = [];
  for (const part of parts) missed.push(...(await PARTS[part](setup)));
  if (!image && parts.includes('cpu')) console.log("\nThe CPU targets are for the image's Node, and were not checked.");
  console.log(missed.length > 0 ? `\nTargets missed:\n- ${missed.join('\n- ')}` : '\nNo target was missed.');
  process.exitCode = missed.length > 0 ? 1 : 0;
}

if (process.env.E2E_ISOLATED) await main();
else {
  // The Go function serves metrics on every interface, and has no flag against it.
  if (parts.some((part) => ['cpu', 'cold', 'memory'].includes(part))) await tool(PEER_TOOL);
  const again = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  process.exitCode = runInForeground(isolated(again), { E2E_ISOLATED: 'true' });
}
