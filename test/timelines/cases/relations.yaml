# Model-labelled, with invented values. testbed/timelines/format.ts explains the keys.
- name: schema-waits-for-its-server
  fault: waits-for-a-sibling
  why: Its ProviderConfig reads the Secret that the server will write.
  steps:
    - desired:
        server: {apiVersion: sql.example.org/v1, kind: Server, spec: {forProvider: {}, writeConnectionSecretToRef: {name: login}}}
        access: {apiVersion: postgresql.sql.crossplane.io/v1alpha1, kind: ProviderConfig, spec: {credentials: {connectionSecretRef: {name: login}}}}
        schema: {apiVersion: postgresql.sql.crossplane.io/v1alpha1, kind: Schema, spec: {forProvider: {}, providerConfigRef: {name: db-access}}}
      observed:
        server: &creating {atProvider: {}, conditions: [{type: Ready, status: "False", reason: Creating}]}
        schema: &denied {status: {conditions: [{type: Synced, status: "False", reason: ReconcileError, observedGeneration: $generation, message: "connect failed: no such user"}]}}
      expect: [Progressing]
      mentions: waits for server
    - observed: {server: {atProvider: {}, conditions: [{type: Ready, status: "False", reason: Unavailable}]}}
      expect: [Failed]

- name: route-selects-a-gateway-that-is-being-made
  fault: waits-for-a-sibling
  why: The selector finds the composed resource of that kind.
  steps:
    - desired:
        gate: {apiVersion: ec2.example.org/v1, kind: NATGateway, spec: {forProvider: {}}}
        route: {apiVersion: ec2.example.org/v1, kind: Route, spec: {forProvider: {natGatewayIdSelector: {matchControllerRef: true}}}}
      observed: {gate: *creating, route: *denied}
      expect: [Progressing]

- name: failure-beside-an-unrelated-creation
  fault: control
  why: The route selects another kind than the one that is starting.
  steps:
    - desired:
        gate: {apiVersion: ec2.example.org/v1, kind: VPNGateway, spec: {forProvider: {}}}
        route: {apiVersion: ec2.example.org/v1, kind: Route, spec: {forProvider: {natGatewayIdSelector: {matchControllerRef: true}}}}
      observed: {gate: *creating, route: *denied}
      expect: [Failed]

- name: file-is-mounted-by-its-path
  fault: reader-keeps-old-data
  why: The kubelet never refreshes a file that is mounted by subPath, but a restart of the pods does.
  steps:
    - desired:
        conf: {apiVersion: v1, kind: ConfigMap, data: {app.ini: a, other.ini: a}}
        app: {apiVersion: apps/v1, kind: StatefulSet, spec: {replicas: 1, template: {spec: {volumes: [{name: v, configMap: {name: db-conf}}], containers: [{name: c, volumeMounts: [{name: v, subPath: app.ini}]}]}}}}
      observed: {app: &rolled {status: {observedGeneration: $generation, replicas: 1, readyReplicas: 1, availableReplicas: 1, updatedReplicas: 1}}}
      expect: [Applied]
    - desired: {conf: {data: {other.ini: b}}}
      expect: [Applied]
    - desired: {conf: {data: {app.ini: b}}}
      expect: [Unverified]
      mentions: checksum
    - observed: {app: {spec: {template: {metadata: {annotations: {restartedAt: now}}}}, status: {observedGeneration: $generation, replicas: 1, readyReplicas: 1, availableReplicas: 1, updatedReplicas: 1}}}
      expect: [Applied]

- name: whole-volume-is-refreshed
  fault: control
  why: The kubelet brings the new data into a running pod.
  steps:
    - desired:
        conf: {apiVersion: v1, kind: ConfigMap, data: {app.ini: a}}
        app: {apiVersion: apps/v1, kind: Deployment, spec: {replicas: 1, template: {spec: {volumes: [{name: v, configMap: {name: db-conf}}], containers: [{name: c, volumeMounts: [{name: v}]}]}}}}
      observed: {app: *rolled}
      expect: [Applied]
    - desired: {conf: {data: {app.ini: b}}}
      expect: [Applied]

- name: wrapped-deployment-reads-a-secret
  fault: reader-keeps-old-data
  why: A Deployment keeps its environment inside an Object too.
  steps:
    - desired:
        login: {apiVersion: v1, kind: Secret, data: {k: YQ==}}
        app: {apiVersion: kubernetes.crossplane.io/v1alpha2, kind: Object, spec: {forProvider: {manifest: {apiVersion: apps/v1, kind: Deployment, spec: &pods {replicas: 1, template: {spec: {containers: [{name: c, env: [{name: K, valueFrom: {secretKeyRef: {name: db-login, key: k}}}]}]}}}}}}}
      observed: {app: {atProvider: {manifest: {apiVersion: apps/v1, kind: Deployment, metadata: {generation: 1}, spec: *pods, status: {observedGeneration: 1, replicas: 1, updatedReplicas: 1, availableReplicas: 1}}}}}
      expect: [Applied]
    - desired: {login: {data: {k: Yg==}}}
      expect: [Unverified]
      mentions: checksum

- name: operator-takes-a-password-from-an-edited-secret
  fault: reader-keeps-old-data
  why: Its generation does not count the Secret, so only work that follows shows that it has acted.
  steps:
    - desired:
        login: {apiVersion: v1, kind: Secret, data: {k: YQ==}}
        user: {apiVersion: mq.example.org/v1, kind: User, spec: {importCredentialsSecret: {name: db-login}}}
      observed: {user: &idle {status: {observedGeneration: $generation, conditions: [{type: Ready, status: "True"}]}}}
      expect: [Applied]
    - desired: {login: {data: {k: Yg==}}}
      expect: [Unverified]
    - observed: {user: {status: {observedGeneration: $generation, conditions: [{type: Ready, status: "False", reason: Updating}]}}}
      expect: [Progressing]
    - observed: {user: *idle}
      expect: [Applied]

- name: queue-waits-for-the-vhost-that-it-names-in-text
  fault: waits-for-a-sibling
  why: The field's name is the kind, and its text is the name that the vhost has in the broker.
  steps:
    - desired:
        vhost: {apiVersion: broker.example.org/v1, kind: Vhost, spec: {forProvider: {name: shop}}}
        queue: {apiVersion: broker.example.org/v1, kind: Queue, spec: {forProvider: {vhost: shop}}}
      observed: {vhost: *creating, queue: *denied}
      expect: [Progressing]
      mentions: waits for vhost

- name: text-that-happens-to-be-a-name
  fault: control
  why: A description names nothing, though it reads like the vhost's name.
  steps:
    - desired:
        vhost: {apiVersion: broker.example.org/v1, kind: Vhost, spec: {forProvider: {name: shop}}}
        queue: {apiVersion: broker.example.org/v1, kind: Queue, spec: {forProvider: {description: shop}}}
      observed: {vhost: *creating, queue: *denied}
      expect: [Failed]
