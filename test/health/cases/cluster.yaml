why: it never has a status to wait for
healthy: "True"
reason: Exists
object:
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: example}
---
why: it never has a status to wait for
healthy: "True"
reason: Exists
object:
  apiVersion: v1
  kind: Secret
  metadata: {name: example}
---
why: it never has a status to wait for
healthy: "True"
reason: Exists
object:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata: {name: example}
---
why: it never has a status to wait for
healthy: "True"
reason: Exists
object:
  apiVersion: storage.k8s.io/v1
  kind: StorageClass
  metadata: {name: example}
---
why: it never has a status to wait for
healthy: "True"
reason: Exists
object:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata: {name: example}
---
why: it never has a status to wait for
healthy: "True"
reason: Exists
object:
  apiVersion: apiextensions.crossplane.io/v1beta1
  kind: EnvironmentConfig
  metadata: {name: example}
---
why: it never has a status to wait for
healthy: "True"
reason: Exists
object:
  apiVersion: aws.m.upbound.io/v1beta1
  kind: ClusterProviderConfig
  metadata: {name: example}
---
why: providers choose their own groups
healthy: "True"
reason: Exists
object:
  apiVersion: cloud.example.org/v1
  kind: ProviderConfig
  metadata: {name: example}
  status: {users: 3}
---
why: a ProviderConfig that reports is heard
healthy: "False"
reason: InvalidCredentials
object:
  apiVersion: cloud.example.org/v1
  kind: ProviderConfig
  metadata: {name: example}
  status:
    conditions:
      - {type: Ready, status: "False", reason: InvalidCredentials}
---
why: a namesake of a passive kind is not passive
healthy: Unknown
reason: NoHealthSignal
object:
  apiVersion: vault.example.org/v1
  kind: Secret
  metadata: {name: example}
---
why: a ClusterIP waits for nothing
healthy: "True"
reason: Exists
object:
  apiVersion: v1
  kind: Service
  metadata: {name: example}
  status: {loadBalancer: {}}
---
why: a load balancer has no address yet
healthy: Unknown
reason: AwaitingAddress
object:
  apiVersion: v1
  kind: Service
  metadata: {name: example}
  spec: {type: LoadBalancer}
  status: {loadBalancer: {}}
---
why: a load balancer has its address
healthy: "True"
reason: AddressAssigned
object:
  apiVersion: v1
  kind: Service
  metadata: {name: example}
  spec: {type: LoadBalancer}
  status: {loadBalancer: {ingress: [{ip: 192.0.2.1}]}}
---
why: no controller has given it an address
healthy: Unknown
reason: AwaitingAddress
object:
  apiVersion: networking.k8s.io/v1
  kind: Ingress
  metadata: {name: example}
---
why: a host name is an address too
healthy: "True"
reason: AddressAssigned
object:
  apiVersion: networking.k8s.io/v1
  kind: Ingress
  metadata: {name: example}
  status: {loadBalancer: {ingress: [{hostname: lb.example.org}]}}
---
why: bound
healthy: "True"
reason: Bound
object:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: example}
  status: {phase: Bound}
---
why: unbound is waiting
healthy: Unknown
reason: Pending
object:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: example}
  status: {phase: Pending}
---
why: its volume is gone
healthy: "False"
reason: Lost
object:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: example}
  status: {phase: Lost}
---
why: a larger request is not in effect before the resizer has even noticed it
healthy: Unknown
reason: Resizing
object:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: example}
  spec: {resources: {requests: {storage: 9Gi}}}
  status: {phase: Bound, capacity: {storage: 1024Mi}}
---
why: a resize is under way
healthy: Unknown
reason: Resizing
object:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: example}
  status:
    phase: Bound
    conditions:
      - {type: Resizing, status: "True"}
---
why: a resize was refused
healthy: "False"
reason: Unhealthy
object:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: example}
  status:
    phase: Bound
    conditions:
      - {type: ControllerResizeError, status: "True"}
---
why: it needs no claim to be well
healthy: "True"
reason: Available
object:
  apiVersion: v1
  kind: PersistentVolume
  metadata: {name: example}
  status: {phase: Available}
---
why: no new claim can bind it
healthy: Unknown
reason: Released
object:
  apiVersion: v1
  kind: PersistentVolume
  metadata: {name: example}
  status: {phase: Released}
---
why: reclaiming failed
healthy: "False"
reason: Failed
object:
  apiVersion: v1
  kind: PersistentVolume
  metadata: {name: example}
  status: {phase: Failed}
---
why: active
healthy: "True"
reason: Active
object:
  apiVersion: v1
  kind: Namespace
  metadata: {name: example}
  status: {phase: Active}
---
why: terminating
healthy: Unknown
reason: Terminating
object:
  apiVersion: v1
  kind: Namespace
  metadata: {name: example}
  status: {phase: Terminating}
---
why: False is good for a pressure
healthy: "True"
reason: Ready
object:
  apiVersion: v1
  kind: Node
  metadata: {name: example}
  status:
    conditions:
      - {type: DiskPressure, status: "False"}
      - {type: MemoryPressure, status: "False"}
      - {type: Ready, status: "True"}
---
why: pressure outranks Ready
healthy: "False"
reason: KubeletHasDiskPressure
object:
  apiVersion: v1
  kind: Node
  metadata: {name: example}
  status:
    conditions:
      - {type: DiskPressure, status: "True", reason: KubeletHasDiskPressure}
      - {type: Ready, status: "True"}
---
why: the kubelet says no
healthy: "False"
reason: KubeletNotReady
object:
  apiVersion: v1
  kind: Node
  metadata: {name: example}
  status:
    conditions:
      - {type: Ready, status: "False", reason: KubeletNotReady}
---
why: the kubelet says nothing
healthy: Unknown
reason: NodeStatusUnknown
object:
  apiVersion: v1
  kind: Node
  metadata: {name: example}
  status:
    conditions:
      - {type: Ready, status: "Unknown", reason: NodeStatusUnknown}
---
why: established
healthy: "True"
reason: Established
object:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: example}
  status:
    conditions:
      - {type: NamesAccepted, status: "True"}
      - {type: Established, status: "True"}
---
why: installing is not failing
healthy: Unknown
reason: Installing
object:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: example}
  status:
    conditions:
      - {type: NamesAccepted, status: "True"}
      - {type: Established, status: "False", reason: Installing}
---
why: its names are taken
healthy: "False"
reason: PluralConflict
object:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: example}
  status:
    conditions:
      - {type: NamesAccepted, status: "False", reason: PluralConflict}
      - {type: Established, status: "False"}
---
why: available
healthy: "True"
reason: Available
object:
  apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata: {name: example}
  status:
    conditions:
      - {type: Available, status: "True", reason: Passed}
---
why: discovery also fails while the server starts
healthy: Unknown
reason: FailedDiscoveryCheck
object:
  apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata: {name: example}
  status:
    conditions:
      - {type: Available, status: "False", reason: FailedDiscoveryCheck}
---
why: accepted
healthy: "True"
reason: Accepted
object:
  apiVersion: gateway.networking.k8s.io/v1
  kind: GatewayClass
  metadata: {name: example}
  status:
    conditions:
      - {type: Accepted, status: "True"}
---
why: the CRD's default condition
healthy: Unknown
reason: Pending
object:
  apiVersion: gateway.networking.k8s.io/v1
  kind: GatewayClass
  metadata: {name: example}
  status:
    conditions:
      - {type: Accepted, status: "Unknown", reason: Pending}
---
why: accepted and programmed
healthy: "True"
reason: Accepted
object:
  apiVersion: gateway.networking.k8s.io/v1
  kind: Gateway
  metadata: {name: example}
  status:
    conditions:
      - {type: Accepted, status: "True"}
      - {type: Programmed, status: "True"}
---
why: accepted alone carries no traffic
healthy: Unknown
reason: Pending
object:
  apiVersion: gateway.networking.k8s.io/v1
  kind: Gateway
  metadata: {name: example}
  status:
    conditions:
      - {type: Accepted, status: "True"}
---
why: an address takes time
healthy: Unknown
reason: AddressNotAssigned
object:
  apiVersion: gateway.networking.k8s.io/v1
  kind: Gateway
  metadata: {name: example}
  status:
    conditions:
      - {type: Accepted, status: "True"}
      - {type: Programmed, status: "False", reason: AddressNotAssigned}
---
why: one listener is broken
healthy: "False"
reason: HostnameConflict
object:
  apiVersion: gateway.networking.k8s.io/v1
  kind: Gateway
  metadata: {name: example}
  status:
    listeners:
      - name: https
        conditions:
          - {type: Conflicted, status: "True", reason: HostnameConflict}
    conditions:
      - {type: Accepted, status: "True"}
      - {type: Programmed, status: "True"}
---
why: its parent accepted it
healthy: "True"
reason: Accepted
object:
  apiVersion: gateway.networking.k8s.io/v1
  kind: HTTPRoute
  metadata: {name: example, generation: 1}
  spec: {parentRefs: [{name: a}]}
  status:
    parents:
      - parentRef: {name: a}
        conditions:
          - {type: Accepted, status: "True", observedGeneration: 1}
          - {type: ResolvedRefs, status: "True", observedGeneration: 1}
---
why: a backend does not exist
healthy: "False"
reason: BackendNotFound
object:
  apiVersion: gateway.networking.k8s.io/v1
  kind: HTTPRoute
  metadata: {name: example, generation: 1}
  spec: {parentRefs: [{name: a}]}
  status:
    parents:
      - parentRef: {name: a}
        conditions:
          - {type: Accepted, status: "True"}
          - {type: ResolvedRefs, status: "False", reason: BackendNotFound}
---
why: the refusal of a parent that it no longer names is history
healthy: "True"
reason: Accepted
object:
  apiVersion: gateway.networking.k8s.io/v1
  kind: HTTPRoute
  metadata: {name: example, generation: 2}
  spec: {parentRefs: [{name: a}]}
  status:
    parents:
      - parentRef: {name: old}
        conditions:
          - {type: Accepted, status: "False", reason: NoMatchingParent, observedGeneration: 1}
      - parentRef: {name: a}
        conditions:
          - {type: Accepted, status: "True", observedGeneration: 2}
---
why: one of two parents has not seen the edit
healthy: Unknown
reason: Pending
object:
  apiVersion: gateway.networking.k8s.io/v1
  kind: HTTPRoute
  metadata: {name: example, generation: 2}
  spec: {parentRefs: [{name: a}, {name: b}]}
  status:
    parents:
      - parentRef: {name: a}
        conditions:
          - {type: Accepted, status: "True", observedGeneration: 2}
      - parentRef: {name: b}
        conditions:
          - {type: Accepted, status: "True", observedGeneration: 1}
---
why: a policy is judged by its ancestors
healthy: "False"
reason: NoValidCACertificate
object:
  apiVersion: gateway.networking.k8s.io/v1
  kind: BackendTLSPolicy
  metadata: {name: example}
  status:
    ancestors:
      - ancestorRef: {name: a}
        conditions:
          - {type: Accepted, status: "False", reason: NoValidCACertificate}
---
why: its volume is given other attributes
healthy: Unknown
reason: ModifyingVolume
object:
  apiVersion: v1
  kind: PersistentVolumeClaim
  status:
    phase: Bound
    conditions:
      - {type: ModifyingVolume, status: "True"}
---
why: the class that it asks for cannot be had
healthy: "False"
reason: Infeasible
object:
  apiVersion: v1
  kind: PersistentVolumeClaim
  spec: {volumeAttributesClassName: fast}
  status: {phase: Bound, modifyVolumeStatus: {status: Infeasible, targetVolumeAttributesClassName: fast}}
---
why: the class that could not be had is no longer asked for
healthy: Unknown
reason: ModifyingVolume
object:
  apiVersion: v1
  kind: PersistentVolumeClaim
  spec: {volumeAttributesClassName: medium}
  status: {phase: Bound, modifyVolumeStatus: {status: Infeasible, targetVolumeAttributesClassName: fast}}
---
why: its node has no room for its new size
healthy: "False"
reason: Infeasible
object:
  apiVersion: v1
  kind: Pod
  status:
    phase: Running
    conditions: [{type: Ready, status: "True"}, {type: PodResizePending, status: "True", reason: Infeasible}]
