import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readTimelines } from '../../testbed/timelines/format.ts';
import { play } from '../../testbed/timelines/play.ts';

const folder = new URL('./cases/', import.meta.url);

describe.each(readdirSync(folder))('%s', (file) => {
  for (const timeline of readTimelines(new URL(file, folder))) {
    test(timeline.name, () => expect(play(timeline), timeline.why).toBeUndefined());
  }
});

describe('the player finds fault with', () => {
  const settings = { apiVersion: 'v1', kind: 'ConfigMap', data: { level: 'info' } };
  const queue = { apiVersion: 'sqs.aws.upbound.io/v1beta1', kind: 'Queue', spec: { forProvider: {} } };
  const refused = { atProvider: {}, conditions: [{ type: 'Synced', status: 'False', message: 'update failed' }] };
  const created = { desired: { queue }, observed: { queue: { atProvider: {} } }, expect: ['Applied'] };

  test.each([
    ['another phase', [{ desired: { settings }, expect: ['Failed'] }], 'step 1: expected Failed, got Applied'],
    ['an Applied on the way', [created, { observed: { queue: refused }, expect: ['Failed'] }], 'a call said Applied'],
    ['other evidence', [{ ...created, evidence: 'Confirmed' }], 'expected the evidence Confirmed'],
    ['a missing mention', [{ ...created, mentions: 'kestrel' }], 'expected a mention of "kestrel"'],
    ['an unready resource', [{ desired: { queue }, expect: ['Progressing'], staysReady: ['queue'] }], 'to stay ready'],
  ])('%s', (_, steps, fault) => {
    expect(play({ copies: {}, steps: steps.map((step) => ({ cached: [], staysReady: [], ...step })) })).toContain(
      fault,
    );
  });
});
