import { intentDigestOf } from '../../../src/api/intent.ts';

export const API_VERSION = 'example.org/v1';

/** As Crossplane v2.4 words it. */
export const UNCHECKED_REVISION =
  'selected CompositionRevision databases-17 does not have a valid function pipeline: pipeline status unknown';

export const claim = (metadata = {}, spec = {}) => ({
  apiVersion: API_VERSION,
  kind: 'Database',
  metadata: { name: 'orders', namespace: 'shop', uid: 'claim-uid', generation: 5, resourceVersion: '100', ...metadata },
  spec: { size: 'large', resourceRef: { apiVersion: API_VERSION, kind: 'XDatabase', name: 'orders-x7' }, ...spec },
});

export const xr = (metadata = {}, spec = {}) => ({
  apiVersion: API_VERSION,
  kind: 'XDatabase',
  metadata: { name: 'orders-x7', uid: 'xr-uid', generation: 7, resourceVersion: '101', ...metadata },
  spec: { size: 'large', ...spec },
});

export const boundXr = (metadata = {}) =>
  xr(metadata, { claimRef: { apiVersion: API_VERSION, kind: 'Database', namespace: 'shop', name: 'orders' } });

/** What the function records when it sees this Claim or XR. */
export function editOf(top) {
  const { uid, generation, resourceVersion } = top.metadata;
  const counters =
    top.kind === 'Database'
      ? {
          claimGeneration: generation,
          claimResourceVersion: resourceVersion,
          compositeGeneration: 7,
          compositeResourceVersion: '101',
        }
      : { compositeGeneration: generation, compositeResourceVersion: resourceVersion };
  return { uid, intentDigest: intentDigestOf(top), ...counters };
}

const MESSAGES = {
  Applied: 'in effect',
  Progressing: 'atProvider.size does not show the new value yet',
  Failed: 'quota exceeded',
  Unverified: 'its controller offers no evidence',
  Paused: 'the resource is paused',
};

export const resource = (name, phase, more = {}) => ({
  name,
  ref: { apiVersion: 'sql.example.org/v1', kind: 'Instance', name: `${name}-1` },
  phase,
  evidence: phase === 'Applied' ? 'Confirmed' : 'Acknowledged',
  healthy: 'True',
  reason: phase,
  message: MESSAGES[phase],
  ...more,
});

/** The object with a report, by default on the object itself. `seen` and `applied` are objects as they once were. */
export function reporting(object, phase, { seen = object, applied, conditions, resources } = {}) {
  const last = applied ?? (phase === 'Applied' ? seen : undefined);
  const feedback = {
    phase,
    observed: editOf(seen),
    applied: last && { ...editOf(last), evidence: 'Confirmed' },
    summary: `${phase === 'Applied' ? 2 : 1}/2 applied, 2/2 healthy`,
    resources: resources ?? [resource('instance', phase), resource('subnet', 'Applied')],
  };
  return { ...object, status: { feedback, conditions } };
}

export const withConditions = (object, ...conditions) => ({ ...object, status: { ...object.status, conditions } });

/** A namespaced XR. */
export const app = (metadata = {}, spec = {}) => ({
  ...xr({ name: 'web', namespace: 'shop', uid: `${metadata.name ?? 'web'}-uid`, ...metadata }, spec),
  kind: 'App',
});
