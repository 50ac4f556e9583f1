why: silence is not health
healthy: Unknown
reason: NoHealthSignal
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
---
why: a condition of unknown meaning is not health
healthy: Unknown
reason: NoHealthSignal
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status:
    conditions:
      - {type: Frobbed, status: "True"}
---
why: an unquoted True in a file is a boolean
healthy: "True"
reason: Ready
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status: {conditions: [{type: Ready, status: True}]}
---
why: False alone is how most kinds start
healthy: Unknown
reason: NotReady
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status:
    conditions:
      - {type: Ready, status: "False"}
---
why: the reason tells of failure
healthy: "False"
reason: ProvisioningFailed
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status:
    conditions:
      - {type: Ready, status: "False", reason: ProvisioningFailed}
---
why: the message tells of failure
healthy: "False"
reason: Unhealthy
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status:
    conditions:
      - {type: Ready, status: "False", message: "failed to log in"}
---
why: a sibling in the Composition may be late
healthy: Unknown
reason: DependencyNotFound
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status:
    conditions:
      - {type: Ready, status: "False", reason: DependencyNotFound}
---
why: True is bad for some types
healthy: "False"
reason: Unhealthy
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status:
    conditions:
      - {type: Ready, status: "True"}
      - {type: Degraded, status: "True"}
---
why: and False is good for them
healthy: "True"
reason: Ready
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status:
    conditions:
      - {type: Ready, status: "True"}
      - {type: Degraded, status: "False"}
      - {type: Stalled, status: "False"}
---
why: a negated failure is none
healthy: "True"
reason: Ready
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status:
    conditions:
      - {type: Ready, status: "True"}
      - {type: NoErrors, status: "True"}
---
why: a feature that is off is no fault
healthy: "True"
reason: Ready
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status:
    conditions:
      - {type: Ready, status: "True"}
      - {type: BackupReady, status: "False", reason: Disabled}
---
why: work is under way
healthy: Unknown
reason: Progressing
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status:
    conditions:
      - {type: Ready, status: "True"}
      - {type: Reconciling, status: "True", reason: Progressing}
---
why: Progressing stays True after a rollout
healthy: "True"
reason: Available
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status:
    conditions:
      - {type: Available, status: "True"}
      - {type: Progressing, status: "True", reason: NewReplicaSetAvailable}
---
why: the status is of an earlier generation
healthy: Unknown
reason: NotObserved
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example, generation: 2}
  status:
    observedGeneration: 1
    conditions:
      - {type: Ready, status: "True"}
---
why: so is the summary
healthy: Unknown
reason: NotObserved
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example, generation: 2}
  status:
    conditions:
      - {type: Ready, status: "False", reason: Failed, observedGeneration: 1}
---
why: an old detail was left in place
healthy: "True"
reason: Ready
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example, generation: 2}
  status:
    conditions:
      - {type: Ready, status: "True", observedGeneration: 2}
      - {type: FetchFailed, status: "True", observedGeneration: 1}
---
why: with no summary, every goal counts
healthy: Unknown
reason: NotReady
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status:
    conditions:
      - {type: DatabaseReady, status: "True"}
      - {type: CacheReady, status: "False"}
---
why: a step on the way is not the goal
healthy: Unknown
reason: NoHealthSignal
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status:
    conditions:
      - {type: SecretCreated, status: "True"}
---
why: partly ready is not ready
healthy: "False"
reason: Unhealthy
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status:
    conditions:
      - {type: PartiallyReady, status: "True"}
---
why: a phase of success
healthy: "True"
reason: Running
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status: {phase: RUNNING}
---
why: a phase of work
healthy: Unknown
reason: Upgrading
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status: {phase: Upgrading}
---
why: a negated phase
healthy: Unknown
reason: NotReady
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status: {state: not_ready}
---
why: a failed phase outranks Ready
healthy: "False"
reason: Failed
quote: disk full
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status:
    phase: Failed
    message: disk full
    conditions:
      - {type: Ready, status: "True"}
---
why: a wish is not a state
healthy: Unknown
reason: NoHealthSignal
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status: {desiredState: Running}
---
why: an error field
healthy: "False"
reason: Error
quote: no such volume
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status: {ready: false, error: {message: no such volume}}
---
why: an empty error field
healthy: "True"
reason: Ready
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status: {ready: true, error: ""}
---
why: replicas are short
healthy: Unknown
reason: ReplicasUnavailable
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  spec: {replicas: 3}
  status: {readyReplicas: 2}
---
why: replicas are complete
healthy: "True"
reason: Available
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  spec: {replicas: 3}
  status: {readyReplicas: 3}
---
why: zeros are not health
healthy: Unknown
reason: NoHealthSignal
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status: {replicas: 0, readyReplicas: 0}
---
why: one component has failed
healthy: "False"
reason: Failed
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status:
    components: [{phase: Running}, {phase: Failed}]
    conditions:
      - {type: Ready, status: "True"}
---
why: history is not the present
healthy: "True"
reason: Ready
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status:
    history: [{phase: Failed}]
    conditions:
      - {type: Ready, status: "True"}
---
why: a token must not reach tenants as a reason
healthy: Unknown
reason: NotReady
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status:
    conditions:
      - {type: Ready, status: "False", reason: AKIA4EXAMPLE7KEY}
---
why: a status that is text
healthy: Unknown
reason: UnexpectedStatus
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status: Ready
---
why: conditions that are a map
healthy: Unknown
reason: UnexpectedStatus
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status: {conditions: {Ready: "True"}}
---
why: Running is not the goal of what is meant to finish
healthy: Unknown
reason: Running
object:
  apiVersion: example.org/v1
  kind: WidgetBackup
  metadata: {name: example}
  status: {phase: Running}
---
why: progress was given up
healthy: "False"
reason: ProgressDeadlineExceeded
object:
  apiVersion: example.org/v1
  kind: Widget
  status:
    conditions:
      - {type: Available, status: "True"}
      - {type: Progressing, status: "False", reason: ProgressDeadlineExceeded}
---
why: a condition about this generation fails, though the status is behind
healthy: "False"
reason: BuildFailed
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {generation: 2}
  status:
    observedGeneration: 1
    conditions:
      - {type: Ready, status: "False", reason: BuildFailed, observedGeneration: 2}
---
why: a condition about this generation is no health while the status is behind
healthy: Unknown
reason: NotObserved
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {generation: 2}
  status:
    observedGeneration: 1
    conditions:
      - {type: Ready, status: "True", observedGeneration: 2}
---
why: only the newest entry of a log holds
healthy: "True"
reason: Ready
object:
  apiVersion: example.org/v1
  kind: Widget
  status:
    conditions:
      - {type: Ready, status: "True", lastTransitionTime: "2026-01-01T00:01:00Z"}
      - {type: Error, status: "True", lastTransitionTime: "2026-01-01T00:02:00Z"}
      - {type: Ready, status: "True", lastTransitionTime: "2026-01-01T00:03:00Z"}
---
why: the message tells of an error in its midst
healthy: "False"
reason: NotReady
object:
  apiVersion: example.org/v1
  kind: Widget
  status:
    conditions:
      - {type: Ready, status: "False", reason: NotReady, message: "the last sync failed"}
---
why: none failed
healthy: Unknown
reason: NotReady
object:
  apiVersion: example.org/v1
  kind: Widget
  status:
    conditions:
      - {type: Ready, status: "False", reason: NotReady, message: "1 of 3 are up, 0 failed"}
---
why: its own workload is missing at first
healthy: Unknown
reason: StatefulSetNotFound
object:
  apiVersion: example.org/v1
  kind: Widget
  status:
    conditions:
      - {type: Available, status: "False", reason: StatefulSetNotFound}
---
why: a warning that is no wait
healthy: "False"
reason: DrainDelayed
object:
  apiVersion: example.org/v1
  kind: Widget
  status:
    conditions:
      - {type: Ready, status: "False", reason: DrainDelayed, severity: Warning}
---
why: a rate limit is no refusal
healthy: Unknown
reason: Interrupted
object:
  apiVersion: example.org/v1
  kind: Widget
  status:
    conditions:
      - {type: Ready, status: "False", reason: SyncFailed, message: "429 Too Many Requests"}
---
why: a step of unknown meaning is open
healthy: Unknown
reason: NotReady
object:
  apiVersion: example.org/v1
  kind: Widget
  status:
    conditions:
      - {type: Frobbed, status: "Unknown"}
---
why: a step that is done is not the whole
healthy: Unknown
reason: NoHealthSignal
object:
  apiVersion: example.org/v1
  kind: Widget
  status:
    conditions:
      - {type: Configured, status: "True"}
---
why: it says only that it is active
healthy: "True"
reason: Active
object:
  apiVersion: example.org/v1
  kind: Widget
  status:
    conditions:
      - {type: Active, status: "True"}
---
why: the Operator SDK's playbook has ended
healthy: "True"
reason: Running
object:
  apiVersion: example.org/v1
  kind: Widget
  status:
    conditions:
      - {type: Running, status: "True", reason: Successful}
---
why: a part is flagged as not ready
healthy: Unknown
reason: NotReady
object:
  apiVersion: example.org/v1
  kind: Widget
  status:
    phase: Provisioned
    controlPlaneReady: false
---
why: a part has not been applied
healthy: Unknown
reason: NotApplied
object:
  apiVersion: example.org/v1
  kind: Widget
  status:
    phase: Ready
    targets: [{name: east, applied: false}]
---
why: it lists the parts that fail
healthy: "False"
reason: Error
object:
  apiVersion: example.org/v1
  kind: Widget
  status:
    phase: Ready
    failedNamespaces: [{namespace: shop}]
---
why: a streak of failures
healthy: "False"
reason: Error
object:
  apiVersion: example.org/v1
  kind: Widget
  status:
    phase: Ready
    consecutiveFailures: 2
---
why: a count of failures may be for all time
healthy: "True"
reason: Ready
object:
  apiVersion: example.org/v1
  kind: Widget
  status:
    phase: Ready
    failedAttempts: 2
---
why: its last operation failed
healthy: "False"
reason: Failed
object:
  apiVersion: example.org/v1
  kind: Widget
  status:
    lastOperation: {state: Failed}
---
why: a state of one word
healthy: "False"
reason: Down
object:
  apiVersion: example.org/v1
  kind: Widget
  status:
    state: DOWN
---
why: a ratio of tasks falls short
healthy: Unknown
reason: ReplicasUnavailable
object:
  apiVersion: example.org/v1
  kind: Widget
  status:
    state: Running
    tasksReady: 1/2
---
why: it has fewer nodes than its sets ask for
healthy: Unknown
reason: ReplicasUnavailable
object:
  apiVersion: example.org/v1
  kind: Widget
  spec: {nodeSets: [{count: 3}, {count: 2}]}
  status:
    health: green
    availableNodes: 3
---
why: it has an address, like an Ingress
healthy: "True"
reason: AddressAssigned
object:
  apiVersion: example.org/v1
  kind: Widget
  status:
    loadBalancer: {ingress: [{ip: 10.0.0.1}]}
---
why: it runs on a schedule, and has run
healthy: "True"
reason: Scheduled
object:
  apiVersion: example.org/v1
  kind: CronWidget
  status:
    lastScheduledTime: "2026-01-01T00:00:00Z"
---
why: it says only that its work is over
healthy: "True"
reason: Reconciled
object:
  apiVersion: example.org/v1
  kind: Widget
  status:
    conditions:
      - {type: Reconciling, status: "False", reason: ReconcileSucceeded}
---
why: it has fewer replicas than its spec asks for
healthy: Unknown
reason: ReplicasUnavailable
object:
  apiVersion: example.org/v1
  kind: Widget
  spec: {replicas: 3}
  status: {phase: Running, replicas: 1}
---
why: a word that is a state only when it stands alone
healthy: "True"
reason: Normal
object:
  apiVersion: example.org/v1
  kind: Widget
  status: {state: Normal}
---
why: all its parts are counted as ready
healthy: "True"
reason: Ready
object: {apiVersion: example.org/v1, kind: Widget, status: {readyShards: 3, totalShards: 3}}
---
why: some of its parts are not
healthy: Unknown
reason: NotReady
object: {apiVersion: example.org/v1, kind: Widget, status: {shardsReady: 2, shards: 3}}
---
why: a message is all that it has
healthy: "False"
reason: Error
quote: access denied
object: {apiVersion: example.org/v1, kind: Widget, status: {message: access denied}}
---
why: a flag names a fault
healthy: "False"
reason: Error
object: {apiVersion: example.org/v1, kind: Widget, status: {phase: Running, stalled: true}}
---
why: a prefix negates a state
healthy: Unknown
reason: Disconnected
object: {apiVersion: example.org/v1, kind: Widget, status: {phase: Running, linkState: Disconnected}}
---
why: only its reason says that it went well
healthy: "True"
reason: Reconciled
object:
  apiVersion: example.org/v1
  kind: Widget
  status:
    conditions: [{type: Reconcile, status: "True", reason: Succeeded}]
---
why: every replica of the controller enforces it
healthy: "True"
reason: Done
object:
  apiVersion: constraints.gatekeeper.sh/v1beta1
  kind: RequiredLabels
  status:
    byPod: [{id: audit, enforced: true}, {id: webhook, enforced: true}]
---
why: it is Ready, but a part deep inside has failed
healthy: "False"
reason: Failed
object:
  apiVersion: example.org/v1
  kind: Widget
  status:
    conditions: [{type: Ready, status: "True"}]
    pipes: [{tasks: [{state: RUNNING}, {state: FAILED}]}]
---
why: a backup that has failed is no such part
healthy: "True"
reason: Ready
object:
  apiVersion: example.org/v1
  kind: Widget
  status:
    conditions: [{type: Ready, status: "True"}]
    backups: [{state: Failed}]
---
why: a condition says that it is paused
healthy: Unknown
reason: Paused
object:
  apiVersion: example.org/v1
  kind: Widget
  status:
    conditions: [{type: ReconciliationPaused, status: "True"}]
---
why: a log need not repeat a type yet
healthy: "True"
reason: Ready
object:
  apiVersion: example.org/v1
  kind: Widget
  status:
    conditions:
      - {type: Error, status: "True", lastTransitionTime: "2026-01-01T00:01:00Z"}
      - {type: Initializing, status: "True", lastTransitionTime: "2026-01-01T00:02:00Z"}
      - {type: Ready, status: "True", lastTransitionTime: "2026-01-01T00:03:00Z"}
---
why: a fault that names the present generation counts, though the summary is still at the last good one
healthy: "False"
reason: CycleFailed
quote: no such retention
object:
  apiVersion: x.example.org/v1
  kind: Space
  metadata: {generation: 2}
  status:
    conditions:
      - {type: Ready, status: "True", observedGeneration: 1}
      - {type: ReconcileError, status: "True", reason: CycleFailed, message: no such retention, observedGeneration: 2}
---
why: a list of problems is a failure
healthy: "False"
reason: Error
quote: no such output
object: {apiVersion: x.example.org/v1, kind: Flow, status: {active: false, problems: [no such output]}}
---
why: a flag that says what the controller has made is enough, where nothing else is said
healthy: "True"
reason: Done
object: {apiVersion: x.example.org/v1, kind: Objective, status: {rulesGenerated: true}}
---
why: what runs an image is not done when its resources have been created
healthy: Unknown
reason: Starting
object: {apiVersion: x.example.org/v1, kind: Cache, spec: {image: "cache:1"}, status: {phase: resources-created}}
