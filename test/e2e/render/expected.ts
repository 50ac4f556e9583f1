// What render must print for each stage of each example, as a pattern for `readOutput`.

import { expect } from 'vitest';
import type { Cli } from './renderer.ts';

const STAMP = 'feedback.fn.crossplane.io/';
const RDS = 'c9akciq32.eu-west-1.rds.amazonaws.com';

/** Matches a key that is not there. */
const absent = undefined;
const containing = (text: string) => expect.stringContaining(text);
const stamped = (name: string, value: number) => ({ metadata: { annotations: { [STAMP + name]: String(value) } } });
const forProvider = (fields: object) => ({ spec: { forProvider: fields } });

/** A pattern is the phase, the composed resources' names, and anything else in the output. */
const stage = (phase: string, composed: string[], rest: object = {}) => ({ phase, composed, ...rest });

function queue() {
  const at = (phase: string, reason: string) => stage(phase, ['queue'], { reports: { queue: { reason } } });
  return {
    '1-new': at('Progressing', 'AwaitingApply'),
    '2-created': at('Applied', 'Acknowledged'),
    '3-edited': at('Progressing', 'AwaitingApply'),
    '4-updating': at('Progressing', 'AwaitingProvider'),
    '5-applied': at('Applied', 'Confirmed'),
    '6-edited-again': at('Progressing', 'AwaitingApply'),
    '7-refused': at('Failed', 'AsyncUpdateFailure'),
  };
}

function database() {
  const both = ['instance', 'subnet-group'];
  const claim = (seen: number, applied: number) => ({
    claimGeneration: seen,
    address: `orders-x7k2p.${RDS}`,
    feedback: { observed: { claimGeneration: seen }, applied: { claimGeneration: applied } },
  });
  const ready = { Ready: { status: 'True' } };
  return {
    '1-new': stage('Progressing', both, {
      status: { claimGeneration: 4, address: absent, feedback: { applied: absent } },
      conditions: { Ready: { status: 'False' } },
    }),
    '2-running': stage('Applied', both, { status: claim(4, 4), conditions: ready }),
    '3-edited': stage('Progressing', both, {
      status: claim(5, 4),
      conditions: ready,
      // An edit touches only the resources that it changes.
      resources: { instance: stamped('claim-generation', 5), 'subnet-group': stamped('claim-generation', 4) },
    }),
    '4-modifying': stage('Progressing', both, {
      status: claim(5, 4),
      conditions: { ...ready, Applied: { message: containing('instance') } },
      reports: {
        instance: { evidence: 'Acknowledged', message: containing('instanceClass') },
        'subnet-group': { phase: 'Applied' },
      },
    }),
    '5-applied': stage('Applied', both, { status: claim(5, 5), reports: { instance: { evidence: 'Confirmed' } } }),
    '6-edited-again': stage('Progressing', both, { status: claim(6, 5) }),
    '7-refused': stage('Failed', both, {
      status: claim(6, 5),
      conditions: { ...ready, Applied: { message: containing('Invalid storage size') } },
    }),
  };
}

function webApp() {
  const both = ['deployment', 'service'];
  const running = (compositeGeneration: number) => ({
    feedback: { applied: { compositeGeneration } },
    url: 'http://storefront.shop.svc',
    availableReplicas: 2,
  });
  return {
    '1-new': stage('Progressing', both, { status: { feedback: { applied: absent }, url: absent } }),
    '2-running': stage('Applied', both, { status: running(3), conditions: { Ready: { status: 'True' } } }),
    '3-edited': stage('Progressing', both, {
      status: running(3),
      resources: {
        deployment: {
          ...stamped('composite-generation', 4),
          spec: { template: { metadata: { annotations: absent } } },
        },
        service: stamped('composite-generation', 3),
      },
    }),
    '4-rolling-out': stage('Progressing', both, {
      status: running(3),
      reports: { deployment: { healthy: 'Unknown', evidence: 'Acknowledged' } },
    }),
    '5-rolled-out': stage('Applied', both, { status: running(4), reports: { deployment: { evidence: 'Confirmed' } } }),
  };
}

function configRollout() {
  const both = ['config', 'deployment'];
  const appliedAt = (compositeGeneration: number) => ({ feedback: { applied: { compositeGeneration } } });
  return {
    '1-new': stage('Progressing', both),
    '2-running': stage('Applied', both, { status: appliedAt(3) }),
    '3-edited': stage('Progressing', both, { resources: { deployment: stamped('composite-generation', 4) } }),
    '4-rolling-out': stage('Progressing', both, { status: appliedAt(3) }),
    '5-rolled-out': stage('Applied', both, { status: appliedAt(4) }),
  };
}

function migration() {
  const [first, second] = ['migrate-c8a5d89f', 'migrate-bf0a9154'];
  const runs = (tag: string) => ({
    app: { spec: { template: { spec: { containers: [expect.objectContaining({ image: containing(tag) })] } } } },
  });
  const waiting = {
    resources: runs('2.0.0'),
    reports: { app: { reason: 'AwaitingTurn', message: containing(second) } },
  };
  return {
    '1-new': stage('Progressing', [first], { reports: { app: { reason: 'AwaitingTurn' } } }),
    '2-migrated': stage('Progressing', ['app', first]),
    '3-running': stage('Applied', ['app', first]),
    '4-edited': stage('Progressing', ['app', second], waiting),
    '5-migrating': stage('Progressing', ['app', second], waiting),
    '6-migrated-again': stage('Progressing', ['app', second], { resources: runs('2.1.0') }),
    '7-rolled-out': stage('Applied', ['app', second], { resources: runs('2.1.0') }),
  };
}

function clusterUpgrade() {
  const at = (phase: string, cluster: string, nodes: string) =>
    stage(phase, ['cluster', 'nodes-system', 'nodes-work'], {
      resources: {
        cluster: forProvider({ version: cluster }),
        'nodes-system': forProvider({ version: nodes }),
        'nodes-work': forProvider({ version: nodes }),
      },
    });
  return {
    '1-new': stage('Progressing', ['cluster']),
    '2-cluster-ready': at('Progressing', '1.33', '1.33'),
    '3-running': at('Applied', '1.33', '1.33'),
    '4-edited': at('Progressing', '1.34', '1.33'),
    '5-upgrading': at('Progressing', '1.34', '1.33'),
    '6-cluster-upgraded': at('Progressing', '1.34', '1.34'),
    '7-nodes-upgraded': at('Applied', '1.34', '1.34'),
  };
}

function dynamodbTable() {
  const waiting = {
    status: { arn: absent, feedback: { awaiting: [containing('arn')] } },
    resources: { table: forProvider({ hashKey: 'sessionId', attribute: [{ name: 'sessionId', type: 'S' }] }) },
    conditions: { Ready: { status: 'False' } },
  };
  return {
    '1-new': stage('Progressing', ['table'], waiting),
    '2-creating': stage('Progressing', ['table'], waiting),
    '3-active': stage('Applied', ['table'], {
      status: { arn: 'arn:aws:dynamodb:eu-west-1:123456789012:table/sessions-m4d8q', feedback: { awaiting: [] } },
      conditions: { Ready: { status: 'True' } },
    }),
  };
}

function network() {
  const vpcId = 'vpc-0f3a9c1d7e5b24680';
  const all = ['subnet-eu-west-1a', 'subnet-eu-west-1b', 'subnet-eu-west-1c', 'vpc'];
  return {
    '1-new': stage('Progressing', ['vpc'], {
      reports: { 'subnet-eu-west-1a': { message: containing('vpc') } },
      status: { vpcId: absent, subnetIds: absent },
      conditions: { VPCAvailable: { status: 'Unknown' } },
    }),
    '2-vpc-ready': stage('Progressing', all, {
      resources: {
        'subnet-eu-west-1c': forProvider({ vpcId, availabilityZone: 'eu-west-1c', cidrBlock: '10.0.2.0/24' }),
      },
      status: { vpcId, subnetIds: absent },
      conditions: { VPCAvailable: { status: 'True', message: `The VPC is ${vpcId}` } },
    }),
    '3-some-subnets': stage('Progressing', all, { status: { subnetIds: absent } }),
    '4-all-subnets': stage('Applied', all, {
      status: { subnetIds: ['subnet-0c81d5e2a7f3b9046', 'subnet-02e7b4a9c6d1f8537', 'subnet-09a3f6c0e8b2d4715'] },
    }),
  };
}

/** Under render the clock stands still, and yet new details get a later time. */
const [FIRST_TIME, LATER] = ['2024-01-01T00:00:00Z', '2024-01-01T00:00:01Z'];
const unpublished = { feedback: { connectionDetails: absent } };
const published = (lastPublishedTime: unknown) => ({
  feedback: { connectionDetails: { lastPublishedTime, keys: ['host', 'uri'] } },
});

function connectionClaim(cli: Cli) {
  // The v1 CLIs pass no connection details at all.
  const awaited = { feedback: { awaiting: [containing('connection.db.password')] } };
  const seen = (status: object) =>
    cli === 'v2' ? stage('Applied', ['db'], { status }) : stage('Progressing', ['db'], { status: awaited });
  return {
    '1-new': stage('Progressing', ['db'], { status: unpublished }),
    '2-available': seen(unpublished),
    '3-published': seen(published(FIRST_TIME)),
    '4-rotated': seen(published(FIRST_TIME)),
    '5-republished': seen(published(LATER)),
  };
}

function connectionSecret() {
  const both = ['connection-secret', 'db'];
  const host = `billing-h9f2s.${RDS}`;
  const first = { host, uri: `postgres://app:p%40ss%2Fw0rd@${host}:5432/billing` };
  const second = { host, uri: `postgres://app:r0t%40ted%2Fp%40ss@${host}:5432/billing` };
  return {
    '1-new': stage('Progressing', ['db'], { status: unpublished }),
    '2-available': stage('Progressing', both, { secret: first, status: unpublished }),
    '3-published': stage('Applied', both, { secret: first, status: published(FIRST_TIME) }),
    '4-rotated': stage('Progressing', both, { secret: second, status: published(FIRST_TIME) }),
    '5-republished': stage('Applied', both, { secret: second, status: published(LATER) }),
  };
}

function bucketPolicies() {
  const two = ['policy-clickstream', 'policy-reports'];
  const resource = 'arn:aws:s3:::example-reports/${aws:userid}/*';
  const policy = expect.toSatisfy((text) => JSON.parse(text).Statement[0].Resource === resource);
  return {
    '1-new': stage('Progressing', two, {
      resources: { 'policy-reports': forProvider({ bucket: 'example-reports', policy }) },
    }),
    '2-attached': stage('Applied', two, { status: { buckets: ['example-clickstream', 'example-reports'] } }),
    '3-bucket-added': stage('Progressing', ['policy-clickstream', 'policy-exports', 'policy-reports'], {
      reports: { 'policy-exports': { phase: 'Progressing' }, 'policy-reports': { phase: 'Applied' } },
    }),
  };
}

function environment() {
  const perZone = (...names: string[]) => names.flatMap((name) => [`${name}-a`, `${name}-b`]);
  const first = ['queue-invoices', 'queue-receipts', 'vpc'];
  const second = [...first, 'firewall', 'gateway', 'route-table', ...perZone('private', 'public')].sort();
  const third = [...second, 'db', 'default-route', 'from-vpc', 'subnet-group', ...perZone('association')].sort();
  const all = [...third, 'connection-secret'].sort();
  const host = `billing-k4m8w.${RDS}`;
  const subnet = containing('subnet-');
  return {
    '1-new': stage('Progressing', first, { resources: { vpc: forProvider({ region: 'eu-west-1' }) } }),
    '2-vpc-ready': stage('Progressing', second, {
      resources: { 'private-b': forProvider({ availabilityZone: 'eu-west-1b', cidrBlock: '10.8.144.0/20' }) },
      status: { vpcId: containing('vpc-'), publicSubnetIds: absent },
    }),
    '3-subnets-ready': stage('Progressing', third, {
      resources: { 'subnet-group': forProvider({ subnetIds: [subnet, subnet] }) },
    }),
    '4-database-ready': stage('Progressing', all, {
      secret: { host, uri: `postgres://app:p%40ss%2Fw0rd@${host}:5432/postgres` },
    }),
    '5-applied': stage('Applied', all, {
      status: { publicSubnetIds: [subnet, subnet], queueUrls: [containing('invoices'), containing('receipts')] },
      conditions: { Ready: { status: 'True' } },
    }),
  };
}

export const expectedUnder = (cli: Cli) => ({
  'bucket-policies': bucketPolicies(),
  'cluster-upgrade': clusterUpgrade(),
  'config-rollout': configRollout(),
  'connection-claim': connectionClaim(cli),
  'connection-secret': connectionSecret(),
  database: database(),
  'dynamodb-table': dynamodbTable(),
  environment: environment(),
  migration: migration(),
  network: network(),
  queue: queue(),
  'web-app': webApp(),
});
