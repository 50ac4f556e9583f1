# Signs in a status that decide an edit. The format is in testbed/timelines/format.ts.

- name: certificate-gets-another-key-type
  fault: failure-word-during-work
  why: The old Secret is a mismatch until the new certificate is issued.
  steps:
    - desired: {cert: {apiVersion: cert-manager.io/v1, kind: Certificate, spec: {privateKey: {algorithm: RSA}}}}
      observed: {cert: &issued {status: {conditions: [{type: Ready, status: "True", reason: Ready, observedGeneration: $generation}]}}}
      expect: [Applied]
    - desired: {cert: {spec: {privateKey: {algorithm: ECDSA}}}}
      observed:
        cert:
          status:
            conditions:
              - {type: Ready, status: "False", reason: SecretMismatch, observedGeneration: $generation}
              - {type: Issuing, status: "True", reason: SecretMismatch, observedGeneration: $generation}
      expect: [Progressing]
    - observed: {cert: *issued}
      expect: [Applied]

- name: machine-is-halted
  fault: at-rest-but-never-healthy
  why: A halted machine is never Ready again.
  steps:
    - desired: {vm: {apiVersion: kubevirt.io/v1, kind: VirtualMachine, spec: {runStrategy: Always}}}
      observed: {vm: {status: {observedGeneration: $generation, printableStatus: Running, conditions: [{type: Ready, status: "True"}]}}}
      expect: [Applied]
    - desired: {vm: {spec: {runStrategy: Halted}}}
      observed: {vm: {status: {observedGeneration: $generation, printableStatus: Stopping, conditions: [{type: Ready, status: "False"}]}}}
      expect: [Progressing]
    - observed: {vm: {status: {observedGeneration: $generation, printableStatus: Stopped, conditions: [{type: Ready, status: "False"}]}}}
      expect: [Applied]

- name: constraint-reaches-each-webhook
  fault: evidence-deeper-in-the-status
  why: Each of Gatekeeper's pods names the generation that it enforces.
  steps:
    - desired: {rule: {apiVersion: constraints.gatekeeper.sh/v1beta1, kind: RequiredLabels, spec: {enforcementAction: warn}}}
      observed:
        rule: &everywhere {status: {byPod: [{id: a, enforced: true, observedGeneration: $generation}, {id: b, enforced: true, observedGeneration: $generation}]}}
      expect: [Applied]
    - desired: {rule: {spec: {enforcementAction: deny}}}
      observed:
        rule: {status: {byPod: [{id: a, enforced: true, observedGeneration: $generation}, {id: b, enforced: true, observedGeneration: 1}]}}
      expect: [Progressing]
    - observed: {rule: *everywhere}
      expect: [Applied]

- name: binding-gets-another-port
  fault: generation-is-all-it-reports
  why: The generation is both its evidence and its health.
  steps:
    - desired: {binding: {apiVersion: elbv2.k8s.aws/v1beta1, kind: TargetGroupBinding, spec: {serviceRef: {port: 80}}}}
      observed: {binding: &seen {status: {observedGeneration: $generation}}}
      expect: [Applied]
    - desired: {binding: {spec: {serviceRef: {port: 81}}}}
      expect: [Progressing]
    - observed: {binding: *seen}
      expect: [Applied]

- name: autoscaler-gets-a-higher-floor
  fault: resize-not-finished
  why: It is able to scale before it has scaled.
  steps:
    - desired: {scaler: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, spec: {minReplicas: 2, maxReplicas: 9}}}
      observed: {scaler: {status: {currentReplicas: 2, conditions: &able [{type: AbleToScale, status: "True"}]}}}
      expect: [Applied]
    - desired: {scaler: {spec: {minReplicas: 5}}}
      expect: [Progressing]
    - observed: {scaler: {status: {currentReplicas: 5, conditions: *able}}}
      expect: [Applied]
