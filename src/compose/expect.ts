import type { Hold } from '../api/feedback.ts';
import { matchesGlob } from '../api/match.ts';
import type { Run } from '../cel/run.ts';
import { textOf } from '../cel/values.ts';
import { known } from '../input/template/render.ts';
import type { Template } from '../input/template/template.ts';
import { formatPath } from '../kube/field-path.ts';
import { type Draft, isTaken, namesOf } from './draft.ts';
import { ShownScope } from './scope.ts';
import type { Shortfalls } from './shortfalls.ts';

const EXPECTED: Hold = { cause: 'Awaited', reason: 'Expected', message: 'no step has composed it yet' };

/** Being desired is enough here: from then on, the resource's own health holds the XR back. */
export function holdForExpected(draft: Draft, shortfalls: Shortfalls): void {
  for (const { name } of draft.program.expect) {
    const renderer = new ShownScope(draft, shortfalls).renderer();
    for (const glob of renderer.try(name.at, (run) => missing(draft, name, run)) ?? []) draft.holds.set(glob, EXPECTED);
    const why = shortfalls.holdFor(renderer.failures);
    if (why) draft.holds.set(formatPath(name.at), why);
  }
}

function missing(draft: Draft, expected: Template, run: Run): string[] {
  const globs = [run.toJson(known(expected, run)) ?? []].flat().map(textOf);
  return globs.filter((glob) => {
    run.spend(50);
    if (!glob.includes('*')) return !isTaken(draft, glob);
    const names = namesOf(draft);
    run.spend(names.length);
    return !names.some((name) => matchesGlob(glob, name));
  });
}
