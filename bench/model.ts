// Usage: npm run bench:model -- [--runs 10000] [--from 1] [--theme drift] [--show 1]
//        npm run bench:model -- --seed 17 [--whole] [--stamps]
import { Command, Option } from 'commander';
import { INVARIANTS } from '../testbed/simulator/invariants.ts';
import { MOST_UNVERIFIED, search, seedsOf, tell, unverifiedShares } from '../testbed/simulator/model/search.ts';
import { THEME_NAMES } from '../testbed/simulator/model/stories.ts';

const { runs, from, theme, show, seed, whole, stamps } = new Command('bench:model')
  .option('--runs <count>', 'how many stories to play', Number, 10_000)
  .option('--from <seed>', 'the first seed', Number, 1)
  .addOption(new Option('--theme <name>', 'play only this kind of story').choices(THEME_NAMES))
  .option('--show <count>', 'how many timelines to print for each broken invariant', Number, 1)
  .option('--seed <seed>', 'print the timeline of one story', Number)
  .option('--whole', 'do not shrink a story that fails')
  .option('--stamps', "show the function's witness annotation, and every line")
  .parse()
  .opts();

const timelineOf = (it) => tell(it, { shrinks: !whole, showsStamps: stamps });
const percent = (share) => `${(share * 100).toFixed(1)}%`;

function groupsOf(items, keyOf) {
  const groups = {};
  for (const item of items) groups[keyOf(item)] = [...(groups[keyOf(item)] ?? []), item];
  return Object.entries(groups).sort();
}

function printCounts(items, rowOf, columnOf) {
  const countsOf = (row) => Object.fromEntries(groupsOf(row, columnOf).map(([key, { length }]) => [key, length]));
  if (items.length > 0)
    console.table(Object.fromEntries(groupsOf(items, rowOf).map(([key, it]) => [key, countsOf(it)])));
}

const someSeeds = (items) => [...new Set(items.map((it) => it.seed))].slice(0, 8).join(' ');
const kindOf = (it) => `${it.theme}${it.isRough ? ', rough' : ''}`;
const invariantOf = ({ invariant }) => `${INVARIANTS[invariant][0]} ${invariant}`;

function report() {
  const { endings, failures } = search(seedsOf(from, runs, theme));
  const seconds = Object.values(process.cpuUsage()).reduce((a, b) => a + b) / 1e6;
  for (const [, broken] of groupsOf(failures, invariantOf))
    for (const failure of broken.slice(0, show)) console.log(`${timelineOf(failure.seed)}\n`);
  for (const [name, broken] of groupsOf(failures, (it) => `${invariantOf(it)}, ${kindOf(it)}`))
    console.log(`${name}: seeds ${someSeeds(broken)}`);
  printCounts(failures, kindOf, invariantOf);

  console.log('How edits ended, in the runs that broke nothing:');
  printCounts(
    endings,
    ({ edit }) => edit,
    ({ phase }) => phase,
  );
  const unproven = endings.filter(({ edit, phase }) => edit === 'provable' && phase === 'Unverified');
  if (unproven.length > 0) console.log(`Provable, and Unverified: seeds ${someSeeds(unproven)}`);
  const shares = Object.entries(unverifiedShares(endings));
  for (const [edits, share] of shares)
    console.log(
      `Unverified among ${edits} sound edits: ${percent(share)}, of at most ${percent(MOST_UNVERIFIED[edits])}`,
    );
  console.log(`${failures.length} of ${runs} runs broke an invariant, in ${seconds.toFixed(0)} s of CPU.`);
  if (failures.length > 0 || shares.some(([edits, share]) => share > MOST_UNVERIFIED[edits])) process.exitCode = 1;
}

if (seed === undefined) report();
else console.log(timelineOf(seed));
