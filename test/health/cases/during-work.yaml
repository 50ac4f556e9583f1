why: what is missing while a server is set up is no failure
healthy: Unknown
reason: NotFound
object:
  apiVersion: example.org/v1
  kind: Server
  status:
    phase: Waiting for the first member
    conditions: [{type: LeaderKnown, status: "False", reason: NotFound}, {type: Ready, status: "False"}]
---
why: but it is one while the controller does nothing
healthy: "False"
reason: SecretNotFound
object:
  apiVersion: example.org/v1
  kind: Server
  status:
    phase: Pending
    conditions: [{type: Ready, status: "False", reason: SecretNotFound}]
---
why: or only tries again
healthy: "False"
reason: SecretNotFound
object:
  apiVersion: example.org/v1
  kind: Server
  status:
    conditions:
      - {type: Ready, status: "False", reason: SecretNotFound}
      - {type: Reconciling, status: "True", reason: ProgressingWithRetry}
---
why: an attempt that failed counts beside work, and beside a symptom
healthy: "False"
reason: CreateFailed
object:
  apiVersion: example.org/v1
  kind: Server
  status:
    phase: Provisioning
    conditions:
      - {type: Degraded, status: "True", reason: MembersDown}
      - {type: VolumeReady, status: "False", reason: CreateFailed}
---
why: it is degraded while its members restart
healthy: Unknown
reason: MembersDown
object:
  apiVersion: example.org/v1
  kind: Server
  status:
    conditions:
      - {type: Degraded, status: "True", reason: MembersDown}
      - {type: Progressing, status: "True", reason: RollingRestart}
---
why: the server that it is starting does not answer yet
healthy: Unknown
reason: ReconcileError
object:
  apiVersion: example.org/v1
  kind: Server
  status:
    state: Starting
    conditions: [{type: Ready, status: "False", reason: ReconcileError, message: "dial tcp: connection refused"}]
---
why: a probe fails until there is a cluster to probe
healthy: Unknown
reason: ProbeFailed
object:
  apiVersion: cluster.x-k8s.io/v1beta2
  kind: Cluster
  status:
    phase: Provisioning
    conditions:
      - {type: Available, status: "False", reason: NotAvailable}
      - {type: RemoteConnectionProbe, status: "False", reason: ProbeFailed}
---
why: failing over is work
healthy: Unknown
reason: NotReady
object: {apiVersion: postgresql.cnpg.io/v1, kind: Cluster, status: {phase: Failing over}}
---
why: red while its changes are applied
healthy: Unknown
reason: Red
object: {apiVersion: elasticsearch.k8s.elastic.co/v1, kind: Elasticsearch, status: {phase: ApplyingChanges, health: red}}
---
why: red until its first pod is available
healthy: Unknown
reason: Red
object: {apiVersion: kibana.k8s.elastic.co/v1, kind: Kibana, status: {count: 1, health: red}}
---
why: the work shows deeper in the status
healthy: Unknown
reason: RevisionMissing
object:
  apiVersion: serving.kserve.io/v1beta1
  kind: InferenceService
  status:
    modelStatus: {transitionStatus: InProgress}
    conditions: [{type: Ready, status: "False", reason: RevisionMissing}]
---
why: a Secret that no longer fits is about to be issued again
healthy: Unknown
reason: SecretMismatch
object:
  apiVersion: cert-manager.io/v1
  kind: Certificate
  status:
    conditions: [{type: Ready, status: "False", reason: SecretMismatch}]
---
why: unless that has failed
healthy: "False"
reason: Failed
object:
  apiVersion: cert-manager.io/v1
  kind: Certificate
  status:
    conditions: [{type: Ready, status: "False", reason: SecretMismatch}, {type: Issuing, status: "False", reason: Failed}]
---
why: a failed phase is as old as the conditions beside it
healthy: Unknown
reason: NotObserved
object:
  apiVersion: example.org/v1
  kind: Server
  metadata: {generation: 3}
  status:
    phase: Failed
    conditions: [{type: Ready, status: "False", observedGeneration: 2}]
---
why: a generation that moves only on success does not date a failure
healthy: "False"
reason: Failed
object:
  apiVersion: example.org/v1
  kind: Server
  metadata: {generation: 3}
  status: {phase: Failed, lastAppliedGeneration: 2}
---
why: it is degraded with the source that it had before
healthy: Unknown
reason: NotObserved
object:
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  spec: {source: {chart: blog, targetRevision: 2.0.1}}
  status:
    health: {status: Degraded}
    sync: {status: Synced, comparedTo: {source: {chart: blog, targetRevision: 2.0.0}}}
---
why: it is degraded with the source that it has now
healthy: "False"
reason: Degraded
object:
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  spec: {sources: [{chart: blog, path: "", targetRevision: 2.0.1}]}
  status:
    health: {status: Degraded}
    sync: {status: Synced, comparedTo: {sources: [{chart: blog, targetRevision: 2.0.1}]}}
---
why: a new attempt has begun, beside the details of the last
healthy: Unknown
reason: UpgradeFailed
object:
  apiVersion: helm.toolkit.fluxcd.io/v2
  kind: HelmRelease
  status:
    conditions:
      - {type: Reconciling, status: "True", reason: Progressing}
      - {type: Ready, status: Unknown, reason: Progressing}
      - {type: Released, status: "False", reason: UpgradeFailed}
---
why: the cloud takes no request while it modifies the instance
healthy: Unknown
reason: Unhealthy
object:
  apiVersion: rds.services.k8s.aws/v1alpha1
  kind: DBInstance
  status:
    dbInstanceStatus: modifying
    conditions: [{type: ACK.Recoverable, status: "True", message: "InvalidDBInstanceState: it is not available"}]
---
why: it is degraded only by a wait
healthy: Unknown
reason: ResourceNotReady
object:
  apiVersion: example.org/v1
  kind: Server
  status:
    conditions: [{type: Degraded, status: "True", reason: ResourceNotReady, message: Waiting for the API server}]
---
why: its new source was refused, in a condition that has no status
healthy: "False"
reason: Unhealthy
quote: not permitted
object:
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  spec: {source: {chart: other}}
  status:
    conditions: [{type: InvalidSpecError, message: the repository is not permitted}]
    sync: {status: Unknown, comparedTo: {source: {chart: blog}}}
