# Model-labelled, with invented values. testbed/timelines/format.ts explains the keys.

- name: cache-nodes-wait-for-the-window
  fault: cloud-says-pending-values
  why: ElastiCache stays available, and lists the node type as pending.
  steps:
    - desired: {cache: {apiVersion: cache.aws.crossplane.io/v1alpha1, kind: CacheCluster, spec: {forProvider: {cacheNodeType: cache.t4g.small}}}}
      observed: {cache: {atProvider: {cacheClusterStatus: available, pendingModifiedValues: {}}}}
      expect: [Applied]
    - desired: {cache: {spec: {forProvider: {cacheNodeType: cache.r7g.large}}}}
      observed: {cache: {atProvider: {cacheClusterStatus: available, pendingModifiedValues: {cacheNodeType: cache.r7g.large}}}}
      expect: [Progressing, Unverified]
    - observed: {cache: {atProvider: {cacheClusterStatus: available, pendingModifiedValues: {}}}}
      expect: [Applied]

- name: broker-version-waits-for-a-reboot
  fault: cloud-says-pending-values
  why: Amazon MQ keeps each pending value in a field of its own.
  steps:
    - desired: {mq: {apiVersion: mq.aws.crossplane.io/v1alpha1, kind: Broker, spec: {forProvider: {engineVersion: "5.17"}}}}
      observed: {mq: {atProvider: {brokerState: RUNNING}}}
      expect: [Applied]
    - desired: {mq: {spec: {forProvider: {engineVersion: "5.18"}}}}
      observed: {mq: {atProvider: {brokerState: RUNNING, pendingEngineVersion: "5.18"}}}
      expect: [Progressing, Unverified]
    - observed: {mq: {atProvider: {brokerState: RUNNING}}}
      expect: [Applied]

- name: function-active-while-its-update-runs
  fault: cloud-says-in-progress
  why: Lambda's state stays Active, and a second field tells of the update.
  steps:
    - desired: {fn: {apiVersion: lambda.aws.crossplane.io/v1beta1, kind: Function, spec: {forProvider: {memorySize: 128}}}}
      observed: {fn: {atProvider: {state: Active, lastUpdateStatus: Successful}}}
      expect: [Applied]
    - desired: {fn: {spec: {forProvider: {memorySize: 512}}}}
      observed: {fn: {atProvider: {state: Active, lastUpdateStatus: InProgress}}}
      expect: [Progressing]
    - observed: {fn: {atProvider: {state: Active, lastUpdateStatus: Successful}}}
      expect: [Applied]

- name: stack-cleans-up-after-its-update
  fault: cloud-says-in-progress
  why: A state can hold the word COMPLETE and still end in IN_PROGRESS.
  steps:
    - desired: {stack: {apiVersion: stacks.example.org/v1, kind: Stack, spec: {forProvider: {templateUrl: one}}}}
      observed: {stack: {atProvider: {templateUrl: one, stackStatus: CREATE_COMPLETE}}}
      expect: [Applied]
    - desired: {stack: {spec: {forProvider: {templateUrl: two}}}}
      observed: {stack: {atProvider: {templateUrl: two, stackStatus: UPDATE_COMPLETE_CLEANUP_IN_PROGRESS}}}
      expect: [Progressing]
    - observed: {stack: {atProvider: {templateUrl: two, stackStatus: UPDATE_COMPLETE}}}
      expect: [Applied]

- name: circuit-accepted-but-not-provisioned
  fault: cloud-says-creating
  why: Azure says Accepted before it has begun.
  steps:
    - desired: {hub: {apiVersion: network.azure.example.org/v1, kind: Hub, spec: {forProvider: {sku: Standard}}}}
      observed: {hub: {atProvider: {sku: Standard, provisioningState: Accepted}}}
      expect: [Progressing]
    - observed: {hub: {atProvider: {sku: Standard, provisioningState: Succeeded}}}
      expect: [Applied]

- name: atlas-cluster-ready-while-creating
  fault: cloud-says-creating
  why: The state is under a name of the cloud's own.
  steps:
    - desired: {db: {apiVersion: mongodbatlas.crossplane.io/v1alpha2, kind: AdvancedCluster, spec: {forProvider: {clusterType: REPLICASET}}}}
      observed: {db: {atProvider: {clusterType: REPLICASET, stateName: CREATING}}}
      expect: [Progressing]
    - observed: {db: {atProvider: {clusterType: REPLICASET, stateName: IDLE}}}
      expect: [Applied]

- name: index-is-backfilled
  fault: cloud-says-so-in-a-part
  why: One item of a list is still being built.
  steps:
    - desired: {table: {apiVersion: dynamodb.aws.crossplane.io/v1alpha1, kind: Table, spec: {forProvider: {globalSecondaryIndexes: [{indexName: a}]}}}}
      observed: {table: {atProvider: {tableStatus: ACTIVE, globalSecondaryIndexes: [{indexName: a, indexStatus: ACTIVE}]}}}
      expect: [Applied]
    - desired: {table: {spec: {forProvider: {globalSecondaryIndexes: [{indexName: a}, {indexName: b}]}}}}
      observed: {table: {atProvider: {tableStatus: ACTIVE, globalSecondaryIndexes: [{indexName: a, indexStatus: ACTIVE}, {indexName: b, indexStatus: CREATING}]}}}
      expect: [Progressing]
    - observed: {table: {atProvider: {tableStatus: ACTIVE, globalSecondaryIndexes: [{indexName: a, indexStatus: ACTIVE}, {indexName: b, indexStatus: ACTIVE}]}}}
      expect: [Applied]

- name: instance-group-is-not-stable
  fault: cloud-says-so-in-a-part
  why: The group has the new size as its target long before it has the instances.
  steps:
    - desired: {group: {apiVersion: compute.gcp.upbound.io/v1beta2, kind: InstanceGroupManager, spec: {forProvider: {targetSize: 2}}}}
      observed: {group: {atProvider: {targetSize: 2, status: [{isStable: true}]}}}
      expect: [Applied]
    - desired: {group: {spec: {forProvider: {targetSize: 9}}}}
      observed: {group: {atProvider: {targetSize: 9, status: [{isStable: false}]}}}
      expect: [Progressing]
    - observed: {group: {atProvider: {targetSize: 9, status: [{isStable: true}]}}}
      expect: [Applied]

- name: endpoint-has-not-reached-its-count
  fault: cloud-says-so-in-a-part
  why: The cloud gives the goal beside what it has reached.
  steps:
    - desired: {model: {apiVersion: sagemaker.aws.crossplane.io/v1alpha1, kind: Endpoint, spec: {forProvider: {endpointConfigName: small}}}}
      observed: {model: {atProvider: {productionVariants: [{currentInstanceCount: 1, desiredInstanceCount: 1}]}}}
      expect: [Applied]
    - desired: {model: {spec: {forProvider: {endpointConfigName: large}}}}
      observed: {model: {atProvider: {productionVariants: [{currentInstanceCount: 1, desiredInstanceCount: 4}]}}}
      expect: [Progressing]
    - observed: {model: {atProvider: {productionVariants: [{currentInstanceCount: 4, desiredInstanceCount: 4}]}}}
      expect: [Applied]

- name: run-revision-is-not-ready
  fault: cloud-says-reconciling
  why: Cloud Run shows the new template while the old revision serves.
  steps:
    - desired: {run: {apiVersion: cloudrun.gcp.upbound.io/v1beta2, kind: V2Service, spec: {forProvider: {template: {timeout: 30s}}}}}
      observed: {run: {atProvider: {template: {timeout: 30s}, latestCreatedRevision: r1, latestReadyRevision: r1}}}
      expect: [Applied]
    - desired: {run: {spec: {forProvider: {template: {timeout: 90s}}}}}
      observed: {run: {atProvider: {template: {timeout: 90s}, latestCreatedRevision: r2, latestReadyRevision: r1}}}
      expect: [Progressing]
    - observed: {run: {atProvider: {template: {timeout: 90s}, latestCreatedRevision: r2, latestReadyRevision: r2}}}
      expect: [Applied]

- name: search-domain-is-processing
  fault: cloud-says-reconciling
  why: OpenSearch has a flag where others have a state.
  steps:
    - desired: {search: {apiVersion: opensearchservice.aws.crossplane.io/v1alpha1, kind: Domain, spec: {forProvider: {clusterConfig: {instanceCount: 2}}}}}
      observed: {search: {atProvider: {clusterConfig: {instanceCount: 2}, processing: false}}}
      expect: [Applied]
    - desired: {search: {spec: {forProvider: {clusterConfig: {instanceCount: 4}}}}}
      observed: {search: {atProvider: {clusterConfig: {instanceCount: 4}, processing: true}}}
      expect: [Progressing]
    - observed: {search: {atProvider: {clusterConfig: {instanceCount: 4}, processing: false}}}
      expect: [Applied]

- name: sql-instance-unavailable-in-maintenance
  fault: unavailable-during-routine-work
  why: The native provider has one word for maintenance and for failure.
  steps:
    - desired: {db: {apiVersion: database.gcp.crossplane.io/v1beta1, kind: CloudSQLInstance, spec: {forProvider: {settings: {tier: small}}}}}
      observed: {db: {atProvider: {state: RUNNABLE}}}
      expect: [Applied]
    - desired: {db: {spec: {forProvider: {settings: {tier: large}}}}}
      observed: {db: {atProvider: {state: MAINTENANCE}, conditions: [{type: Ready, status: "False", reason: Unavailable}]}}
      expect: [Progressing]
    - observed: {db: {atProvider: {state: RUNNABLE}}}
      expect: [Applied]

- name: redis-unavailable-while-scaling
  fault: unavailable-during-routine-work
  why: Scaling is the change that was asked for, and Failed is a failure.
  steps:
    - desired: {cache: {apiVersion: cache.azure.crossplane.io/v1beta1, kind: Redis, spec: {forProvider: {sku: {capacity: 1}}}}}
      observed: {cache: {atProvider: {provisioningState: Succeeded}}}
      expect: [Applied]
    - desired: {cache: {spec: {forProvider: {sku: {capacity: 3}}}}}
      observed: {cache: {atProvider: {provisioningState: Scaling}, conditions: &unavailable [{type: Ready, status: "False", reason: Unavailable}]}}
      expect: [Progressing]
    - observed: {cache: {atProvider: {provisioningState: Failed}, conditions: *unavailable}}
      expect: [Failed]

- name: google-quota-for-reads-is-hit
  fault: throttled-read
  why: Google sends a rate limit as 403, and the resource is none the worse.
  input: {readiness: Health}
  steps:
    - desired: {ip: {apiVersion: compute.gcp.upbound.io/v1beta1, kind: Address, spec: {forProvider: {addressType: INTERNAL}}}}
      observed: {ip: {atProvider: {addressType: INTERNAL}}}
      expect: [Applied]
    - observed:
        ip:
          atProvider: {addressType: INTERNAL}
          conditions: [{type: Synced, status: "False", reason: ReconcileError, observedGeneration: $generation, message: "observe failed: googleapi: Error 403: Quota exceeded for quota metric 'Read requests', rateLimitExceeded"}]
      expect: [Applied, Progressing]
      staysReady: [ip]
    - observed: {ip: {atProvider: {addressType: INTERNAL}}}
      expect: [Applied]

- name: database-out-of-reach-during-an-edit
  fault: throttled-read
  why: The provider has seen the generation but could not read, so the edit has neither failed nor been applied.
  input: {readiness: Health}
  steps:
    - desired: {db: {apiVersion: postgresql.sql.crossplane.io/v1alpha1, kind: Database, spec: {forProvider: {connectionLimit: 5}}}}
      observed: {db: {atProvider: {}}}
      expect: [Applied]
    - desired: {db: {spec: {forProvider: {connectionLimit: 50}}}}
      observed:
        db:
          atProvider: {}
          conditions: [{type: Synced, status: "False", reason: ReconcileError, observedGeneration: $generation, message: "observe failed: cannot select database: dial tcp 10.2.0.9:5432: i/o timeout"}]
      expect: [Progressing]
      mentions: timeout
      staysReady: [db]
    - observed: {db: {atProvider: {}}}
      expect: [Applied]

- name: update-meets-another-operation
  fault: throttled-read
  why: Azure turns the update away until other work has ended, and the provider tries again.
  steps:
    - desired: {subnet: {apiVersion: network.azure.upbound.io/v1beta2, kind: Subnet, spec: {forProvider: {addressPrefixes: [10.1.0.0/24]}}}}
      observed: {subnet: {atProvider: {addressPrefixes: [10.1.0.0/24]}}}
      expect: [Applied]
    - desired: {subnet: {spec: {forProvider: {addressPrefixes: [10.1.0.0/23]}}}}
      observed:
        subnet:
          atProvider: {addressPrefixes: [10.1.0.0/24]}
          conditions: [{type: LastAsyncOperation, status: "False", reason: AsyncUpdateFailure, message: "async update failed: unexpected status 409 with error: AnotherOperationInProgress"}]
      expect: [Progressing]
    - observed: {subnet: {atProvider: {addressPrefixes: [10.1.0.0/23]}, conditions: [{type: LastAsyncOperation, status: "True", reason: Success}]}}
      expect: [Applied]

- name: read-is-denied
  fault: control
  why: A read that lacks permission will fail until someone acts.
  steps:
    - desired: {key: {apiVersion: kms.aws.upbound.io/v1beta1, kind: Key, spec: {forProvider: {description: orders}}}}
      observed: {key: {atProvider: {description: orders}}}
      expect: [Applied]
    - desired: {key: {spec: {forProvider: {description: refunds}}}}
      observed:
        key:
          atProvider: {description: orders}
          conditions: [{type: Synced, status: "False", reason: ReconcileError, observedGeneration: $generation, message: "observe failed: AccessDeniedException: not authorized to perform kms:DescribeKey"}]
      expect: [Failed]
      mentions: kms:DescribeKey

- name: quota-of-resources-is-used-up
  fault: control
  why: A limit on how many there may be is no rate limit.
  steps:
    - desired: {ip: {apiVersion: ec2.aws.upbound.io/v1beta1, kind: EIP, spec: {forProvider: {domain: vpc}}}}
      observed:
        ip:
          atProvider: {}
          conditions:
            - {type: Ready, status: "False", reason: Creating}
            - {type: Synced, status: "False", reason: ReconcileError, observedGeneration: $generation, message: "create failed: AddressLimitExceeded: The maximum number of addresses has been reached"}
      expect: [Failed]

- name: creation-is-pending
  fault: reconcile-pending
  why: Synced is False only because the creation is running.
  steps:
    - desired: {db: {apiVersion: sql.gcp.upbound.io/v1beta2, kind: DatabaseInstance, spec: {forProvider: {databaseVersion: POSTGRES_17}}}}
      observed: {db: {atProvider: {}, conditions: [{type: Ready, status: "False", reason: Creating}, &pending {type: Synced, status: "False", reason: ReconcilePending, observedGeneration: $generation}]}}
      expect: [Progressing]
    - observed: {db: {atProvider: {databaseVersion: POSTGRES_17}}}
      expect: [Applied]
    - desired: {db: {spec: {forProvider: {databaseVersion: POSTGRES_18}}}}
      observed: {db: {atProvider: {databaseVersion: POSTGRES_18}, conditions: [*pending]}}
      expect: [Progressing]
    - observed: {db: {atProvider: {databaseVersion: POSTGRES_18}}}
      expect: [Applied]

- name: one-off-request-is-refused
  fault: failure-only-in-a-counter
  why: The conditions stay True, and only the count and the error tell of the refusal.
  steps:
    - desired: {hook: {apiVersion: http.m.crossplane.io/v1alpha2, kind: DisposableRequest, spec: {forProvider: {method: POST, url: "https://hooks.test/new"}}}}
      observed:
        hook:
          status:
            failed: 1
            error: the response does not match what is expected
            conditions: &fine [{type: Ready, status: "True", reason: Available}, {type: Synced, status: "True", reason: ReconcileSuccess, observedGeneration: $generation}]
      expect: [Failed]
      mentions: does not match
    - observed: {hook: {status: {synced: true, response: {statusCode: 201}, conditions: *fine}}}
      expect: [Applied]

- name: lasting-states-are-no-work
  fault: control
  why: A certificate waits for its DNS record and a replica replicates for good, and neither is a change under way.
  steps:
    - desired:
        cert: {apiVersion: acm.aws.upbound.io/v1beta2, kind: Certificate, spec: {forProvider: {domainName: shop.test}}}
        copy: {apiVersion: rds.aws.crossplane.io/v1alpha1, kind: DBInstance, spec: {forProvider: {engine: mysql}}}
        vm: {apiVersion: compute.gcp.upbound.io/v1beta2, kind: Instance, spec: {forProvider: {desiredStatus: RUNNING}}}
      observed:
        cert: {atProvider: {domainName: shop.test, status: PENDING_VALIDATION, pendingRenewal: false}}
        copy: {atProvider: {dbInstanceStatus: available, statusInfos: [{status: replicating}]}}
        vm: {atProvider: {desiredStatus: RUNNING, currentStatus: RUNNING, scheduling: {onHostMaintenance: MIGRATE}}}
      expect: [Applied]

- name: provider-condition-names-its-work-first
  fault: ready-hides-an-update
  why: The verb can lead the type of a condition.
  steps:
    - desired: {pool: {apiVersion: pools.example.org/v1, kind: Pool, spec: {forProvider: {release: "4.18"}}}}
      observed: {pool: {atProvider: {id: p-3}}}
      expect: [Applied]
    - desired: {pool: {spec: {forProvider: {release: "4.19"}}}}
      observed: {pool: {atProvider: {id: p-3}, conditions: [{type: UpdatingVersion, status: "True", reason: AsExpected}]}}
      expect: [Progressing]
    - observed: {pool: {atProvider: {id: p-3}, conditions: [{type: UpdatingVersion, status: "False", reason: AsExpected}]}}
      expect: [Applied]

- name: throttled-poll-is-followed-by-an-edit
  fault: throttled-read
  why: The edit is neither failed by the poll before it nor applied until it shows.
  input: {readiness: Health}
  steps:
    - desired: {zone: {apiVersion: network.azure.upbound.io/v1beta1, kind: DNSARecord, spec: {forProvider: {ttl: 60}}}}
      observed: {zone: {atProvider: {ttl: 60}}}
      expect: [Applied]
    - observed: {zone: {atProvider: {ttl: 60}, conditions: &throttled [{type: Synced, status: "False", reason: ReconcileError, observedGeneration: $generation, message: "observe failed: StatusCode=429 Code=\"SubscriptionRequestsThrottled\""}]}}
      expect: [Applied, Progressing]
      staysReady: [zone]
    - desired: {zone: {spec: {forProvider: {ttl: 300}}}}
      observed: {zone: {atProvider: {ttl: 60}, conditions: *throttled}}
      expect: [Progressing]
      staysReady: [zone]
    - observed: {zone: {atProvider: {ttl: 300}}}
      expect: [Applied]

- name: creation-fails-after-ready
  fault: cloud-says-creating
  why: A first creation can be Ready before the cloud has ended, and then fail.
  steps:
    - desired: {addon: {apiVersion: eks.aws.upbound.io/v1beta2, kind: NodeGroup, spec: {forProvider: {diskSize: 20}}}}
      observed: {addon: {atProvider: {diskSize: 20, status: CREATING}}}
      expect: [Progressing]
    - observed: {addon: {atProvider: {diskSize: 20, status: CREATE_FAILED}}}
      expect: [Failed, Progressing, Unverified]
      mentions: CREATE_FAILED

- name: nightly-backup-does-not-reopen-an-edit
  fault: control
  why: Work that begins after the verdict is no part of the edit.
  steps:
    - desired: {db: {apiVersion: rds.aws.upbound.io/v1beta3, kind: Instance, spec: {forProvider: {engine: mysql}}}}
      observed: {db: {atProvider: {engine: mysql, status: available}}}
      expect: [Applied]
    - observed: {db: {atProvider: {engine: mysql, status: backing-up}}}
      expect: [Applied]

- name: warehouse-unavailable-before-a-resize
  fault: unavailable-during-routine-work
  why: The state names the work beside the word available.
  steps:
    - desired: {dw: {apiVersion: redshift.aws.crossplane.io/v1alpha1, kind: Cluster, spec: {forProvider: {numberOfNodes: 2}}}}
      observed: {dw: {atProvider: {clusterStatus: available}}}
      expect: [Applied]
    - desired: {dw: {spec: {forProvider: {numberOfNodes: 4}}}}
      observed: {dw: {atProvider: {clusterStatus: "available, prep-for-resize"}, conditions: [{type: Ready, status: "False", reason: Unavailable}]}}
      expect: [Progressing]
    - observed: {dw: {atProvider: {clusterStatus: available}}}
      expect: [Applied]

- name: refused-request-is-mended
  fault: failure-only-in-a-counter
  why: The count of the refused edit still stands when the mending edit is written.
  steps:
    - desired: {user: {apiVersion: http.m.crossplane.io/v1alpha2, kind: Request, spec: {forProvider: {payload: {body: one}}}}}
      observed: {user: {status: {failed: 3, response: {statusCode: 500}, conditions: &unmoved [{type: Ready, status: "True", reason: Available}, {type: Synced, status: "True", reason: ReconcileSuccess, observedGeneration: $generation}]}}}
      expect: [Failed]
    - desired: {user: {spec: {forProvider: {payload: {body: two}}}}}
      expect: [Progressing]
    - observed: {user: {status: {response: {statusCode: 200}, conditions: *unmoved}}}
      expect: [Applied]
