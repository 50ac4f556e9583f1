// Usage: npx tsx test/upgrade/record.ts
// Rewrites stored/ with what each release, taken from git history, leaves in the cluster at each moment.
import assert from 'node:assert';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildRelease, RELEASES } from '../../testbed/release.ts';
import { momentsOf } from './moments.ts';
import { Stage, VARIANTS } from './stage.ts';

/** Where each format's release has the helper that calls it in process. */
const CALLS = { 1: 'test/support/call.ts', 2: 'testbed/simulator/call.ts' };

const linesOf = (map, spell, indent) =>
  Object.entries(map)
    .map(([key, value]) => `${indent}${JSON.stringify(key)}: ${spell(value)}`)
    .join(',\n');

function recorded(name, { system, reach, stands }, options) {
  const stage = new Stage(system, options);
  reach(stage);
  const phase = stage.world.xr.condition('Applied').reason;
  if (stands) assert.equal(phase, stands, name);
  else assert.ok(phase !== 'Applied' || !stage.isInEffect, name);
  return stage.save();
}

for (const release of RELEASES) {
  const { call } = await import(pathToFileURL(join(await buildRelease(release), CALLS[release.format])).href);
  const folder = new URL(`stored/format-${release.format}/`, import.meta.url);
  mkdirSync(folder, { recursive: true });
  for (const [file, variant] of Object.entries(VARIANTS)) {
    const moments = momentsOf(release.format).map(([name, it]) => [
      name,
      recorded(name, it, { ...variant, run: call }),
    ]);
    const text = linesOf(
      Object.fromEntries(moments),
      (saved) => `{\n${linesOf(saved, JSON.stringify, '    ')}\n  }`,
      '  ',
    );
    writeFileSync(new URL(`${file}.json`, folder), `{\n${text}\n}\n`);
  }
}
