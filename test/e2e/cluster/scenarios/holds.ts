import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { parse } from 'yaml';
import { machineryOf } from '../../../../src/kube/object.ts';
import { conditionOf, feedbackStep, type Manifest, OWN_STATUS } from '../../../../testbed/cluster/index.ts';
import { hasMergingSyncer, type Scenario, type Stage, withClaim } from '../stage.ts';

const INPUT_CRD = new URL('../../../../package/input/feedback.fn.crossplane.io_inputs.yaml', import.meta.url);

/** Each of them reads `spec.description`. v1 composes no namespaced kinds, so only a namespaced XR has the Secret. */
function resourcesFor({ name, variant }: Stage): Manifest[] {
  const text = '${xr.spec.description}';
  const apiVersion = withClaim(variant) ? 'sim.example.org/v1' : 'sim.m.example.org/v1';
  const instance = (forProvider: Manifest) => ({ apiVersion, kind: 'Instance', spec: { forProvider } });
  const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name }, stringData: { text } };
  return [
    { name: 'whole', template: instance({ description: text }) },
    { name: 'part-${item}', forEach: '${xr.spec.description.split("-")}', template: instance({ size: '${item}' }) },
    { name: 'secret', when: !withClaim(variant), template: secret },
  ];
}

export const holdScenarios: Scenario[] = [
  {
    name: 'resources whose data has gone missing are held, and none is written to',
    on: (variant) => !hasMergingSyncer(variant),
    async run(stage) {
      const pipeline = [feedbackStep({ resources: resourcesFor(stage) })];
      const subject = await stage.settled({ pipeline, spec: { description: 'a-b' } });
      const { metadata } = subject.composite ?? {};
      const references = machineryOf(subject.composite ?? {}).resourceRefs as Manifest[];
      const read = ({ apiVersion, kind, name }: Manifest) =>
        stage.cluster.kube.get({ apiVersion, kind, metadata: { name, namespace: metadata.namespace } });
      const before = await Promise.all(references.map(read));
      expect(before).toHaveLength(withClaim(stage.variant) ? 3 : 4);

      await subject.edit({ spec: { description: null } });
      // Crossplane v2 can put the conditions of the creation back for a moment, so it takes both.
      await subject.reaches(
        'that it is not ready, and why',
        (object) =>
          conditionOf(object, 'Ready')?.status === 'False' &&
          conditionOf(object, 'Applied')?.message.includes('awaits xr.spec.description'),
      );
      await subject.quiet();
      await subject.edit({ spec: { description: 'a-b' } });
      await subject.settled();
      expect(await Promise.all(references.map(read))).toEqual(before);
    },
  },
  {
    name: 'required objects are fetched by name and by labels, from their namespace alone',
    async run(stage) {
      const { name, cluster } = stage;
      const type = { apiVersion: 'v1', kind: 'ConfigMap' };
      for (const namespace of ['default', 'crossplane-system']) {
        await cluster.kube.apply({ ...type, metadata: { name, namespace, labels: { name } }, data: { namespace } });
      }
      const selector = { ...type, namespace: 'default' };
      const input = {
        required: { one: { ...selector, name }, all: { ...selector, matchLabels: { name } } },
        status: { fetched: '${required.one.data.namespace} ${size(required.all)}' },
      };
      const status = { ...OWN_STATUS, fetched: { type: 'string' } };
      await stage.defineApi({ status, pipeline: [feedbackStep(input)] });
      expect((await stage.settled()).latest.status.fetched).toBe('default 1');
    },
  },
  {
    name: "the API server accepts the Input's CRD",
    on: withClaim,
    async run({ cluster }) {
      const crd = parse(readFileSync(INPUT_CRD, 'utf8'));
      await expect(cluster.kube.apply(crd)).resolves.toMatchObject({ metadata: { name: crd.metadata.name } });
    },
  },
];
