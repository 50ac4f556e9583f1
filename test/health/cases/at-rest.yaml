why: it asks for more pods than there are meant to be
healthy: "True"
reason: SufficientPods
object:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  status: {observedGeneration: 1, expectedPods: 1, currentHealthy: 1, desiredHealthy: 2}
---
why: one of the pods that there are meant to be is not healthy
healthy: Unknown
reason: InsufficientPods
object:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  status: {observedGeneration: 1, expectedPods: 2, currentHealthy: 1, desiredHealthy: 3}
---
why: it is halted on purpose
healthy: "True"
reason: Stopped
object:
  apiVersion: kubevirt.io/v1
  kind: VirtualMachine
  spec: {runStrategy: Halted}
  status:
    printableStatus: Stopped
    conditions: [{type: Ready, status: "False", reason: VMINotExists}]
---
why: it is still stopping
healthy: Unknown
reason: Stopping
object: {apiVersion: kubevirt.io/v1, kind: VirtualMachine, spec: {running: false}, status: {printableStatus: Stopping}}
---
why: nobody asked it to stop
healthy: Unknown
reason: Stopped
object: {apiVersion: kubevirt.io/v1, kind: VirtualMachine, spec: {running: true}, status: {printableStatus: Stopped}}
---
why: it is scaled to zero
healthy: "True"
reason: Stopped
object:
  apiVersion: example.org/v1
  kind: Server
  spec: {replicas: 0}
  status:
    replicas: 0
    conditions: [{type: Available, status: "False", reason: NoPodReady}]
---
why: a pod is left
healthy: Unknown
reason: NoPodReady
object:
  apiVersion: example.org/v1
  kind: Server
  spec: {replicas: 0}
  status:
    replicas: 1
    conditions: [{type: Available, status: "False", reason: NoPodReady}]
---
why: being stopped does not excuse a refusal
healthy: "False"
reason: InvalidSpec
object:
  apiVersion: example.org/v1
  kind: Server
  spec: {stopped: true}
  status:
    phase: Stopped
    conditions: [{type: Ready, status: "False", reason: InvalidSpec}]
---
why: a provider calls what is stopped on purpose unavailable
healthy: "True"
reason: Stopped
object:
  apiVersion: compute.example.org/v1
  kind: Machine
  spec: {forProvider: {desiredState: stopped}}
  status:
    atProvider: {state: stopped}
    conditions: [{type: Ready, status: "False", reason: Unavailable}]
---
why: a goal that is switched off is not awaited
healthy: "True"
reason: DatabaseReady
object:
  apiVersion: example.org/v1
  kind: Server
  status:
    conditions: [{type: DatabaseReady, status: "True"}, {type: CacheReady, status: "False", reason: CacheDisabled}]
---
why: a state that lasts
healthy: "True"
reason: Streaming
object: {apiVersion: example.org/v1, kind: Mirror, status: {state: streaming}}
---
why: a template has no controller
healthy: "True"
reason: Exists
object: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: KubeadmConfigTemplate}
---
why: its generation is all that it reports
healthy: "True"
reason: Observed
object:
  apiVersion: elbv2.k8s.aws/v1beta1
  kind: TargetGroupBinding
  metadata: {generation: 2}
  status: {observedGeneration: 2}
---
why: and that generation is behind
healthy: Unknown
reason: NotObserved
object: {apiVersion: example.org/v1, kind: Record, metadata: {generation: 3}, status: {lastGeneration: 2, hash: f00d}}
---
why: what runs pods has more to report than its generation
healthy: Unknown
reason: NoHealthSignal
object:
  apiVersion: example.org/v1
  kind: Server
  metadata: {generation: 1}
  spec: {replicas: 2}
  status: {observedGeneration: 1}
---
why: so has one with a state of unknown meaning
healthy: Unknown
reason: NoHealthSignal
object: {apiVersion: example.org/v1, kind: Record, metadata: {generation: 1}, status: {observedGeneration: 1, phase: Frob}}
---
why: an annotation has put it to sleep
healthy: "True"
reason: Stopped
object:
  apiVersion: postgresql.cnpg.io/v1
  kind: Cluster
  metadata: {annotations: {cnpg.io/hibernation: "on"}}
  spec: {instances: 2}
  status:
    instances: 2
    conditions: [{type: Ready, status: "False"}, {type: cnpg.io/hibernation, status: "True", reason: Hibernated}]
