why: the first issue is waiting, not failure
healthy: Unknown
reason: DoesNotExist
object:
  apiVersion: cert-manager.io/v1
  kind: Certificate
  metadata: {name: example}
  status:
    conditions:
      - {type: Ready, status: "False", reason: DoesNotExist}
      - {type: Issuing, status: "True", reason: DoesNotExist}
---
why: a renewal leaves a valid certificate in place
healthy: "True"
reason: Ready
object:
  apiVersion: cert-manager.io/v1
  kind: Certificate
  metadata: {name: example}
  status:
    conditions:
      - {type: Ready, status: "True"}
      - {type: Issuing, status: "True", reason: Renewing}
---
why: issuing failed
healthy: "False"
reason: Failed
object:
  apiVersion: cert-manager.io/v1
  kind: Certificate
  metadata: {name: example}
  status:
    conditions:
      - {type: Ready, status: "False", reason: DoesNotExist}
      - {type: Issuing, status: "False", reason: Failed}
---
why: Flux retries a failure under Reconciling
healthy: "False"
reason: UpgradeFailed
object:
  apiVersion: helm.toolkit.fluxcd.io/v2
  kind: HelmRelease
  metadata: {name: example}
  status:
    conditions:
      - {type: Ready, status: "False", reason: UpgradeFailed}
      - {type: Reconciling, status: "True", reason: ProgressingWithRetry}
---
why: its history keeps old failures
healthy: "True"
reason: Ready
object:
  apiVersion: helm.toolkit.fluxcd.io/v2
  kind: HelmRelease
  metadata: {name: example}
  status:
    history: [{status: deployed}, {status: failed}]
    conditions:
      - {type: Ready, status: "True"}
      - {type: Released, status: "True"}
---
why: a suspended release will not see the edit
healthy: Unknown
reason: Paused
object:
  apiVersion: helm.toolkit.fluxcd.io/v2
  kind: HelmRelease
  metadata: {name: example, generation: 2}
  spec: {suspend: true}
  status:
    observedGeneration: 1
    conditions:
      - {type: Ready, status: "True"}
---
why: an OCI repository is only data
healthy: "True"
reason: Exists
object:
  apiVersion: source.toolkit.fluxcd.io/v1
  kind: HelmRepository
  metadata: {name: example}
  spec: {type: oci}
---
why: healthy and synced
healthy: "True"
reason: Healthy
object:
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: example}
  status: {health: {status: Healthy}, sync: {status: Synced}}
---
why: healthy with what it deployed before
healthy: Unknown
reason: NotReady
object:
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: example}
  status: {health: {status: Healthy}, sync: {status: OutOfSync}}
---
why: degraded
healthy: "False"
reason: Degraded
object:
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: example}
  status: {health: {status: Degraded}, sync: {status: Synced}}
---
why: its observedGeneration is a string
healthy: Unknown
reason: NotObserved
object:
  apiVersion: argoproj.io/v1alpha1
  kind: Rollout
  metadata: {name: example, generation: 2}
  status: {observedGeneration: "1", phase: Healthy}
---
why: fully promoted
healthy: "True"
reason: Available
object:
  apiVersion: argoproj.io/v1alpha1
  kind: Rollout
  metadata: {name: example}
  status:
    phase: Healthy
    conditions:
      - {type: Available, status: "True"}
      - {type: Healthy, status: "True"}
      - {type: Completed, status: "True"}
      - {type: Paused, status: "False"}
      - {type: Progressing, status: "True", reason: NewReplicaSetAvailable}
---
why: it has no Ready
healthy: "True"
reason: ResourcesUpToDate
object:
  apiVersion: argoproj.io/v1alpha1
  kind: ApplicationSet
  metadata: {name: example}
  status:
    conditions:
      - {type: ErrorOccurred, status: "False", reason: ApplicationSetUpToDate}
      - {type: ParametersGenerated, status: "True"}
      - {type: ResourcesUpToDate, status: "True"}
---
why: Ready in mid-promotion
healthy: Unknown
reason: Progressing
object:
  apiVersion: promoter.argoproj.io/v1alpha1
  kind: PromotionStrategy
  metadata: {name: example}
  status:
    environments: [{active: {dry: {sha: a}}, proposed: {dry: {sha: b}}}]
    conditions:
      - {type: Ready, status: "True"}
---
why: idle is well
healthy: "True"
reason: Ready
object:
  apiVersion: keda.sh/v1alpha1
  kind: ScaledObject
  metadata: {name: example}
  status:
    conditions:
      - {type: Ready, status: "True"}
      - {type: Active, status: "False", reason: ScalerNotActive}
      - {type: Fallback, status: "False", reason: NoFallbackFound}
---
why: Ready while its scaler is down
healthy: "False"
reason: FallbackExists
object:
  apiVersion: keda.sh/v1alpha1
  kind: ScaledObject
  metadata: {name: example}
  status:
    conditions:
      - {type: Ready, status: "True"}
      - {type: Fallback, status: "True", reason: FallbackExists}
---
why: NotReady while it is created
healthy: Unknown
reason: Creating
object:
  apiVersion: kafka.strimzi.io/v1beta2
  kind: Kafka
  metadata: {name: example}
  status:
    conditions:
      - {type: NotReady, status: "True", reason: Creating}
---
why: NotReady for a fault
healthy: "False"
reason: InvalidResourceException
object:
  apiVersion: kafka.strimzi.io/v1beta2
  kind: Kafka
  metadata: {name: example}
  status:
    conditions:
      - {type: NotReady, status: "True", reason: InvalidResourceException}
---
why: a warning about a deprecated field is no fault
healthy: "True"
reason: Ready
object:
  apiVersion: kafka.strimzi.io/v1beta2
  kind: Kafka
  metadata: {name: example}
  status:
    conditions:
      - {type: Warning, status: "True", reason: DeprecatedFields}
      - {type: Ready, status: "True"}
---
why: a topic's replicas are not pods
healthy: "True"
reason: Ready
object:
  apiVersion: kafka.strimzi.io/v1beta2
  kind: KafkaTopic
  metadata: {name: example}
  spec: {replicas: 3}
  status:
    conditions:
      - {type: Ready, status: "True"}
---
why: a failed backup does not make the database unhealthy
healthy: "True"
reason: Ready
object:
  apiVersion: postgresql.cnpg.io/v1
  kind: Cluster
  metadata: {name: example}
  status:
    phase: Cluster in healthy state
    instances: 3
    readyInstances: 3
    conditions:
      - {type: Ready, status: "True"}
      - {type: LastBackupSucceeded, status: "False", reason: LastBackupFailed}
---
why: its phases are prose
healthy: Unknown
reason: NotReady
object:
  apiVersion: postgresql.cnpg.io/v1
  kind: Cluster
  metadata: {name: example}
  status:
    phase: Upgrading cluster
    conditions:
      - {type: Ready, status: "True"}
---
why: the store refuses
healthy: "False"
reason: SecretSyncedError
object:
  apiVersion: external-secrets.io/v1
  kind: ExternalSecret
  metadata: {name: example}
  status:
    conditions:
      - {type: Ready, status: "False", reason: SecretSyncedError}
---
why: Synced is all that it has
healthy: "True"
reason: Synced
object:
  apiVersion: bitnami.com/v1alpha1
  kind: SealedSecret
  metadata: {name: example}
  status:
    conditions:
      - {type: Synced, status: "True"}
---
why: it gives no reason
healthy: "False"
reason: Unhealthy
object:
  apiVersion: bitnami.com/v1alpha1
  kind: SealedSecret
  metadata: {name: example}
  status:
    conditions:
      - {type: Synced, status: "False", message: "no key could decrypt secret"}
---
why: Knative works under Unknown
healthy: Unknown
reason: RevisionMissing
object:
  apiVersion: serving.knative.dev/v1
  kind: Service
  metadata: {name: example}
  status:
    conditions:
      - {type: Ready, status: "Unknown", reason: RevisionMissing}
---
why: so False is final
healthy: "False"
reason: NotOwned
object:
  apiVersion: serving.knative.dev/v1
  kind: Service
  metadata: {name: example}
  status:
    conditions:
      - {type: Ready, status: "False", reason: NotOwned}
---
why: Provisioned comes before Ready
healthy: Unknown
reason: WaitingForControlPlane
object:
  apiVersion: cluster.x-k8s.io/v1beta1
  kind: Cluster
  metadata: {name: example}
  status:
    phase: Provisioned
    conditions:
      - {type: Ready, status: "False", reason: WaitingForControlPlane}
---
why: severity tells of failure
healthy: "False"
reason: Halted
object:
  apiVersion: cluster.x-k8s.io/v1beta1
  kind: Cluster
  metadata: {name: example}
  status: {conditions: [{type: Ready, status: "False", reason: Halted, severity: Error}]}
---
why: available, but the edit was refused
healthy: "False"
reason: ReconciliationFailed
object:
  apiVersion: monitoring.coreos.com/v1
  kind: Prometheus
  metadata: {name: example}
  status:
    conditions:
      - {type: Available, status: "True"}
      - {type: Reconciled, status: "False", reason: ReconciliationFailed}
---
why: its status has a fourth value
healthy: Unknown
reason: SomePodsNotReady
object:
  apiVersion: monitoring.coreos.com/v1
  kind: Prometheus
  metadata: {name: example}
  status:
    conditions:
      - {type: Available, status: "Degraded", reason: SomePodsNotReady}
      - {type: Reconciled, status: "True"}
---
why: ACK has its own names
healthy: "True"
reason: Healthy
object:
  apiVersion: s3.services.k8s.aws/v1alpha1
  kind: Bucket
  metadata: {name: example}
  status:
    conditions:
      - {type: ACK.ResourceSynced, status: "True"}
---
why: a terminal error
healthy: "False"
reason: Unhealthy
object:
  apiVersion: s3.services.k8s.aws/v1alpha1
  kind: Bucket
  metadata: {name: example}
  status:
    conditions:
      - {type: ACK.ResourceSynced, status: "False"}
      - {type: ACK.Terminal, status: "True"}
---
why: a retried error
healthy: "False"
reason: Unhealthy
object:
  apiVersion: s3.services.k8s.aws/v1alpha1
  kind: Bucket
  metadata: {name: example}
  status:
    conditions:
      - {type: ACK.ResourceSynced, status: "Unknown"}
      - {type: ACK.Recoverable, status: "True"}
---
why: an update is not a failure
healthy: Unknown
reason: Updating
object:
  apiVersion: sql.cnrm.cloud.google.com/v1beta1
  kind: SQLInstance
  metadata: {name: example}
  status:
    conditions:
      - {type: Ready, status: "False", reason: Updating}
---
why: it has no summary
healthy: "True"
reason: AllReplicasReady
object:
  apiVersion: rabbitmq.com/v1beta1
  kind: RabbitmqCluster
  metadata: {name: example}
  status:
    conditions:
      - {type: AllReplicasReady, status: "True"}
      - {type: ClusterAvailable, status: "True"}
      - {type: NoWarnings, status: "False", reason: MemoryRequestAndLimitDifferent}
      - {type: ReconcileSuccess, status: "True"}
---
why: health is a colour
healthy: "False"
reason: Red
object:
  apiVersion: elasticsearch.k8s.elastic.co/v1
  kind: Elasticsearch
  metadata: {name: example}
  status: {phase: Ready, health: red}
---
why: its conditions are per router
healthy: "True"
reason: Admitted
object:
  apiVersion: route.openshift.io/v1
  kind: Route
  metadata: {name: example}
  status:
    ingress:
      - routerName: default
        conditions:
          - {type: Admitted, status: "True"}
---
why: 1 is Accepted
healthy: "True"
reason: Healthy
object:
  apiVersion: gateway.solo.io/v1
  kind: VirtualService
  metadata: {name: example}
  status: {state: 1}
---
why: 2 is Rejected
healthy: "False"
reason: Unhealthy
quote: domain conflict
object:
  apiVersion: gateway.solo.io/v1
  kind: VirtualService
  metadata: {name: example}
  status: {state: 2, reason: domain conflict}
---
why: older versions leave only a hash
healthy: "True"
reason: Healthy
object:
  apiVersion: grafana.integreatly.org/v1beta1
  kind: GrafanaDatasource
  metadata: {name: example}
  status: {hash: 5e1f}
---
why: no Grafana took it
healthy: "False"
reason: Unhealthy
object:
  apiVersion: grafana.integreatly.org/v1beta1
  kind: GrafanaDatasource
  metadata: {name: example}
  status: {hash: 5e1f, NoMatchingInstances: true}
---
why: created is all that it says
healthy: "True"
reason: Done
object:
  apiVersion: templates.gatekeeper.sh/v1
  kind: ConstraintTemplate
  metadata: {name: example}
  status: {created: true}
---
why: nothing is left to install
healthy: "True"
reason: Healthy
object:
  apiVersion: operators.coreos.com/v1alpha1
  kind: Subscription
  metadata: {name: example}
  status:
    state: AtLatestKnown
    conditions:
      - {type: CatalogSourcesUnhealthy, status: "False"}
---
why: a sidecar has no pods
healthy: "True"
reason: Healthy
object:
  apiVersion: opentelemetry.io/v1beta1
  kind: OpenTelemetryCollector
  metadata: {name: example}
  spec: {mode: sidecar}
---
why: its count is a ratio
healthy: Unknown
reason: ReplicasUnavailable
object:
  apiVersion: opentelemetry.io/v1beta1
  kind: OpenTelemetryCollector
  metadata: {name: example}
  status: {scale: {statusReplicas: 1/2}}
---
why: what it refers to has failed for good
healthy: "False"
reason: Unhealthy
object:
  apiVersion: ec2.services.k8s.aws/v1alpha1
  kind: Subnet
  status:
    conditions:
      - {type: ACK.ReferencesResolved, status: "False"}
---
why: the new pods are not promoted yet
healthy: Unknown
reason: Progressing
object:
  apiVersion: argoproj.io/v1alpha1
  kind: Rollout
  status:
    currentPodHash: new
    blueGreen: {activeSelector: old}
    conditions:
      - {type: Available, status: "True"}
---
why: the new pods are the stable ones
healthy: "True"
reason: Available
object:
  apiVersion: argoproj.io/v1alpha1
  kind: Rollout
  status:
    currentPodHash: new
    stableRS: new
    conditions:
      - {type: Available, status: "True"}
---
why: the new model cannot be loaded
healthy: "False"
reason: Unhealthy
object:
  apiVersion: serving.kserve.io/v1beta1
  kind: InferenceService
  status:
    modelStatus: {transitionStatus: BlockedByFailedLoad}
    conditions:
      - {type: Ready, status: "True"}
---
why: False ends a run, whatever the reason
healthy: "False"
reason: CouldntGetPipeline
object:
  apiVersion: tekton.dev/v1
  kind: PipelineRun
  status:
    conditions:
      - {type: Succeeded, status: "False", reason: CouldntGetPipeline}
---
why: one trigger is broken
healthy: "False"
reason: PartialTriggerError
object:
  apiVersion: keda.sh/v1alpha1
  kind: ScaledObject
  status:
    conditions:
      - {type: Ready, status: "Unknown", reason: PartialTriggerError}
---
why: only an early stage has succeeded
healthy: Unknown
reason: NotReady
object:
  apiVersion: grafana.integreatly.org/v1beta1
  kind: Grafana
  status:
    stage: config
    stageStatus: success
