// Usage: npx tsx test/upgrade/record.ts
// Rewrites stored/ with what the released code, taken from git history, leaves in the cluster at each moment.
import assert from 'node:assert';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { tool } from '../../testbed/tools/index.ts';
import { MOMENTS } from './moments.ts';
import { Stage, VARIANTS } from './stage.ts';

const { call } = await import(pathToFileURL(join(await tool('release'), 'test/support/call.ts')).href);

const linesOf = (map, spell, indent) =>
  Object.entries(map)
    .map(([key, value]) => `${indent}${JSON.stringify(key)}: ${spell(value)}`)
    .join(',\n');

function recorded(name, { system, reach, stands }, variant) {
  const stage = new Stage(system, { ...variant, run: call });
  reach(stage);
  if (stands) assert.equal(stage.world.xr.condition('Applied').reason, stands, name);
  else assert.ok(!stage.isInEffect, name);
  return stage.save();
}

for (const [file, variant] of Object.entries(VARIANTS)) {
  const moments = Object.entries(MOMENTS).map(([name, moment]) => [name, recorded(name, moment, variant)]);
  const text = linesOf(
    Object.fromEntries(moments),
    (saved) => `{\n${linesOf(saved, JSON.stringify, '    ')}\n  }`,
    '  ',
  );
  writeFileSync(new URL(`stored/${file}.json`, import.meta.url), `{\n${text}\n}\n`);
}
