// Scores the built-in health rules against objects labelled by Argo CD's contributors.
// Usage: npm run bench:health -- [PATH] [--misses]
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import * as z from 'zod';
import { judgeResource } from '../src/health/judge.ts';
import { groupOf, type KubeObject } from '../src/kube/object.ts';
import { isObject } from '../src/util/json.ts';

const BARS = { found: 90, falselyHealthy: 3, same: 88 };

const caseSchema = z.object({
  source: z.string(),
  healthy: z.enum(['True', 'False', 'Unknown']),
  object: z.custom<KubeObject>(isObject),
});

function refuse(message: string): never {
  console.error(message);
  process.exit(2);
}

function readCases(path: string) {
  const format = 'one {"source", "healthy", "object"} a line';
  if (!existsSync(path)) refuse(`There are no cases at ${path}. Run npm run bench:health -- PATH, with ${format}.`);
  return readFileSync(path, 'utf8')
    .split('\n')
    .flatMap((line, index) => {
      try {
        return line.trim() ? [caseSchema.parse(JSON.parse(line.trim()))] : [];
      } catch {
        return refuse(`Line ${index + 1} of ${path} is not a case. The format is ${format}.`);
      }
    });
}

/** A quarter of the API groups, chosen blindly. Leave these alone while tuning, and they show how rules generalise. */
const isHeldOut = (object: KubeObject) => createHash('sha256').update(groupOf(object)).digest().readUInt8() % 4 === 0;

const { values, positionals } = parseArgs({ allowPositionals: true, options: { misses: { type: 'boolean' } } });
const results = readCases(positionals[0] ?? '../shared/health/cases.jsonl').map((labelled) => ({
  ...labelled,
  ours: judgeResource('resource', labelled.object),
}));
type Result = (typeof results)[number];

function score(part: Result[]) {
  const share = (among: Result[], counts: (result: Result) => boolean) => {
    const count = among.filter(counts).length;
    const percent = (100 * count) / among.length;
    return { percent, text: among.length > 0 ? `${percent.toFixed(1)}% (${count}/${among.length})` : 'no cases' };
  };
  const calledHealthy = ({ ours }: Result) => ours.healthy === 'True';
  const well = part.filter(({ healthy }) => healthy === 'True');
  const others = part.filter(({ healthy }) => healthy !== 'True');
  return {
    found: share(well, calledHealthy),
    falselyHealthy: share(others, calledHealthy),
    same: share(part, ({ healthy, ours }) => healthy === ours.healthy),
  };
}

if (values.misses) {
  const misses = results.filter(({ object, healthy, ours }) => healthy !== ours.healthy && !isHeldOut(object));
  for (const { source, healthy, ours } of misses) {
    console.log(`${source}: labelled ${healthy}, judged ${ours.healthy} (${ours.reason}: ${ours.message})`);
  }
}

const parts = {
  'All cases': results,
  'Tuning groups': results.filter(({ object }) => !isHeldOut(object)),
  'Held-out groups': results.filter(({ object }) => isHeldOut(object)),
};
console.log('| | Healthy found | Others called healthy | Same verdict |\n|---|---|---|---|');
for (const [name, part] of Object.entries(parts)) {
  const { found, falselyHealthy, same } = score(part);
  console.log(`| ${name} | ${found.text} | ${falselyHealthy.text} | ${same.text} |`);
}
console.log(
  `| Bar for all cases | at least ${BARS.found}% | at most ${BARS.falselyHealthy}% | at least ${BARS.same}% |`,
);

const { found, falselyHealthy, same } = score(results);
if (!(found.percent >= BARS.found && falselyHealthy.percent <= BARS.falselyHealthy && same.percent >= BARS.same)) {
  console.error('The rules miss a bar. --misses lists the cases of the tuning groups.');
  process.exitCode = 1;
}
