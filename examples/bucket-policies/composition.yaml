apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: bucket-policies
spec:
  compositeTypeRef:
    apiVersion: platform.example.org/v1alpha1
    kind: XBucketAccess
  mode: Pipeline
  pipeline:
    - step: feedback
      functionRef:
        name: function-feedback
      input:
        apiVersion: feedback.fn.crossplane.io/v1beta1
        kind: Input
        required:
          buckets:
            apiVersion: s3.aws.upbound.io/v1beta2
            kind: Bucket
            matchLabels:
              team: ${xr.spec.team}
        resources:
          - name: policy-${item.metadata.name}
            forEach: ${required.buckets}
            template:
              apiVersion: s3.aws.upbound.io/v1beta1
              kind: BucketPolicy
              spec:
                forProvider:
                  region: ${item.spec.forProvider.region}
                  bucket: ${externalName(item)}
                  # $${ is a literal ${, so that AWS gets to fill in the reader's id.
                  policy: |
                    {
                      "Version": "2012-10-17",
                      "Statement": [{
                        "Effect": "Allow",
                        "Principal": {"AWS": "${xr.spec.readerRoleArn}"},
                        "Action": "s3:GetObject",
                        "Resource": "${item.status.atProvider.arn}/$${aws:userid}/*"
                      }]
                    }
        status:
          buckets: ${required.buckets.map(b, externalName(b))}
