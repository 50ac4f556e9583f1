import { groupOf, type KubeObject, kindOf } from '../../kube/object.ts';
import { judgeManaged } from '../crossplane/managed.ts';
import { judgePackage } from '../crossplane/package.ts';
import type { Check } from '../verdict.ts';
import { judgeAutoscaler } from './autoscaler.ts';
import { judgeApiService, judgeCrd, judgeNamespace, judgeNode } from './cluster.ts';
import { judgeGateway, judgeGatewayClass, judgePolicy, judgeRoute } from './gateway.ts';
import { judgeCronJob, judgeJob } from './jobs.ts';
import { judgeIngress, judgeService } from './network.ts';
import { judgeDisruptionBudget, judgePod } from './pods.ts';
import { judgeVolume, judgeVolumeClaim } from './storage.ts';
import { judgeDaemonSet, judgeDeployment, judgeReplicaSet, judgeStatefulSet } from './workloads.ts';

const CHECKS = new Map<string, Check>([
  ['/Namespace', judgeNamespace],
  ['/Node', judgeNode],
  ['/PersistentVolume', judgeVolume],
  ['/PersistentVolumeClaim', judgeVolumeClaim],
  ['/Pod', judgePod],
  ['/ReplicationController', judgeReplicaSet],
  ['/Service', judgeService],
  ['apiextensions.k8s.io/CustomResourceDefinition', judgeCrd],
  ['apiregistration.k8s.io/APIService', judgeApiService],
  ['apps/DaemonSet', judgeDaemonSet],
  ['apps/Deployment', judgeDeployment],
  ['apps/ReplicaSet', judgeReplicaSet],
  ['apps/StatefulSet', judgeStatefulSet],
  ['autoscaling/HorizontalPodAutoscaler', judgeAutoscaler],
  ['batch/CronJob', judgeCronJob],
  ['batch/Job', judgeJob],
  ['networking.k8s.io/Ingress', judgeIngress],
  ['policy/PodDisruptionBudget', judgeDisruptionBudget],

  ['gateway.networking.k8s.io/BackendTLSPolicy', judgePolicy],
  ['gateway.networking.k8s.io/Gateway', judgeGateway],
  ['gateway.networking.k8s.io/GatewayClass', judgeGatewayClass],
  ['gateway.networking.k8s.io/GRPCRoute', judgeRoute],
  ['gateway.networking.k8s.io/HTTPRoute', judgeRoute],
  ['gateway.networking.k8s.io/TCPRoute', judgeRoute],
  ['gateway.networking.k8s.io/TLSRoute', judgeRoute],
  ['gateway.networking.k8s.io/UDPRoute', judgeRoute],

  ['apiextensions.crossplane.io/Usage', judgeManaged],
  ['protection.crossplane.io/ClusterUsage', judgeManaged],
  ['protection.crossplane.io/Usage', judgeManaged],
  ['pkg.crossplane.io/Configuration', judgePackage],
  ['pkg.crossplane.io/ConfigurationRevision', judgePackage],
  ['pkg.crossplane.io/Function', judgePackage],
  ['pkg.crossplane.io/FunctionRevision', judgePackage],
  ['pkg.crossplane.io/Provider', judgePackage],
  ['pkg.crossplane.io/ProviderRevision', judgePackage],
]);

export const checkFor = (object: KubeObject): Check | undefined => CHECKS.get(`${groupOf(object)}/${kindOf(object)}`);
