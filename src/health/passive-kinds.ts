import { groupOf, type KubeObject, kindOf } from '../model/kube.ts';

const PASSIVE = new Set(['/ConfigMap', '/Secret', '/ServiceAccount', 'apiextensions.crossplane.io/EnvironmentConfig']);

/** Whether the kind has no controller that reports on it, so that nothing can be awaited once it is stored. */
export function existingIsEnough(object: KubeObject): boolean {
  const [group, kind] = [groupOf(object), kindOf(object)];
  return PASSIVE.has(`${group}/${kind}`) || group === 'rbac.authorization.k8s.io' || kind.endsWith('ProviderConfig');
}
