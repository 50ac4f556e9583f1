// Crossplane's chart lets core touch a few of Kubernetes' kinds, and its RBAC manager adds those of XRDs and providers.
// Any other kind fails the reconcile, often after two minutes and with no better words than an informer's timeout.

import { apiVersionOf, groupOf, type KubeObject, kindOf, labelsOf, specOf } from '../../kube/object.ts';
import { asList, asObject, getPath, type JsonObject, type Path } from '../../util/json.ts';
import { templatesOf, typeNameOf } from './mistakes/composed.ts';
import type { Finding } from './mistakes/finding.ts';
import type { Kinds } from './mistakes/kinds.ts';
import { type Composition, compositeTypeOf, isXrd, type Step, textAt } from './project.ts';

const AGGREGATE = 'rbac.crossplane.io/aggregate-to-crossplane';
const TO_READ = ['get', 'list', 'watch'];
const TO_COMPOSE = [...TO_READ, 'create', 'update', 'patch', 'delete'];

/** What the chart's ClusterRole lets core read and write, in v1 and in v2. */
export const GRANTED_BY_CHART = [
  'configmaps',
  'secrets',
  'serviceaccounts',
  'services',
  'deployments.apps',
  'leases.coordination.k8s.io',
  'customresourcedefinitions.apiextensions.k8s.io',
  'mutatingwebhookconfigurations.admissionregistration.k8s.io',
  'validatingwebhookconfigurations.admissionregistration.k8s.io',
];

interface Use {
  type: KubeObject;
  verbs: string[];
  /** Where it is in the Composition. */
  path: Path;
}

export interface MissingRight extends Use {
  plural: string;
  /** With no definition at hand, the plural is guessed, and the kind may be an XR or a provider's after all. */
  isGuess: boolean;
}

function usesIn(step: Step, { manifest }: Composition): Use[] {
  const read = (path: Path) => ({ type: asObject(getPath(manifest.object, path)) ?? {}, verbs: TO_READ, path });
  const [ofInput, ofStep] = [
    ['input', 'required'],
    ['requirements', 'requiredResources'],
  ];
  const required = step.isOurs ? Object.keys(asObject(getPath(step.input, ['required'])) ?? {}) : [];
  // Of a Go template, only the first lines of each document can be read.
  const inline = textAt(step.input, 'inline', 'template').matchAll(/^apiVersion: *(\S+)\s*\nkind: *(\w+)\s*$/gm);
  return [
    ...templatesOf(step).map(({ object, path }) => ({ type: object, verbs: TO_COMPOSE, path })),
    ...Array.from(inline, ([, apiVersion, kind]) => ({
      type: { apiVersion, kind },
      verbs: TO_COMPOSE,
      path: step.path,
    })),
    ...required.map((name) => read([...step.path, ...ofInput, name])),
    ...asList(getPath(manifest.object, [...step.path, ...ofStep])).map((_, i) => read([...step.path, ...ofStep, i])),
  ];
}

function isCrossplanes(type: KubeObject, kinds: Kinds, { manifest }: Composition): boolean {
  const definition = kinds.definitionOf(type);
  const fields = getPath(kinds.shapeOf(type), ['properties', 'spec', 'properties']) ?? specOf(type);
  if (/\.(crossplane|upbound)\.io$/.test(groupOf(type)) || getPath(fields, ['forProvider'])) return true;
  if (!definition) return groupOf(type) === groupOf(compositeTypeOf(manifest));
  const categories = asList(getPath(definition, ['spec', 'names', 'categories']));
  const isMarked = ['crossplane', 'managed', 'composite', 'claim'].some((category) => categories.includes(category));
  return isMarked || isXrd(definition) || kindOf(definition) === 'ManagedResourceDefinition';
}

function isGranted({ type, plural, verbs }: MissingRight, roles: readonly KubeObject[]): boolean {
  if (GRANTED_BY_CHART.includes([plural, groupOf(type)].filter(Boolean).join('.'))) return true;
  const rules = roles.flatMap((role) => (labelsOf(role)[AGGREGATE] === 'true' ? asList(role.rules) : []));
  return verbs.every((verb) =>
    rules.some((rule) =>
      Object.entries({ apiGroups: groupOf(type), resources: plural, verbs: verb }).every(([key, wanted]) =>
        asList(getPath(rule, [key])).some((given) => given === wanted || given === '*'),
      ),
    ),
  );
}

const guessedPluralOf = (kind: string): string =>
  `${kind
    .toLowerCase()
    .replace(/(?<=[^aeiou])y$/, 'ie')
    .replace(/(?<=ss|x|ch|sh)$/, 'e')}s`.replace(/(?<!s)ss$/, 's');

/** One for each kind, with the most that is asked of it. `roles` are the ClusterRoles that Crossplane may have. */
export function missingRights(composition: Composition, kinds: Kinds, roles: readonly KubeObject[]): MissingRight[] {
  const missing = composition.steps
    .flatMap((step) => usesIn(step, composition))
    .filter(({ type }) => /^[\w./-]+ \w+$/.test(`${apiVersionOf(type)} ${kindOf(type)}`))
    .flatMap((use) => {
      const definition = kinds.definitionOf(use.type);
      const plural = textAt(definition, 'spec', 'names', 'plural') || guessedPluralOf(kindOf(use.type));
      const right = { ...use, plural, isGuess: !definition };
      return isCrossplanes(use.type, kinds, composition) || isGranted(right, roles) ? [] : right;
    });
  return widestOf(missing);
}

function widestOf(rights: readonly MissingRight[]): MissingRight[] {
  const byKind = new Map<string, MissingRight>();
  for (const right of rights) {
    const name = typeNameOf(right.type);
    if (right.verbs.length > (byKind.get(name)?.verbs.length ?? 0)) byKind.set(name, right);
  }
  return [...byKind.values()];
}

export const rightsFinding = ({ type, verbs, path }: MissingRight): Finding => ({
  path,
  reason: 'MissingRights',
  message: `as its chart installs it, Crossplane may not ${verbs === TO_READ ? 'read' : 'compose'} ${typeNameOf(type)}, so every reconcile would fail. \`function-feedback schema --cluster-role\` prints the ClusterRole to apply and to keep among these files.`,
  isWarning: true,
});

/** Crossplane's own ClusterRole takes in the rules of any other with this label. */
export function clusterRoleFor(name: string, rights: readonly MissingRight[]): JsonObject {
  const rules = widestOf(rights)
    .toSorted((a, b) => (typeNameOf(a.type) < typeNameOf(b.type) ? -1 : 1))
    .map(({ type, plural, verbs }) => ({ apiGroups: [groupOf(type)], resources: [plural], verbs }));
  return {
    apiVersion: 'rbac.authorization.k8s.io/v1',
    kind: 'ClusterRole',
    metadata: { name: `${name}:aggregate-to-crossplane`, labels: { [AGGREGATE]: 'true' } },
    rules,
  };
}
