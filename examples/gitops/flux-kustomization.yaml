# A Flux Kustomization (Flux 2.5 or later) that is Ready only when its Claims and XRs are applied.
# Their XRDs must not declare status.observedGeneration, or Flux never runs `failed`.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: databases
  namespace: flux-system
spec:
  interval: 10m
  # Without this, a check that has failed stays failed for the whole interval, even if the edit is applied after all.
  retryInterval: 30s
  timeout: 30m
  prune: true
  path: ./databases
  sourceRef:
    kind: GitRepository
    name: flux-system
  wait: true
  healthCheckExprs:
    # One entry for each kind. The expressions are the same for a Claim and for an XR that has no Claim.
    - apiVersion: platform.example.org/v1
      kind: Database
      # The conditions at the end mean that Crossplane has stopped updating the report.
      current: >-
        has(status.feedback) && status.feedback.phase == 'Applied' && has(status.feedback.applied) &&
        [status.feedback.applied].all(edit, (!has(edit.uid) || edit.uid == metadata.uid) &&
          (has(edit.claimGeneration) ? edit.claimGeneration : edit.compositeGeneration) >= metadata.generation) &&
        !(has(status.conditions) && status.conditions.exists(c,
          c.type == 'Synced' && c.status == 'False' ||
          c.type == 'Applied' && c.reason in ['FatalError', 'InvalidInput', 'ResponseTooLarge']))
      # The function sets `failing` once a failure has lasted for half a minute.
      failed: >-
        has(status.feedback) && has(status.feedback.observed) &&
        (status.feedback.phase == 'Unverified' ||
          status.feedback.phase == 'Failed' && has(status.feedback.failing) && status.feedback.failing) &&
        [status.feedback.observed].all(edit, (!has(edit.uid) || edit.uid == metadata.uid) &&
          (has(edit.claimGeneration) ? edit.claimGeneration : edit.compositeGeneration) >= metadata.generation)
