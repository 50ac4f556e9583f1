import type { AppliedRule } from '../../input/chain-schema.ts';

export interface BuiltInRule extends Pick<AppliedRule, 'match' | 'ignore' | 'map'> {
  /** Paths below which atProvider may keep a key that was removed. */
  lingers?: string[];
}

/** A built-in mapping counts only where atProvider has its target. */
export const BUILT_IN_RULES: readonly BuiltInRule[] = [
  // The AWS provider has kept deleted tags in atProvider.
  { match: { apiVersion: '*.aws.*' }, lingers: ['tags'] },
  // GKE and AKS echo the requested version at once, and report the running one under another name.
  { match: { apiVersion: 'container.gcp.*', kind: 'Cluster' }, map: { minMasterVersion: 'masterVersion' } },
  // A Release mirrors nothing that can be trusted, but every upgrade raises its revision.
  {
    match: { apiVersion: 'helm.*crossplane.io/*', kind: 'Release' },
    map: { chart: 'revision', values: 'revision', set: 'revision', valuesFrom: 'revision', patchesFrom: 'revision' },
  },
  {
    match: { apiVersion: 'kubernetes.*crossplane.io/*', kind: 'Object' },
    // Without server-side apply, provider-kubernetes never removes a field.
    lingers: ['manifest'],
    map: { 'manifest.spec.forProvider': 'manifest.status.atProvider' },
  },
];

/** Where providers report what is really running, when the field itself is echoed early or not at all. */
export const TRUER_NAMES: readonly ((name: string) => string)[] = [
  (name) => `${name}Actual`,
  (name) => `current${name.charAt(0).toUpperCase()}${name.slice(1)}`,
  (name) => `${name}AsClauses`,
];

/** Maps whose keys are the user's own, so that atProvider gains and loses them with the spec. */
export const FREE_FORM_MAP = /^(data|metadata|appSettings)$|(tags|labels|annotations|variables)$/i;

/** Fields of atProvider, and their values, by which a cloud says that an update is running. */
export const STATE_FIELD = /(state|status)$/i;
export const UPDATING_STATE = /^(modifying|updating|upgrading|reconciling|resizing|scaling|pending.(upgrade|update))/i;
