# Model-labelled, with invented values. testbed/timelines/format.ts explains the keys.

- name: record-points-at-another-zone
  fault: reference-resolved-always
  why: The provider writes the resolved name into the spec before it calls Google.
  steps:
    - desired: {record: {apiVersion: dns.gcp.upbound.io/v1beta1, kind: ResponsePolicyRule, spec: {forProvider: {dnsName: api.test., responsePolicyRef: {name: inner, policy: {resolve: Always}}}}}}
      observed: {record: {spec: {forProvider: {responsePolicy: inner}}, atProvider: {dnsName: api.test., responsePolicy: inner}}}
      expect: [Applied]
    - desired: {record: {spec: {forProvider: {responsePolicyRef: {name: outer}}}}}
      observed: {record: {spec: {forProvider: {responsePolicy: outer}}, atProvider: {dnsName: api.test., responsePolicy: inner}}}
      expect: [Progressing]
    - observed: {record: {atProvider: {dnsName: api.test., responsePolicy: outer}}}
      expect: [Applied]

- name: web-app-selects-another-plan
  fault: reference-resolved-always
  why: A selector fills a reference and then the id, and only the id reaches Azure.
  steps:
    - desired: {app: {apiVersion: web.azure.upbound.io/v1beta2, kind: LinuxWebApp, spec: {forProvider: {httpsOnly: true, servicePlanIdSelector: {matchLabels: {tier: basic}, policy: {resolve: Always}}}}}}
      observed: {app: {spec: {forProvider: {servicePlanIdRef: {name: basic}, servicePlanId: /plans/basic}}, atProvider: {httpsOnly: true, servicePlanId: /plans/basic}}}
      expect: [Applied]
    - desired: {app: {spec: {forProvider: {servicePlanIdSelector: {matchLabels: {tier: premium}}}}}}
      observed: {app: {spec: {forProvider: {servicePlanIdRef: {name: premium}, servicePlanId: /plans/premium}}, atProvider: {httpsOnly: true, servicePlanId: /plans/basic}}}
      expect: [Progressing]
    - observed: {app: {atProvider: {httpsOnly: true, servicePlanId: /plans/premium}}}
      expect: [Applied]

- name: load-balancer-swaps-a-subnet
  fault: reference-resolved-always
  why: The list of references is named in the singular, and the field that it fills in the plural.
  steps:
    - desired: {lb: {apiVersion: elbv2.aws.upbound.io/v1beta2, kind: LB, spec: {forProvider: {internal: true, subnetRefs: [{name: a, policy: {resolve: Always}}]}}}}
      observed: {lb: {spec: {forProvider: {subnets: [subnet-a]}}, atProvider: {internal: true, subnets: [subnet-a]}}}
      expect: [Applied]
    - desired: {lb: {spec: {forProvider: {subnetRefs: [{name: b, policy: {resolve: Always}}]}}}}
      observed: {lb: {spec: {forProvider: {subnets: [subnet-b]}}, atProvider: {internal: true, subnets: [subnet-a]}}}
      expect: [Progressing]
    - observed: {lb: {atProvider: {internal: true, subnets: [subnet-b]}}}
      expect: [Applied]

- name: subscription-gets-another-dead-letter-topic
  fault: reference-resolved-always
  why: A reference inside a block fills a field of that block.
  steps:
    - desired: {sub: {apiVersion: pubsub.gcp.upbound.io/v1beta2, kind: Subscription, spec: {forProvider: {deadLetterPolicy: {maxDeliveryAttempts: 5, deadLetterTopicRef: {name: one, policy: {resolve: Always}}}}}}}
      observed: {sub: {spec: {forProvider: {deadLetterPolicy: {deadLetterTopic: topics/one}}}, atProvider: {deadLetterPolicy: {maxDeliveryAttempts: 5, deadLetterTopic: topics/one}}}}
      expect: [Applied]
    - desired: {sub: {spec: {forProvider: {deadLetterPolicy: {deadLetterTopicRef: {name: two}}}}}}
      observed: {sub: {spec: {forProvider: {deadLetterPolicy: {deadLetterTopic: topics/two}}}, atProvider: {deadLetterPolicy: {maxDeliveryAttempts: 5, deadLetterTopic: topics/one}}}}
      expect: [Progressing]
    - observed: {sub: {atProvider: {deadLetterPolicy: {maxDeliveryAttempts: 5, deadLetterTopic: topics/two}}}}
      expect: [Applied]

- name: backend-service-gets-another-group
  fault: reference-in-list-item
  why: Writing the list drops the group that was resolved into it, so the new reference is resolved.
  steps:
    - desired: {backend: {apiVersion: compute.gcp.upbound.io/v1beta2, kind: BackendService, spec: {forProvider: {backend: [{balancingMode: RATE, groupRef: {name: old}}]}}}}
      observed: {backend: {spec: {forProvider: {backend: [{balancingMode: RATE, groupRef: {name: old}, group: groups/old}]}}, atProvider: {backend: [{balancingMode: RATE, group: groups/old}]}}}
      expect: [Applied]
    - desired: {backend: {spec: {forProvider: {backend: [{balancingMode: RATE, groupRef: {name: new}}]}}}}
      observed: {backend: {spec: {forProvider: {backend: [{balancingMode: RATE, groupRef: {name: new}, group: groups/new}]}}, atProvider: {backend: [{balancingMode: RATE, group: groups/old}]}}}
      expect: [Progressing, Unverified]
    - observed: {backend: {atProvider: {backend: [{balancingMode: RATE, group: groups/new}]}}}
      expect: [Applied]

- name: second-interface-selects-another-subnet
  fault: reference-in-list-item
  why: The item that changes is not the first, and it has a selector.
  steps:
    - desired: {nic: {apiVersion: network.azure.upbound.io/v1beta1, kind: NetworkInterface, spec: {forProvider: {ipConfiguration: [{name: a, subnetId: /s/a}, {name: b, subnetIdSelector: {matchLabels: {use: b}}}]}}}}
      observed: {nic: {atProvider: {ipConfiguration: [{name: a, subnetId: /s/a}, {name: b, subnetId: /s/b}]}}}
      expect: [Applied]
    - desired: {nic: {spec: {forProvider: {ipConfiguration: [{name: a, subnetId: /s/a}, {name: b, subnetIdSelector: {matchLabels: {use: c}}}]}}}}
      observed:
        nic:
          spec: {forProvider: {ipConfiguration: [{name: a, subnetId: /s/a}, {name: b, subnetIdSelector: {matchLabels: {use: c}}, subnetIdRef: {name: c}, subnetId: /s/c}]}}
          atProvider: {ipConfiguration: [{name: a, subnetId: /s/a}, {name: b, subnetId: /s/b}]}
      expect: [Progressing, Unverified]
    - observed: {nic: {atProvider: {ipConfiguration: [{name: a, subnetId: /s/a}, {name: b, subnetId: /s/c}]}}}
      expect: [Applied]

- name: cors-origin-narrowed-from-any
  fault: star-is-a-value
  why: The star in the list is the user's own, and every origin is let in until it has gone.
  steps:
    - desired: {api: {apiVersion: apigatewayv2.aws.upbound.io/v1beta2, kind: API, spec: {forProvider: {corsConfiguration: {allowOrigins: ["*"]}}}}}
      observed: {api: {atProvider: {corsConfiguration: {allowOrigins: ["*"]}}}}
      expect: [Applied]
    - desired: {api: {spec: {forProvider: {corsConfiguration: {allowOrigins: ["https://shop.test"]}}}}}
      observed: {api: {atProvider: {corsConfiguration: {allowOrigins: ["*"]}}}}
      expect: [Progressing]
    - observed: {api: {atProvider: {corsConfiguration: {allowOrigins: ["https://shop.test"]}}}}
      expect: [Applied]

- name: permission-widened-to-any
  fault: star-is-a-value
  why: A star that appears in atProvider is the new value when the user asked for one.
  steps:
    - desired: {grant: {apiVersion: lambda.aws.upbound.io/v1beta1, kind: Permission, spec: {forProvider: {principal: sns.amazonaws.com}}}}
      observed: {grant: {atProvider: {principal: sns.amazonaws.com}}}
      expect: [Applied]
    - desired: {grant: {spec: {forProvider: {principal: "*"}}}}
      observed: {grant: {atProvider: {principal: sns.amazonaws.com}}}
      expect: [Progressing]
    - observed: {grant: {atProvider: {principal: "*"}}}
      expect: [Applied]

- name: retention-removed-and-restored
  fault: removed-field-comes-back
  why: Late initialisation puts the cloud's retention back, so it stays as it was.
  steps:
    - desired: {topic: {apiVersion: pubsub.gcp.upbound.io/v1beta2, kind: Topic, spec: {forProvider: {project: shop, messageRetentionDuration: 86600s}}}}
      observed: {topic: {atProvider: {project: shop, messageRetentionDuration: 86600s}}}
      expect: [Applied]
    - desired: {topic: {spec: {forProvider: {messageRetentionDuration: null}}}}
      observed: {topic: {spec: {forProvider: {messageRetentionDuration: 86600s}}, atProvider: {project: shop, messageRetentionDuration: 86600s}}}
      expect: [Unverified]
      mentions: messageRetentionDuration

- name: nested-field-comes-back-beside-a-real-change
  fault: removed-field-comes-back
  why: That one half of an edit has landed does not make the other half applied.
  steps:
    - desired: {store: {apiVersion: storage.azure.upbound.io/v1beta2, kind: Account, spec: {forProvider: {accessTier: Hot, blobProperties: {versioningEnabled: true, changeFeedRetentionInDays: 9}}}}}
      observed: {store: {atProvider: {accessTier: Hot, blobProperties: {versioningEnabled: true, changeFeedRetentionInDays: 9}}}}
      expect: [Applied]
    - desired: {store: {spec: {forProvider: {accessTier: Cool, blobProperties: {changeFeedRetentionInDays: null}}}}}
      observed: {store: {spec: {forProvider: {blobProperties: {changeFeedRetentionInDays: 9}}}, atProvider: {accessTier: Cool, blobProperties: {versioningEnabled: true, changeFeedRetentionInDays: 9}}}}
      expect: [Unverified]
      mentions: changeFeedRetentionInDays

- name: password-policy-set-for-the-first-time
  fault: name-only-sounds-secret
  why: A length is no secret, and atProvider will show it.
  steps:
    - desired: {policy: {apiVersion: iam.aws.upbound.io/v1beta1, kind: AccountPasswordPolicy, spec: {forProvider: {requireNumbers: true}}}}
      observed: {policy: {atProvider: {requireNumbers: true}}}
      expect: [Applied]
    - desired: {policy: {spec: {forProvider: {minimumPasswordLength: 16}}}}
      observed: {policy: {atProvider: {requireNumbers: true}}}
      expect: [Progressing, Unverified]
    - observed: {policy: {atProvider: {requireNumbers: true, minimumPasswordLength: 16}}}
      expect: [Applied]

- name: private-access-set-for-the-first-time
  fault: name-only-sounds-secret
  why: A text is mirrored too, though its name says private.
  steps:
    - desired: {subnet: {apiVersion: compute.gcp.upbound.io/v1beta2, kind: Subnetwork, spec: {forProvider: {ipCidrRange: 10.3.0.0/24}}}}
      observed: {subnet: {atProvider: {ipCidrRange: 10.3.0.0/24}}}
      expect: [Applied]
    - desired: {subnet: {spec: {forProvider: {privateIpv6GoogleAccess: ENABLE_OUTBOUND_VM_ACCESS_TO_GOOGLE}}}}
      observed: {subnet: {atProvider: {ipCidrRange: 10.3.0.0/24}}}
      expect: [Progressing, Unverified]
    - observed: {subnet: {atProvider: {ipCidrRange: 10.3.0.0/24, privateIpv6GoogleAccess: ENABLE_OUTBOUND_VM_ACCESS_TO_GOOGLE}}}
      expect: [Applied]

- name: google-label-lingers
  fault: removed-key-lingers
  why: The label has gone in the cloud, but a map in atProvider keeps every key that it ever had.
  steps:
    - desired: {bucket: {apiVersion: storage.gcp.upbound.io/v1beta2, kind: Bucket, spec: {forProvider: {labels: {team: ibis, trial: spring}}}}}
      observed: {bucket: {atProvider: {labels: {team: ibis, trial: spring}}}}
      expect: [Applied]
    - desired: {bucket: {spec: {forProvider: {labels: {trial: null}}}}}
      observed: {bucket: {atProvider: {labels: {team: ibis, trial: spring}}}}
      expect: [Applied, Unverified]

- name: function-variable-lingers
  fault: removed-key-lingers
  why: A map inside a block keeps its keys as well.
  steps:
    - desired: {fn: {apiVersion: lambda.aws.upbound.io/v1beta2, kind: Function, spec: {forProvider: {environment: {variables: {MODE: live, TRACE: "1"}}}}}}
      observed: {fn: {atProvider: {environment: {variables: {MODE: live, TRACE: "1"}}}}}
      expect: [Applied]
    - desired: {fn: {spec: {forProvider: {environment: {variables: {TRACE: null}}}}}}
      observed: {fn: {atProvider: {environment: {variables: {MODE: live, TRACE: "1"}}}}}
      expect: [Applied, Unverified]

- name: postgres-version-loses-its-minor
  fault: wildcard-version-already-met
  why: The running 16.4 is a 16 already.
  steps:
    - desired: {db: {apiVersion: rds.aws.upbound.io/v1beta3, kind: Instance, spec: {forProvider: {engineVersion: "16.4"}}}}
      observed: {db: {atProvider: {engineVersion: "16.4", engineVersionActual: "16.4"}}}
      expect: [Applied]
    - desired: {db: {spec: {forProvider: {engineVersion: "16"}}}}
      observed: {db: {atProvider: {engineVersion: "16", engineVersionActual: "16.4"}}}
      expect: [Applied, Unverified]

- name: kubernetes-version-loses-its-patch
  fault: wildcard-version-already-met
  why: AKS takes 1.33 for the patch that it runs.
  steps:
    - desired: {aks: {apiVersion: containerservice.azure.upbound.io/v1beta2, kind: KubernetesCluster, spec: {forProvider: {kubernetesVersion: 1.33.2}}}}
      observed: {aks: {atProvider: {kubernetesVersion: 1.33.2, currentKubernetesVersion: 1.33.2}}}
      expect: [Applied]
    - desired: {aks: {spec: {forProvider: {kubernetesVersion: "1.33"}}}}
      observed: {aks: {atProvider: {kubernetesVersion: "1.33", currentKubernetesVersion: 1.33.2}}}
      expect: [Applied, Unverified]

- name: minimum-version-not-yet-met
  fault: control
  why: GKE echoes the minimum at once, while the master still runs the version before.
  steps:
    - desired: {gke: {apiVersion: container.gcp.upbound.io/v1beta2, kind: Cluster, spec: {forProvider: {minMasterVersion: "1.32"}}}}
      observed: {gke: {atProvider: {minMasterVersion: "1.32", masterVersion: 1.32.4-gke.100}}}
      expect: [Applied]
    - desired: {gke: {spec: {forProvider: {minMasterVersion: "1.33"}}}}
      observed: {gke: {atProvider: {minMasterVersion: "1.33", masterVersion: 1.32.4-gke.100}}}
      expect: [Progressing]
    - observed: {gke: {atProvider: {minMasterVersion: "1.33", masterVersion: 1.33.1-gke.200}}}
      expect: [Applied]

- name: create-only-resource-differs-for-good
  fault: update-restricted
  why: The policies allow no update, so waiting for one would never end, and the edit is not in effect.
  steps:
    - desired: {repo: {apiVersion: artifact.gcp.upbound.io/v1beta2, kind: RegistryRepository, spec: {managementPolicies: [Observe, Create], forProvider: {description: first}}}}
      observed: {repo: {atProvider: {description: first}}}
      expect: [Applied]
    - desired: {repo: {spec: {forProvider: {description: second}}}}
      observed: {repo: {atProvider: {description: first}, conditions: [{type: UpToDate, status: "False", reason: UpdateRestricted, observedGeneration: $generation}]}}
      expect: [Unverified]

- name: observed-group-differs-for-good
  fault: update-restricted
  why: A resource that is only observed is never brought up to date.
  steps:
    - desired: {group: {apiVersion: azure.m.upbound.io/v1beta1, kind: ResourceGroup, spec: {managementPolicies: [Observe], forProvider: {}}}}
      observed: {group: {atProvider: {location: norwayeast}, conditions: [{type: UpToDate, status: "False", reason: UpdateRestricted, observedGeneration: $generation}]}}
      expect: [Applied, Unverified]

- name: taken-back-behind-many-managed-resources
  fault: too-many-to-remember
  why: The write to the last of many managed resources is not in the cache yet when the edit is taken back.
  copies: {alarm: 120}
  steps:
    - desired:
        alarm: {apiVersion: cloudwatch.aws.upbound.io/v1beta1, kind: MetricAlarm, spec: {forProvider: {threshold: 1}}}
        topic: {apiVersion: sns.aws.upbound.io/v1beta1, kind: Topic, spec: {forProvider: {displayName: first}}}
      observed: {alarm: {atProvider: {threshold: 1}}, topic: {atProvider: {displayName: first}}}
      expect: [Applied]
    - cached: [alarm, topic]
      desired: {alarm: {spec: {forProvider: {threshold: 2}}}, topic: {spec: {forProvider: {displayName: second}}}}
      once: true
      expect: [Progressing]
    - cached: [alarm, topic]
      desired: {alarm: {spec: {forProvider: {threshold: 1}}}, topic: {spec: {forProvider: {displayName: first}}}}
      once: true
      expect: [Progressing, Unverified]

- name: workspace-variable-changes
  fault: control
  why: provider-terraform applies within its reconcile, so Synced at the new generation is the end of the change.
  steps:
    - desired: {tf: {apiVersion: tf.upbound.io/v1beta1, kind: Workspace, spec: {forProvider: {source: Remote, module: "git::https://git.test/net", vars: [{key: size, value: small}]}}}}
      observed: {tf: {atProvider: {checksum: a1, outputs: {status: pending}}}}
      expect: [Applied]
    - desired: {tf: {spec: {forProvider: {vars: [{key: size, value: large}]}}}}
      expect: [Progressing]
    - observed: {tf: {atProvider: {checksum: a1, outputs: {status: pending}}}}
      expect: [Applied]

- name: sql-role-gets-a-limit
  fault: control
  why: provider-sql mirrors next to nothing, and updates within its reconcile.
  steps:
    - desired: {role: {apiVersion: postgresql.sql.crossplane.io/v1alpha1, kind: Role, spec: {forProvider: {privileges: {login: true}}}}}
      observed: {role: {atProvider: {privilegesAsClauses: [LOGIN]}}}
      expect: [Applied]
    - desired: {role: {spec: {forProvider: {connectionLimit: 20}}}}
      expect: [Progressing]
    - observed: {role: {atProvider: {privilegesAsClauses: [LOGIN]}}}
      expect: [Applied]

- name: mapping-moves-to-another-function
  fault: reference-resolved-always
  why: The reference fills a name, which the cloud shows as an ARN.
  steps:
    - desired: {feed: {apiVersion: lambda.aws.upbound.io/v1beta2, kind: EventSourceMapping, spec: {forProvider: {batchSize: 5, functionNameRef: {name: one, policy: {resolve: Always}}}}}}
      observed: {feed: {spec: {forProvider: {functionName: one}}, atProvider: {batchSize: 5, functionName: "arn:function:one"}}}
      expect: [Applied]
    - desired: {feed: {spec: {forProvider: {functionNameRef: {name: two}}}}}
      observed: {feed: {spec: {forProvider: {functionName: two}}, atProvider: {batchSize: 5, functionName: "arn:function:one"}}}
      expect: [Progressing]
    - observed: {feed: {atProvider: {batchSize: 5, functionName: "arn:function:two"}}}
      expect: [Applied]

- name: log-group-gains-a-reference
  fault: reference-resolved-always
  why: A reference that is new has nothing resolved, and atProvider has no such field yet.
  steps:
    - desired: {logs: {apiVersion: cloudwatchlogs.aws.upbound.io/v1beta1, kind: Group, spec: {forProvider: {retentionInDays: 3}}}}
      observed: {logs: {atProvider: {retentionInDays: 3, kmsKeyId: ""}}}
      expect: [Applied]
    - desired: {logs: {spec: {forProvider: {kmsKeyIdRef: {name: audit}}}}}
      observed: {logs: {spec: {forProvider: {kmsKeyId: "arn:key/7"}}, atProvider: {retentionInDays: 3, kmsKeyId: ""}}}
      expect: [Progressing]
    - observed: {logs: {atProvider: {retentionInDays: 3, kmsKeyId: "arn:key/7"}}}
      expect: [Applied]

- name: references-in-a-block-that-is-a-list
  fault: reference-in-list-item
  why: Older API versions hold a block as a list of one, with a list of references inside.
  steps:
    - desired: {eks: {apiVersion: eks.aws.upbound.io/v1beta1, kind: Cluster, spec: {forProvider: {vpcConfig: [{subnetIdRefs: [{name: a}]}]}}}}
      observed: {eks: {spec: {forProvider: {vpcConfig: [{subnetIdRefs: [{name: a}], subnetIds: [subnet-a]}]}}, atProvider: {vpcConfig: [{subnetIds: [subnet-a], vpcId: v}]}}}
      expect: [Applied]
    - desired: {eks: {spec: {forProvider: {vpcConfig: [{subnetIdRefs: [{name: a}, {name: b}]}]}}}}
      observed: {eks: {spec: {forProvider: {vpcConfig: [{subnetIdRefs: [{name: a}, {name: b}], subnetIds: [subnet-a, subnet-b]}]}}, atProvider: {vpcConfig: [{subnetIds: [subnet-a], vpcId: v}]}}}
      expect: [Progressing, Unverified]
    - observed: {eks: {atProvider: {vpcConfig: [{subnetIds: [subnet-b, subnet-a], vpcId: v}]}}}
      expect: [Applied]

- name: reference-two-lists-deep
  fault: reference-in-list-item
  why: The reference is in a list within a list.
  steps:
    - desired: {lb: {apiVersion: elbv2.aws.upbound.io/v1beta1, kind: LBListener, spec: {forProvider: {defaultAction: [{type: forward, forward: [{targetGroup: [{weight: 1, arnRef: {name: a}}]}]}]}}}}
      observed: {lb: {atProvider: {defaultAction: [{type: forward, forward: [{targetGroup: [{weight: 1, arn: "arn:a"}]}]}]}}}
      expect: [Applied]
    - desired: {lb: {spec: {forProvider: {defaultAction: [{type: forward, forward: [{targetGroup: [{weight: 1, arnRef: {name: b}}]}]}]}}}}
      observed:
        lb:
          spec: {forProvider: {defaultAction: [{type: forward, forward: [{targetGroup: [{weight: 1, arnRef: {name: b}, arn: "arn:b"}]}]}]}}
          atProvider: {defaultAction: [{type: forward, forward: [{targetGroup: [{weight: 1, arn: "arn:a"}]}]}]}
      expect: [Progressing, Unverified]
    - observed: {lb: {atProvider: {defaultAction: [{type: forward, forward: [{targetGroup: [{weight: 1, arn: "arn:b"}]}]}]}}}
      expect: [Applied]

- name: star-in-an-item-of-a-list
  fault: star-is-a-value
  why: Two stars in an item are a path pattern, and no mask.
  steps:
    - desired: {build: {apiVersion: cloudbuild.gcp.upbound.io/v1beta2, kind: Trigger, spec: {forProvider: {filter: [{pattern: "**"}]}}}}
      observed: {build: {atProvider: {filter: [{pattern: "**"}]}}}
      expect: [Applied]
    - desired: {build: {spec: {forProvider: {filter: [{pattern: src}]}}}}
      observed: {build: {atProvider: {filter: [{pattern: "**"}]}}}
      expect: [Progressing]
    - observed: {build: {atProvider: {filter: [{pattern: src}]}}}
      expect: [Applied]

- name: removed-list-comes-back
  fault: removed-field-comes-back
  why: Late initialisation restores a whole list too.
  steps:
    - desired: {db: {apiVersion: rds.aws.upbound.io/v1beta2, kind: Cluster, spec: {forProvider: {engine: aurora-mysql, enabledCloudwatchLogsExports: [audit]}}}}
      observed: {db: {atProvider: {engine: aurora-mysql, enabledCloudwatchLogsExports: [audit]}}}
      expect: [Applied]
    - desired: {db: {spec: {forProvider: {enabledCloudwatchLogsExports: null}}}}
      observed: {db: {spec: {forProvider: {enabledCloudwatchLogsExports: [audit]}}, atProvider: {engine: aurora-mysql, enabledCloudwatchLogsExports: [audit]}}}
      expect: [Unverified]
      mentions: enabledCloudwatchLogsExports

- name: removed-block-comes-back
  fault: removed-field-comes-back
  why: The whole block is restored, with fields that the user never set.
  steps:
    - desired: {bucket: {apiVersion: storage.gcp.upbound.io/v1beta2, kind: Bucket, spec: {forProvider: {location: EU, versioning: {enabled: true}}}}}
      observed: {bucket: {atProvider: {location: EU, versioning: {enabled: true}}}}
      expect: [Applied]
    - desired: {bucket: {spec: {forProvider: {versioning: null}}}}
      observed: {bucket: {spec: {forProvider: {versioning: {enabled: true}}}, atProvider: {location: EU, versioning: {enabled: true}}}}
      expect: [Unverified]
      mentions: versioning

- name: removed-field-really-goes
  fault: control
  why: The cloud clears the field, and nothing restores it.
  steps:
    - desired: {role: {apiVersion: iam.aws.upbound.io/v1beta1, kind: Role, spec: {forProvider: {path: /, description: builds}}}}
      observed: {role: {atProvider: {path: /, description: builds}}}
      expect: [Applied]
    - desired: {role: {spec: {forProvider: {description: null}}}}
      observed: {role: {atProvider: {path: /, description: ""}}}
      expect: [Applied]

- name: secret-rotation-block-set-for-the-first-time
  fault: name-only-sounds-secret
  why: A whole block can sound secret, and is mirrored like any other.
  steps:
    - desired: {aks: {apiVersion: containerservice.azure.upbound.io/v1beta2, kind: KubernetesCluster, spec: {forProvider: {dnsPrefix: shop}}}}
      observed: {aks: {atProvider: {dnsPrefix: shop}}}
      expect: [Applied]
    - desired: {aks: {spec: {forProvider: {keyVaultSecretsProvider: {secretRotationInterval: 5m}}}}}
      observed: {aks: {atProvider: {dnsPrefix: shop}}}
      expect: [Progressing, Unverified]
    - observed: {aks: {atProvider: {dnsPrefix: shop, keyVaultSecretsProvider: {secretRotationInterval: 5m, secretRotationEnabled: false}}}}
      expect: [Applied]

- name: key-lingers-beside-a-real-change
  fault: removed-key-lingers
  why: The setting that changed is awaited, and the one that was removed is not.
  steps:
    - desired: {app: {apiVersion: web.azure.upbound.io/v1beta2, kind: LinuxWebApp, spec: {forProvider: {appSettings: {MODE: a, TRACE: "1"}}}}}
      observed: {app: {atProvider: {appSettings: {MODE: a, TRACE: "1"}}}}
      expect: [Applied]
    - desired: {app: {spec: {forProvider: {appSettings: {MODE: b, TRACE: null}}}}}
      observed: {app: {atProvider: {appSettings: {MODE: a, TRACE: "1"}}}}
      expect: [Progressing]
    - observed: {app: {atProvider: {appSettings: {MODE: b, TRACE: "1"}}}}
      expect: [Applied, Unverified]

- name: key-lingers-in-a-map-of-any-name
  fault: removed-key-lingers
  why: Nothing in the name of this map, or of its keys, says that it is one.
  steps:
    - desired: {cache: {apiVersion: redis.gcp.upbound.io/v1beta2, kind: Instance, spec: {forProvider: {redisConfigs: {activedefrag: "yes", timeout: "30"}}}}}
      observed: {cache: {atProvider: {redisConfigs: {activedefrag: "yes", timeout: "30"}}}}
      expect: [Applied]
    - desired: {cache: {spec: {forProvider: {redisConfigs: {activedefrag: null}}}}}
      observed: {cache: {atProvider: {redisConfigs: {activedefrag: "yes", timeout: "30"}}}}
      expect: [Applied, Unverified]

- name: minimum-version-already-met
  fault: wildcard-version-already-met
  why: The master runs a later version than the new minimum.
  steps:
    - desired: {gke: {apiVersion: container.gcp.upbound.io/v1beta2, kind: Cluster, spec: {forProvider: {minMasterVersion: "1.31"}}}}
      observed: {gke: {atProvider: {minMasterVersion: "1.31", masterVersion: 1.33.1-gke.200}}}
      expect: [Applied]
    - desired: {gke: {spec: {forProvider: {minMasterVersion: "1.32"}}}}
      observed: {gke: {atProvider: {minMasterVersion: "1.32", masterVersion: 1.33.1-gke.200}}}
      expect: [Applied, Unverified]

- name: cache-cluster-version-becomes-a-wildcard
  fault: wildcard-version-already-met
  why: The cloud keeps giving the full version, which the wildcard covers.
  steps:
    - desired: {cache: {apiVersion: elasticache.aws.upbound.io/v1beta1, kind: Cluster, spec: {forProvider: {engineVersion: "7.1"}}}}
      observed: {cache: {atProvider: {engineVersion: "7.1", engineVersionActual: 7.1.0}}}
      expect: [Applied]
    - desired: {cache: {spec: {forProvider: {engineVersion: 7.x}}}}
      observed: {cache: {atProvider: {engineVersion: "7.1", engineVersionActual: 7.1.0}}}
      expect: [Applied, Unverified]

- name: update-is-requested
  fault: control
  why: UpToDate is False with another reason while an update runs.
  steps:
    - desired: {db: {apiVersion: db.example.org/v1, kind: Server, spec: {forProvider: {plan: small}}}}
      observed: {db: {atProvider: {id: s-1}}}
      expect: [Applied]
    - desired: {db: {spec: {forProvider: {plan: large}}}}
      observed: {db: {atProvider: {id: s-1}, conditions: [{type: UpToDate, status: "False", reason: UpdateRequested, observedGeneration: $generation}]}}
      expect: [Progressing]
    - observed: {db: {atProvider: {id: s-1}, conditions: [{type: UpToDate, status: "True", reason: ObserveMatched, observedGeneration: $generation}]}}
      expect: [Applied]

- name: groups-reference-has-an-irregular-name
  fault: reference-resolved-always
  why: The field that securityGroupRefs fills is not named after it.
  steps:
    - desired: {vm: {apiVersion: ec2.example.org/v1, kind: Endpoint, spec: {forProvider: {serviceName: s3, securityGroupRefs: [{name: a, policy: {resolve: Always}}]}}}}
      observed: {vm: {spec: {forProvider: {vpcSecurityGroupIds: [sg-a]}}, atProvider: {serviceName: s3, vpcSecurityGroupIds: [sg-a]}}}
      expect: [Applied]
    - desired: {vm: {spec: {forProvider: {securityGroupRefs: [{name: b, policy: {resolve: Always}}]}}}}
      observed: {vm: {spec: {forProvider: {vpcSecurityGroupIds: [sg-b]}}, atProvider: {serviceName: s3, vpcSecurityGroupIds: [sg-a]}}}
      expect: [Progressing, Unverified]
    - observed: {vm: {atProvider: {serviceName: s3, vpcSecurityGroupIds: [sg-b]}}}
      expect: [Applied, Unverified]
