import { isDeepStrictEqual } from 'node:util';
import { expect } from 'vitest';
import type { Manifest } from '../../../testbed/cluster/index.ts';
import type { Resources, Story } from './story.ts';
import { median } from './summary.ts';

const SAMPLES = 5;
const LIMIT_MS = 2000;

/** Edits the one resource again and again. The usual verdict must follow the provider's last write promptly. */
export async function editsPromptly(story: Story, version: (value: string) => [Resources, fact: Manifest]) {
  const [resources, fact] = version('first');
  await story.begin(resources, fact);
  const delays = story.delaysMs;
  for (let sample = 0; sample < SAMPLES; sample++) {
    const verdict = await story.applies(...version(`value${sample}`));
    const last = story
      .writesTo(Object.keys(resources)[0] as string)
      .filter(({ object }, index, all) => !isDeepStrictEqual(object.status, all[index - 1]?.object.status))
      .findLast(({ revision }) => revision < verdict.revision);
    delays.push(verdict.time - (last?.time ?? 0));
  }
  expect(median(delays), `the median of ${delays} ms`).toBeLessThanOrEqual(LIMIT_MS);
}
