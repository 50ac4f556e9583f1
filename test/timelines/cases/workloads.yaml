# Model-labelled, with invented values. testbed/timelines/format.ts explains the keys.

- name: wrapped-nightly-job-is-mended
  fault: old-run-fails-the-edit
  why: The snapshot's failed run is older than the manifest.
  steps:
    - desired: {job: {apiVersion: kubernetes.crossplane.io/v1alpha2, kind: Object, spec: {forProvider: {manifest: {apiVersion: batch/v1, kind: CronJob, spec: {schedule: 0 1 * * *}}}}}}
      observed: {job: {atProvider: {manifest: {apiVersion: batch/v1, kind: CronJob, metadata: {generation: 1}, spec: {schedule: 0 1 * * *}, status: &failed {lastScheduleTime: "2025-01-05T01:00:00Z"}}}}}
      expect: [Failed, Applied]
    - desired: {job: {spec: {forProvider: {manifest: {spec: {schedule: 0 4 * * *}}}}}}
      observed: {job: {atProvider: {manifest: {apiVersion: batch/v1, kind: CronJob, metadata: {generation: 2}, spec: {schedule: 0 4 * * *}, status: *failed}}}}
      expect: [Applied, Unverified]
