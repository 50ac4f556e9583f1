# Edits that are easy to take for something else. Model-written, with invented values.

- name: import-differs
  fault: unnoted-change
  why: An imported resource is Ready as soon as it is found, before the provider has brought it to the spec.
  steps:
    - desired: {r: {apiVersion: rds.aws.upbound.io/v1beta1, kind: Instance, metadata: {annotations: {crossplane.io/external-name: old}}, spec: {forProvider: {instanceClass: large}}}}
      observed: {r: {atProvider: {instanceClass: small}}}
      expect: [Progressing, Unverified]

- name: observe-then-manage
  fault: unnoted-change
  why: A resource that was only observed has its differences applied once it may be updated.
  steps:
    - desired: {r: {apiVersion: rds.aws.upbound.io/v1beta1, kind: Instance, spec: {forProvider: {instanceClass: large}, managementPolicies: [Observe]}}}
      observed: {r: {atProvider: {instanceClass: small}}}
      expect: [Applied, Unverified]
    - desired: {r: {spec: {managementPolicies: ["*"]}}}
      observed: {r: {atProvider: {instanceClass: small}}}
      expect: [Progressing, Unverified]
    - observed: {r: {atProvider: {instanceClass: large}}}
      expect: [Applied]

- name: external-name-changes
  fault: unnoted-change
  why: A new external name raises no generation, so the old acknowledgement proves nothing.
  steps:
    - desired: {r: {apiVersion: rds.aws.upbound.io/v1beta1, kind: Instance, metadata: {annotations: {crossplane.io/external-name: a}}, spec: {forProvider: {size: 1}}}}
      observed: {r: {atProvider: {id: a, size: 1}}}
      expect: [Applied]
    - desired: {r: {metadata: {annotations: {crossplane.io/external-name: b}}}}
      expect: [Progressing, Unverified]

- name: release-upgrades-before-its-wrapped-source
  fault: reader-runs-ahead
  why: A revision that was made before the ConfigMap was written has the old values.
  steps:
    - desired:
        s: {apiVersion: kubernetes.crossplane.io/v1alpha2, kind: Object, spec: {forProvider: {manifest: {apiVersion: v1, kind: ConfigMap, metadata: {name: s, namespace: n}, data: {k: a}}}}}
        r: {apiVersion: helm.crossplane.io/v1beta1, kind: Release, spec: {forProvider: {wait: true, values: {x: 1}, valuesFrom: [{configMapKeyRef: {name: s, namespace: n, key: k}}]}}}
      observed:
        s: {atProvider: {manifest: {apiVersion: v1, kind: ConfigMap, metadata: {name: s, namespace: n}, data: {k: a}}}}
        r: {status: {synced: true}, atProvider: {state: deployed, revision: 1}}
      expect: [Applied]
    - desired:
        s: {apiVersion: kubernetes.crossplane.io/v1alpha2, kind: Object, spec: {forProvider: {manifest: {apiVersion: v1, kind: ConfigMap, metadata: {name: s, namespace: n}, data: {k: b}}}}}
        r: {spec: {forProvider: {values: {x: 2}}}}
      observed: {r: {status: {synced: true}, atProvider: {state: deployed, revision: 2}}}
      expect: [Progressing]
    - observed: {s: {atProvider: {manifest: {apiVersion: v1, kind: ConfigMap, metadata: {name: s, namespace: n}, data: {k: b}}}}}
      expect: [Progressing, Unverified]

- name: db-updates-before-its-wrapped-password
  fault: reader-runs-ahead
  why: An update that was made before the Secret was written has the old password.
  steps:
    - desired:
        s: {apiVersion: kubernetes.crossplane.io/v1alpha2, kind: Object, spec: {forProvider: {manifest: {apiVersion: v1, kind: Secret, metadata: {name: s, namespace: n}, data: {k: YQ==}}}}}
        r: {apiVersion: rds.aws.upbound.io/v1beta1, kind: Instance, spec: {forProvider: {size: 1, passwordSecretRef: {name: s, namespace: n, key: k}}}}
      observed:
        s: {atProvider: {manifest: {apiVersion: v1, kind: Secret, metadata: {name: s, namespace: n}, data: {k: YQ==}}}}
        r: {atProvider: {size: 1}}
      expect: [Applied]
    - desired:
        s: {apiVersion: kubernetes.crossplane.io/v1alpha2, kind: Object, spec: {forProvider: {manifest: {apiVersion: v1, kind: Secret, metadata: {name: s, namespace: n}, data: {k: Yg==}}}}}
        r: {spec: {forProvider: {size: 2}}}
      observed: {r: {atProvider: {size: 2}}}
      expect: [Progressing]
    - observed: {s: {atProvider: {manifest: {apiVersion: v1, kind: Secret, metadata: {name: s, namespace: n}, data: {k: Yg==}}}}}
      expect: [Progressing, Unverified]

- name: object-patches-from-object
  fault: reader-runs-ahead
  why: An Object can read a ConfigMap through the Object that wraps it.
  steps:
    - desired:
        s: {apiVersion: kubernetes.crossplane.io/v1alpha2, kind: Object, metadata: {name: src}, spec: {forProvider: {manifest: {apiVersion: v1, kind: ConfigMap, metadata: {name: s, namespace: n}, data: {k: a}}}}}
        r: {apiVersion: kubernetes.crossplane.io/v1alpha2, kind: Object, spec: {forProvider: {manifest: {apiVersion: v1, kind: ConfigMap, metadata: {name: t, namespace: n}, data: {}}}, references: [{patchesFrom: {name: src, fieldPath: spec.forProvider.manifest.data.k}, toFieldPath: data.k}]}}
      observed:
        s: {atProvider: {manifest: {apiVersion: v1, kind: ConfigMap, metadata: {name: s, namespace: n}, data: {k: a}}}}
        r: {atProvider: {manifest: {apiVersion: v1, kind: ConfigMap, metadata: {name: t, namespace: n}, data: {k: a}}}}
      expect: [Applied]
    - desired: {s: {apiVersion: kubernetes.crossplane.io/v1alpha2, kind: Object, spec: {forProvider: {manifest: {apiVersion: v1, kind: ConfigMap, metadata: {name: s, namespace: n}, data: {k: b}}}}}}
      observed: {s: {atProvider: {manifest: {apiVersion: v1, kind: ConfigMap, metadata: {name: s, namespace: n}, data: {k: b}}}}}
      expect: [Progressing, Unverified]

- name: backup-passes-for-the-update
  fault: unrelated-move
  why: Work that began before the provider saw the edit is not the work of the edit.
  steps:
    - desired: {r: {apiVersion: rds.aws.upbound.io/v1beta1, kind: Instance, spec: {forProvider: {size: 1, passwordSecretRef: {name: a, key: k}}}}}
      observed: {r: {atProvider: {size: 1, status: available}}}
      expect: [Applied]
    - observed: {r: {atProvider: {size: 1, status: backing-up}}}
      expect: [Applied, Progressing]
    - observed: {r: {atProvider: {size: 1, status: available}}}
      expect: [Applied]
    - desired: {r: {spec: {forProvider: {passwordSecretRef: {name: b}}}}}
      observed: {r: {atProvider: {size: 1, status: backing-up}, conditions: [{type: Synced, status: "True", reason: ReconcileSuccess, observedGeneration: 1}]}}
      expect: [Progressing, Unverified]
    - observed: {r: {atProvider: {size: 1, status: available}}}
      expect: [Progressing, Unverified]

- name: blank-confirms-false
  fault: unrelated-move
  why: An empty atProvider does not show that a switch is off.
  steps:
    - desired: {r: {apiVersion: rds.aws.upbound.io/v1beta1, kind: Instance, spec: {forProvider: {size: 1, publiclyAccessible: true}}}}
      observed: {r: {atProvider: {size: 1, publiclyAccessible: true}}}
      expect: [Applied]
    - desired: {r: {spec: {forProvider: {publiclyAccessible: false}}}}
      observed: {r: {atProvider: {}}}
      expect: [Progressing, Unverified]

- name: shrink-beside-a-tag
  fault: unrelated-move
  why: A confirmed tag does not vouch for a number that the cloud shows otherwise.
  steps:
    - desired: {r: {apiVersion: rds.aws.upbound.io/v1beta1, kind: Instance, spec: {forProvider: {allocatedStorage: 100, tags: {a: "1"}}}}}
      observed: {r: {atProvider: {allocatedStorage: 150, tags: {a: "1"}}}}
      expect: [Applied, Unverified]
    - desired: {r: {spec: {forProvider: {allocatedStorage: 120, tags: {a: "2"}}}}}
      observed: {r: {atProvider: {allocatedStorage: 150, tags: {a: "2"}}}}
      expect: [Progressing, Unverified]

- name: minor-upgrade-passes-for-major
  fault: unrelated-move
  why: A cloud that upgrades minor versions by itself has not made the major upgrade.
  steps:
    - desired: {r: {apiVersion: rds.aws.upbound.io/v1beta1, kind: Instance, spec: {forProvider: {engineVersion: "14.7"}}}}
      observed: {r: {atProvider: {engineVersion: "14.7"}}}
      expect: [Applied]
    - observed: {r: {atProvider: {engineVersion: "14.9"}}}
      expect: [Applied]
    - desired: {r: {spec: {forProvider: {engineVersion: "16.3"}}}}
      observed: {r: {atProvider: {engineVersion: "14.9"}}}
      expect: [Progressing]
    - observed: {r: {atProvider: {engineVersion: "14.10"}}}
      expect: [Progressing, Unverified]

- name: ignored-ref-then-label
  fault: contradiction-is-forgotten
  why: A reference that is never resolved again stays unapplied through later edits.
  steps:
    - desired: {r: {apiVersion: rds.aws.upbound.io/v1beta1, kind: Instance, spec: {forProvider: {vpcIdRef: {name: a}}}}}
      observed: {r: {spec: {forProvider: {vpcId: v1}}, atProvider: {vpcId: v1}}}
      expect: [Applied]
    - desired: {r: {spec: {forProvider: {vpcIdRef: {name: b}}}}}
      observed: {r: {atProvider: {vpcId: v1}}}
      expect: [Unverified]
    - xr: {label: 1}
      expect: [Unverified]

- name: new-tag-gitref
  fault: name-only-sounds-like-a-reference
  why: A tag holds text, whatever its name ends in.
  steps:
    - desired: {r: {apiVersion: rds.aws.upbound.io/v1beta1, kind: Instance, spec: {forProvider: {tags: {z: "1"}}}}}
      observed: {r: {atProvider: {tags: {z: "1"}}}}
      expect: [Applied]
    - desired: {r: {spec: {forProvider: {tags: {z: "1", gitRef: main}}}}}
      observed: {r: {atProvider: {tags: {z: "1"}}}}
      expect: [Progressing]
    - observed: {r: {atProvider: {tags: {z: "1", gitRef: main}}}}
      expect: [Applied]

- name: mirrored-field-named-ref
  fault: name-only-sounds-like-a-reference
  why: A field that atProvider mirrors is no reference.
  steps:
    - desired: {r: {apiVersion: cloudbuild.gcp.upbound.io/v1beta1, kind: Trigger, spec: {forProvider: {source: {gitRef: main}}}}}
      observed: {r: {atProvider: {source: {gitRef: main}}}}
      expect: [Applied]
    - desired: {r: {spec: {forProvider: {source: {gitRef: next}}}}}
      observed: {r: {atProvider: {source: {gitRef: main}}}}
      expect: [Progressing]
    - observed: {r: {atProvider: {source: {gitRef: next}}}}
      expect: [Applied]

- name: wrapped-list-selector
  fault: name-only-sounds-like-a-reference
  why: No provider resolves the selectors in a wrapped manifest.
  steps:
    - desired: {r: {apiVersion: kubernetes.crossplane.io/v1alpha2, kind: Object, spec: {forProvider: {manifest: {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: a}, spec: {ingress: [{from: [{podSelector: {matchLabels: {a: "1"}}}]}, {ports: [{port: 1}]}]}}}}}}
      observed: {r: {atProvider: {manifest: {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: a}, spec: {ingress: [{from: [{podSelector: {matchLabels: {a: "1"}}}]}, {ports: [{port: 1}]}]}}}}}
      expect: [Applied]
    - desired: {r: {apiVersion: kubernetes.crossplane.io/v1alpha2, kind: Object, spec: {forProvider: {manifest: {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: a}, spec: {ingress: [{from: [{podSelector: {matchLabels: {a: "2"}}}]}, {ports: [{port: 1}]}]}}}}}}
      expect: [Progressing]
    - observed: {r: {atProvider: {manifest: {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: a}, spec: {ingress: [{from: [{podSelector: {matchLabels: {a: "2"}}}]}, {ports: [{port: 1}]}]}}}}}
      expect: [Applied]

- name: release-range
  fault: version-is-resolved
  why: The provider reports the version that a range was resolved to.
  steps:
    - desired: {r: {apiVersion: helm.crossplane.io/v1beta1, kind: Release, spec: {forProvider: {chart: {name: a, version: 2.0.0}}}}}
      observed: {r: {status: {synced: true}, atProvider: {state: deployed, revision: 1, version: 2.0.0}}}
      expect: [Applied]
    - desired: {r: {spec: {forProvider: {chart: {version: ^3.0.0}}}}}
      expect: [Progressing]
    - observed: {r: {status: {synced: true}, atProvider: {state: deployed, revision: 2, version: 3.1.0}}}
      expect: [Applied]

- name: release-v
  fault: version-is-resolved
  why: A version is the same with and without a leading v.
  steps:
    - desired: {r: {apiVersion: helm.crossplane.io/v1beta1, kind: Release, spec: {forProvider: {chart: {name: a, version: v2.0.0}}}}}
      observed: {r: {status: {synced: true}, atProvider: {state: deployed, revision: 1, version: v2.0.0}}}
      expect: [Applied]
    - desired: {r: {spec: {forProvider: {chart: {version: 3.1.0}}}}}
      expect: [Progressing]
    - observed: {r: {status: {synced: true}, atProvider: {state: deployed, revision: 2, version: v3.1.0}}}
      expect: [Applied]
