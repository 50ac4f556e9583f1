# v1beta1 is the one version that every Crossplane with functions reads.
apiVersion: meta.pkg.crossplane.io/v1beta1
kind: Function
metadata:
  name: function-feedback
  annotations:
    meta.crossplane.io/license: Apache-2.0
    meta.crossplane.io/description: Tells when an edit has really been applied, and what it is waiting for.
    meta.crossplane.io/readme: |
      Add function-feedback as the last step of a pipeline. It follows each edit from the Claim to the composite
      resource, to every composed resource and on to the cloud, and reports the result in the Applied condition and
      in status.feedback. It can also compose resources, and fill status, conditions and connection details from
      what providers report.
spec:
  crossplane:
    # A function can set conditions from v1.17, and hold an XR unready from v1.18. The -0 admits vendors' builds, such
    # as v1.20.1-up.1, which count as pre-releases.
    version: ">=v1.18.0-0"
