import { expect, test } from 'vitest';
import { startApiServer } from './support/api-server.ts';
import { app, boundXr, claim, reporting, resource } from './support/objects.ts';
import { run, start } from './support/run.ts';
import { BAD_IMAGE, container, deployment, pod, reportOn, waitingFor, warning } from './support/workloads.ts';

const rolling = waitingFor(reportOn(deployment));
const PULL = 'Pod web-5d4f-x1 cannot pull the image shop/web:2: ImagePullBackOff: manifest unknown';
const [EARLIER, LATER] = ['2026-03-02T08:00:00Z', '2026-03-02T09:15:00Z'];

async function causesOf(objects, name = 'app/web', may = () => true) {
  const server = Object.assign(await startApiServer(...objects), { may });
  const { stdout } = await run(['wait', name, '--timeout=0', '-ojson'], server);
  return JSON.parse(stdout).objects[0].causes;
}

test.each([[['wait', 'app/web', '--timeout=0']], [['explain', 'app/web']], [['status']]])(
  '%j names the cause once',
  async (argv) => {
    const { all } = await run(argv, await startApiServer(rolling, deployment, pod(BAD_IMAGE)));
    expect(all.split(`server: ${PULL}`)).toHaveLength(2);
  },
);

test('wait names it long before its timeout, and goes on waiting', async () => {
  const server = await startApiServer(rolling, deployment, pod(BAD_IMAGE));
  const wait = start(['wait', 'app/web'], server);
  await wait.says(PULL);
  server.put(reporting(app(), 'Applied'));
  expect((await wait.result).code).toBe(0);
});

const killed = { terminated: { reason: 'OOMKilled', exitCode: 137, message: 'the last lines of its log' } };
const creating = pod(container({ state: { waiting: { reason: 'ContainerCreating' } } }));

test.each([
  [
    [pod(container({ state: { waiting: { reason: 'CrashLoopBackOff' } }, lastState: killed }))],
    'has a container main that crashes: CrashLoopBackOff: OOMKilled, exit code 137',
  ],
  [
    [pod({ initContainerStatuses: [{ name: 'migrate', state: { terminated: { reason: 'Error', exitCode: 1 } } }] })],
    'has a container migrate that crashes: Error, exit code 1',
  ],
  [
    [pod({ conditions: [{ type: 'PodScheduled', status: 'False', message: 'Insufficient cpu' }] })],
    'cannot be scheduled: Insufficient cpu',
  ],
  [
    [pod(container({ state: { waiting: { reason: 'CreateContainerConfigError', message: 'no Secret db' } } }))],
    'cannot start main: CreateContainerConfigError: no Secret db',
  ],
  [[creating, warning(creating, 'cannot mount data')], 'is not ready: cannot mount data'],
  [
    [creating, warning(creating, 'Readiness probe failed: + mysql -phunter2\nERROR')],
    'is not ready: Readiness probe failed',
  ],
  [
    [creating, warning(creating, 'Startup probe failed: HTTP probe failed with statuscode: 500')],
    'is not ready: Startup probe failed: HTTP probe failed with statuscode: 500',
  ],
  [
    [
      pod(
        container({ state: { waiting: { reason: 'PostStartHookError', message: 'hook ([mysql -phunter2]) failed' } } }),
      ),
    ],
    'cannot start main: PostStartHookError',
  ],
])('a Pod tells why it does not run: %#', async (objects, words) => {
  expect(await causesOf([rolling, deployment, ...objects])).toEqual([`server: Pod web-5d4f-x1 ${words}`]);
});

test.each([
  ['a Pod that is starting', [creating]],
  ['a container that has recovered', [pod(container({ ready: true, lastState: killed }))]],
  [
    'a Pod of the revision that is being mended',
    [creating, pod(BAD_IMAGE, { owner: ['ReplicaSet', 'web-old'], created: EARLIER })],
  ],
  ["a Job's Pod with the same labels", [pod(BAD_IMAGE, { owner: ['Job', 'web-migrate'] })]],
  ['a warning about an earlier edit', [creating, warning(creating, 'cannot mount data', EARLIER)]],
])('%s is no cause', async (_, objects) => {
  expect(await causesOf([rolling, deployment, ...objects])).toBeUndefined();
});

test('Pods are enough, and without them the verdict stands alone', async () => {
  const objects = [rolling, deployment, pod(BAD_IMAGE)];
  expect(await causesOf(objects, 'app/web', (_, plural) => plural !== 'deployments')).toEqual([`server: ${PULL}`]);
  expect(await causesOf(objects, 'app/web', (_, plural) => plural === 'apps')).toBeUndefined();
});

test('a cause is found below a nested XR', async () => {
  const inner = waitingFor(reportOn(deployment), { name: 'inner' });
  const objects = [waitingFor(reportOn(inner, 'backend')), inner, deployment, pod(BAD_IMAGE)];
  expect(await causesOf(objects)).toEqual([`backend › server: ${PULL}`]);
});

test.each([
  ['deployment-uid', [`server: ${PULL}`]],
  ['in-another-cluster', undefined],
])('an Object that wraps the Deployment %s', async (uid, causes) => {
  const manifest = { ...deployment, metadata: { ...deployment.metadata, uid } };
  const wrapper = {
    apiVersion: 'kubernetes.crossplane.io/v1alpha2',
    kind: 'Object',
    metadata: { name: 'web' },
    status: { atProvider: { manifest } },
  };
  expect(await causesOf([waitingFor(reportOn(wrapper)), wrapper, deployment, pod(BAD_IMAGE)])).toEqual(causes);
});

test("a rejected apply is explained by the newest Event of the Claim's XR about that resource", async () => {
  const rejected = reporting(claim(), 'Failed', {
    resources: [resource('instance', 'Failed', { reason: 'ApplyRejected' })],
  });
  const events = [
    warning(boundXr(), 'cannot apply composed resource "instance": too small', EARLIER),
    warning(boundXr(), 'cannot apply composed resource "instance": too large'),
    warning(boundXr(), 'something else', LATER),
  ];
  expect(await causesOf([rejected, ...events], 'db/orders')).toEqual([
    'instance: cannot apply composed resource "instance": too large',
  ]);
});

test('a status that has frozen is explained by an Event', async () => {
  const frozen = reporting(app({ generation: 8 }), 'Applied', { seen: app() });
  expect(await causesOf([frozen, warning(frozen, 'status.url: field not declared')])).toEqual([
    'App web: status.url: field not declared',
  ]);
});
