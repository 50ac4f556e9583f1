import { groupOf, type KubeObject, kindOf, specOf, statusOf } from '../kube/object.ts';

const ALL = 'all';

const PASSIVE_KINDS = new Map<string, readonly string[] | typeof ALL>([
  ['', ['ConfigMap', 'Secret', 'ServiceAccount', 'Endpoints', 'LimitRange', 'ResourceQuota', 'PodTemplate']],
  ['admissionregistration.k8s.io', ALL],
  ['apps', ['ControllerRevision']],
  ['coordination.k8s.io', ALL],
  ['discovery.k8s.io', ALL],
  ['flowcontrol.apiserver.k8s.io', ALL],
  ['gateway.networking.k8s.io', ['ReferenceGrant']],
  ['networking.k8s.io', ['NetworkPolicy', 'IngressClass']],
  ['node.k8s.io', ALL],
  ['rbac.authorization.k8s.io', ALL],
  ['resource.k8s.io', ['DeviceClass', 'ResourceClaimTemplate']],
  ['scheduling.k8s.io', ['PriorityClass']],
  ['snapshot.storage.k8s.io', ['VolumeSnapshotClass']],
  ['storage.k8s.io', ['StorageClass', 'CSIDriver', 'CSINode', 'CSIStorageCapacity', 'VolumeAttributesClass']],

  ['apiextensions.crossplane.io', ['EnvironmentConfig', 'Composition', 'CompositionRevision']],
  ['pkg.crossplane.io', ['DeploymentRuntimeConfig', 'ControllerConfig', 'ImageConfig']],
  ['secrets.crossplane.io', ['StoreConfig']],

  [
    'argoproj.io',
    ['AppProject', 'AnalysisTemplate', 'ClusterAnalysisTemplate', 'WorkflowTemplate', 'ClusterWorkflowTemplate'],
  ],
  ['cilium.io', ['CiliumNetworkPolicy', 'CiliumClusterwideNetworkPolicy']],
  ['configuration.konghq.com', ['KongPlugin', 'KongClusterPlugin']],
  ['generators.external-secrets.io', ALL],
  ['keda.sh', ['TriggerAuthentication', 'ClusterTriggerAuthentication']],
  [
    'monitoring.coreos.com',
    ['ServiceMonitor', 'PodMonitor', 'Probe', 'PrometheusRule', 'ScrapeConfig', 'AlertmanagerConfig'],
  ],
  ['networking.istio.io', ALL],
  ['notification.toolkit.fluxcd.io', ['Alert', 'Provider']],
  ['opentelemetry.io', ['Instrumentation']],
  ['secrets-store.csi.x-k8s.io', ['SecretProviderClass']],
  ['security.istio.io', ALL],
  ['tekton.dev', ['Task', 'Pipeline']],
  ['telemetry.istio.io', ALL],
  ['traefik.io', ALL],
]);

/** Whether the kind has no controller that reports on it, so that nothing can be awaited once it is stored. */
export function existingIsEnough(object: KubeObject): boolean {
  const [group, kind] = [groupOf(object), kindOf(object)];
  const kinds = PASSIVE_KINDS.get(group);
  if (kinds === ALL || kinds?.includes(kind)) return true;
  if (kind === 'ProviderConfig' || kind === 'ClusterProviderConfig') {
    // Providers choose their own groups, so one from elsewhere is known by a status that only counts its users.
    return /\.(crossplane|upbound)\.io$/.test(group) || Object.keys(statusOf(object)).every((key) => key === 'users');
  }
  if (group.endsWith('.cluster.x-k8s.io')) return kind.endsWith('Template');
  return kind === 'HelmRepository' && group === 'source.toolkit.fluxcd.io' && specOf(object).type === 'oci';
}
