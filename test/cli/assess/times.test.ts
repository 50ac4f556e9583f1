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

const writtenAt = (...times) =>
  claim({ managedFields: [...times.map((time) => ({ time })), { subresource: 'status', time: LATER }] });

const both = { observedTime: SEEN, appliedTime: APPLIED };

test.each([
  [
    'an applied edit',
    timed(reporting(claim(), 'Applied'), {}, both),
    [`was seen at ${SEEN}, and applied 1m05s later.`],
  ],
  [
    'an edit that was held up on its way to the function',
    timed(reporting(writtenAt('2026-03-02T09:09:03Z'), 'Applied'), {}, both),
    ['was first seen 5m00s after the last recorded write, at 2026-03-02T09:09:03Z, and applied 6m05s after it.'],
  ],
  [
    'an edit that was followed by another write',
    timed(reporting(writtenAt('2026-03-01T00:00:00Z', LATER), 'Applied'), {}, both),
    [`was seen at ${SEEN}, and applied 1m05s later.`],
  ],
  [
    'a new revision, which is no write of the Claim',
    timed(reporting(writtenAt('2026-03-01T00:00:00Z'), 'Applied'), {}, { ...both, compositionRevision: 'new' }),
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
