# Has kube-state-metrics export status.feedback. docs/monitoring.md says how to install it.
kind: CustomResourceStateMetrics
spec:
  resources:
    # Put in the group and version of your XRDs. For a further group, repeat the entry.
    - groupVersionKind:
        group: platform.example.org
        version: v1
        kind: "*"
      metricNamePrefix: feedback
      labelsFromPath:
        namespace: [metadata, namespace]
        name: [metadata, name]
        uid: [metadata, uid]
      metrics:
        - name: generation
          help: The generation that the object has now.
          each:
            type: Gauge
            gauge:
              path: [metadata, generation]
          labelsFromPath:
            # A Claim and its XR have the same status. The report is about the one whose uid this is.
            reported_uid: [status, feedback, observed, uid]

        - name: deletion_time_seconds
          help: When the object's deletion was asked for.
          each:
            type: Gauge
            gauge:
              path: [metadata, deletionTimestamp]

        - name: phase
          help: The phase of the last edit that the function has seen.
          each:
            type: StateSet
            stateSet:
              path: [status, feedback, phase]
              labelName: phase
              list: [Applied, Progressing, Failed, Paused, Unverified]

        - name: observed_claim_generation
          help: The last generation of the Claim that the function has seen.
          each:
            type: Gauge
            gauge:
              path: [status, feedback, observed, claimGeneration]

        - name: observed_composite_generation
          help: The last generation of the XR that the function has seen.
          each:
            type: Gauge
            gauge:
              path: [status, feedback, observed, compositeGeneration]

        - name: applied_claim_generation
          help: The last generation of the Claim that was applied.
          each:
            type: Gauge
            gauge:
              path: [status, feedback, applied, claimGeneration]

        - name: applied_composite_generation
          help: The last generation of the XR that was applied.
          each:
            type: Gauge
            gauge:
              path: [status, feedback, applied, compositeGeneration]

        - name: observed_time_seconds
          help: When the function first saw the edit that the phase is about.
          each:
            type: Gauge
            gauge:
              path: [status, feedback, observed, observedTime]
          labelsFromPath:
            reason: [status, feedback, reason]

        - name: applied_observed_time_seconds
          help: When the function first saw the last edit that was applied.
          each:
            type: Gauge
            gauge:
              path: [status, feedback, applied, observedTime]

        - name: applied_time_seconds
          help: When that edit was applied.
          each:
            type: Gauge
            gauge:
              path: [status, feedback, applied, appliedTime]

        - name: drifted
          help: 1 while the cloud differs from the spec of a composed resource. An object that has never drifted has no series.
          each:
            type: Gauge
            gauge:
              path: [status, conditions, "[type=Drifted]", status]
