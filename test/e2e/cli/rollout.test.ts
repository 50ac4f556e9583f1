import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import {
  Api,
  databaseTemplate,
  feedbackStep,
  IMPOSSIBLE,
  REFUSAL,
  startCluster,
  templateStep,
  until,
} from '../../../testbed/cluster/index.ts';
import { cli } from './commands.ts';

const REVISIONS = { apiVersion: 'apiextensions.crossplane.io/v1', kind: 'CompositionRevision' };
const SECONDS = 600;

/** From version 18 on, the Claims of the size `odd` ask the cloud for what it refuses. */
function pipelineFor(engineVersion) {
  const size = `{{ if eq $xr.spec.size "odd" }}${IMPOSSIBLE}{{ else }}{{ $xr.spec.size }}{{ end }}`;
  const template = databaseTemplate(`${engineVersion}`);
  return [templateStep(engineVersion < 18 ? template : template.replace('{{ $xr.spec.size }}', size)), feedbackStep()];
}

// The tests of one cluster build on each other, as making a fleet takes most of the time.
describe.each([
  ['v2', 200],
  ['v1', 5],
])('on Crossplane %s, a Composition with %i Claims', { timeout: 2 * SECONDS * 1000 }, (version, count) => {
  let cluster;
  let api;
  let claims;
  let pinned;

  const wait = (...args) => cli(['wait', `--timeout=${SECONDS}s`, ...args], cluster.kubeconfig, { seconds: SECONDS });
  const rollout = (...args) => wait(`composition/${api.name}`, ...args);
  const versions = () => new Set(claims.map((claim) => claim.external().values.engineVersion));
  const lastCloudChange = () => Math.max(...claims.map((claim) => claim.external().timeline.at(-1).time));

  beforeAll(async () => {
    cluster = await startCluster({ version });
    api = await Api.define(cluster, { kind: 'Database', scope: 'Claim', pipeline: pipelineFor(16) });
  });
  afterAll(() => cluster?.stop());

  async function createFleet() {
    const create = (name, spec) => api.create(name, { spec: { replicas: 0, ...spec } });
    const specs = Array.from({ length: count }, (_, index) => (index === 3 ? { size: 'odd' } : {}));
    claims = await Promise.all(specs.map((spec, index) => create(`member-${index}`, spec)));
    pinned = await create('pinned', { compositionUpdatePolicy: 'Manual' });
    await until('the fleet', () => [...claims, pinned].every((claim) => claim.feedback?.phase === 'Applied'), SECONDS);
  }

  test('is matched with its newest revision whatever metadata the two have', async () => {
    const own = await api.create('own', { pipeline: pipelineFor(16) });
    await own.settled();
    const { kube } = cluster;
    const composition = { ...REVISIONS, kind: 'Composition', metadata: { name: 'own' } };
    const says = async (revision) => {
      const { code, output } = await wait('composition/own', '--timeout=90s').done;
      expect({ code, output }).toEqual({
        code: 0,
        output: expect.stringContaining(`✓ composition/own: 1/1 XR applied on revision ${revision}`),
      });
    };
    await kube.patch(composition, { metadata: { labels: { channel: 'staging' }, annotations: { note: 'a' } } });
    await says(2);
    const [revision] = await kube.list(REVISIONS, { labelSelector: 'channel=staging' });
    await kube.patch(revision, { metadata: { labels: { channel: 'stable' } } });
    await says(2);
  });

  test('is waited for until the last cloud change, and never less', async () => {
    await createFleet();
    const straggler = claims.at(-1);
    const release = straggler.external().hold();
    await api.compose(api.name, pipelineFor(17));
    const [fleet, one] = [rollout(), wait(`database/${straggler.name}`)];
    await fleet.says(`${count - 1}/${count} XRs applied on revision 2`);
    await straggler.quiet();
    expect([fleet.isRunning(), one.isRunning()]).toEqual([true, true]);
    release();

    const { code, output, endedAt } = await fleet.done;
    expect({ code, output }).toEqual({
      code: 0,
      output: expect.stringMatching(`${count}/${count} XRs applied on revision 2 .*, and 1 pinned`),
    });
    expect(versions()).toEqual(new Set(['17']));
    expect(endedAt).toBeGreaterThan(lastCloudChange());
    expect(await one.done).toMatchObject({ code: 0 });
    expect(pinned.external().values.engineVersion).toBe('16');
  });

  test.runIf(version === 'v1')('is waited for when it goes back to an old revision', async () => {
    await Promise.all(claims.map((claim) => claim.quiet()));
    await api.compose(api.name, pipelineFor(16));
    const waiting = rollout();
    // Only a revision that is newly made wakes the XRs. This stands in for their next poll.
    await waiting.says('has not moved the XR');
    await Promise.all(claims.map((claim) => claim.edit({ metadata: { annotations: { woken: 'true' } } })));
    const { code, output } = await waiting.done;
    expect(code, output).toBe(0);
    expect(versions()).toEqual(new Set(['16']));
    expect(
      await cluster.kube.list(REVISIONS, { labelSelector: `crossplane.io/composition-name=${api.name}` }),
    ).toHaveLength(2);
  });

  test('names the one Claim that the cloud refuses, with the cause', async () => {
    await api.compose(api.name, pipelineFor(18));
    const { code, output } = await rollout('--fail-after=2s').done;
    expect(code, output).toBe(1);
    expect(output.match(/^ {2}✗ .*: Failed: .*/gm)).toEqual([
      expect.stringMatching(`database/member-3 in default: Failed: .*${REFUSAL}`),
    ]);
  });
});
