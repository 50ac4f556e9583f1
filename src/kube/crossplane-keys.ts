export const EXTERNAL_NAME = 'crossplane.io/external-name';
export const RESOURCE_NAME = 'crossplane.io/composition-resource-name';
export const CLAIM_NAMESPACE = 'crossplane.io/claim-namespace';

/** Crossplane sets these on XRs and composed resources, whatever the Claim or the pipeline says. */
export const CROSSPLANE_LABELS: ReadonlySet<string> = new Set([
  'crossplane.io/composite',
  'crossplane.io/claim-name',
  CLAIM_NAMESPACE,
]);
