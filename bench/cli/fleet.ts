import { intentDigestOf } from '../../src/api/intent.ts';
import type { Manifest } from '../../testbed/cluster/kube.ts';

export const CLAIM = { apiVersion: 'example.org/v1', kind: 'Database' };
export const XR = { ...CLAIM, kind: 'XDatabase' };
const RESOURCES = 10;

export interface Member {
  claim: Manifest;
  xr: Manifest;
}

/** A Claim and its XR, on the first revision of the Composition `databases`. */
export function memberNamed(name: string): Member {
  const shared = { compositionRef: { name: 'databases' }, compositionRevisionRef: { name: 'databases-1' } };
  const place = { name, namespace: 'default' };
  const labels = {
    'crossplane.io/composite': name,
    'crossplane.io/claim-name': name,
    'crossplane.io/claim-namespace': 'default',
  };
  return {
    claim: {
      ...CLAIM,
      metadata: { ...place, labels: { team: 'shop' } },
      spec: { ...shared, resourceRef: { ...XR, name } },
    },
    xr: { ...XR, metadata: { name, labels }, spec: { ...shared, claimRef: { ...CLAIM, ...place } } },
  };
}

/** The report that both of them would have. */
export function statusOf({ claim, xr }: Member, phase: string): Manifest {
  const edit = { intentDigest: intentDigestOf(claim), claimGeneration: 1, compositeGeneration: 1 };
  const resources = Array.from({ length: RESOURCES }, (_, index) => ({
    name: `subnet-${index}`,
    ref: { apiVersion: 'v1', kind: 'ConfigMap', namespace: 'default', name: `${xr.metadata.name}-subnet-${index}` },
    ...{ phase, reason: phase, evidence: 'Acknowledged', healthy: 'True' },
    message: 'atProvider.cidrBlock does not show the new value yet',
    lastTransitionTime: '2026-01-01T00:00:00Z',
  }));
  return { feedback: { phase, observed: edit, applied: phase === 'Applied' ? edit : null, resources } };
}
