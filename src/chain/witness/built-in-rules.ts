import type { AppliedRule } from '../../input/chain-schema.ts';

const RELEASE = { apiVersion: 'helm.*crossplane.io/*', kind: 'Release' };

/** Of the built-in mappings for a path, the first counts whose target atProvider has. */
export const BUILT_IN_RULES: readonly Pick<AppliedRule, 'match' | 'map'>[] = [
  // GKE and AKS echo the requested version at once, and report the running one under another name.
  { match: { apiVersion: 'container.gcp.*', kind: 'Cluster' }, map: { minMasterVersion: 'masterVersion' } },
  // Every upgrade of a Release raises its revision, but so does a rollback: the version is better, where it is given.
  { match: RELEASE, map: { 'chart.version': 'version' } },
  {
    match: RELEASE,
    map: Object.fromEntries(
      ['chart.name', 'chart.url', 'chart.version', 'values', 'set', 'valuesFrom', 'patchesFrom'].map((path) => [
        path,
        'revision',
      ]),
    ),
  },
  {
    match: { apiVersion: 'kubernetes.*crossplane.io/*', kind: 'Object' },
    map: { 'manifest.spec.forProvider': 'manifest.status.atProvider' },
  },
];

/** Where providers report what is really running, when the field itself is echoed early or not at all. */
export const TRUER_NAMES: readonly ((name: string) => string)[] = [
  (name) => `${name}Actual`,
  (name) => `current${name.charAt(0).toUpperCase()}${name.slice(1)}`,
  (name) => `${name}AsClauses`,
];

/** Maps whose keys are the user's own, so that no schema lists them. */
export const FREE_FORM_MAP = /^(data|metadata|appSettings)$|(tags|labels|annotations|variables)$/i;

/** Fields that may steer the provider or be secret. Where no schema tells, atProvider is not expected to gain them. */
export const WRITE_ONLY =
  /password|secret|token|private|userData|zipFile|finalSnapshot|^(region$|force|skip|apply|allow.*Upgrade|timeouts)/i;

/** Fields in which clouds keep neither the order nor the case that they are given. */
export const NORMALISED = /(ids|arns|groups|zones|ranges|blocks|actions|members|scopes|window|location|region)$/i;

/** Values that the cloud replaces with what they stand for. */
export const ALIAS = /^\$[a-z]+$|^(latest|default|current|stable|auto|-)$|^alias\/|^resolve:|(^|\/)family\/|\/latest$/i;

export const VERSION_RANGE = /^(\^|~>?|[<>]=?) ?v?\d/;

/** What a cloud shows in place of a secret. */
export const MASK = /^(\*+|<?\(?(redacted|sensitive)( value)?\)?>?)$/i;
