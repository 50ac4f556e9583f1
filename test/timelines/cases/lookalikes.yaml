# Model-labelled, with invented values. testbed/timelines/format.ts explains the keys.
- name: creation-off-of-default-on
  fault: edit-during-creation
  why: A switch that is turned off during creation is not the same as one that is absent.
  steps:
    - desired: {base: {apiVersion: v1, kind: ServiceAccount}}
      expect: [Applied]
    - desired: {r: {apiVersion: x.aws.m.upbound.io/v1beta1, kind: Thing, spec: {forProvider: {x: a}}}}
      observed: {r: {atProvider: {}, conditions: [{type: Ready, status: 'False', reason: Creating}]}}
      expect: [Progressing]
    - desired: {r: {spec: {forProvider: {public: false}}}}
      observed: {r: {atProvider: {}, conditions: [{type: Ready, status: 'False', reason: Creating}]}}
      expect: [Progressing]
    - observed: {r: {atProvider: {x: a, public: true}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Progressing, Unverified, Failed]
    - observed: {r: {atProvider: {x: a, public: false}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Applied]

- name: drifted-list-drifts-on
  fault: any-move-counts
  why: A list that was changed by hand is changed by hand again, which is no spelling of the new one.
  steps:
    - desired: {r: {apiVersion: autoscaling.aws.m.upbound.io/v1beta1, kind: Group, spec: {forProvider: {targetGroupArns: [a]}}}}
      observed: {r: {atProvider: {targetGroupArns: [a]}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Applied]
    - observed: {r: {atProvider: {targetGroupArns: [a, x]}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Progressing, Unverified, Failed, Applied]
    - desired: {r: {spec: {forProvider: {targetGroupArns: [a, b]}}}}
      observed: {r: {atProvider: {targetGroupArns: [a, x]}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Progressing, Unverified, Failed]
    - observed: {r: {atProvider: {targetGroupArns: [a, x, y]}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Progressing, Unverified, Failed]
    - observed: {r: {atProvider: {targetGroupArns: [a, b]}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Applied]

- name: drifted-string-drifts-on
  fault: any-move-counts
  why: Another tool keeps setting the image.
  steps:
    - desired: {r: {apiVersion: autoscaling.aws.m.upbound.io/v1beta1, kind: Group, spec: {forProvider: {image: 'app:1'}}}}
      observed: {r: {atProvider: {image: 'app:1'}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Applied]
    - observed: {r: {atProvider: {image: 'app:ci-7'}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Progressing, Unverified, Failed, Applied]
    - desired: {r: {spec: {forProvider: {image: 'app:2'}}}}
      observed: {r: {atProvider: {image: 'app:ci-7'}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Progressing, Unverified, Failed]
    - observed: {r: {atProvider: {image: 'app:ci-8'}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Progressing, Unverified, Failed]
    - observed: {r: {atProvider: {image: 'app:2'}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Applied]

- name: drifted-rules-corrected-with-default
  fault: any-move-counts
  why: The provider puts the old rules back, and the cloud adds its defaults to them.
  steps:
    - desired: {r: {apiVersion: autoscaling.aws.m.upbound.io/v1beta1, kind: Group, spec: {forProvider: {rule: [{p: 1}, {p: 2}]}}}}
      observed: {r: {atProvider: {rule: [{p: 1}, {p: 2}]}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Applied]
    - observed: {r: {atProvider: {rule: [{p: 1, d: std}]}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Progressing, Unverified, Failed, Applied]
    - desired: {r: {spec: {forProvider: {rule: [{p: 1, d: x}, {p: 3}]}}}}
      observed: {r: {atProvider: {rule: [{p: 1, d: std}]}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Progressing, Unverified, Failed]
    - observed: {r: {atProvider: {rule: [{p: 1, d: std}, {p: 2, d: std}]}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Progressing, Unverified, Failed]
    - observed: {r: {atProvider: {rule: [{p: 1, d: x}, {p: 3}]}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Applied]

- name: drifted-policy-corrected-respelled
  fault: any-move-counts
  why: The provider puts the old policy back, in the words of the cloud.
  steps:
    - desired: {r: {apiVersion: autoscaling.aws.m.upbound.io/v1beta1, kind: Group, spec: {forProvider: {policy: '{"Principal":"123","A":"x"}'}}}}
      observed: {r: {atProvider: {policy: '{"Principal":"123","A":"x"}'}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Applied]
    - observed: {r: {atProvider: {policy: '{"Principal":"arn:aws:iam::123:root","A":"hand"}'}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Progressing, Unverified, Failed, Applied]
    - desired: {r: {spec: {forProvider: {policy: '{"Principal":"123","A":"y"}'}}}}
      observed: {r: {atProvider: {policy: '{"Principal":"arn:aws:iam::123:root","A":"hand"}'}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Progressing, Unverified, Failed]
    - observed: {r: {atProvider: {policy: '{"Principal":"arn:aws:iam::123:root","A":"x"}'}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Progressing, Unverified, Failed]
    - observed: {r: {atProvider: {policy: '{"Principal":"123","A":"y"}'}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Applied]

- name: dropped-two-items
  fault: provider-drops-a-field
  why: The cloud keeps its own apply method, but takes the new value.
  steps:
    - desired: {r: {apiVersion: rds.aws.m.upbound.io/v1beta1, kind: ParameterGroup, spec: {forProvider: {parameter: [{name: a, value: '1', applyMethod: immediate}, {name: b, value: '1', applyMethod: immediate}]}}}}
      observed: {r: {atProvider: {parameter: [{name: a, value: '1', applyMethod: pending-reboot}, {name: b, value: '1', applyMethod: pending-reboot}]}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Applied]
    - desired: {r: {spec: {forProvider: {parameter: [{name: a, value: '2', applyMethod: immediate}, {name: b, value: '1', applyMethod: immediate}]}}}}
      observed: {r: {atProvider: {parameter: [{name: a, value: '1', applyMethod: pending-reboot}, {name: b, value: '1', applyMethod: pending-reboot}]}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Progressing]
    - observed: {r: {atProvider: {parameter: [{name: a, value: '2', applyMethod: pending-reboot}, {name: b, value: '1', applyMethod: pending-reboot}]}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Applied]

- name: work-on-edit-1-proves-edit-2
  fault: next-edit-clears-the-doubt
  why: The work began before the password was changed.
  steps:
    - desired: {r: {apiVersion: rds.aws.m.upbound.io/v1beta1, kind: Instance, spec: {forProvider: {applyImmediately: true, engine: pg, userData: a, passwordSecretRef: {name: old, key: p}}}}}
      observed: {r: {atProvider: {engine: pg, status: available}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Applied]
    - desired: {r: {spec: {forProvider: {userData: b}}}}
      observed: {r: {atProvider: {engine: pg, status: available}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Progressing, Unverified, Failed]
    - observed: {r: {atProvider: {engine: pg, status: modifying}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Progressing, Unverified, Failed]
    - desired: {r: {spec: {forProvider: {passwordSecretRef: {name: new}}}}}
      observed: {r: {atProvider: {engine: pg, status: modifying}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Progressing, Unverified, Failed]
    - observed: {r: {atProvider: {engine: pg, status: available}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Progressing, Unverified, Failed]

- name: nightly-backup-proves-password
  fault: next-edit-clears-the-doubt
  why: A backup is no work on the password.
  steps:
    - desired: {r: {apiVersion: rds.aws.m.upbound.io/v1beta1, kind: Instance, spec: {forProvider: {applyImmediately: true, engine: pg, passwordSecretRef: {name: old, key: p}}}}}
      observed: {r: {atProvider: {engine: pg, status: available}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Applied]
    - desired: {r: {spec: {forProvider: {passwordSecretRef: {name: new}}}}}
      observed: {r: {atProvider: {engine: pg, status: available}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Progressing, Unverified, Failed]
    - observed: {r: {atProvider: {engine: pg, status: backing-up}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Progressing, Unverified, Failed]
    - observed: {r: {atProvider: {engine: pg, status: available}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Progressing, Unverified, Failed]

- name: secret-in-two-item-list
  fault: one-field-vouches-for-another
  why: A visible field of a list says nothing of a password in it.
  steps:
    - desired: {r: {apiVersion: x.example.upbound.io/v1beta1, kind: Thing, spec: {forProvider: {user: [{username: a, groups: [x], passwordSecretRef: {name: old, key: p}}, {username: b, passwordSecretRef: {name: b, key: p}}]}}}}
      observed: {r: {atProvider: {user: [{username: a, groups: [x]}, {username: b}]}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Applied]
    - desired: {r: {spec: {forProvider: {user: [{username: a, groups: [y], passwordSecretRef: {name: new, key: p}}, {username: b, passwordSecretRef: {name: b, key: p}}]}}}}
      observed: {r: {atProvider: {user: [{username: a, groups: [x]}, {username: b}]}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Progressing, Unverified, Failed]
    - observed: {r: {atProvider: {user: [{username: a, groups: [y]}, {username: b}]}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Progressing, Unverified, Failed]

- name: docdb-password-deferred
  fault: deferred-to-a-window
  why: The connection detail moves at once, and the password only in the window.
  steps:
    - desired: {r: {apiVersion: docdb.aws.m.upbound.io/v1beta1, kind: Cluster, spec: {forProvider: {applyImmediately: false, masterPasswordSecretRef: {name: old, key: p}}}}}
      observed: {r: {atProvider: {applyImmediately: false}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}], connectionDetails: {attribute.master_password: first-word}}}
      expect: [Applied]
    - desired: {r: {spec: {forProvider: {masterPasswordSecretRef: {name: new}}}}}
      observed: {r: {atProvider: {applyImmediately: false}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Progressing, Unverified, Failed]
    - observed: {r: {atProvider: {applyImmediately: false}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}], connectionDetails: {attribute.master_password: second-word}}}
      expect: [Unverified]

- name: second-users-password
  fault: control
  why: Each item of a list has a connection detail of its own.
  steps:
    - desired: {s: {apiVersion: v1, kind: Secret, metadata: {name: db-s}, data: {a: d29yZC1vZi1h, b: Zmlyc3Qtd29yZA==}}, r: {apiVersion: mq.aws.upbound.io/v1beta1, kind: Broker, spec: {forProvider: {applyImmediately: true, user: [{username: a, passwordSecretRef: {name: db-s, key: a}}, {username: b, passwordSecretRef: {name: db-s, key: b}}]}}}}
      observed: {r: {atProvider: {id: a}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}], connectionDetails: {attribute.user.0.password: word-of-a, attribute.user.1.password: first-word}}}
      expect: [Applied]
    - desired: {s: {apiVersion: v1, kind: Secret, metadata: {name: db-s}, data: {a: d29yZC1vZi1h, b: c2Vjb25kLXdvcmQ=}}}
      expect: [Progressing, Unverified, Failed]
    - observed: {r: {atProvider: {id: a}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}], connectionDetails: {attribute.user.0.password: word-of-a, attribute.user.1.password: second-word}}}
      expect: [Applied]

- name: resolved-reference-taken-back
  fault: crossplane-ignores-the-change
  why: The reference names the resolved value again.
  steps:
    - desired: {r: {apiVersion: ec2.aws.m.upbound.io/v1beta1, kind: Route, spec: {forProvider: {natGatewayIdRef: {name: east}, d: '1'}}}}
      observed: {r: {atProvider: {natGatewayId: n1, d: '1'}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}], spec: {forProvider: {natGatewayId: n1}}}}
      expect: [Applied]
    - desired: {r: {spec: {forProvider: {natGatewayIdRef: {name: west}}}}}
      observed: {r: {atProvider: {natGatewayId: n1, d: '1'}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Unverified]
    - desired: {r: {spec: {forProvider: {natGatewayIdRef: {name: east}}}}}
      observed: {r: {atProvider: {natGatewayId: n1, d: '1'}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Applied]

- name: fixed-by-setting-the-field
  fault: control
  why: The field that the reference fills is set by hand.
  steps:
    - desired: {r: {apiVersion: ec2.aws.m.upbound.io/v1beta1, kind: Route, spec: {forProvider: {natGatewayIdRef: {name: east}}}}}
      observed: {r: {atProvider: {natGatewayId: n1}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}], spec: {forProvider: {natGatewayId: n1}}}}
      expect: [Applied]
    - desired: {r: {spec: {forProvider: {natGatewayIdRef: {name: west}}}}}
      observed: {r: {atProvider: {natGatewayId: n1}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Unverified]
    - desired: {r: {spec: {forProvider: {natGatewayId: n2}}}}
      observed: {r: {atProvider: {natGatewayId: n2}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Applied]

- name: create-only-taken-back
  fault: provider-ignores-the-change
  why: The ignored change is taken back.
  input: {applied: [{createOnly: [enc]}]}
  steps:
    - desired: {r: {apiVersion: x.example.org/v1beta1, kind: Thing, spec: {forProvider: {enc: a}}}}
      observed: {r: {atProvider: {enc: a}, conditions: []}}
      expect: [Applied]
    - desired: {r: {spec: {forProvider: {enc: b}}}}
      observed: {r: {atProvider: {enc: a}, conditions: []}}
      expect: [Unverified]
    - desired: {r: {spec: {forProvider: {enc: a}}}}
      observed: {r: {atProvider: {enc: a}, conditions: []}}
      expect: [Applied]

- name: echo-after-edit-elsewhere-on-it
  fault: failure-cleared-by-an-echo
  why: An edit of another field does not make the echo of a refused value true.
  steps:
    - desired: {r: {apiVersion: network.azure.m.upbound.io/v1beta1, kind: T, spec: {forProvider: {v: a}}}}
      observed: {r: {atProvider: {v: a}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Applied]
    - desired: {r: {spec: {forProvider: {v: b}}}}
      observed: {r: {atProvider: {v: a}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Progressing]
    - observed: {r: {atProvider: {v: a}, conditions: [{type: Synced, status: 'False', reason: ReconcileError, message: 'update failed: async update failed: boom'}, {type: LastAsyncOperation, status: 'False', reason: AsyncUpdateFailure, message: 'async update failed: boom'}]}}
      expect: [Failed]
    - desired: {r: {spec: {deletionPolicy: Orphan}}}
      expect: [Progressing, Unverified, Failed]
    - observed: {r: {atProvider: {v: b}, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
      expect: [Progressing, Unverified, Failed]

- name: object-wraps-resolved-ref
  fault: one-field-vouches-for-another
  why: A wrapped resource resolves its references once too.
  steps:
    - desired: {r: {apiVersion: kubernetes.m.crossplane.io/v1alpha1, kind: Object, spec: {forProvider: {manifest: {apiVersion: containerservice.azure.upbound.io/v1beta1, kind: KubernetesClusterNodePool, spec: {forProvider: {n: 1, subnetIdRef: {name: a}}}, metadata: {name: w, namespace: n}}}}}}
      observed: {r: {atProvider: {manifest: {apiVersion: containerservice.azure.upbound.io/v1beta1, kind: KubernetesClusterNodePool, spec: {forProvider: {n: 1, subnetId: A, subnetIdRef: {name: a}}}, metadata: {name: w, namespace: n, uid: u, generation: 1}, status: {atProvider: {n: 1, subnetId: A}, conditions: [{type: Ready, status: 'True', reason: Available}, {type: Synced, status: 'True', reason: ReconcileSuccess, observedGeneration: 1}, {type: LastAsyncOperation, status: 'True', reason: Success}]}}}}}
      expect: [Applied]
    - desired: {r: {apiVersion: kubernetes.m.crossplane.io/v1alpha1, kind: Object, spec: {forProvider: {manifest: {apiVersion: containerservice.azure.upbound.io/v1beta1, kind: KubernetesClusterNodePool, spec: {forProvider: {n: 2, subnetIdRef: {name: b}}}, metadata: {name: w, namespace: n}}}}}}
      observed: {r: {atProvider: {manifest: {apiVersion: containerservice.azure.upbound.io/v1beta1, kind: KubernetesClusterNodePool, spec: {forProvider: {n: 2, subnetId: A, subnetIdRef: {name: b}}}, metadata: {name: w, namespace: n, uid: u, generation: 2}, status: {atProvider: {n: 2, subnetId: A}, conditions: [{type: Ready, status: 'True', reason: Available}, {type: Synced, status: 'True', reason: ReconcileSuccess, observedGeneration: 2}, {type: LastAsyncOperation, status: 'True', reason: Success}]}}}}}
      expect: [Progressing, Unverified, Failed]

- name: object-wraps-replicaset
  fault: reader-keeps-old-data
  why: A wrapped ReplicaSet keeps its pods too.
  steps:
    - desired: {r: {apiVersion: kubernetes.m.crossplane.io/v1alpha1, kind: Object, spec: {forProvider: {manifest: {apiVersion: apps/v1, kind: ReplicaSet, spec: {replicas: 1, template: {spec: {containers: [{name: a, image: 'a:1'}]}}}, metadata: {name: w, namespace: n}}}}}}
      observed: {r: {atProvider: {manifest: {apiVersion: apps/v1, kind: ReplicaSet, spec: {replicas: 1, template: {spec: {containers: [{name: a, image: 'a:1'}]}}}, metadata: {name: w, namespace: n, uid: u, generation: 1}, status: {observedGeneration: 1, replicas: 1, readyReplicas: 1, availableReplicas: 1, fullyLabeledReplicas: 1}}}}}
      expect: [Applied]
    - desired: {r: {apiVersion: kubernetes.m.crossplane.io/v1alpha1, kind: Object, spec: {forProvider: {manifest: {apiVersion: apps/v1, kind: ReplicaSet, spec: {replicas: 1, template: {spec: {containers: [{name: a, image: 'a:2'}]}}}, metadata: {name: w, namespace: n}}}}}}
      observed: {r: {atProvider: {manifest: {apiVersion: apps/v1, kind: ReplicaSet, spec: {replicas: 1, template: {spec: {containers: [{name: a, image: 'a:2'}]}}}, metadata: {name: w, namespace: n, uid: u, generation: 2}, status: {observedGeneration: 2, replicas: 1, readyReplicas: 1, availableReplicas: 1, fullyLabeledReplicas: 1}}}}}
      expect: [Progressing, Unverified, Failed]

- name: object-wraps-helmrelease-reader
  fault: reader-keeps-old-data
  why: What an Object wraps reads the ConfigMap.
  steps:
    - desired: {c: {apiVersion: v1, kind: ConfigMap, metadata: {name: db-c, namespace: n}, data: {k: '1'}}, r: {apiVersion: kubernetes.m.crossplane.io/v1alpha1, kind: Object, spec: {forProvider: {manifest: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, spec: {valuesFrom: [{kind: ConfigMap, name: db-c}]}, metadata: {name: w, namespace: n}}}}}}
      observed: {r: {atProvider: {manifest: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, spec: {valuesFrom: [{kind: ConfigMap, name: db-c}]}, metadata: {name: w, namespace: n, uid: u, generation: 1}, status: {observedGeneration: 1, conditions: [{type: Ready, status: 'True', reason: UpgradeSucceeded, observedGeneration: 1}]}}}}}
      expect: [Applied]
    - desired: {c: {apiVersion: v1, kind: ConfigMap, metadata: {name: db-c, namespace: n}, data: {k: '2'}}}
      expect: [Progressing, Unverified, Failed]

- name: object-wraps-refusal-under-rule
  fault: refusal-left-to-health
  why: A health rule does not hide the refusal of what an Object wraps.
  input: {health: [{match: {kind: Object}, singleConditionType: Ready}]}
  steps:
    - desired: {r: {apiVersion: kubernetes.m.crossplane.io/v1alpha1, kind: Object, spec: {forProvider: {manifest: {apiVersion: x.io/v1, kind: Cr, spec: {v: a}, metadata: {name: w, namespace: n}}}}}}
      observed: {r: {atProvider: {manifest: {apiVersion: x.io/v1, kind: Cr, spec: {v: a}, metadata: {name: w, namespace: n, uid: u, generation: 1}, status: {observedGeneration: 1, conditions: [{type: Ready, status: 'True', reason: UpgradeSucceeded, observedGeneration: 1}]}}}}}
      expect: [Applied]
    - desired: {r: {apiVersion: kubernetes.m.crossplane.io/v1alpha1, kind: Object, spec: {forProvider: {manifest: {apiVersion: x.io/v1, kind: Cr, spec: {v: b}, metadata: {name: w, namespace: n}}}}}}
      observed: {r: {atProvider: {manifest: {apiVersion: x.io/v1, kind: Cr, spec: {v: b}, metadata: {name: w, namespace: n, uid: u, generation: 2}, status: {observedGeneration: 2, conditions: [{type: Ready, status: 'True', reason: Ok}, {type: Stalled, status: 'True', reason: InvalidSpec, message: refused, observedGeneration: 2}]}}}}}
      expect: [Progressing, Unverified, Failed]

- name: init-container-copies-volume
  fault: reader-keeps-old-data
  why: An init container has read the volume once, and has ended.
  steps:
    - desired: {c: {apiVersion: v1, kind: ConfigMap, metadata: {name: db-c, namespace: n}, data: {k: '1'}}, r: {apiVersion: apps/v1, kind: Deployment, spec: {replicas: 1, template: {spec: {initContainers: [{name: i, volumeMounts: [{name: v, mountPath: /a}]}], containers: [{name: a}], volumes: [{name: v, configMap: {name: db-c}}]}}}, metadata: {name: w, namespace: n}}}
      observed: {r: {status: {observedGeneration: $generation, replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1, currentRevision: a, updateRevision: a}}}
      expect: [Applied]
    - desired: {c: {apiVersion: v1, kind: ConfigMap, metadata: {name: db-c, namespace: n}, data: {k: '2'}}}
      expect: [Progressing, Unverified, Failed]

- name: argo-multi-source
  fault: evidence-deeper-in-the-status
  why: The status repeats a whole list.
  steps:
    - desired: {r: {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {sources: [{repoURL: a, targetRevision: v1}, {repoURL: b, targetRevision: x}]}}}
      observed: {r: {status: {health: {status: Healthy}, sync: {status: Synced, comparedTo: {sources: [{repoURL: a, targetRevision: v1}, {repoURL: b, targetRevision: x}]}}}}}
      expect: [Applied]
    - desired: {r: {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {sources: [{repoURL: a, targetRevision: v2}, {repoURL: b, targetRevision: x}]}}}
      expect: [Progressing, Unverified, Failed]
    - observed: {r: {status: {health: {status: Healthy}, sync: {status: Synced, comparedTo: {sources: [{repoURL: a, targetRevision: v2}, {repoURL: b, targetRevision: x}]}}}}}
      expect: [Applied]

- name: argo-field-added
  fault: evidence-deeper-in-the-status
  why: The status repeats the block that has gained a field.
  steps:
    - desired: {r: {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {source: {repoURL: a, targetRevision: v1}}}}
      observed: {r: {status: {health: {status: Healthy}, sync: {status: Synced, comparedTo: {source: {repoURL: a, targetRevision: v1}}}}}}
      expect: [Applied]
    - desired: {r: {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {source: {path: p}}}}
      expect: [Progressing, Unverified, Failed]
    - observed: {r: {status: {health: {status: Healthy}, sync: {status: Synced, comparedTo: {source: {repoURL: a, targetRevision: v1, path: p}}}}}}
      expect: [Applied]

- name: silent-fails-and-recovers
  fault: gives-up-at-once
  why: A rollback is no work on the change.
  steps:
    - desired: {r: {apiVersion: x.io/v1, kind: Db, spec: {l: [1]}}}
      observed: {r: {status: {phase: Running}}}
      expect: [Applied]
    - desired: {r: {spec: {l: [2]}}}
      expect: [Progressing]
    - observed: {r: {status: {phase: RollingBack}}}
      expect: [Progressing, Unverified, Failed]
    - observed: {r: {status: {phase: Running}}}
      expect: [Progressing, Unverified, Failed]

- name: object-wraps-an-echo
  fault: failure-cleared-by-an-echo
  why: The wrapped resource's failure is withdrawn between two snapshots, in the write that shows the refused value.
  steps:
    - desired: {r: {apiVersion: kubernetes.m.crossplane.io/v1alpha1, kind: Object, spec: {forProvider: {manifest: {apiVersion: &group pools.azure.upbound.io/v1beta1, kind: Pool, metadata: {name: w}, spec: {forProvider: {v: "1.31"}}}}}}}
      observed: {r: {atProvider: {manifest: {apiVersion: *group, kind: Pool, metadata: {name: w, generation: 1}, spec: {forProvider: {v: "1.31"}}, status: {atProvider: {v: "1.31"}, conditions: [&ready {type: Ready, status: "True"}, {type: Synced, status: "True", observedGeneration: 1}, {type: LastAsyncOperation, status: "True", lastTransitionTime: "2020-01-01T00:00:00Z"}]}}}}}
      expect: [Applied]
    - desired: {r: {spec: {forProvider: {manifest: {spec: {forProvider: {v: "1.32"}}}}}}}
      expect: [Progressing]
    - observed: {r: {atProvider: {manifest: {apiVersion: *group, kind: Pool, metadata: {name: w, generation: 2}, spec: {forProvider: {v: "1.32"}}, status: {atProvider: {v: "1.32"}, conditions: [*ready, {type: Synced, status: "True", observedGeneration: 2}, {type: LastAsyncOperation, status: "True", lastTransitionTime: "2020-01-02T00:00:00Z"}]}}}}}
      expect: [Unverified]

- name: operator-ends-in-a-state-that-nobody-knows
  fault: unfamiliar-status
  why: It has seen the generation and is Ready, but says in a word of its own that the change is not in effect.
  steps:
    - desired: {r: {apiVersion: x.example.org/v1, kind: Mill, spec: {stones: 2}}}
      observed: {r: &grinding {status: {observedGeneration: $generation, wheel: {state: Nominal}, conditions: [*ready]}}}
      expect: [Applied]
    - desired: {r: {spec: {stones: 3}}}
      observed: {r: {status: {observedGeneration: $generation, wheel: {state: Askew}, conditions: [*ready]}}}
      expect: [Progressing]
    - observed: {r: *grinding}
      expect: [Applied]
    - desired: {r: {spec: {stones: 4}}}
      observed: {r: {status: {observedGeneration: $generation, wheel: {state: Nominal}, conditions: [*ready, {type: SluiceShut, status: "True"}]}}}
      expect: [Progressing]
    - observed: {r: {status: {observedGeneration: $generation, wheel: {state: Nominal}, sets: [{replicas: 2, readyReplicas: 2, updatedReplicas: 1}], conditions: [*ready]}}}
      expect: [Progressing]
    - observed: {r: {status: {observedGeneration: $generation, wheel: {state: Nominal}, conditions: [*ready, {type: Dressed, status: "True"}]}}}
      expect: [Applied]

- name: refused-creation-gets-the-generation-of-its-mend
  fault: old-failure-counts
  why: The attempt that was running ends by reading the resource again. Seen on provider-sql.
  steps:
    - desired: {r: {apiVersion: sql.example.org/v1, kind: Database, spec: {forProvider: {encoding: MORSE}}}}
      observed: {r: {status: {conditions: [&unborn {type: Ready, status: "False", reason: Creating}, {type: Synced, status: "False", reason: ReconcileError, observedGeneration: $generation, message: &morse "create failed: no such encoding"}]}}}
      expect: [Failed]
    - desired: {r: {spec: {forProvider: {encoding: UTF8}}}}
      observed: {r: {status: {conditions: [*unborn, {type: Synced, status: "False", reason: ReconcileError, observedGeneration: $generation, lastTransitionTime: $later, message: *morse}]}}}
      expect: [Progressing]

- name: wrapped-operator-ends-in-a-state-that-nobody-knows
  fault: unfamiliar-status
  why: The status of what an Object wraps is compared with what it was, too.
  steps:
    - desired: {r: {apiVersion: kubernetes.m.crossplane.io/v1alpha1, kind: Object, spec: {forProvider: {manifest: {apiVersion: x.example.org/v1, kind: Mill, metadata: {name: w}, spec: {stones: 2}}}}}}
      observed: {r: {atProvider: {manifest: {apiVersion: x.example.org/v1, kind: Mill, metadata: {name: w, generation: 1}, spec: {stones: 2}, status: {observedGeneration: 1, wheel: {state: Nominal}, conditions: [*ready]}}}}}
      expect: [Applied]
    - desired: {r: {spec: {forProvider: {manifest: {spec: {stones: 3}}}}}}
      expect: [Progressing]
    - observed: {r: {atProvider: {manifest: {apiVersion: x.example.org/v1, kind: Mill, metadata: {name: w, generation: 2}, spec: {stones: 3}, status: {observedGeneration: 1, wheel: {state: Nominal}, conditions: [*ready]}}}}}
      expect: [Progressing]
    - observed: {r: {atProvider: {manifest: {apiVersion: x.example.org/v1, kind: Mill, metadata: {name: w, generation: 2}, spec: {stones: 3}, status: {observedGeneration: 2, wheel: {state: Askew}, conditions: [*ready]}}}}}
      expect: [Progressing]
    - observed: {r: {atProvider: {manifest: {apiVersion: x.example.org/v1, kind: Mill, metadata: {name: w, generation: 2}, spec: {stones: 3}, status: {observedGeneration: 2, wheel: {state: Nominal}, conditions: [*ready]}}}}}
      expect: [Applied]
