import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { admit } from '../../../src/schema/admit.ts';
import { deepEqual } from '../../../src/util/json.ts';
import { startControlPlane } from '../../../testbed/cluster/control-plane.ts';
import { conditionOf, feedbackStep, OWN_STATUS, templateStep, until } from '../../../testbed/cluster/index.ts';
import { collectionPath, ignoring } from '../../../testbed/cluster/kube.ts';
import { Processes } from '../../../testbed/cluster/processes.ts';
import { tool } from '../../../testbed/tools/index.ts';
import { cases, trialsOf } from '../../schema/load-cases.ts';
import { cli, launch } from '../cli/commands.ts';
import { playAll } from './stage.ts';

describe('kube-apiserver', () => {
  const processes = new Processes();
  const status = { type: 'object', properties: Object.fromEntries(cases.map(({ schema }, i) => [`f${i}`, schema])) };
  const type = { apiVersion: 'gate.example.org/v1', kind: 'Sample' };
  let kube;
  let count = 0;

  beforeAll(async () => {
    ({ kube } = await startControlPlane(processes));
    const schema = { openAPIV3Schema: { type: 'object', properties: { status } } };
    await kube.apply({
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'CustomResourceDefinition',
      metadata: { name: 'samples.gate.example.org' },
      spec: {
        group: 'gate.example.org',
        scope: 'Cluster',
        names: { kind: 'Sample', plural: 'samples' },
        versions: [{ name: 'v1', served: true, storage: true, subresources: { status: {} }, schema }],
      },
    });
    await until('the CRD', () => kube.list(type).catch(ignoring(404)));
  });
  afterAll(() => {
    kube?.close();
    return processes.stop();
  });

  /** A new object, and a way to write its status as Crossplane does. That gives what is stored, unless it is refused. */
  async function newSample() {
    const metadata = { name: `sample-${++count}` };
    await kube.apply({ ...type, metadata });
    const path = `${collectionPath(type)}/${metadata.name}/status?fieldManager=composite&force=true`;
    return async (fields) => {
      const body = { ...type, metadata, status: { f0: 'beside', ...fields } };
      return (await kube.send('PATCH', path, body, 'application/apply-patch+yaml').catch(ignoring(400, 422, 500)))
        ?.status;
    };
  }

  test.each(cases.map((one, i) => [JSON.stringify(one.schema), `f${i}`, one]))(
    'agrees on %s, and takes what is admitted',
    async (_, key, { over, newer, ...values }) => {
      const found = [];
      for (const { value } of trialsOf(values)) {
        const [raw, gated] = [await newSample(), await newSample()];
        const first = over === undefined ? {} : { [key]: over };
        await raw(first);
        const stored = await gated(first);
        const wanted = { f0: 'beside', [key]: value };
        const { admitted } = admit(wanted, stored, status);
        const [isTaken, isAdmitted] = [Boolean(await raw(wanted)), deepEqual(admitted, wanted)];
        found.push({ value, isTaken, isAdmitted, isFrozen: !(await gated(admitted)) });
      }
      expect(found).toEqual(
        trialsOf(values).map((trial) => ({
          ...trial,
          isTaken: newer ?? trial.isTaken,
          isAdmitted: trial.isTaken,
          isFrozen: false,
        })),
      );
    },
  );
});

const XR_HEAD = `
---
apiVersion: {{ $xr.apiVersion }}
kind: {{ $xr.kind }}`;

const EARLIER_STATUS = `${XR_HEAD}
status:
  tier: {{ $xr.spec.size }}
  encryption: { {{- with $xr.spec.description }}keyId: {{ . }}{{ end -}} }
  nodes: [{id: a}]`;

const text = { type: 'string' };
const DECLARED = {
  ...OWN_STATUS,
  tier: { ...text, enum: ['small', 'large'] },
  size: text,
  encryption: { type: 'object', properties: { keyId: text } },
  nodes: {
    type: 'array',
    items: { type: 'object', properties: { id: text, weight: { type: 'integer', default: 1 } } },
  },
};

const scenarios = [
  {
    name: 'a refused enum keeps its stored value and is named, an emptied map goes through, and the rest moves on',
    async run(stage) {
      const pipeline = [templateStep(EARLIER_STATUS), feedbackStep({ status: { size: '${xr.spec.size}' } })];
      await stage.defineApi({ status: DECLARED, pipeline });
      const subject = await stage.settled({ spec: { description: 'key' } });

      await subject.applied(await subject.edit({ spec: { size: 'medium', description: null } }));
      const { reason, message } = await subject.condition('FeedbackConfigured', 'False');
      expect([reason, message]).toEqual(['RefusedStatus', expect.stringMatching(/status\.tier must be one of .*enum/)]);
      await subject.settled();
      const { tier, size, encryption, nodes } = subject.latest.status;
      expect([tier, size, encryption, nodes]).toEqual(['small', 'medium', {}, [{ id: 'a', weight: 1 }]]);
      expect(conditionOf(subject.composite, 'Synced').status).toBe('True');

      await subject.applied(await subject.edit({ spec: { size: 'large' } }));
      await subject.condition('FeedbackConfigured', 'True');
      await subject.settled();
      expect(subject.latest.status).toMatchObject({
        tier: 'large',
        observedGeneration: subject.latest.metadata.generation,
      });
    },
  },
  {
    name: 'a status that etcd has room for is written, and a larger one is held back and named',
    async run(stage) {
      const large = templateStep(`${XR_HEAD}\nstatus:\n  large: {{ repeat (atoi $xr.spec.description) "x" }}`);
      await stage.defineApi({ status: { ...OWN_STATUS, large: text }, pipeline: [large, feedbackStep()] });
      const subject = await stage.settled({ spec: { description: '1480000' } });
      expect(subject.latest.status.large.length).toBe(1_480_000);

      await subject.applied(await subject.edit({ spec: { description: '2000000' } }));
      expect((await subject.condition('FeedbackConfigured', 'False')).message).toContain('etcd stores: status.large');
      expect(subject.latest.status.large.length).toBe(1_480_000);
    },
  },
  {
    // Crossplane v2.0 and v2.1 hand over no schema either, so they are asked for it in this way.
    name: 'Crossplane hands over the XRD in its v1 form, which has a scope from v2 on',
    async run(stage) {
      const xrd = {
        apiVersion: 'apiextensions.crossplane.io/v1',
        kind: 'CompositeResourceDefinition',
        matchLabels: {},
      };
      const size = '${required.all.filter(x, x.spec.names.kind == xr.kind).map(x, string(has(x.spec.scope)))[0]}';
      await stage.defineApi({
        status: DECLARED,
        pipeline: [feedbackStep({ required: { all: xrd }, status: { size } })],
      });
      expect((await stage.settled()).latest.status.size).toBe(String(stage.variant.version === 'v2'));
    },
  },
  {
    name: 'what `schema --write` adds to an XRD shows the verdict in kubectl get',
    async run(stage) {
      const api = await stage.defineApi({ status: {} });
      const { kubeconfig } = stage.cluster;
      const kubectl = async (...args) => (await launch([await tool('kubectl'), ...args], kubeconfig).done).output;
      const file = join(dirname(kubeconfig), `${api.name}.yaml`);
      const { status: _, ...xrd } = await api.declareStatus({});
      writeFileSync(file, stringify({ ...xrd, metadata: { name: api.name } }));
      expect((await cli(['schema', '--write', file], kubeconfig).done).code).toBe(0);
      expect(await kubectl('apply', '--server-side', '--force-conflicts', '-f', file)).toContain('applied');

      const table = (...flags) => kubectl('get', `${api.options.kind}.${api.apiVersion.split('/')[0]}`, '-A', ...flags);
      const subject = await stage.create();
      await until('the columns', async () => (await table()).includes('VERDICT'));
      await subject.applied(await subject.edit({ spec: { size: 'large' } }));
      await subject.settled();
      expect(await table()).toMatch(/NAME +VERDICT +FOR-\S+ +GENERATION +SYNCED.*\n.* Applied +(\d+) +\1 +True/);
      expect(await table('-o=wide')).toContain(subject.latest.status.feedback.message);

      const applied = subject.latest.metadata.generation;
      await subject.edit({ metadata: { annotations: { 'crossplane.io/paused': 'true' } }, spec: { size: 'small' } });
      expect(await table()).toMatch(new RegExp(` Applied +${applied} +${applied + 1} `));
    },
  },
];

describe('Crossplane v1', () => playAll({ version: 'v1' }, ['Claim'], scenarios));
describe('Crossplane v2', () => playAll({ version: 'v2' }, ['Claim', 'Namespaced'], scenarios));
