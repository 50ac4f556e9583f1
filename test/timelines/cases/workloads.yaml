# Model-labelled, with invented values. testbed/timelines/format.ts explains the keys.

- name: wrapped-nightly-job-is-mended
  fault: old-run-fails-the-edit
  why: The snapshot's failed run is older than the manifest.
  steps:
    - desired: {job: {apiVersion: kubernetes.crossplane.io/v1alpha2, kind: Object, spec: {forProvider: {manifest: {apiVersion: batch/v1, kind: CronJob, spec: {schedule: 0 1 * * *}}}}}}
      observed: {job: {atProvider: {manifest: {apiVersion: batch/v1, kind: CronJob, metadata: {generation: 1}, spec: {schedule: 0 1 * * *}, status: &failed {lastScheduleTime: "2025-01-05T01:00:00Z"}}}}}
      expect: [Failed, Applied]
    - desired: {job: {spec: {forProvider: {manifest: {spec: {schedule: 0 4 * * *}}}}}}
      observed: {job: {atProvider: {manifest: {apiVersion: batch/v1, kind: CronJob, metadata: {generation: 2}, spec: {schedule: 0 4 * * *}, status: *failed}}}}
      expect: [Applied, Unverified]

- name: daemons-keep-the-old-image
  fault: rollout-left-to-the-user
  why: With OnDelete the controller replaces no pod.
  steps:
    - desired: {agent: {apiVersion: apps/v1, kind: DaemonSet, spec: {updateStrategy: {type: OnDelete}, template: {spec: {containers: [{name: agent, image: "agent:1"}]}}}}}
      observed: {agent: {status: &done {observedGeneration: $generation, desiredNumberScheduled: 4, currentNumberScheduled: 4, numberAvailable: 4, updatedNumberScheduled: 4}}}
      expect: [Applied]
    - desired: {agent: {spec: {template: {spec: {containers: [{name: agent, image: "agent:2"}]}}}}}
      observed: {agent: {status: {observedGeneration: $generation, desiredNumberScheduled: 4, currentNumberScheduled: 4, numberAvailable: 4}}}
      expect: [Unverified, Progressing]
    - observed: {agent: {status: *done}}
      expect: [Applied]

- name: partition-holds-back-two-pods
  fault: rollout-left-to-the-user
  why: Pods below the partition keep the old template.
  steps:
    - desired: {log: {apiVersion: apps/v1, kind: StatefulSet, spec: {replicas: 3, updateStrategy: {rollingUpdate: {partition: 2}}, template: {spec: {containers: [{name: log, image: "log:1"}]}}}}}
      observed: {log: {status: {observedGeneration: $generation, replicas: 3, readyReplicas: 3, updatedReplicas: 3, currentRevision: a, updateRevision: a}}}
      expect: [Applied]
    - desired: {log: {spec: {template: {spec: {containers: [{name: log, image: "log:2"}]}}}}}
      observed: {log: {status: {observedGeneration: $generation, replicas: 3, readyReplicas: 3, updatedReplicas: 1, currentRevision: a, updateRevision: b}}}
      expect: [Unverified, Progressing]

- name: wrapped-deployment-scales-down
  fault: scale-down-not-done
  why: The snapshot has the new spec and the old counts.
  steps:
    - desired: {web: {apiVersion: kubernetes.m.crossplane.io/v1alpha1, kind: Object, spec: {forProvider: {manifest: {apiVersion: apps/v1, kind: Deployment, spec: {replicas: 4}}}}}}
      observed: {web: {atProvider: {manifest: {apiVersion: apps/v1, kind: Deployment, metadata: {generation: 1}, spec: {replicas: 4}, status: {observedGeneration: 1, replicas: 4, updatedReplicas: 4, availableReplicas: 4}}}}}
      expect: [Applied]
    - desired: {web: {spec: {forProvider: {manifest: {spec: {replicas: 1}}}}}}
      observed: {web: {atProvider: {manifest: {apiVersion: apps/v1, kind: Deployment, metadata: {generation: 2}, spec: {replicas: 1}, status: {observedGeneration: 2, replicas: 4, updatedReplicas: 4, availableReplicas: 4}}}}}
      expect: [Progressing]
    - observed: {web: {atProvider: {manifest: {apiVersion: apps/v1, kind: Deployment, metadata: {generation: 2}, spec: {replicas: 1}, status: {observedGeneration: 2, replicas: 1, updatedReplicas: 1, availableReplicas: 1}}}}}
      expect: [Applied]

- name: operator-scales-down
  fault: scale-down-not-done
  why: A kind of an operator's counts its replicas as a Deployment does.
  steps:
    - desired: {web: {apiVersion: apps.kruise.io/v1alpha1, kind: CloneSet, spec: {replicas: 6}}}
      observed: {web: {status: &six {observedGeneration: $generation, replicas: 6, updatedReplicas: 6, readyReplicas: 6}}}
      expect: [Applied]
    - desired: {web: {spec: {replicas: 2}}}
      observed: {web: {status: *six}}
      expect: [Progressing]
    - observed: {web: {status: {observedGeneration: $generation, replicas: 2, updatedReplicas: 2, readyReplicas: 2}}}
      expect: [Applied]

- name: expression-rule-on-a-stateful-set
  fault: health-rule-hides-the-rollout
  why: A quorum of old pods satisfies the rule.
  input: {health: [{match: {kind: StatefulSet}, healthyWhen: self.status.readyReplicas >= 2}]}
  steps:
    - desired: {log: {apiVersion: apps/v1, kind: StatefulSet, spec: {replicas: 3, template: {spec: {containers: [{name: log, image: "log:1"}]}}}}}
      observed: {log: {status: {observedGeneration: $generation, replicas: 3, readyReplicas: 3, updatedReplicas: 3, currentRevision: a, updateRevision: a}}}
      expect: [Applied]
    - desired: {log: {spec: {template: {spec: {containers: [{name: log, image: "log:2"}]}}}}}
      observed: {log: {status: {observedGeneration: $generation, replicas: 3, readyReplicas: 2, updatedReplicas: 1, currentRevision: a, updateRevision: b}}}
      expect: [Progressing]
    - observed: {log: {status: {observedGeneration: $generation, replicas: 3, readyReplicas: 3, updatedReplicas: 3, currentRevision: b, updateRevision: b}}}
      expect: [Applied]

- name: available-rule-on-an-argo-rollout
  fault: health-rule-hides-the-rollout
  why: The stable pods keep it Available during the canary.
  input: {health: [{match: {kind: Rollout}, singleConditionType: Available}]}
  steps:
    - desired: {web: {apiVersion: argoproj.io/v1alpha1, kind: Rollout, spec: {replicas: 4, template: {spec: {containers: [{name: web, image: "web:1"}]}}}}}
      observed: {web: {status: &all {observedGeneration: $generation, replicas: 4, updatedReplicas: 4, conditions: &available [{type: Available, status: "True"}]}}}
      expect: [Applied]
    - desired: {web: {spec: {template: {spec: {containers: [{name: web, image: "web:2"}]}}}}}
      observed: {web: {status: {observedGeneration: $generation, replicas: 5, updatedReplicas: 1, conditions: *available}}}
      expect: [Progressing]
    - observed: {web: {status: *all}}
      expect: [Applied]

- name: run-after-the-edit-fails
  fault: control
  why: A run that began after the edit does speak of it.
  steps:
    - desired: {job: {apiVersion: batch/v1, kind: CronJob, spec: {schedule: "* * * * *"}}}
      observed: {job: {status: {}}}
      expect: [Applied]
    - desired: {job: {spec: {schedule: "*/2 * * * *"}}}
      observed: {job: {status: {lastScheduleTime: $later}}}
      expect: [Failed, Applied]
      mentions: last run

- name: paused-deployment-keeps-its-pods
  fault: rollout-left-to-the-user
  why: No pod gets the new template until the Deployment is resumed.
  steps:
    - desired: {web: {apiVersion: apps/v1, kind: Deployment, spec: {replicas: 2, template: {spec: {containers: [{name: web, image: "web:1"}]}}}}}
      observed: {web: {status: {observedGeneration: $generation, replicas: 2, updatedReplicas: 2, availableReplicas: 2}}}
      expect: [Applied]
    - desired: {web: {spec: {paused: true, template: {spec: {containers: [{name: web, image: "web:2"}]}}}}}
      observed: {web: {status: {observedGeneration: $generation, replicas: 2, availableReplicas: 2}}}
      expect: [Paused, Unverified]

- name: deployment-scales-to-zero
  fault: scale-down-not-done
  why: Zero replicas are reached only when the last pod has gone.
  steps:
    - desired: {web: {apiVersion: apps/v1, kind: Deployment, spec: {replicas: 2}}}
      observed: {web: {status: &two {observedGeneration: $generation, replicas: 2, updatedReplicas: 2, availableReplicas: 2}}}
      expect: [Applied]
    - desired: {web: {spec: {replicas: 0}}}
      observed: {web: {status: *two}}
      expect: [Progressing]
    - observed: {web: {status: {observedGeneration: $generation}}}
      expect: [Applied]

- name: always-healthy-daemons-still-roll
  fault: health-rule-hides-the-rollout
  why: The rule speaks of health, and not of the edit.
  input: {health: [{match: {kind: DaemonSet}, alwaysHealthy: true}]}
  steps:
    - desired: {agent: {apiVersion: apps/v1, kind: DaemonSet, spec: {template: {spec: {containers: [{name: agent, image: "agent:1"}]}}}}}
      observed: {agent: {status: &all {observedGeneration: $generation, desiredNumberScheduled: 3, numberAvailable: 3, updatedNumberScheduled: 3}}}
      expect: [Applied]
    - desired: {agent: {spec: {template: {spec: {containers: [{name: agent, image: "agent:2"}]}}}}}
      observed: {agent: {status: {observedGeneration: $generation, desiredNumberScheduled: 3, numberAvailable: 3, updatedNumberScheduled: 1}}}
      expect: [Progressing]
    - observed: {agent: {status: *all}}
      expect: [Applied]

- name: bound-rule-on-a-growing-claim
  fault: health-rule-hides-the-rollout
  why: The claim stays Bound while it has the old size.
  input: {health: [{match: {kind: PersistentVolumeClaim}, healthyWhen: self.status.phase == "Bound"}]}
  steps:
    - desired: {disk: {apiVersion: v1, kind: PersistentVolumeClaim, spec: {resources: {requests: {storage: 1Gi}}}}}
      observed: {disk: {status: {phase: Bound, capacity: {storage: 1Gi}}}}
      expect: [Applied]
    - desired: {disk: {spec: {resources: {requests: {storage: 4Gi}}}}}
      expect: [Progressing]
    - observed: {disk: {status: {phase: Bound, capacity: {storage: 4Gi}}}}
      expect: [Applied]
