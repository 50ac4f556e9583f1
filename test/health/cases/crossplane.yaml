why: ready and synced
healthy: "True"
reason: Available
object:
  apiVersion: rds.aws.upbound.io/v1beta1
  kind: Instance
  metadata: {name: example, generation: 2}
  spec: {forProvider: {}}
  status:
    conditions:
      - {type: Ready, status: "True", reason: Available}
      - {type: Synced, status: "True", reason: ReconcileSuccess, observedGeneration: 2}
---
why: a file for crossplane render often has Ready alone
healthy: "True"
reason: Available
object:
  apiVersion: rds.aws.upbound.io/v1beta1
  kind: Instance
  metadata: {name: example}
  spec: {forProvider: {}}
  status:
    conditions:
      - {type: Ready, status: "True"}
---
why: the provider has not looked at it yet
healthy: Unknown
reason: Creating
object:
  apiVersion: rds.aws.upbound.io/v1beta1
  kind: Instance
  metadata: {name: example, generation: 1}
  spec: {forProvider: {}}
---
why: creating is not failing
healthy: Unknown
reason: Creating
object:
  apiVersion: rds.aws.upbound.io/v1beta1
  kind: Instance
  metadata: {name: example}
  spec: {forProvider: {}}
  status:
    conditions:
      - {type: Ready, status: "False", reason: Creating}
      - {type: Synced, status: "True", reason: ReconcileSuccess}
---
why: it should be there and is not
healthy: "False"
reason: Unavailable
object:
  apiVersion: rds.aws.upbound.io/v1beta1
  kind: Instance
  metadata: {name: example}
  spec: {forProvider: {}}
  status:
    conditions:
      - {type: Ready, status: "False", reason: Unavailable}
      - {type: Synced, status: "True", reason: ReconcileSuccess}
---
why: health must not lapse at every edit
healthy: "True"
reason: Available
object:
  apiVersion: rds.aws.upbound.io/v1beta1
  kind: Instance
  metadata: {name: example, generation: 2}
  spec: {forProvider: {}}
  status:
    conditions:
      - {type: Ready, status: "True", reason: Available}
      - {type: Synced, status: "True", reason: ReconcileSuccess, observedGeneration: 1}
---
why: nor while an update runs
healthy: "True"
reason: Available
object:
  apiVersion: rds.aws.upbound.io/v1beta1
  kind: Instance
  metadata: {name: example}
  spec: {forProvider: {}}
  status:
    conditions:
      - {type: Ready, status: "True", reason: Available}
      - {type: Synced, status: "True", reason: ReconcileSuccess}
      - {type: AsyncOperation, status: "False", reason: Ongoing}
      - {type: LastAsyncOperation, status: "True", reason: Success}
---
why: Ready stays True when an update is refused
healthy: "False"
reason: ReconcileError
quote: bad class
object:
  apiVersion: rds.aws.upbound.io/v1beta1
  kind: Instance
  metadata: {name: example, generation: 2}
  spec: {forProvider: {}}
  status:
    conditions:
      - {type: Ready, status: "True"}
      - {type: Synced, status: "False", reason: ReconcileError, observedGeneration: 2, message: "update failed: bad class"}
---
why: the error of an earlier edit is not held against its fix
healthy: Unknown
reason: NotObserved
object:
  apiVersion: rds.aws.upbound.io/v1beta1
  kind: Instance
  metadata: {name: example, generation: 3}
  spec: {forProvider: {}}
  status:
    conditions:
      - {type: Ready, status: "True"}
      - {type: Synced, status: "False", reason: ReconcileError, observedGeneration: 2}
---
why: a reference that is not resolved is waiting
healthy: Unknown
reason: AwaitingReference
object:
  apiVersion: rds.aws.upbound.io/v1beta1
  kind: Instance
  metadata: {name: example}
  spec: {forProvider: {}}
  status:
    conditions:
      - {type: Synced, status: "False", reason: ReconcileError, message: "cannot resolve references: referenced field was empty"}
---
why: a reference that may not be read will never resolve
healthy: "False"
reason: ReconcileError
object:
  apiVersion: rds.aws.upbound.io/v1beta1
  kind: Instance
  metadata: {name: example}
  spec: {forProvider: {}}
  status:
    conditions:
      - {type: Synced, status: "False", reason: ReconcileError, message: "cannot resolve references: vpcs is forbidden"}
---
why: paused, and as ready as it was
healthy: "True"
reason: Paused
object:
  apiVersion: rds.aws.upbound.io/v1beta1
  kind: Instance
  metadata: {name: example}
  spec: {forProvider: {}}
  status:
    conditions:
      - {type: Ready, status: "True"}
      - {type: Synced, status: "False", reason: ReconcilePaused}
---
why: paused before it was ever ready
healthy: Unknown
reason: Paused
object:
  apiVersion: rds.aws.upbound.io/v1beta1
  kind: Instance
  metadata: {name: example}
  spec: {forProvider: {}}
  status:
    conditions:
      - {type: Synced, status: "False", reason: ReconcilePaused}
---
why: an async failure counts under a green Synced
healthy: "False"
reason: AsyncUpdateFailure
quote: no capacity
object:
  apiVersion: rds.aws.upbound.io/v1beta1
  kind: Instance
  metadata: {name: example}
  spec: {forProvider: {}}
  status:
    conditions:
      - {type: Ready, status: "True", reason: Available}
      - {type: Synced, status: "True", reason: ReconcileSuccess}
      - {type: LastAsyncOperation, status: "False", reason: AsyncUpdateFailure, message: "no capacity"}
---
why: the async failure names the cause where Synced does not
healthy: "False"
reason: AsyncCreateFailure
quote: no capacity
object:
  apiVersion: rds.aws.upbound.io/v1beta1
  kind: Instance
  metadata: {name: example}
  spec: {forProvider: {}}
  status:
    conditions:
      - {type: Synced, status: "False", reason: ReconcileError, message: "create failed"}
      - {type: LastAsyncOperation, status: "False", reason: AsyncCreateFailure, message: "no capacity"}
---
why: a later success supersedes an async failure
healthy: "True"
reason: Available
object:
  apiVersion: rds.aws.upbound.io/v1beta1
  kind: Instance
  metadata: {name: example}
  spec: {forProvider: {}}
  status:
    conditions:
      - {type: Ready, status: "True"}
      - {type: Synced, status: "True"}
      - {type: LastAsyncOperation, status: "False", reason: ApplyFailure, lastTransitionTime: "2026-01-05T10:00:00Z"}
      - {type: AsyncOperation, status: "True", reason: Finished, lastTransitionTime: "2026-01-05T11:00:00Z"}
---
why: an operation that failed is Finished at the same moment
healthy: "False"
reason: ApplyFailure
object:
  apiVersion: rds.aws.upbound.io/v1beta1
  kind: Instance
  metadata: {name: example}
  spec: {forProvider: {}}
  status:
    conditions:
      - {type: Ready, status: "True"}
      - {type: Synced, status: "True"}
      - {type: LastAsyncOperation, status: "False", reason: ApplyFailure, lastTransitionTime: "2026-01-05T10:00:00Z"}
      - {type: AsyncOperation, status: "True", reason: Finished, lastTransitionTime: "2026-01-05T10:00:00Z"}
---
why: a later operation may be the fix
healthy: Unknown
reason: Retrying
object:
  apiVersion: rds.aws.upbound.io/v1beta1
  kind: Instance
  metadata: {name: example}
  spec: {forProvider: {}}
  status:
    conditions:
      - {type: Ready, status: "True"}
      - {type: Synced, status: "True"}
      - {type: LastAsyncOperation, status: "False", reason: ApplyFailure, lastTransitionTime: "2026-01-05T10:00:00Z"}
      - {type: AsyncOperation, status: "False", reason: Ongoing, lastTransitionTime: "2026-01-05T11:00:00Z"}
---
why: UpToDate tells of a failed update
healthy: "False"
reason: UpdateFailed
object:
  apiVersion: rds.aws.upbound.io/v1beta1
  kind: Instance
  metadata: {name: example}
  spec: {forProvider: {}}
  status:
    conditions:
      - {type: Ready, status: "True", reason: Available}
      - {type: Synced, status: "True", reason: ReconcileSuccess}
      - {type: UpToDate, status: "False", reason: UpdateFailed}
---
why: UpToDate tells of an update under way
healthy: "True"
reason: Available
object:
  apiVersion: rds.aws.upbound.io/v1beta1
  kind: Instance
  metadata: {name: example}
  spec: {forProvider: {}}
  status:
    conditions:
      - {type: Ready, status: "True", reason: Available}
      - {type: Synced, status: "True", reason: ReconcileSuccess}
      - {type: UpToDate, status: "False", reason: UpdateRequested}
---
why: an observed resource may never get Ready
healthy: "True"
reason: Observed
object:
  apiVersion: rds.aws.upbound.io/v1beta1
  kind: Instance
  metadata: {name: example}
  spec: {forProvider: {}, managementPolicies: [Observe]}
  status:
    conditions:
      - {type: Synced, status: "True", reason: ReconcileSuccess}
---
why: there is nothing to observe
healthy: "False"
reason: ExternalResourceMissing
object:
  apiVersion: rds.aws.upbound.io/v1beta1
  kind: Instance
  metadata: {name: example}
  spec: {forProvider: {}, managementPolicies: [Observe]}
  status:
    conditions:
      - {type: Synced, status: "False", reason: ReconcileError, message: "observe failed: external resource does not exist"}
---
why: an Object is Ready long before what it wraps
healthy: Unknown
reason: ReplicasUnavailable
object:
  apiVersion: kubernetes.crossplane.io/v1alpha2
  kind: Object
  metadata: {name: example}
  status:
    atProvider:
      manifest:
        apiVersion: apps/v1
        kind: Deployment
        status: {replicas: 1, updatedReplicas: 1}
    conditions:
      - {type: Ready, status: "True", reason: Available}
      - {type: Synced, status: "True", reason: ReconcileSuccess}
---
why: what it wraps is well
healthy: "True"
reason: Available
object:
  apiVersion: kubernetes.crossplane.io/v1alpha2
  kind: Object
  metadata: {name: example}
  status:
    atProvider:
      manifest:
        apiVersion: apps/v1
        kind: Deployment
        status: {replicas: 1, updatedReplicas: 1, availableReplicas: 1}
    conditions:
      - {type: Ready, status: "True", reason: Available}
      - {type: Synced, status: "True", reason: ReconcileSuccess}
---
why: what it wraps has failed
healthy: "False"
reason: ProgressDeadlineExceeded
object:
  apiVersion: kubernetes.crossplane.io/v1alpha2
  kind: Object
  metadata: {name: example}
  status:
    atProvider:
      manifest:
        apiVersion: apps/v1
        kind: Deployment
        status: {conditions: [{type: Progressing, status: "False", reason: ProgressDeadlineExceeded}]}
    conditions:
      - {type: Ready, status: "True", reason: Available}
      - {type: Synced, status: "True", reason: ReconcileSuccess}
---
why: the snapshot is older than the edit
healthy: Unknown
reason: NotObserved
object:
  apiVersion: kubernetes.crossplane.io/v1alpha2
  kind: Object
  metadata: {name: example, generation: 2}
  status:
    atProvider:
      manifest:
        apiVersion: apps/v1
        kind: Deployment
        status: {conditions: [{type: Progressing, status: "False", reason: ProgressDeadlineExceeded}]}
    conditions:
      - {type: Ready, status: "True", reason: Available}
      - {type: Synced, status: "True", reason: ReconcileSuccess, observedGeneration: 1}
---
why: its own error outranks a healthy snapshot
healthy: "False"
reason: ReconcileError
object:
  apiVersion: kubernetes.crossplane.io/v1alpha2
  kind: Object
  metadata: {name: example}
  status:
    atProvider:
      manifest:
        apiVersion: v1
        kind: ConfigMap
    conditions:
      - {type: Ready, status: "True"}
      - {type: Synced, status: "False", reason: ReconcileError}
---
why: Unavailable is how a readiness policy says not yet
healthy: Unknown
reason: Unavailable
object:
  apiVersion: kubernetes.crossplane.io/v1alpha2
  kind: Object
  metadata: {name: example}
  status:
    atProvider:
      manifest:
        apiVersion: v1
        kind: ConfigMap
    conditions:
      - {type: Ready, status: "False", reason: Unavailable}
---
why: a live Object without a snapshot proves nothing
healthy: Unknown
reason: NotObserved
object:
  apiVersion: kubernetes.crossplane.io/v1alpha2
  kind: Object
  metadata: {name: example, managedFields: []}
  spec: {forProvider: {manifest: {apiVersion: apps/v1, kind: Deployment}}}
  status:
    conditions:
      - {type: Ready, status: "True", reason: Available}
      - {type: Synced, status: "True", reason: ReconcileSuccess}
---
why: a file for crossplane render seldom has a snapshot
healthy: "True"
reason: Available
object:
  apiVersion: kubernetes.crossplane.io/v1alpha2
  kind: Object
  metadata: {name: example}
  spec: {forProvider: {manifest: {apiVersion: apps/v1, kind: Deployment}}}
  status:
    conditions:
      - {type: Ready, status: "True", reason: Available}
      - {type: Synced, status: "True", reason: ReconcileSuccess}
---
why: a snapshot with neither status nor generation is a sketch
healthy: "True"
reason: Available
object:
  apiVersion: kubernetes.crossplane.io/v1alpha2
  kind: Object
  metadata: {name: example}
  status:
    atProvider:
      manifest:
        apiVersion: apps/v1
        kind: Deployment
    conditions:
      - {type: Ready, status: "True", reason: Available}
      - {type: Synced, status: "True", reason: ReconcileSuccess}
---
why: a silent kind is no better for being wrapped
healthy: Unknown
reason: NoHealthSignal
object:
  apiVersion: kubernetes.crossplane.io/v1alpha2
  kind: Object
  metadata: {name: example}
  status:
    atProvider:
      manifest:
        apiVersion: example.org/v1
        kind: Widget
        metadata: {generation: 1}
    conditions:
      - {type: Ready, status: "True", reason: Available}
      - {type: Synced, status: "True", reason: ReconcileSuccess}
---
why: a readiness policy is its author's verdict on a silent kind
healthy: "True"
reason: Available
object:
  apiVersion: kubernetes.crossplane.io/v1alpha2
  kind: Object
  metadata: {name: example}
  spec: {readiness: {policy: DeriveFromCelQuery}}
  status:
    atProvider:
      manifest:
        apiVersion: example.org/v1
        kind: Widget
        metadata: {generation: 1}
    conditions:
      - {type: Ready, status: "True", reason: Available}
      - {type: Synced, status: "True", reason: ReconcileSuccess}
---
why: rules reach what is wrapped
healthy: "True"
reason: Available
rules:
  - {match: {kind: Widget}, alwaysHealthy: true}
object:
  apiVersion: kubernetes.crossplane.io/v1alpha2
  kind: Object
  metadata: {name: example}
  status:
    atProvider:
      manifest:
        apiVersion: example.org/v1
        kind: Widget
        metadata: {generation: 1}
    conditions:
      - {type: Ready, status: "True", reason: Available}
      - {type: Synced, status: "True", reason: ReconcileSuccess}
---
why: deployed
healthy: "True"
reason: Available
object:
  apiVersion: helm.m.crossplane.io/v1beta1
  kind: Release
  metadata: {name: example}
  status:
    atProvider: {state: deployed}
    conditions:
      - {type: Ready, status: "True", reason: Available}
      - {type: Synced, status: "True", reason: ReconcileSuccess}
---
why: an upgrade is Unavailable without having failed
healthy: Unknown
reason: ReleasePending
object:
  apiVersion: helm.m.crossplane.io/v1beta1
  kind: Release
  metadata: {name: example}
  status:
    atProvider: {state: pending-upgrade}
    conditions:
      - {type: Ready, status: "False", reason: Unavailable}
---
why: the state outranks Ready
healthy: "False"
reason: ReleaseFailed
quote: hook failed
object:
  apiVersion: helm.m.crossplane.io/v1beta1
  kind: Release
  metadata: {name: example}
  status:
    atProvider: {state: failed, releaseDescription: hook failed}
    conditions:
      - {type: Ready, status: "True", reason: Available}
      - {type: Synced, status: "True", reason: ReconcileSuccess}
---
why: a nested XR without this function has Ready and Synced
healthy: "True"
reason: Available
object:
  apiVersion: example.org/v1
  kind: XNetwork
  metadata: {name: example}
  spec: {compositionRef: {name: network}}
  status:
    conditions:
      - {type: Ready, status: "True", reason: Available}
      - {type: Synced, status: "True", reason: ReconcileSuccess}
---
why: its resources are not ready yet
healthy: Unknown
reason: Creating
object:
  apiVersion: example.org/v1
  kind: XNetwork
  metadata: {name: example}
  spec: {compositionRef: {name: network}}
  status:
    conditions:
      - {type: Ready, status: "False", reason: Creating}
      - {type: Synced, status: "True", reason: ReconcileSuccess}
---
why: its pipeline fails
healthy: "False"
reason: ReconcileError
object:
  apiVersion: example.org/v1
  kind: XNetwork
  metadata: {name: example}
  spec: {compositionRef: {name: network}}
  status:
    conditions:
      - {type: Ready, status: "True"}
      - {type: Synced, status: "False", reason: ReconcileError}
---
why: its own verdict outranks Ready, however far observedGeneration lags
healthy: "False"
reason: ReconcileError
object:
  apiVersion: example.org/v1
  kind: XNetwork
  metadata: {name: example, generation: 2}
  spec: {compositionRef: {name: network}}
  status:
    observedGeneration: 0
    feedback:
      phase: Failed
      observed: {compositeGeneration: 2}
      resources: [{name: vpc, healthy: "False", reason: ReconcileError}]
    conditions:
      - {type: Ready, status: "True", reason: Available}
      - {type: Synced, status: "True", reason: ReconcileSuccess}
---
why: its failure is about the edit before
healthy: Unknown
reason: NotObserved
object:
  apiVersion: example.org/v1
  kind: XNetwork
  metadata: {name: example, generation: 3}
  spec: {compositionRef: {name: network}}
  status:
    observedGeneration: 0
    feedback:
      phase: Failed
      observed: {compositeGeneration: 2}
      resources: [{name: vpc, healthy: "False", reason: ReconcileError}]
    conditions:
      - {type: Ready, status: "True", reason: Available}
      - {type: Synced, status: "True", reason: ReconcileSuccess}
---
why: its conditions land one write after its status
healthy: "True"
reason: Available
object:
  apiVersion: example.org/v1
  kind: XNetwork
  metadata: {name: example, generation: 2}
  spec: {compositionRef: {name: network}}
  status:
    observedGeneration: 0
    feedback:
      phase: Progressing
      observed: {compositeGeneration: 2}
      resources: [{name: vpc, healthy: "True", reason: ReconcileError}]
    conditions:
      - {type: Ready, status: "True", reason: Available}
      - {type: Synced, status: "True", reason: ReconcileSuccess}
      - {type: ResourcesHealthy, status: "False"}
---
why: something in it is rolling out
healthy: Unknown
reason: ResourcesPending
object:
  apiVersion: example.org/v1
  kind: XNetwork
  metadata: {name: example, generation: 2}
  spec: {compositionRef: {name: network}}
  status:
    observedGeneration: 0
    feedback:
      phase: Progressing
      observed: {compositeGeneration: 2}
      resources: [{name: vpc, healthy: "Unknown", reason: ReconcileError}]
    conditions:
      - {type: Ready, status: "True", reason: Available}
      - {type: Synced, status: "True", reason: ReconcileSuccess}
---
why: with no room for status, the condition tells
healthy: "False"
reason: ResourcesUnhealthy
object:
  apiVersion: example.org/v1
  kind: XNetwork
  metadata: {name: example}
  spec: {compositionRef: {name: network}}
  status:
    conditions:
      - {type: Ready, status: "True", reason: Available}
      - {type: Synced, status: "True", reason: ReconcileSuccess}
      - {type: ResourcesHealthy, status: "False"}
---
why: installed and healthy
healthy: "True"
reason: Healthy
object:
  apiVersion: pkg.crossplane.io/v1
  kind: Provider
  metadata: {name: example}
  status:
    conditions:
      - {type: Installed, status: "True"}
      - {type: Healthy, status: "True"}
---
why: installed is not enough
healthy: Unknown
reason: Installing
object:
  apiVersion: pkg.crossplane.io/v1
  kind: Provider
  metadata: {name: example}
  status:
    conditions:
      - {type: Installed, status: "True"}
---
why: a new version is being fetched
healthy: Unknown
reason: UnpackingPackage
object:
  apiVersion: pkg.crossplane.io/v1
  kind: Provider
  metadata: {name: example}
  status:
    conditions:
      - {type: Installed, status: "False", reason: UnpackingPackage}
      - {type: Healthy, status: "True"}
---
why: it is called unhealthy while its pod starts
healthy: Unknown
reason: Installing
object:
  apiVersion: pkg.crossplane.io/v1
  kind: Provider
  metadata: {name: example}
  status:
    conditions:
      - {type: Installed, status: "True"}
      - {type: Healthy, status: "False", reason: UnhealthyPackageRevision, message: "Deployment does not have minimum availability."}
---
why: its image does not exist
healthy: "False"
reason: UnpackingPackage
object:
  apiVersion: pkg.crossplane.io/v1
  kind: Provider
  metadata: {name: example}
  status:
    conditions:
      - {type: Installed, status: "False", reason: UnpackingPackage, message: "cannot unpack package: MANIFEST_UNKNOWN"}
---
why: both halves of a revision count
healthy: "False"
reason: UnhealthyPackageRevision
object:
  apiVersion: pkg.crossplane.io/v1
  kind: FunctionRevision
  metadata: {name: example}
  status:
    conditions:
      - {type: RevisionHealthy, status: "True"}
      - {type: RuntimeHealthy, status: "False", reason: UnhealthyPackageRevision}
---
why: a Usage has Ready and no Synced
healthy: "True"
reason: Available
object:
  apiVersion: protection.crossplane.io/v1beta1
  kind: Usage
  metadata: {name: example}
  status:
    conditions:
      - {type: Ready, status: "True", reason: Available}
---
why: a new Usage needs no rule
healthy: Unknown
reason: Creating
object:
  apiVersion: protection.crossplane.io/v1beta1
  kind: Usage
  metadata: {name: example}
---
why: an XRD is Established
healthy: "True"
reason: Established
object:
  apiVersion: apiextensions.crossplane.io/v2
  kind: CompositeResourceDefinition
  metadata: {name: example}
  status:
    conditions:
      - {type: Established, status: "True", reason: WatchingCompositeResource}
---
why: an Operation is Synced but never Ready
healthy: "True"
reason: Succeeded
object:
  apiVersion: ops.crossplane.io/v1alpha1
  kind: Operation
  metadata: {name: example}
  status:
    conditions:
      - {type: Synced, status: "True", reason: ReconcileSuccess}
      - {type: Succeeded, status: "True", reason: PipelineSuccess}
---
why: an upgrade has mended it, though the provider still counts the rollback
healthy: "True"
reason: Available
object:
  apiVersion: helm.crossplane.io/v1beta1
  kind: Release
  status:
    failed: 1
    atProvider: {state: deployed, releaseDescription: Upgrade complete}
    conditions:
      - {type: Ready, status: "False", reason: Unavailable}
---
why: it is deployed only because it was rolled back
healthy: "False"
reason: ReleaseFailed
object:
  apiVersion: helm.crossplane.io/v1beta1
  kind: Release
  status:
    failed: 1
    atProvider: {state: deployed, releaseDescription: Rollback to 4}
    conditions:
      - {type: Ready, status: "False", reason: Unavailable}
---
why: the cloud optimises its storage
healthy: Unknown
reason: Busy
object:
  apiVersion: database.aws.crossplane.io/v1beta1
  kind: RDSInstance
  status:
    atProvider: {dbInstanceStatus: storage-optimization}
    conditions:
      - {type: Ready, status: "False", reason: Unavailable}
      - {type: Synced, status: "True", reason: ReconcileSuccess}
---
why: its storage is full
healthy: "False"
reason: Unavailable
object:
  apiVersion: database.aws.crossplane.io/v1beta1
  kind: RDSInstance
  status:
    atProvider: {dbInstanceStatus: storage-full}
    conditions:
      - {type: Ready, status: "False", reason: Unavailable}
      - {type: Synced, status: "True", reason: ReconcileSuccess}
