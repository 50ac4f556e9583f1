import type { AppliedRule } from '../../input/chain-schema.ts';

export interface BuiltInRule extends Pick<AppliedRule, 'match' | 'map'> {
  /** Paths below which atProvider may keep a key that was removed. */
  lingers?: string[];
}

const RELEASE = { apiVersion: 'helm.*crossplane.io/*', kind: 'Release' };

/** Of the built-in mappings for a path, the first counts whose target atProvider has. */
export const BUILT_IN_RULES: readonly BuiltInRule[] = [
  // The AWS provider has kept deleted tags in atProvider.
  { match: { apiVersion: '*.aws.*' }, lingers: ['tags'] },
  // GKE and AKS echo the requested version at once, and report the running one under another name.
  { match: { apiVersion: 'container.gcp.*', kind: 'Cluster' }, map: { minMasterVersion: 'masterVersion' } },
  // Every upgrade of a Release raises its revision, but so does a rollback: the version is better, where it is given.
  { match: RELEASE, map: { 'chart.version': 'version' } },
  {
    match: RELEASE,
    map: Object.fromEntries(
      [
        'chart.name',
        'chart.repository',
        'chart.url',
        'chart.version',
        'values',
        'set',
        'valuesFrom',
        'patchesFrom',
      ].map((path) => [path, 'revision']),
    ),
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

/** Providers generated from Terraform, whose atProvider has nearly every field that is set. */
export const MIRRORS_ALL = '*.upbound.io/*';

/** Fields that steer the provider or are secret, which atProvider is not expected to gain. */
export const WRITE_ONLY =
  /password|secret|token|private|userData|zipFile|finalSnapshot|^(region$|force|skip|apply|allow.*Upgrade|timeouts)/i;

/** Fields in which clouds keep neither the order nor the case that they are given. */
export const NORMALISED = /(ids|arns|groups|zones|ranges|blocks|actions|members|scopes|window|location|region)$/i;

/** Fields of atProvider, and their values, by which a cloud says that an update is running. */
export const STATE_FIELD = /(state|status)$/i;
export const UPDATING_STATE = /^(modifying|updating|upgrading|reconciling|resizing|scaling|pending.(upgrade|update))/i;
