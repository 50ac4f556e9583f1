import { app, reporting, resource } from './objects.ts';

const labels = { app: 'web' };
const NOW = '2026-03-02T09:14:03Z';

export const deployment = {
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name: 'web', namespace: 'shop', uid: 'deployment-uid' },
  spec: { selector: { matchLabels: labels } },
};

export function reportOn({ apiVersion, kind, metadata }, name = 'server', more = {}) {
  const ref = { apiVersion, kind, name: metadata.name, namespace: metadata.namespace };
  return resource(name, 'Progressing', { ref, message: 'the rollout has not replaced every replica yet', ...more });
}

/** An XR whose edit waits for this resource. */
export function waitingFor(report, metadata = {}) {
  const object = reporting(app(metadata), report.phase, { resources: [report] });
  object.status.feedback.observed.observedTime = NOW;
  return object;
}

export const pod = (status, { owner = ['ReplicaSet', 'web-5d4f'], created = NOW } = {}) => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: {
    name: `${owner[1]}-x1`,
    namespace: 'shop',
    labels,
    creationTimestamp: created,
    ownerReferences: [{ controller: true, kind: owner[0], name: owner[1] }],
  },
  status,
});

export const container = (more) => ({ containerStatuses: [{ name: 'main', image: 'shop/web:2', ...more }] });
export const BAD_IMAGE = container({ state: { waiting: { reason: 'ImagePullBackOff', message: 'manifest unknown' } } });

export const warning = ({ kind, metadata: { name, namespace = 'default' } }, message, lastTimestamp = NOW) => ({
  apiVersion: 'v1',
  kind: 'Event',
  metadata: { name: `${name}.${lastTimestamp}`, namespace },
  involvedObject: { kind, name },
  ...{ type: 'Warning', message, lastTimestamp },
});
