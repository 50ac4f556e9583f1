# Model-labelled, with invented values. testbed/timelines/format.ts explains the keys.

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
