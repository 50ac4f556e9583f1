// The objects of a network behind a Claim, as a live cluster holds them.

import type { Plain } from '../../testbed/grpc/protobuf.ts';
import { CREATED, conditionsAt, type Kind } from './kinds.ts';

const XR_VERSION = 'platform.example.org/v1alpha1';
const REVISION = { compositionRef: { name: 'network' }, compositionRevisionRef: { name: 'network-4f2c9a1' } };

export interface Network {
  name: string;
  size: number;
  kindAt(index: number): Kind;
  /** The field that users edit. */
  tier: string;
  /** The tier goes into one resource in this many. */
  stride: number;
  generation: number;
}

const uidOf = (index: number) => `0b1c7e52-93d4-4a6f-8c21-${index.toString(16).padStart(12, '0')}`;
const nameOf = ({ name }: Network, index: number) => `${name}-x7k2p-${(46656 + index * 37).toString(36)}`;
const claimLabelsOf = ({ name }: Network) => ({
  'crossplane.io/claim-name': name,
  'crossplane.io/claim-namespace': 'team-a',
  'crossplane.io/composite': `${name}-x7k2p`,
});

const fieldsOf = (value: Plain): Plain =>
  typeof value === 'object' && !Array.isArray(value)
    ? Object.fromEntries(Object.keys(value).map((key) => [`f:${key}`, fieldsOf(value[key])]))
    : {};

const managed = (apiVersion: string, manager: string, operation: string, owned: Plain) => ({
  ...{ apiVersion, manager, operation, time: CREATED, fieldsType: 'FieldsV1', fieldsV1: fieldsOf(owned) },
  ...(owned.status && { subresource: 'status' }),
});

const withConditions = ({ conditions = [], ...status }: Plain, generation: number) => ({
  ...status,
  conditions: [...conditionsAt(generation), ...conditions],
});

export function claimOf({ name, tier, size, generation }: Network, status: Plain): Plain {
  const resourceRef = { apiVersion: XR_VERSION, kind: 'XNetwork', name: `${name}-x7k2p` };
  const spec = { tier, size, region: 'eu-west-1', compositeDeletePolicy: 'Background', ...REVISION, resourceRef };
  const managedFields = [managed(XR_VERSION, 'kubectl', 'Apply', { spec: { tier, size, region: '' } })];
  const resourceVersion = `${generation}800`;
  return {
    apiVersion: XR_VERSION,
    kind: 'Network',
    metadata: { name, namespace: 'team-a', uid: uidOf(1e6), generation, resourceVersion, managedFields },
    spec,
    status: withConditions(status, generation),
  };
}

export function compositeOf(network: Network, status: Plain): Plain {
  const { name, tier, size, generation } = network;
  const claimRef = { apiVersion: XR_VERSION, kind: 'Network', name, namespace: 'team-a' };
  const propagated = { tier, size, region: 'eu-west-1', claimRef };
  const labels = claimLabelsOf(network);
  const resourceRefs = Array.from({ length: size }, (_, index) => ({
    ...network.kindAt(index).type,
    name: nameOf(network, index),
  }));
  const managedFields = [
    managed(XR_VERSION, 'apiextensions.crossplane.io/claim', 'Apply', { metadata: { labels }, spec: propagated }),
    managed(XR_VERSION, 'apiextensions.crossplane.io/composite', 'Apply', { spec: { resourceRefs } }),
  ];
  const versions = { generation: generation + 2, resourceVersion: `${generation}815` };
  return {
    apiVersion: XR_VERSION,
    kind: 'XNetwork',
    metadata: {
      name: `${name}-x7k2p`,
      uid: uidOf(2e6),
      creationTimestamp: CREATED,
      ...versions,
      labels,
      managedFields,
    },
    spec: { ...propagated, ...REVISION, compositionUpdatePolicy: 'Automatic', resourceRefs },
    status: withConditions(status, versions.generation),
  };
}

export const keyOf = (index: number): string => `part-${index}`;

/** What an earlier step of the pipeline wants. */
export function desiredOf({ name, tier, stride, kindAt }: Network, index: number): Plain {
  const { type, desired } = kindAt(index);
  return {
    ...type,
    metadata: { labels: { 'platform.example.org/network': name, zone: `eu-west-1${'abc'[index % 3]}` } },
    ...desired(index, index % stride === 0 ? tier : 'basic'),
  };
}

/** The resource once `applied` is written and acknowledged, while the cloud still shows the resource `shown`. */
export function observedOf(network: Network, index: number, applied: Plain, shown: Plain): Plain {
  const { apiVersion, kind, metadata, ...body } = applied;
  const { generation } = network;
  const id = `subnet-0${(0x1a2b3c4d5e + index).toString(16)}f7a8b9`;
  const annotations = { ...metadata.annotations, 'crossplane.io/composition-resource-name': keyOf(index) };
  const labels = { ...metadata.labels, ...claimLabelsOf(network) };
  const owner = { apiVersion: XR_VERSION, kind: 'XNetwork', name: `${network.name}-x7k2p`, uid: uidOf(2e6) };
  const external = { 'crossplane.io/external-name': id, 'crossplane.io/external-create-succeeded': CREATED };
  const finalizers = ['finalizer.managedresource.crossplane.io'];
  const stored = network.kindAt(index).stored({ id, generation, applied, shown });
  const composer = 'apiextensions.crossplane.io/composed/5d1f0c6a9b7e4d2c8f3a1b0e9d7c6b5a';
  return {
    apiVersion,
    kind,
    metadata: {
      ...{ name: nameOf(network, index), uid: uidOf(index), creationTimestamp: CREATED, labels, finalizers },
      generation,
      resourceVersion: String(generation * 10_000 + index),
      annotations: { ...annotations, ...external },
      ownerReferences: [{ ...owner, controller: true, blockOwnerDeletion: true }],
      managedFields: [
        managed(apiVersion, composer, 'Apply', { metadata: { annotations, labels }, ...body }),
        managed(apiVersion, 'provider', 'Update', { metadata: { annotations: external, finalizers } }),
        managed(apiVersion, 'provider', 'Update', { status: stored.status ?? {} }),
      ],
    },
    ...body,
    ...stored,
  };
}

const anyObject = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
const OWN_FIELDS = { feedback: anyObject, claimGeneration: { type: 'integer' } };
const INPUT_FIELDS = {
  arn: { type: 'string' },
  ids: { type: 'array', items: { type: 'string' } },
  messages: { type: 'array', items: { type: 'string' } },
  outputs: anyObject,
};

export function xrSchemaOf(declaresFeedback: boolean): Plain {
  const properties = { ...(declaresFeedback && OWN_FIELDS), ...INPUT_FIELDS };
  return { type: 'object', properties: { status: { type: 'object', properties } } };
}
