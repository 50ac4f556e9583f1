# Prometheus rules for function-feedback. docs/monitoring.md says what each alert means, and what to do about it.
groups:
  - name: function-feedback-edits
    rules:
      # What users edit: Claims, and XRs without a Claim. This leaves out the XR behind a Claim, which would alert a
      # second time, and objects that are being deleted, for which Crossplane runs no function.
      - record: feedback:generation
        expr: |
          max by (customresource_kind, namespace, name, uid) (
            feedback_generation
              and on (uid) label_replace(feedback_generation, "uid", "$1", "reported_uid", "(.*)")
              unless on (uid) feedback_deletion_time_seconds
          )

      - record: feedback:phase
        expr: |
          max by (customresource_kind, namespace, name, uid, phase) (feedback_phase == 1)
            and on (uid) feedback:generation

      # A Claim and its XR count their generations apart, so the Claim's is taken where there is one.
      - record: feedback:unseen_generations
        expr: |
          feedback:generation - on (uid) group_left () (
            max by (uid) (feedback_observed_claim_generation)
              or max by (uid) (feedback_observed_composite_generation)
          )

      - record: feedback:unapplied_generations
        expr: |
          feedback:generation - on (uid) group_left () (
            max by (uid) (feedback_applied_claim_generation)
              or max by (uid) (feedback_applied_composite_generation)
              or max by (uid) (feedback:generation * 0)
          )

      - record: feedback:pending_seconds
        expr: |
          (time() - max by (customresource_kind, namespace, name, uid) (feedback_observed_time_seconds))
            and on (uid) feedback:phase{phase=~"Progressing|Failed"}

      - record: feedback:apply_duration_seconds
        expr: |
          max by (customresource_kind, namespace, name, uid) (
            feedback_applied_time_seconds - feedback_applied_observed_time_seconds
          )
            and on (uid) feedback:generation

      - record: feedback:drifted
        expr: |
          max by (customresource_kind, namespace, name, uid) (feedback_drifted == 1)
            and on (uid) feedback:generation

      - alert: FeedbackEditFailed
        expr: feedback:phase{phase="Failed"}
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: An edit has failed.
          description: &explain >-
            For the cause, run: function-feedback explain {{ $labels.customresource_kind }}/{{ $labels.name }}
            {{- with $labels.namespace }} -n {{ . }}{{ end }}

      # This also catches an edit that goes back and forth between Progressing and Failed as its provider retries.
      - alert: FeedbackEditStuck
        expr: |
          feedback:pending_seconds > 45 * 60
            unless on (uid) ALERTS{alertname="FeedbackEditFailed", alertstate="firing"}
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: An edit is still not applied after an hour.
          description: *explain

      - alert: FeedbackEditUnverified
        expr: feedback:phase{phase="Unverified"}
        for: 10m
        labels:
          severity: info
        annotations:
          summary: Nothing can show whether an edit was applied.
          description: *explain

      # Most providers put a value back within ten minutes.
      - alert: FeedbackDrifted
        expr: feedback:drifted
        for: 30m
        labels:
          severity: warning
        annotations:
          summary: The cloud differs from what was applied.
          description: *explain

      # The phase of such an object is about an earlier edit, and often still reads Applied.
      - alert: FeedbackStatusFrozen
        expr: feedback:unseen_generations > 0 unless on (uid) feedback:phase{phase="Paused"}
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: An object's status is behind its generation.
          description: *explain

      - alert: FeedbackStateMissing
        expr: absent(feedback_phase)
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: kube-state-metrics exports no status.feedback, so no alert on an edit can fire.
          description: Check its group, version and RBAC, and that the XRDs declare status.feedback.

  - name: function-feedback-server
    rules:
      # By a series that the server has from its start, so that the name of the scrape job does not matter.
      - alert: FeedbackFunctionDown
        expr: absent(function_feedback_call_duration_seconds_count)
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: No replica of function-feedback is up.
          description: Crossplane cannot reconcile any XR whose Composition has the step.

      - alert: FeedbackCallsFailing
        expr: sum by (outcome) (increase(function_feedback_calls_total{outcome!="Answered"}[15m])) > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: Calls of function-feedback end as {{ $labels.outcome }}.
          description: Look for XRs whose Synced condition is False, and read the function's log.

      - alert: FeedbackClientsRefused
        expr: sum(increase(function_feedback_refused_clients_total[10m])) > 0
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: function-feedback keeps refusing a client.
          description: Its log gives the cause. If the client is Crossplane, no XR with the step is reconciled.

      # Above 3 MiB. Prometheus 3 respells the bucket's bound.
      - record: feedback:large_responses:total
        expr: |
          function_feedback_response_bytes_count
            - ignoring (le) function_feedback_response_bytes_bucket{le=~"3145728|3.145728e.06"}

      - alert: FeedbackResponseNearLimit
        expr: sum(increase(feedback:large_responses:total[1h])) > 0
        labels:
          severity: warning
        annotations:
          summary: function-feedback has sent a response of more than 3 MiB.
          description: Crossplane accepts 4 MiB. An XR that outgrows that is no longer reconciled.
