import { expect, test } from 'vitest';
import { startApiServer } from '../support/api-server.ts';
import { claim, reporting } from '../support/objects.ts';
import { run } from '../support/run.ts';

const [SEEN, APPLIED, LATER] = ['2026-03-02T09:14:03Z', '2026-03-02T09:15:08Z', '2026-03-02T11:00:00Z'];
const earlier = claim({ generation: 4 }, { size: 'small' });

function timed(object, observed, applied) {
  Object.assign(object.status.feedback.observed, observed);
  Object.assign(object.status.feedback.applied, applied);
  return object;
}

const both = { observedTime: SEEN, appliedTime: APPLIED };

test.each([
  [
    'an applied edit',
    timed(reporting(claim(), 'Applied'), {}, both),
    [`was seen at ${SEEN}, and applied 1m05s later.`],
  ],
  [
    'an edit that was seen before an upgrade',
    timed(reporting(claim(), 'Applied'), {}, { appliedTime: APPLIED }),
    [`was applied at ${APPLIED}.`],
  ],
  [
    'an edit under way',
    timed(reporting(claim(), 'Progressing', { applied: earlier }), { observedTime: LATER }, both),
    [`was seen at ${LATER}.`],
  ],
  [
    'an edit that has no report yet',
    timed(reporting(claim(), 'Applied', { seen: earlier }), { observedTime: SEEN }, both),
    [],
  ],
  ['a report without times', reporting(claim(), 'Applied'), []],
])('wait and explain give the times of %s', async (_, object, expected) => {
  const server = await startApiServer(object);
  for (const argv of [['wait', '--timeout=0'], ['explain']]) {
    const { all } = await run([...argv, 'db/orders'], server);
    expect(all.match(/(?<=The edit ).*/g) ?? []).toEqual(expected);
  }
});
