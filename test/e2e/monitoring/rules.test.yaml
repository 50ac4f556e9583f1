# For `promtool test rules`. live.test.ts shows that real series look like these.
rule_files: [../../../examples/monitoring/rules.yaml]

tests:
  - name: a failed Claim alerts once, after ten minutes, and not for its XR or as stuck
    interval: 1m
    input_series:
      - series: feedback_generation{customresource_kind="Database", namespace="shop", name="orders", uid="c", reported_uid="c"}
        values: 5x90
      - series: feedback_phase{customresource_kind="Database", namespace="shop", name="orders", uid="c", phase="Failed"}
        values: 1x90
      - series: feedback_observed_time_seconds{customresource_kind="Database", namespace="shop", name="orders", uid="c"}
        values: 0x90
      - series: feedback_generation{customresource_kind="XDatabase", name="orders-x7k2p", uid="x", reported_uid="c"}
        values: 9x90
      - series: feedback_phase{customresource_kind="XDatabase", name="orders-x7k2p", uid="x", phase="Failed"}
        values: 1x90
    alert_rule_test:
      - {alertname: FeedbackEditFailed, eval_time: 9m}
      - alertname: FeedbackEditFailed
        eval_time: 11m
        exp_alerts:
          - exp_labels: {severity: warning, customresource_kind: Database, namespace: shop, name: orders, uid: c, phase: Failed}
            exp_annotations:
              summary: An edit has failed.
              description: "For the cause, run: function-feedback explain Database/orders -n shop"
      - {alertname: FeedbackEditStuck, eval_time: 80m}
      - {alertname: FeedbackStateMissing, eval_time: 80m}

  - name: an edit that fails every other minute is stuck after an hour
    interval: 1m
    input_series:
      - series: feedback_generation{customresource_kind="Network", name="main", uid="x", reported_uid="x"}
        values: 3x70
      - series: feedback_phase{customresource_kind="Network", name="main", uid="x", phase="Progressing"}
        values: 1x49 0 1 0 1 0 1 0 1 0 1 0 1 0
      - series: feedback_phase{customresource_kind="Network", name="main", uid="x", phase="Failed"}
        values: 0x49 1 0 1 0 1 0 1 0 1 0 1 0 1
      - series: feedback_observed_time_seconds{customresource_kind="Network", name="main", uid="x"}
        values: 0x70
    alert_rule_test:
      - {alertname: FeedbackEditStuck, eval_time: 59m}
      - {alertname: FeedbackEditFailed, eval_time: 62m}
      - alertname: FeedbackEditStuck
        eval_time: 62m
        exp_alerts:
          - exp_labels: {severity: warning, customresource_kind: Network, name: main, uid: x}
            exp_annotations:
              summary: An edit is still not applied after an hour.
              description: "For the cause, run: function-feedback explain Network/main"

  - name: neither a run of short edits nor a brief relapse of an old one is stuck
    interval: 1m
    input_series:
      - {series: 'feedback_generation{uid="busy", reported_uid="busy"}', values: 1+1x90}
      - {series: 'feedback_phase{uid="busy", phase="Progressing"}', values: 1x90}
      - {series: 'feedback_observed_time_seconds{uid="busy"}', values: 0+60x90}
      - {series: 'feedback_generation{uid="old", reported_uid="old"}', values: 1x90}
      - {series: 'feedback_phase{uid="old", phase="Progressing"}', values: 0x79 1x10}
      - {series: 'feedback_observed_time_seconds{uid="old"}', values: 0x90}
    promql_expr_test:
      - expr: feedback:pending_seconds
        eval_time: 90m
        exp_samples:
          - {labels: 'feedback:pending_seconds{uid="busy"}', value: 0}
          - {labels: 'feedback:pending_seconds{uid="old"}', value: 5400}
    alert_rule_test:
      - {alertname: FeedbackEditStuck, eval_time: 90m}

  - name: drift alerts once it has lasted, and not for the XR behind a Claim
    interval: 1m
    input_series:
      - {series: 'feedback_generation{uid="c", reported_uid="c"}', values: 1x40}
      - {series: 'feedback_drifted{customresource_kind="Database", name="orders", uid="c"}', values: 1x40}
      - {series: 'feedback_generation{customresource_kind="XDatabase", uid="x", reported_uid="c"}', values: 1x40}
      - {series: 'feedback_drifted{uid="x"}', values: 1x40}
      - {series: 'feedback_generation{uid="corrected", reported_uid="corrected"}', values: 1x40}
      - {series: 'feedback_drifted{uid="corrected"}', values: 1x10 0x30}
    alert_rule_test:
      - {alertname: FeedbackDrifted, eval_time: 29m}
      - alertname: FeedbackDrifted
        eval_time: 31m
        exp_alerts:
          - exp_labels: {severity: warning, customresource_kind: Database, name: orders, uid: c}
            exp_annotations:
              summary: The cloud differs from what was applied.
              description: "For the cause, run: function-feedback explain Database/orders"

  - name: an unverified edit is for information
    interval: 1m
    input_series:
      - {series: 'feedback_generation{customresource_kind="Network", name="main", uid="x", reported_uid="x"}', values: 3x20}
      - {series: 'feedback_phase{customresource_kind="Network", name="main", uid="x", phase="Unverified"}', values: 1x20}
    alert_rule_test:
      - alertname: FeedbackEditUnverified
        eval_time: 11m
        exp_alerts:
          - exp_labels: {severity: info, customresource_kind: Network, name: main, uid: x, phase: Unverified}
            exp_annotations:
              summary: Nothing can show whether an edit was applied.
              description: "For the cause, run: function-feedback explain Network/main"

  - name: a status is frozen by the object's own generation, unless the object is paused or being deleted
    interval: 1m
    input_series:
      # A Claim that is behind, though its XR's generation is higher than its own.
      - {series: 'feedback_generation{customresource_kind="Database", name="frozen", uid="f", reported_uid="f"}', values: 6x20}
      - {series: 'feedback_observed_claim_generation{uid="f"}', values: 5x20}
      - {series: 'feedback_observed_composite_generation{uid="f"}', values: 9x20}
      # A Claim that is up to date, though its XR's generation is lower.
      - {series: 'feedback_generation{uid="current", reported_uid="current"}', values: 6x20}
      - {series: 'feedback_observed_claim_generation{uid="current"}', values: 6x20}
      - {series: 'feedback_observed_composite_generation{uid="current"}', values: 2x20}
      - {series: 'feedback_generation{uid="paused", reported_uid="paused"}', values: 6x20}
      - {series: 'feedback_observed_composite_generation{uid="paused"}', values: 5x20}
      - {series: 'feedback_phase{uid="paused", phase="Paused"}', values: 1x20}
      - {series: 'feedback_generation{uid="deleted", reported_uid="deleted"}', values: 6x20}
      - {series: 'feedback_observed_composite_generation{uid="deleted"}', values: 5x20}
      - {series: 'feedback_deletion_time_seconds{uid="deleted"}', values: 0x20}
      # An object whose Composition does not have the step.
      - {series: 'feedback_generation{uid="other"}', values: 6x20}
    alert_rule_test:
      - {alertname: FeedbackStatusFrozen, eval_time: 14m}
      - alertname: FeedbackStatusFrozen
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, customresource_kind: Database, name: frozen, uid: f}
            exp_annotations:
              summary: An object's status is behind its generation.
              description: "For the cause, run: function-feedback explain Database/frozen"

  - name: two replicas of kube-state-metrics give one series, and a first edit lags by its whole generation
    interval: 1m
    input_series:
      - {series: 'feedback_generation{instance="a", uid="x", reported_uid="x"}', values: 4x1}
      - {series: 'feedback_generation{instance="b", uid="x", reported_uid="x"}', values: 4x1}
      - {series: 'feedback_applied_composite_generation{instance="a", uid="x"}', values: 3x1}
      - {series: 'feedback_applied_composite_generation{instance="b", uid="x"}', values: 3x1}
      - {series: 'feedback_applied_observed_time_seconds{instance="a", uid="x"}', values: 100x1}
      - {series: 'feedback_applied_observed_time_seconds{instance="b", uid="x"}', values: 100x1}
      - {series: 'feedback_applied_time_seconds{instance="a", uid="x"}', values: 142x1}
      - {series: 'feedback_applied_time_seconds{instance="b", uid="x"}', values: 142x1}
      - {series: 'feedback_generation{instance="a", uid="new", reported_uid="new"}', values: 2x1}
    promql_expr_test:
      - expr: feedback:unapplied_generations
        eval_time: 1m
        exp_samples:
          - {labels: 'feedback:unapplied_generations{uid="x"}', value: 1}
          - {labels: 'feedback:unapplied_generations{uid="new"}', value: 2}
      - expr: feedback:apply_duration_seconds
        eval_time: 1m
        exp_samples:
          - {labels: 'feedback:apply_duration_seconds{uid="x"}', value: 42}

  - name: the function is down only once its last replica is
    interval: 1m
    input_series:
      - {series: 'function_feedback_call_duration_seconds_count{instance="a"}', values: 0x4 stale}
      - {series: 'function_feedback_call_duration_seconds_count{instance="b"}', values: 0x19 stale}
    alert_rule_test:
      - {alertname: FeedbackFunctionDown, eval_time: 24m}
      - alertname: FeedbackFunctionDown
        eval_time: 26m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No replica of function-feedback is up.
              description: Crossplane cannot reconcile any XR whose Composition has the step.
      - alertname: FeedbackStateMissing
        eval_time: 26m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: kube-state-metrics exports no status.feedback, so no alert on an edit can fire.
              description: Check its group, version and RBAC, and that the XRDs declare status.feedback.

  - name: calls that fail and clients that are refused alert while it goes on
    interval: 1m
    input_series:
      - {series: 'function_feedback_calls_total{outcome="Answered"}', values: 0+50x60}
      - {series: 'function_feedback_calls_total{outcome="Fatal"}', values: 0+1x20 20x40}
      - {series: function_feedback_refused_clients_total, values: 0+1x20 20x40}
    alert_rule_test:
      - alertname: FeedbackCallsFailing
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, outcome: Fatal}
            exp_annotations:
              summary: Calls of function-feedback end as Fatal.
              description: Look for XRs whose Synced condition is False, and read the function's log.
      - alertname: FeedbackClientsRefused
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: function-feedback keeps refusing a client.
              description: Its log gives the cause. If the client is Crossplane, no XR with the step is reconciled.
      - {alertname: FeedbackCallsFailing, eval_time: 40m}
      - {alertname: FeedbackClientsRefused, eval_time: 40m}

  - name: one response above 3 MiB alerts for an hour, however the bucket is spelt
    interval: 1m
    input_series:
      - {series: 'function_feedback_response_bytes_count{instance="prometheus-2"}', values: 0+10x180}
      - {series: 'function_feedback_response_bytes_bucket{instance="prometheus-2", le="2097152"}', values: 0+5x180}
      - {series: 'function_feedback_response_bytes_bucket{instance="prometheus-2", le="3145728"}', values: 0+10x9 99+10x170}
      - {series: 'function_feedback_response_bytes_count{instance="prometheus-3"}', values: 0+10x180}
      - {series: 'function_feedback_response_bytes_bucket{instance="prometheus-3", le="3.145728e+06"}', values: 0+10x99 999+10x80}
    alert_rule_test:
      - {alertname: FeedbackResponseNearLimit, eval_time: 9m}
      - alertname: FeedbackResponseNearLimit
        eval_time: 12m
        exp_alerts: &near-limit
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: function-feedback has sent a response of more than 3 MiB.
              description: Crossplane accepts 4 MiB. An XR that outgrows that is no longer reconciled.
      - {alertname: FeedbackResponseNearLimit, eval_time: 90m}
      - {alertname: FeedbackResponseNearLimit, eval_time: 102m, exp_alerts: *near-limit}
