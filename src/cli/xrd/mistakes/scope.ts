import { type KubeObject, kindOf } from '../../../kube/object.ts';
import { asString, getPath, isObject } from '../../../util/json.ts';
import type { Finding } from './finding.ts';
import type { Kinds } from './kinds.ts';
import { literalOf } from './written.ts';

const NAMESPACE = ['metadata', 'namespace'];

/** A namespaced XR composes only in its own namespace. Paths start at the template. */
export function namespacedFindings(template: KubeObject, kinds: Kinds): Finding[] {
  const definition = kinds.definitionOf(template);
  if (definition && !kinds.isNamespaced(template)) {
    const message = `${kindOf(template)} is cluster-scoped, and Crossplane refuses to compose it for a namespaced XR. Use a namespaced kind, or give the XRD scope: Cluster.`;
    return [{ path: ['kind'], reason: 'WrongScope', message }];
  }
  const namespace = asString(getPath(template, NAMESPACE)) ?? '';
  const isFixed = literalOf(namespace) !== undefined;
  const mayBeOwn = /^\$\{(?!.*\bxr\.spec\b).*\}\s*$/s.test(namespace);
  if (!namespace || mayBeOwn) return [];
  const message =
    'Crossplane puts every resource of a namespaced XR into the namespace of that XR, and ignores this one. Leave it out.';
  return [{ path: NAMESPACE, reason: 'WrongScope', message, isWarning: !isFixed }];
}

/** Any other XR has no namespace to give. Paths start at the template. */
export function homelessFindings(template: KubeObject, kinds: Kinds): Finding[] {
  const { metadata = {} } = template;
  if (!kinds.isNamespaced(template) || !isObject(metadata) || metadata.namespace) return [];
  const message = `${kindOf(template)} is namespaced, and the XR is not, so the template needs metadata.namespace.`;
  return [{ path: ['metadata'], reason: 'WrongScope', message }];
}
