import { expect } from 'vitest';
import {
  conditionOf,
  databasePipeline,
  feedbackStep,
  IMPOSSIBLE,
  type Manifest,
  REFUSAL,
} from '../../../../testbed/cluster/index.ts';
import { type Scenario, type Stage, withClaim } from '../stage.ts';
import { reportOf } from './edits.ts';

const typeFor = ({ variant }: Stage) => ({
  apiVersion: withClaim(variant) ? 'sim.example.org/v1' : 'sim.m.example.org/v1',
  kind: 'Instance',
});

const instance = (stage: Stage, forProvider: Manifest) => ({ ...typeFor(stage), spec: { forProvider } });

export const slipScenarios: Scenario[] = [
  {
    name: 'a list that the provider shows empty for a while deletes nothing',
    async run(stage) {
      const resources = [
        { name: 'vpc', template: instance(stage, { zones: ['a', 'b'] }) },
        {
          name: 'subnet-${item}',
          forEach: '${observed.vpc.status.atProvider.zones}',
          template: instance(stage, { size: '${item}' }),
        },
      ];
      const subject = await stage.settled({ pipeline: [feedbackStep({ resources })] });
      const subnets = () =>
        Promise.all(['subnet-a', 'subnet-b'].map((name) => stage.cluster.kube.get(subject.composed(name) ?? {})));
      const before = await subnets();

      const vpc = subject.external('vpc');
      const release = vpc.hold();
      vpc.values = { zones: [] };
      vpc.wake();
      await subject.reaches('why it keeps them', (object) =>
        reportOf(object, 'subnet-a')?.message.includes('set whenFalse: Remove'),
      );
      await subject.quiet();
      expect(subject.feedback?.phase).toBe('Progressing');
      release();
      await subject.settled();
      expect(await subnets()).toEqual(before);
    },
  },
  {
    name: "an absent value that passes through a variable leaves an earlier step's fields",
    async run(stage) {
      const input = {
        variables: { size: '${xr.spec.?description}', overrides: '${xr.spec.?overrides}' },
        patches: [
          { merge: { spec: { forProvider: { size: '${variables.size}' } } } },
          { merge: { spec: { forProvider: '${variables.overrides}' } } },
        ],
      };
      const subject = await stage.settled({ pipeline: databasePipeline(input) });
      expect(subject.composed()?.spec.forProvider).toMatchObject({ size: 'small', storage: 20 });
    },
  },
  {
    name: 'a Secret that a failing resource only names is fetched on v2, and stops nothing on v1',
    async run(stage) {
      const [metadata, password] = [{ name: stage.name, namespace: 'default' }, 'not offered'];
      expect(REFUSAL).toContain(password);
      await stage.cluster.kube.apply({ apiVersion: 'v1', kind: 'Secret', metadata, stringData: { password } });
      const template = instance(stage, { size: IMPOSSIBLE, passwordSecretRef: { ...metadata, key: 'password' } });
      const subject = await stage.create({ pipeline: [feedbackStep({ resources: [{ name: 'db', template }] })] });
      const { object: failed } = await subject.phase('Failed');
      await subject.quiet();
      expect(reportOf(failed, 'db')?.message).toContain('InvalidParameterValue: this size is');
      expect(conditionOf(subject.composite ?? {}, 'Synced')?.status).toBe('True');
      if (stage.variant.version === 'v2') expect(JSON.stringify(subject.writes)).not.toContain(password);
    },
  },
  {
    name: 'a required kind that the cluster lacks is named, and one that it has is fetched',
    on: ({ version }) => version === 'v2',
    async run(stage) {
      const selector = { ...typeFor(stage), matchLabels: { of: 'nothing' } };
      const input = {
        required: { there: selector, misspelt: { ...selector, kind: 'Instants' } },
        assert: [{ that: '${size(required.there) == 0}', message: 'none has that label' }],
      };
      const subject = await stage.settled({ pipeline: databasePipeline(input) });
      const { message } = await subject.condition('FeedbackConfigured', 'False');
      expect(message).toMatch(/^required\.misspelt\.kind: the cluster has no kind Instants[^\n]*$/);
    },
  },
];
