# Model-labelled, with invented values. testbed/timelines/format.ts explains the keys.

- name: ack-words-a-wait-as-a-failure
  fault: ack-awaits-a-reference
  why: Newer controllers say that resolution failed, and that they are unable to tell the state, while they only wait.
  steps:
    - desired: {nodes: {apiVersion: eks.services.k8s.aws/v1alpha1, kind: Nodegroup, spec: {clusterRef: {from: {name: main}}}}}
      observed:
        nodes:
          status:
            conditions:
              - {type: ACK.ReferencesResolved, status: Unknown, message: Reference resolution failed, reason: the referenced resource is not synced yet}
              - {type: Ready, status: "False", message: Unable to determine if desired resource state matches latest observed state}
      expect: [Progressing]
    - observed: {nodes: {status: {status: ACTIVE, conditions: [{type: ACK.ReferencesResolved, status: "True"}, {type: ACK.ResourceSynced, status: "True"}, {type: Ready, status: "True"}]}}}
      expect: [Applied]

- name: azure-operator-waits-for-a-secret
  fault: ack-awaits-a-reference
  why: The Secret is composed beside the server, and is missing only at first.
  steps:
    - desired: {db: {apiVersion: dbforpostgresql.azure.com/v1api20240801, kind: FlexibleServer, spec: {administratorLoginPassword: {name: login, key: password}}}}
      observed: {db: {status: {conditions: [{type: Ready, status: "False", severity: Warning, reason: SecretNotFound, observedGeneration: $generation}]}}}
      expect: [Progressing]
    - observed: {db: {status: {state: Ready, conditions: [{type: Ready, status: "True", reason: Succeeded, observedGeneration: $generation}]}}}
      expect: [Applied]

- name: config-connector-is-throttled
  fault: throttled-read
  why: Config Connector words a rate limit as a failed update.
  steps:
    - desired: {topic: {apiVersion: pubsub.cnrm.cloud.google.com/v1beta1, kind: PubSubTopic, spec: {resourceID: orders}}}
      observed: {topic: {status: {observedGeneration: $generation, conditions: [{type: Ready, status: "False", reason: UpdateFailed, message: "Update call failed: error fetching live state: googleapi: Error 429: Too Many Requests"}]}}}
      expect: [Progressing]
    - observed: {topic: {status: {observedGeneration: $generation, conditions: [{type: Ready, status: "True", reason: UpToDate}]}}}
      expect: [Applied]

- name: flux-fails-without-moving-its-generation
  fault: generation-under-another-name
  why: Flux moves status.observedGeneration only on success, so the failure is dated by its condition.
  steps:
    - desired: {sync: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, spec: {path: ./good}}}
      observed: {sync: {status: {observedGeneration: $generation, conditions: [{type: Ready, status: "True", observedGeneration: $generation}]}}}
      expect: [Applied]
    - desired: {sync: {spec: {path: ./typo}}}
      observed: {sync: {status: {observedGeneration: 1, conditions: [{type: Ready, status: "False", reason: ArtifactFailed, message: path not found, observedGeneration: $generation}]}}}
      expect: [Failed]
      mentions: path not found

- name: old-backup-does-not-fail-a-rollout
  fault: old-run-fails-the-edit
  why: Last night's backup says nothing of today's edit.
  steps:
    - desired: {db: {apiVersion: postgresql.cnpg.io/v1, kind: Cluster, spec: {instances: 2}}}
      observed: {db: {status: {instances: 2, readyInstances: 2, conditions: [{type: Ready, status: "True"}, &backup {type: LastBackupSucceeded, status: "False", reason: LastBackupFailed}]}}}
      expect: [Applied]
    - desired: {db: {spec: {instances: 3}}}
      observed: {db: {status: {instances: 3, readyInstances: 2, conditions: [{type: Ready, status: "False", reason: ClusterIsNotReady}, *backup]}}}
      expect: [Progressing]
