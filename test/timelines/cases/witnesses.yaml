# Model-labelled, with invented values. testbed/timelines/format.ts explains the keys.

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
