# Model-labelled, with invented values. testbed/timelines/format.ts explains the keys.
- name: label-arrives-while-the-bucket-is-made
  fault: edit-during-creation
  why: The bucket is created without the label, and a second operation brings it.
  steps:
    - desired: {b: {apiVersion: storage.gcp.upbound.io/v1beta2, kind: Bucket, spec: {forProvider: {location: EU}}}}
      observed: {b: {atProvider: {}, conditions: [{type: Ready, status: "False", reason: Creating}]}}
      expect: [Progressing]
    - desired: {b: {spec: {forProvider: {labels: {owner: wren}}}}}
      observed: {b: {atProvider: {location: EU}}}
      expect: [Progressing]
    - observed: {b: {atProvider: {location: EU, labels: {owner: wren}}}}
      expect: [Applied]

- name: refused-creation-of-a-kind-that-mirrors-nothing
  fault: edit-during-creation
  why: Ready and acknowledged, with no atProvider, is all that such a kind ever says.
  steps:
    - desired: {g: {apiVersion: mysql.sql.crossplane.io/v1alpha1, kind: Grant, spec: {forProvider: {privileges: [FLY]}}}}
      observed: {g: {status: {conditions: [{type: Ready, status: "False", reason: Creating}, {type: Synced, status: "False", reason: ReconcileError, message: "create failed: syntax", observedGeneration: $generation}]}}}
      expect: [Failed]
    - desired: {g: {spec: {forProvider: {privileges: [SELECT]}}}}
      observed: {g: {status: {conditions: [{type: Ready, status: "True", reason: Available}, {type: Synced, status: "True", reason: ReconcileSuccess, observedGeneration: $generation}]}}}
      expect: [Applied]
      evidence: Acknowledged

- name: key-is-put-back-in-full-as-the-edit-arrives
  fault: any-move-counts
  why: The provider corrects a drift, and shows the old name inside its ARN.
  steps:
    - desired: {t: {apiVersion: sns.aws.upbound.io/v1beta1, kind: Topic, spec: {forProvider: {kmsMasterKeyId: first}}}}
      observed: {t: {atProvider: {kmsMasterKeyId: "arn:aws:kms:key/by-hand"}}}
      expect: [Applied]
    - desired: {t: {spec: {forProvider: {kmsMasterKeyId: second}}}}
      observed: {t: {atProvider: {kmsMasterKeyId: "arn:aws:kms:key/first"}}}
      expect: [Progressing]
    - observed: {t: {atProvider: {kmsMasterKeyId: "arn:aws:kms:key/second"}}}
      expect: [Applied]

- name: rule-calls-a-refused-update-healthy
  fault: refusal-left-to-health
  why: The rule speaks of health, and the failed operation is this change's own.
  input: {health: [{match: {kind: Queue}, alwaysHealthy: true}]}
  steps:
    - desired: {q: {apiVersion: sqs.aws.upbound.io/v1beta1, kind: Queue, spec: {forProvider: {delaySeconds: 1}}}}
      observed: {q: {atProvider: {delaySeconds: 1}}}
      expect: [Applied]
    - desired: {q: {spec: {forProvider: {delaySeconds: 9999}}}}
      observed: {q: {atProvider: {delaySeconds: 1}, conditions: [{type: LastAsyncOperation, status: "False", reason: AsyncUpdateFailure, message: out of range}]}}
      expect: [Failed]
      mentions: out of range

- name: rule-calls-a-stalled-operator-healthy
  fault: refusal-left-to-health
  why: Stalled is the controller's refusal of the spec, whatever Ready says.
  input: {health: [{match: {kind: Widget}, singleConditionType: Ready}]}
  steps:
    - desired: {w: {apiVersion: example.org/v1, kind: Widget, spec: {size: 1}}}
      observed: {w: {status: {observedGeneration: $generation, conditions: [{type: Ready, status: "True"}]}}}
      expect: [Applied]
    - desired: {w: {spec: {size: 99}}}
      observed: {w: {status: {observedGeneration: $generation, conditions: [{type: Ready, status: "True"}, {type: Stalled, status: "True", reason: InvalidSize}]}}}
      expect: [Failed]

- name: chart-is-pinned-to-a-digest
  fault: provider-ignores-the-change
  why: The provider does not compare a first digest, so no revision follows.
  steps:
    - desired: {r: {apiVersion: helm.crossplane.io/v1beta1, kind: Release, spec: {forProvider: {chart: {name: wiki, version: 1.0.0}}}}}
      observed: {r: &same {status: {synced: true}, atProvider: {state: deployed, revision: 3}}}
      expect: [Applied]
    - desired: {r: {spec: {forProvider: {chart: {digest: "sha256:0f"}}}}}
      observed: {r: *same}
      expect: [Unverified]
      mentions: chart.digest

- name: field-that-a-rule-calls-create-only
  fault: provider-ignores-the-change
  why: The provider says Synced and does nothing, which only a rule can know.
  input: {applied: [{createOnly: [charset]}]}
  steps:
    - desired: {d: {apiVersion: db.example.org/v1, kind: Schema, spec: {forProvider: {charset: utf8}}}}
      observed: {d: {atProvider: {id: a}}}
      expect: [Applied]
    - desired: {d: {spec: {forProvider: {charset: latin1}}}}
      observed: {d: {atProvider: {id: a}}}
      expect: [Unverified]
      mentions: charset

- name: revision-selector-changes-under-the-manual-policy
  fault: crossplane-ignores-the-change
  why: Crossplane selects a revision only while none is pinned.
  steps:
    - xr: {crossplane: {compositionUpdatePolicy: Manual, compositionRevisionSelector: {matchLabels: {channel: stable}}}}
      expect: [Applied]
    - xr: {crossplane: {compositionRevisionSelector: {matchLabels: {channel: next}}}}
      expect: [Unverified]
      mentions: compositionRevisionRef
    - xr: {crossplane: {compositionRevisionRef: {name: things-2}}}
      expect: [Applied]

- name: wrapped-object-is-renamed
  fault: provider-ignores-the-change
  why: The provider makes the new object and forgets the old one.
  steps:
    - desired: {o: {apiVersion: kubernetes.crossplane.io/v1alpha2, kind: Object, spec: {forProvider: {manifest: &one {apiVersion: v1, kind: ConfigMap, metadata: {name: one}}}}}}
      observed: {o: {atProvider: {manifest: *one}}}
      expect: [Applied]
    - desired: {o: {spec: {forProvider: {manifest: {metadata: {name: two}}}}}}
      observed: {o: {atProvider: {manifest: {apiVersion: v1, kind: ConfigMap, metadata: {name: two}}}}}
      expect: [Unverified]
      mentions: old object

- name: failure-is-withdrawn-before-any-call-sees-it
  fault: failure-cleared-by-an-echo
  why: The last operation has a new time, so it failed in between, and atProvider moved in the same write.
  steps:
    - desired: {c: {apiVersion: compute.azure.upbound.io/v1beta1, kind: ManagedDisk, spec: {forProvider: {tier: P10}}}}
      observed: {c: {atProvider: {tier: P10}, conditions: [{type: LastAsyncOperation, status: "True", reason: Success}]}}
      expect: [Applied]
    - desired: {c: {spec: {forProvider: {tier: P50}}}}
      observed:
        c:
          atProvider: {tier: P50}
          conditions: [{type: Synced, status: "True", lastTransitionTime: $later}, {type: LastAsyncOperation, status: "True", reason: Success, lastTransitionTime: $later}]
      expect: [Unverified]
      mentions: withdrew

- name: secret-and-size-change-together
  fault: one-field-vouches-for-another
  why: A secret may be read only at creation, so the size says nothing of it. A tag that the author changes with it does.
  steps:
    - desired: {vm: {apiVersion: compute.azure.upbound.io/v1beta2, kind: LinuxVirtualMachine, spec: {forProvider: {size: a, tags: {v: "1"}, adminPasswordSecretRef: {name: one, key: k}}}}}
      observed: {vm: {atProvider: {size: a, tags: {v: "1"}}}}
      expect: [Applied]
    - desired: {vm: {spec: {forProvider: {size: b, adminPasswordSecretRef: {name: two}}}}}
      observed: {vm: {atProvider: {size: b, tags: {v: "1"}}}}
      expect: [Unverified]
    - desired: {vm: {spec: {forProvider: {tags: {v: "2"}, adminPasswordSecretRef: {name: three}}}}}
      observed: {vm: {atProvider: {size: b, tags: {v: "2"}}}}
      expect: [Applied]

- name: size-waits-for-a-window-that-a-rule-names
  fault: deferred-to-a-window
  why: The rule says that the size waits unless the switch is on.
  input: {applied: [{deferred: {paths: [size], unless: now}}]}
  steps:
    - desired: {s: {apiVersion: db.example.org/v1, kind: Server, spec: {forProvider: {size: a}}}}
      observed: {s: {atProvider: {size: a}}}
      expect: [Applied]
    - desired: {s: {spec: {forProvider: {size: b}}}}
      observed: {s: {atProvider: {size: a}}}
      expect: [Unverified]
      mentions: set now
    - observed: {s: {atProvider: {size: b}}}
      expect: [Applied]
    - desired: {s: {spec: {forProvider: {size: c, now: true}}}}
      observed: {s: {atProvider: {size: b, now: true}}}
      expect: [Progressing]

- name: cache-version-waits-for-its-window
  fault: deferred-to-a-window
  why: The table of habits knows the kind.
  steps:
    - desired: {c: {apiVersion: elasticache.aws.m.upbound.io/v1beta1, kind: Cluster, spec: {forProvider: {nodeType: cache.t4g.small}}}}
      observed: {c: &small {atProvider: {nodeType: cache.t4g.small, maintenanceWindow: "sun:05:00-sun:06:00"}}}
      expect: [Applied]
    - desired: {c: {spec: {forProvider: {nodeType: cache.m7g.large}}}}
      observed: {c: *small}
      expect: [Unverified]
      mentions: maintenance window

- name: operator-repeats-the-version-that-runs
  fault: evidence-deeper-in-the-status
  why: The generation is acknowledged at once, and the version follows when the upgrade is over.
  steps:
    - desired: {s: {apiVersion: search.example.org/v1, kind: Engine, spec: {version: 8.1.0}}}
      observed: {s: &old {status: {observedGeneration: $generation, currentVersion: 8.1.0, conditions: &ok [{type: Ready, status: "True"}]}}}
      expect: [Applied]
    - desired: {s: {spec: {version: 8.2.0}}}
      observed: {s: *old}
      expect: [Progressing]
    - observed: {s: {status: {observedGeneration: $generation, currentVersion: 8.2.0, conditions: *ok}}}
      expect: [Applied]

- name: operator-refuses-under-the-last-good-generation
  fault: refusal-under-an-old-generation
  why: It names a generation only once that has succeeded, so a refusal would otherwise wait for the deadline.
  steps:
    - desired: {topic: {apiVersion: stream.example.org/v1, kind: Topic, spec: {partitions: 6}}}
      observed: {topic: {status: {observedGeneration: 1, conditions: [{type: Ready, status: "True", reason: Reconciled}]}}}
      expect: [Applied]
    - desired: {topic: {spec: {partitions: 3}}}
      expect: [Progressing]
    - observed: {topic: {status: {observedGeneration: 1, conditions: [{type: Ready, status: "False", reason: ReconcileFailed, message: partitions cannot be taken away}]}}}
      expect: [Failed]
      mentions: cannot be taken away
