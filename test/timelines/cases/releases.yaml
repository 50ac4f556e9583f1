# Model-labelled, with invented values. testbed/timelines/format.ts explains the keys.

- name: version-taken-back-after-a-rollback
  fault: release-reverted-after-rollback
  why: The rollback has put the old chart back, so no further revision comes.
  steps:
    - desired: {app: {apiVersion: helm.m.crossplane.io/v1beta1, kind: Release, spec: {rollbackLimit: 2, forProvider: {wait: true, chart: {name: wiki, version: 1.0.0}}}}}
      observed: {app: {status: {synced: true}, atProvider: {state: deployed, revision: 5}}}
      expect: [Applied]
    - desired: {app: {spec: {forProvider: {chart: {version: 1.1.0}}}}}
      observed: {app: {status: {synced: true}, atProvider: {state: failed, revision: 6}, conditions: &unavailable [{type: Ready, status: "False", reason: Unavailable}]}}
      expect: [Failed]
    - observed: {app: {status: {failed: 1}, atProvider: {state: deployed, revision: 7, releaseDescription: Rollback to 5}, conditions: *unavailable}}
      expect: [Failed]
    - desired: {app: {spec: {forProvider: {chart: {version: 1.0.0}}}}}
      observed: {app: {status: {synced: true}, atProvider: {state: deployed, revision: 7, releaseDescription: Rollback to 5}}}
      expect: [Applied, Unverified]

- name: chart-gets-a-pull-secret
  fault: release-needs-no-upgrade
  why: How the chart is fetched is not compared, so the revision stays.
  steps:
    - desired: {app: {apiVersion: helm.m.crossplane.io/v1beta1, kind: Release, spec: {forProvider: {chart: {name: wiki, version: 1.0.0}}}}}
      observed: {app: {status: {synced: true}, atProvider: {state: deployed, revision: 2}}}
      expect: [Applied]
    - desired: {app: {spec: {forProvider: {chart: {pullSecretRef: {name: registry}}}}}}
      observed: {app: {status: {synced: true}, atProvider: {state: deployed, revision: 2}}}
      expect: [Applied, Unverified]

- name: values-move-into-a-config-map
  fault: release-needs-no-upgrade
  why: The same values from another source need no upgrade.
  steps:
    - desired: {app: {apiVersion: helm.crossplane.io/v1beta1, kind: Release, spec: {forProvider: {chart: {name: wiki, version: 1.0.0}, values: {theme: dark}}}}}
      observed: {app: {status: {synced: true}, atProvider: {state: deployed, revision: 2}}}
      expect: [Applied]
    - desired: {app: {spec: {forProvider: {values: null, valuesFrom: [{configMapKeyRef: {namespace: wiki, name: shared, key: values.yaml}}]}}}}
      observed: {app: {status: {synced: true}, atProvider: {state: deployed, revision: 2}}}
      expect: [Applied, Unverified]

- name: upgraded-release-stays-unavailable
  fault: unavailable-during-routine-work
  why: From v1.1 provider-helm leaves Ready False and synced unset after an upgrade, until its next poll.
  input: {readiness: Health}
  steps:
    - desired: {app: {apiVersion: helm.crossplane.io/v1beta1, kind: Release, spec: {forProvider: {wait: true, chart: {name: wiki, version: 1.0.0}, values: {theme: dark}}}}}
      observed: {app: {status: {synced: true}, atProvider: {state: deployed, revision: 2, releaseDescription: Upgrade complete}}}
      expect: [Applied]
    - desired: {app: {spec: {forProvider: {values: {theme: light}}}}}
      expect: [Progressing]
    - observed: {app: {atProvider: {state: deployed, revision: 3, releaseDescription: Upgrade complete}, conditions: [{type: Ready, status: "False", reason: Unavailable}]}}
      expect: [Applied]
      staysReady: [app]

- name: upgrade-is-pending
  fault: control
  why: The revision moves when the upgrade begins.
  steps:
    - desired: {app: {apiVersion: helm.crossplane.io/v1beta1, kind: Release, spec: {forProvider: {chart: {name: wiki, version: 1.0.0}}}}}
      observed: {app: {status: {synced: true}, atProvider: {state: deployed, revision: 1}}}
      expect: [Applied]
    - desired: {app: {spec: {forProvider: {chart: {version: 2.0.0}}}}}
      observed: {app: {atProvider: {state: pending-upgrade, revision: 2}, conditions: [{type: Ready, status: "False", reason: Unavailable}]}}
      expect: [Progressing]
    - observed: {app: {status: {synced: true}, atProvider: {state: deployed, revision: 2}}}
      expect: [Applied]

- name: release-values-respelled
  fault: release-needs-no-upgrade
  why: A value that is set again to what it was changes nothing.
  steps:
    - desired: {app: {apiVersion: helm.crossplane.io/v1beta1, kind: Release, spec: {forProvider: {chart: {name: wiki, version: 1.0.0}, values: {ui: {theme: dark}}}}}}
      observed: {app: {status: {synced: true}, atProvider: {state: deployed, revision: 2}}}
      expect: [Applied]
    - desired: {app: {spec: {forProvider: {set: [{name: ui.theme, value: dark}]}}}}
      observed: {app: {status: {synced: true}, atProvider: {state: deployed, revision: 2}}}
      expect: [Applied, Unverified]

- name: release-not-synced-with-the-old-revision
  fault: control
  why: The provider has seen the edit and says that the release differs, so the old upgrade is no evidence.
  steps:
    - desired: {app: {apiVersion: helm.crossplane.io/v1beta1, kind: Release, spec: {forProvider: {chart: {name: wiki, version: 1.0.0}, values: {theme: dark}}}}}
      observed: {app: {status: {synced: true}, atProvider: &second {state: deployed, revision: 2, releaseDescription: Upgrade complete}}}
      expect: [Applied]
    - desired: {app: {spec: {forProvider: {values: {theme: light}}}}}
      observed: {app: {atProvider: *second, conditions: [{type: Ready, status: "False", reason: Unavailable}]}}
      expect: [Progressing]

- name: failed-upgrade-is-mended-by-another
  fault: release-reverted-after-rollback
  why: After a rollback the mending edit needs a revision of its own.
  steps:
    - desired: {app: {apiVersion: helm.crossplane.io/v1beta1, kind: Release, spec: {rollbackLimit: 1, forProvider: {chart: {name: wiki, version: 1.0.0}, set: [{name: tag, value: a}]}}}}
      observed: {app: {status: {synced: true}, atProvider: {state: deployed, revision: 1}}}
      expect: [Applied]
    - desired: {app: {spec: {forProvider: {set: [{name: tag, value: typo}]}}}}
      observed: {app: {status: {failed: 1}, atProvider: {state: deployed, revision: 3, releaseDescription: Rollback to 1}, conditions: [{type: Ready, status: "False", reason: Unavailable}]}}
      expect: [Failed]
    - desired: {app: {spec: {forProvider: {set: [{name: tag, value: b}]}}}}
      expect: [Progressing]
    - observed: {app: {status: {synced: true}, atProvider: {state: deployed, revision: 4, releaseDescription: Upgrade complete}}}
      expect: [Applied]
