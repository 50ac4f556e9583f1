// The kinds of composed resource that the benchmarks use.

import type { Plain } from '../../testbed/grpc/protobuf.ts';
import { seeded } from '../../testbed/grpc/respell.ts';

export const CREATED = '2026-01-05T09:00:00Z';

export interface Kind {
  type: { apiVersion: string; kind: string };
  /** The object without its type and metadata. `tier` is the value that users edit. */
  desired(index: number, tier: string): Plain;
  /** What the cluster and the controller add once `applied` is written, while the cloud is at `shown`. */
  stored(state: { id: string; generation: number; applied: Plain; shown: Plain }): Plain;
}

export const conditionsAt = (observedGeneration: number) => [
  { type: 'Synced', status: 'True', reason: 'ReconcileSuccess', lastTransitionTime: CREATED, observedGeneration },
  { type: 'Ready', status: 'True', reason: 'Available', lastTransitionTime: CREATED },
];

function managedKind(apiVersion: string, kind: string, parameters: Kind['desired'], computed: Plain = {}): Kind {
  return {
    type: { apiVersion, kind },
    desired: (index, tier) => ({
      spec: { providerConfigRef: { name: 'default' }, forProvider: parameters(index, tier) },
    }),
    stored({ id, generation, applied, shown }) {
      const { forProvider } = shown.spec;
      const arn = `arn:aws:ec2:eu-west-1:123456789012:${id}`;
      const atProvider = { ...forProvider, ...computed, id, arn, tagsAll: forProvider.tags };
      return {
        spec: { ...applied.spec, deletionPolicy: 'Delete', managementPolicies: ['*'] },
        status: { conditions: conditionsAt(generation), atProvider },
      };
    },
  };
}

export const SUBNET = managedKind(
  'ec2.aws.upbound.io/v1beta1',
  'Subnet',
  (index, tier) => ({
    region: 'eu-west-1',
    availabilityZone: `eu-west-1${'abc'[index % 3]}`,
    cidrBlock: `10.${index >> 8}.${index & 255}.0/24`,
    mapPublicIpOnLaunch: index % 2 === 0,
    vpcId: 'vpc-0a1b2c3d4e5f67890',
    tags: { Name: `net-${index}`, team: 'team-a', tier },
  }),
  {
    ownerId: '123456789012',
    availabilityZoneId: 'euw1-az1',
    assignIpv6AddressOnCreation: false,
    enableDns64: false,
    enableLniAtDeviceIndex: 0,
    ipv6CidrBlock: '',
    privateDnsHostnameTypeOnLaunch: 'ip-name',
  },
);

/** The edit changes the last of its routes. */
export const routeTableOf = (length: number): Kind =>
  managedKind('ec2.aws.upbound.io/v1beta1', 'RouteTable', (_, tier) => ({
    routes: Array.from({ length }, (_, i) => ({
      destination: `10.${i >> 8}.${i & 255}.0/24`,
      priority: i === length - 1 && tier === 'gold' ? 5000 : i,
    })),
  }));

const CONFIG_MAP: Kind = {
  type: { apiVersion: 'v1', kind: 'ConfigMap' },
  desired: (index, tier) => ({ data: { [`TIER_${index}`]: tier, 'app.ini': '[server]\nport = 8080\n'.repeat(10) } }),
  stored: () => ({}),
};

const DEPLOYMENT: Kind = {
  type: { apiVersion: 'apps/v1', kind: 'Deployment' },
  desired(index, tier) {
    const labels = { app: `app-${index}` };
    const container = {
      name: 'app',
      image: 'app:1.4.2',
      env: [{ name: 'TIER', value: tier }],
      ports: [{ containerPort: 80 }],
    };
    const template = { metadata: { labels }, spec: { containers: [container] } };
    return { spec: { replicas: 2, selector: { matchLabels: labels }, template } };
  },
  stored: ({ generation }) => ({
    status: {
      ...{ observedGeneration: generation, replicas: 2, updatedReplicas: 2, readyReplicas: 2, availableReplicas: 2 },
      conditions: [
        { type: 'Available', status: 'True', reason: 'MinimumReplicasAvailable', lastTransitionTime: CREATED },
        { type: 'Progressing', status: 'True', reason: 'NewReplicaSetAvailable', lastTransitionTime: CREATED },
      ],
    },
  }),
};

const TOPICS = ['backup', 'storage', 'engine', 'network', 'logging', 'replica', 'instance', 'maintenance', 'cluster'];
const ASPECTS = ['Class', 'Window', 'Version', 'Mode', 'Count', 'Enabled', 'Zone', 'Policy', 'Limit', 'Profile'];

/** A managed kind with fields of its own: texts, numbers, flags, lists, blocks and JSON in a string. */
function madeUpKind(seed: number): Kind {
  const random = seeded(seed);
  const pick = <T>(choices: T[]): T => choices[Math.floor(random() * choices.length)];
  const newName = () => pick(TOPICS) + pick(ASPECTS);
  const scalar = () => pick<Plain>([newName(), `${pick(TOPICS)}-0a1b2c3d`, Math.floor(random() * 500), random() < 0.5]);
  const fields = (length: number, value: () => Plain) =>
    Object.fromEntries(Array.from({ length }, () => [newName(), value()]));
  const block = () => fields(3, scalar);
  const value = () => pick([scalar, scalar, scalar, block, () => [block()], () => JSON.stringify(block())])();
  const [parameters, edited] = [fields(4 + (seed % 6), value), newName()];
  return managedKind(
    `${pick(TOPICS)}.aws.upbound.io/v1beta1`,
    `Service${seed}`,
    (index, tier) => ({ ...parameters, region: 'eu-west-1', [edited]: tier, tags: { Name: `net-${index}` } }),
    { ...Object.fromEntries(Object.entries(fields(6, scalar)).map(([name, it]) => [`current${name}`, it])) },
  );
}

export const MADE_UP_KINDS = Array.from({ length: 60 }, (_, seed) => madeUpKind(seed));

/** The kinds of the nth Composition of a mixed fleet. Of every five resources, the last is not a managed one. */
export const mixtureOf =
  (composition: number) =>
  (index: number): Kind => {
    if (index % 5 === 4) return index % 2 === 0 ? DEPLOYMENT : CONFIG_MAP;
    return MADE_UP_KINDS[(composition * 17 + index * 7) % MADE_UP_KINDS.length];
  };
