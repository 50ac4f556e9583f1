# Model-labelled, with invented values. testbed/timelines/format.ts explains the keys.

- name: certificate-ready-while-it-is-issued-anew
  fault: ready-hides-an-update
  why: The old certificate keeps Ready True.
  steps:
    - desired: {cert: {apiVersion: cert-manager.io/v1, kind: Certificate, spec: {duration: 2160h}}}
      observed: {cert: {status: {conditions: [&ready {type: Ready, status: "True", reason: Ready, observedGeneration: $generation}]}}}
      expect: [Applied]
    - desired: {cert: {spec: {duration: 720h}}}
      observed: {cert: {status: {conditions: [*ready, {type: Issuing, status: "True", reason: Renewing, observedGeneration: $generation}]}}}
      expect: [Progressing]
    - observed: {cert: {status: {conditions: [*ready]}}}
      expect: [Applied]

- name: machines-available-but-not-up-to-date
  fault: ready-hides-an-update
  why: The condition that tells of the rollout is neither Ready nor Progressing.
  steps:
    - desired: {plane: {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlane, spec: {version: v1.33.0}}}
      observed: {plane: {status: &done {observedGeneration: $generation, conditions: [{type: Available, status: "True"}, {type: MachinesUpToDate, status: "True"}]}}}
      expect: [Applied]
    - desired: {plane: {spec: {version: v1.34.0}}}
      observed: {plane: {status: {observedGeneration: $generation, conditions: [{type: Available, status: "True"}, {type: MachinesUpToDate, status: "False", reason: NotUpToDate}]}}}
      expect: [Progressing]
    - observed: {plane: {status: *done}}
      expect: [Applied]

- name: config-connector-instance-is-reconciling
  fault: cloud-says-reconciling
  why: Config Connector is up to date once Google has taken the request.
  steps:
    - desired: {db: {apiVersion: alloydb.cnrm.cloud.google.com/v1beta1, kind: AlloyDBInstance, spec: {machineConfig: {cpuCount: 2}}}}
      observed: {db: {status: &idle {observedGeneration: $generation, state: READY, reconciling: false, conditions: &current [{type: Ready, status: "True", reason: UpToDate}]}}}
      expect: [Applied]
    - desired: {db: {spec: {machineConfig: {cpuCount: 4}}}}
      observed: {db: {status: {observedGeneration: $generation, state: READY, reconciling: true, conditions: *current}}}
      expect: [Progressing]
    - observed: {db: {status: *idle}}
      expect: [Applied]

- name: ack-class-waits-for-the-window
  fault: cloud-says-pending-values
  why: ACK is synced again while RDS still lists the class as pending.
  steps:
    - desired: {db: {apiVersion: rds.services.k8s.aws/v1alpha1, kind: DBInstance, spec: {dbInstanceClass: db.t4g.small}}}
      observed: {db: {status: &settled {dbInstanceStatus: available, pendingModifiedValues: {}, conditions: &synced [{type: ACK.ResourceSynced, status: "True"}]}}}
      expect: [Applied]
    - desired: {db: {spec: {dbInstanceClass: db.r7g.large}}}
      observed: {db: {status: {dbInstanceStatus: modifying, conditions: [{type: ACK.ResourceSynced, status: "False"}]}}}
      expect: [Progressing]
    - observed: {db: {status: {dbInstanceStatus: available, pendingModifiedValues: {dbInstanceClass: db.r7g.large}, conditions: *synced}}}
      expect: [Progressing, Unverified]
    - observed: {db: {status: *settled}}
      expect: [Applied]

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

- name: vault-secret-names-the-generation
  fault: generation-under-another-name
  why: The operator calls it lastGeneration.
  steps:
    - desired: {secret: {apiVersion: secrets.hashicorp.com/v1beta1, kind: VaultStaticSecret, spec: {path: shop/old}}}
      observed: {secret: {status: &seen {lastGeneration: $generation, conditions: [{type: Ready, status: "True"}]}}}
      expect: [Applied]
    - desired: {secret: {spec: {path: shop/new}}}
      expect: [Progressing]
    - observed: {secret: {status: *seen}}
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

- name: tenant-restarts-and-recovers
  fault: unhealthy-then-healthy
  why: The operator names no generation, but it went to work after the edit and came back.
  steps:
    - desired: {store: {apiVersion: minio.min.io/v2, kind: Tenant, spec: {image: "minio:1"}}}
      observed: {store: {status: &well {currentState: Initialized, healthStatus: green}}}
      expect: [Applied]
    - desired: {store: {spec: {image: "minio:2"}}}
      expect: [Progressing, Unverified]
    - observed: {store: {status: {currentState: Updating MinIO Version, healthStatus: green}}}
      expect: [Progressing]
    - observed: {store: {status: *well}}
      expect: [Applied]

- name: recovery-from-before-the-edit-proves-nothing
  fault: control
  why: The object was unhealthy already, so its recovery may be the end of earlier work.
  steps:
    - desired: {db: {apiVersion: acid.zalan.do/v1, kind: postgresql, spec: {volume: {size: 5Gi}}}}
      observed: {db: {status: {PostgresClusterStatus: Creating}}}
      expect: [Progressing]
    - desired: {db: {spec: {volume: {size: 9Gi}}}}
      expect: [Progressing]
    - observed: {db: {status: {PostgresClusterStatus: Running}}}
      expect: [Progressing, Unverified]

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

- name: wrapped-external-secret-names-the-generation
  fault: generation-under-another-name
  why: The snapshot has the new spec, and the generation that was synced before it.
  steps:
    - desired: {secret: {apiVersion: kubernetes.crossplane.io/v1alpha2, kind: Object, spec: {forProvider: {manifest: {apiVersion: external-secrets.io/v1, kind: ExternalSecret, spec: {refreshInterval: 1h}}}}}}
      observed: {secret: {atProvider: {manifest: {apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {generation: 1}, spec: {refreshInterval: 1h}, status: {syncedResourceVersion: 1-aa, conditions: &synced [{type: Ready, status: "True"}]}}}}}
      expect: [Applied]
    - desired: {secret: {spec: {forProvider: {manifest: {spec: {refreshInterval: 2h}}}}}}
      observed: {secret: {atProvider: {manifest: {apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {generation: 2}, spec: {refreshInterval: 2h}, status: {syncedResourceVersion: 1-aa, conditions: *synced}}}}}
      expect: [Progressing]
    - observed: {secret: {atProvider: {manifest: {apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {generation: 2}, spec: {refreshInterval: 2h}, status: {syncedResourceVersion: 2-aa, conditions: *synced}}}}}
      expect: [Applied]

- name: operator-busy-but-healthy-and-back
  fault: unhealthy-then-healthy
  why: The operator names no generation and stays Ready, but its work began after the edit and has ended.
  steps:
    - desired: {queue: {apiVersion: queues.example.org/v1, kind: Broker, spec: {size: small}}}
      observed: {queue: {status: &idle {conditions: [{type: Ready, status: "True"}, {type: Synced, status: "True"}]}}}
      expect: [Applied]
    - desired: {queue: {spec: {size: large}}}
      observed: {queue: {status: {conditions: [{type: Ready, status: "True"}, {type: UpdatingNodes, status: "True"}]}}}
      expect: [Progressing]
    - observed: {queue: {status: *idle}}
      expect: [Applied]

- name: ack-is-synced-again
  fault: unhealthy-then-healthy
  why: ACK names no generation, but it lost its sync after the edit and found it again.
  steps:
    - desired: {table: {apiVersion: dynamodb.services.k8s.aws/v1alpha1, kind: Table, spec: {billingMode: PROVISIONED}}}
      observed: {table: {status: &active {tableStatus: ACTIVE, conditions: [{type: ACK.ResourceSynced, status: "True"}]}}}
      expect: [Applied]
    - desired: {table: {spec: {billingMode: PAY_PER_REQUEST}}}
      observed: {table: {status: {tableStatus: UPDATING, conditions: [{type: ACK.ResourceSynced, status: "False"}]}}}
      expect: [Progressing]
    - observed: {table: {status: *active}}
      expect: [Applied]

- name: ack-reference-changes-in-an-edit
  fault: ack-awaits-a-reference
  why: Synced is left over from before, while the new reference is awaited.
  steps:
    - desired: {fn: {apiVersion: lambda.services.k8s.aws/v1alpha1, kind: Function, spec: {roleRef: {from: {name: a}}}}}
      observed: {fn: {status: {conditions: [{type: ACK.ReferencesResolved, status: "True"}, &synced {type: ACK.ResourceSynced, status: "True"}]}}}
      expect: [Applied]
    - desired: {fn: {spec: {roleRef: {from: {name: b}}}}}
      observed: {fn: {status: {conditions: [{type: ACK.ReferencesResolved, status: Unknown, message: 'roles.iam.services.k8s.aws "b" not found'}, *synced]}}}
      expect: [Progressing]

- name: cron-workflow-had-a-bad-night
  fault: old-run-fails-the-edit
  why: A count of failed runs is for all time.
  steps:
    - desired: {etl: {apiVersion: argoproj.io/v1alpha1, kind: CronWorkflow, spec: {schedule: 0 2 * * *}}}
      observed: {etl: {status: {phase: Active, failed: 4, succeeded: 9, lastScheduledTime: "2025-02-01T02:00:00Z"}}}
      expect: [Applied]
    - desired: {etl: {spec: {schedule: 0 5 * * *}}}
      expect: [Progressing]
