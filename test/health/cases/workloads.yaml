why: a finished rollout is healthy
healthy: "True"
reason: Available
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: example, generation: 2}
  spec: {replicas: 2}
  status:
    observedGeneration: 2
    replicas: 2
    updatedReplicas: 2
    availableReplicas: 2
    conditions:
      - {type: Available, status: "True", reason: MinimumReplicasAvailable}
      - {type: Progressing, status: "True", reason: NewReplicaSetAvailable}
---
why: the counts of the last generation say nothing of this one
healthy: Unknown
reason: NotObserved
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: example, generation: 2}
  spec: {replicas: 2}
  status:
    observedGeneration: 1
    replicas: 2
    updatedReplicas: 2
    availableReplicas: 2
    conditions:
      - {type: Available, status: "True", reason: MinimumReplicasAvailable}
      - {type: Progressing, status: "True", reason: NewReplicaSetAvailable}
---
why: old pods keep a Deployment Available in mid-rollout
healthy: Unknown
reason: RollingOut
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: example, generation: 2}
  spec: {replicas: 2}
  status:
    observedGeneration: 2
    replicas: 3
    updatedReplicas: 1
    availableReplicas: 2
    conditions:
      - {type: Available, status: "True", reason: MinimumReplicasAvailable}
      - {type: Progressing, status: "True", reason: NewReplicaSetAvailable}
---
why: an old pod is still serving
healthy: Unknown
reason: RollingOut
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: example, generation: 2}
  spec: {replicas: 2}
  status:
    observedGeneration: 2
    replicas: 3
    updatedReplicas: 2
    availableReplicas: 2
    conditions:
      - {type: Available, status: "True", reason: MinimumReplicasAvailable}
      - {type: Progressing, status: "True", reason: NewReplicaSetAvailable}
---
why: Available=False is how every Deployment starts
healthy: Unknown
reason: ReplicasUnavailable
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: example, generation: 1}
  status:
    observedGeneration: 1
    replicas: 1
    updatedReplicas: 1
    availableReplicas: 0
    conditions:
      - {type: Available, status: "False", reason: MinimumReplicasUnavailable}
---
why: a rollout past its deadline has failed, though old pods serve
healthy: "False"
reason: ProgressDeadlineExceeded
quote: timed out
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: example, generation: 2}
  status:
    observedGeneration: 2
    replicas: 2
    updatedReplicas: 1
    availableReplicas: 1
    conditions:
      - {type: Available, status: "True"}
      - {type: Progressing, status: "False", reason: ProgressDeadlineExceeded, message: "ReplicaSet web-5d has timed out progressing."}
---
why: the fix for a failed rollout must not be reported as failed
healthy: Unknown
reason: NotObserved
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: example, generation: 3}
  status:
    observedGeneration: 2
    replicas: 2
    updatedReplicas: 1
    availableReplicas: 1
    conditions:
      - {type: Progressing, status: "False", reason: ProgressDeadlineExceeded}
---
why: a quota keeps pods from being created
healthy: "False"
reason: FailedCreate
quote: exceeded quota
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: example, generation: 1}
  status:
    observedGeneration: 1
    conditions:
      - {type: ReplicaFailure, status: "True", reason: FailedCreate, message: "exceeded quota"}
---
why: scaled to zero on purpose
healthy: "True"
reason: Available
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: example, generation: 4}
  spec: {replicas: 0}
  status: {observedGeneration: 4}
---
why: a paused rollout will not finish by waiting
healthy: Unknown
reason: Paused
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: example, generation: 2}
  spec: {paused: true}
  status: {observedGeneration: 2, replicas: 1, availableReplicas: 1}
---
why: a sketch written for crossplane render is taken at its word
healthy: "True"
reason: Available
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: example}
  status:
    conditions:
      - {type: Available, status: "True"}
---
why: deletion outranks healthy counts
healthy: Unknown
reason: Deleting
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: example, generation: 1, deletionTimestamp: "2026-01-05T10:00:00Z"}
  status:
    observedGeneration: 1
    replicas: 1
    updatedReplicas: 1
    availableReplicas: 1
    conditions:
      - {type: Available, status: "True", reason: MinimumReplicasAvailable}
      - {type: Progressing, status: "True", reason: NewReplicaSetAvailable}
---
why: a kind of the same name in another group is not a workload
healthy: "True"
reason: Ready
object:
  apiVersion: example.org/v1
  kind: Deployment
  metadata: {name: example, generation: 1}
  spec: {replicas: 3}
  status:
    observedGeneration: 1
    conditions:
      - {type: Ready, status: "True"}
---
why: every pod is at the new revision
healthy: "True"
reason: Available
object:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: example, generation: 2}
  spec: {replicas: 3}
  status:
    observedGeneration: 2
    replicas: 3
    readyReplicas: 3
    updatedReplicas: 3
    currentRevision: b
    updateRevision: b
---
why: ready pods of the old revision do not count
healthy: Unknown
reason: RollingOut
object:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: example, generation: 2}
  spec: {replicas: 3}
  status:
    observedGeneration: 2
    replicas: 3
    readyReplicas: 3
    updatedReplicas: 1
    currentRevision: a
    updateRevision: b
---
why: a partition ends the rollout early by design
healthy: "True"
reason: Available
object:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: example, generation: 2}
  spec: {replicas: 3, updateStrategy: {rollingUpdate: {partition: 2}}}
  status:
    observedGeneration: 2
    replicas: 3
    readyReplicas: 3
    updatedReplicas: 1
    currentRevision: a
    updateRevision: b
---
why: under OnDelete no rollout will come
healthy: "True"
reason: Available
object:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: example, generation: 2}
  spec: {replicas: 3, updateStrategy: {type: OnDelete}}
  status:
    observedGeneration: 2
    replicas: 3
    readyReplicas: 3
    updatedReplicas: 0
    currentRevision: a
    updateRevision: b
---
why: ready pods have yet to last minReadySeconds
healthy: Unknown
reason: ReplicasUnavailable
object:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: example, generation: 2}
  spec: {replicas: 3, minReadySeconds: 60}
  status:
    observedGeneration: 2
    replicas: 3
    readyReplicas: 3
    updatedReplicas: 3
    currentRevision: b
    updateRevision: b
    availableReplicas: 2
---
why: scaling down has not finished
healthy: Unknown
reason: RollingOut
object:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: example, generation: 2}
  spec: {replicas: 2}
  status:
    observedGeneration: 2
    replicas: 3
    readyReplicas: 3
    updatedReplicas: 3
    currentRevision: b
    updateRevision: b
---
why: the API server fills a new status with zeros
healthy: Unknown
reason: NotObserved
object:
  apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: example, generation: 1}
  status: {desiredNumberScheduled: 0, numberReady: 0}
---
why: no node matches, and the controller has said so
healthy: "True"
reason: Available
object:
  apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: example, generation: 1}
  status: {observedGeneration: 1, desiredNumberScheduled: 0, updatedNumberScheduled: 0, numberAvailable: 0}
---
why: a node still runs the old pod
healthy: Unknown
reason: RollingOut
object:
  apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: example, generation: 1}
  status: {observedGeneration: 1, desiredNumberScheduled: 3, updatedNumberScheduled: 2, numberAvailable: 3}
---
why: an updated pod is not up yet
healthy: Unknown
reason: ReplicasUnavailable
object:
  apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: example, generation: 1}
  status: {observedGeneration: 1, desiredNumberScheduled: 3, updatedNumberScheduled: 3, numberAvailable: 2}
---
why: every node is served
healthy: "True"
reason: Available
object:
  apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: example, generation: 1}
  status: {observedGeneration: 1, desiredNumberScheduled: 3, updatedNumberScheduled: 3, numberAvailable: 3}
---
why: all replicas are available
healthy: "True"
reason: Available
object:
  apiVersion: apps/v1
  kind: ReplicaSet
  metadata: {name: example, generation: 1}
  spec: {replicas: 2}
  status: {observedGeneration: 1, availableReplicas: 2}
---
why: pods are refused
healthy: "False"
reason: FailedCreate
object:
  apiVersion: apps/v1
  kind: ReplicaSet
  metadata: {name: example, generation: 1}
  spec: {replicas: 2}
  status:
    observedGeneration: 1
    conditions:
      - {type: ReplicaFailure, status: "True", reason: FailedCreate}
---
why: running and ready
healthy: "True"
reason: Running
object:
  apiVersion: v1
  kind: Pod
  metadata: {name: example}
  status:
    phase: Running
    conditions:
      - {type: Ready, status: "True"}
---
why: Running alone is not ready
healthy: Unknown
reason: ContainersNotReady
object:
  apiVersion: v1
  kind: Pod
  metadata: {name: example}
  status:
    phase: Running
    conditions:
      - {type: Ready, status: "False"}
---
why: a crash loop hides behind phase Running
healthy: "False"
reason: CrashLoopBackOff
object:
  apiVersion: v1
  kind: Pod
  metadata: {name: example}
  status:
    phase: Running
    containerStatuses: [{state: {waiting: {reason: CrashLoopBackOff}}}]
    conditions:
      - {type: Ready, status: "False"}
---
why: an init container cannot be pulled
healthy: "False"
reason: ErrImagePull
object:
  apiVersion: v1
  kind: Pod
  metadata: {name: example}
  status: {phase: Pending, initContainerStatuses: [{state: {waiting: {reason: ErrImagePull}}}]}
---
why: an autoscaler may still add a node
healthy: Unknown
reason: Unschedulable
object:
  apiVersion: v1
  kind: Pod
  metadata: {name: example}
  status:
    phase: Pending
    conditions:
      - {type: PodScheduled, status: "False", reason: Unschedulable}
---
why: a finished pod is not Ready, and is well
healthy: "True"
reason: Completed
object:
  apiVersion: v1
  kind: Pod
  metadata: {name: example}
  status:
    phase: Succeeded
    conditions:
      - {type: Ready, status: "False", reason: PodCompleted}
---
why: a pod that is meant to finish has not
healthy: Unknown
reason: Running
object:
  apiVersion: v1
  kind: Pod
  metadata: {name: example}
  spec: {restartPolicy: Never}
  status:
    phase: Running
    conditions:
      - {type: Ready, status: "True"}
---
why: evicted
healthy: "False"
reason: Evicted
object:
  apiVersion: v1
  kind: Pod
  metadata: {name: example}
  status: {phase: Failed, reason: Evicted}
---
why: complete
healthy: "True"
reason: Completed
object:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: example}
  status:
    conditions:
      - {type: Complete, status: "True"}
---
why: a failed pod is retried
healthy: Unknown
reason: Running
object:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: example}
  status: {active: 1, failed: 1}
---
why: out of retries
healthy: "False"
reason: BackoffLimitExceeded
object:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: example}
  status:
    conditions:
      - {type: Failed, status: "True", reason: BackoffLimitExceeded}
---
why: a suspended Job will not finish by waiting
healthy: Unknown
reason: Paused
object:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: example}
  spec: {suspend: true}
  status:
    conditions:
      - {type: Suspended, status: "True"}
---
why: the first run may be a month away
healthy: "True"
reason: Scheduled
object:
  apiVersion: batch/v1
  kind: CronJob
  metadata: {name: example}
---
why: a run under way does not hold an edit
healthy: "True"
reason: Scheduled
object:
  apiVersion: batch/v1
  kind: CronJob
  metadata: {name: example}
  status: {active: [{name: run}], lastScheduleTime: "2026-01-05T10:00:00Z"}
---
why: the last run succeeded
healthy: "True"
reason: Scheduled
object:
  apiVersion: batch/v1
  kind: CronJob
  metadata: {name: example}
  status: {lastScheduleTime: "2026-01-05T10:00:00Z", lastSuccessfulTime: "2026-01-05T10:01:00Z"}
---
why: the last run ended without success
healthy: "False"
reason: LastRunFailed
object:
  apiVersion: batch/v1
  kind: CronJob
  metadata: {name: example}
  status: {lastScheduleTime: "2026-01-05T10:01:00Z", lastSuccessfulTime: "2026-01-05T10:00:00Z"}
---
why: being at its limit is no fault
healthy: "True"
reason: AbleToScale
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: example}
  status:
    conditions:
      - {type: AbleToScale, status: "True", reason: ReadyForNewScale}
      - {type: ScalingActive, status: "True", reason: ValidMetricFound}
      - {type: ScalingLimited, status: "True", reason: TooFewReplicas}
---
why: new pods have no metrics yet
healthy: Unknown
reason: AwaitingMetrics
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: example}
  status:
    conditions:
      - {type: AbleToScale, status: "True"}
      - {type: ScalingActive, status: "False", reason: FailedGetResourceMetric, message: "no metrics returned from resource metrics API"}
---
why: a missing request will not mend itself
healthy: "False"
reason: FailedGetResourceMetric
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: example}
  status:
    conditions:
      - {type: AbleToScale, status: "True"}
      - {type: ScalingActive, status: "False", reason: FailedGetResourceMetric, message: "missing request for cpu"}
---
why: v1 keeps its conditions in an annotation
healthy: "True"
reason: AbleToScale
object:
  apiVersion: autoscaling/v1
  kind: HorizontalPodAutoscaler
  metadata: {name: example, annotations: {autoscaling.alpha.kubernetes.io/conditions: '[{"type":"AbleToScale","status":"True"}]'}}
---
why: an annotation that is not JSON is no error
healthy: Unknown
reason: NotReady
object:
  apiVersion: autoscaling/v1
  kind: HorizontalPodAutoscaler
  metadata: {name: example, annotations: {autoscaling.alpha.kubernetes.io/conditions: "[{"}}
---
why: allowing no disruption can be the intent
healthy: "True"
reason: SufficientPods
object:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: example, generation: 1}
  status:
    observedGeneration: 1
    currentHealthy: 1
    desiredHealthy: 1
    conditions:
      - {type: DisruptionAllowed, status: "False", reason: InsufficientPods}
---
why: its pods are still starting
healthy: Unknown
reason: InsufficientPods
object:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: example, generation: 1}
  status: {observedGeneration: 1, currentHealthy: 0, desiredHealthy: 1}
---
why: the API server fills a new status with zeros
healthy: Unknown
reason: NotObserved
object:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: example, generation: 1}
  status: {currentHealthy: 0, desiredHealthy: 0}
---
why: its pods have no scalable owner
healthy: "False"
reason: SyncFailed
object:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: example}
  status:
    conditions:
      - {type: DisruptionAllowed, status: "False", reason: SyncFailed}
---
why: a container has exited again, and is not backing off yet
healthy: "False"
reason: CrashLoopBackOff
object:
  apiVersion: v1
  kind: Pod
  status:
    phase: Running
    containerStatuses: [{restartCount: 2, state: {terminated: {exitCode: 1}}}]
---
why: the failed run is older than the spec
healthy: "True"
reason: Scheduled
object:
  apiVersion: batch/v1
  kind: CronJob
  metadata: {managedFields: [{time: "2026-01-02T00:00:00Z", fieldsV1: {"f:spec": {}}}]}
  status:
    lastScheduleTime: "2026-01-01T00:00:00Z"
---
why: a write to the status does not excuse a failed run
healthy: "False"
reason: LastRunFailed
object:
  apiVersion: batch/v1
  kind: CronJob
  metadata: {managedFields: [{time: "2026-01-02T00:00:00Z", fieldsV1: {"f:status": {}}}]}
  status:
    lastScheduleTime: "2026-01-01T00:00:00Z"
