# Model-labelled, with invented values. testbed/timelines/format.ts explains the keys.

- name: edit-adds-a-resource-that-is-withheld
  fault: composite-marked-unready
  why: An earlier step holds back part of a later edit, and says so only by marking the composite unready.
  steps:
    - desired: {net: {apiVersion: compute.gcp.upbound.io/v1beta1, kind: Network, spec: {forProvider: {mtu: 1460}}}}
      observed: {net: {atProvider: {mtu: 1460}}}
      expect: [Applied]
    - compositeReady: false
      desired: {router: {apiVersion: compute.gcp.upbound.io/v1beta2, kind: Router, spec: {forProvider: {region: europe-north1}}}}
      observed: {router: {atProvider: {region: europe-north1}}}
      expect: [Progressing]
    - compositeReady: true
      sameEdit: true
      desired: {nat: {apiVersion: compute.gcp.upbound.io/v1beta2, kind: RouterNAT, spec: {forProvider: {minPortsPerVm: 64}}}}
      observed: {nat: {atProvider: {minPortsPerVm: 64}}}
      expect: [Applied]

- name: status-waits-for-a-terraform-output
  fault: declared-output-missing
  why: Whoever goes on at Applied reads the field next.
  input: {status: {network: {id: "${observed.tf.status.atProvider.outputs.network_id}"}}}
  steps:
    - desired: {tf: {apiVersion: tf.upbound.io/v1beta1, kind: Workspace, spec: {forProvider: {source: Remote, module: "git::https://git.test/net"}}}}
      observed: {tf: {atProvider: {outputs: {}}}}
      expect: [Progressing, Unverified]
      mentions: network_id
    - observed: {tf: {atProvider: {outputs: {network_id: n-1}}}}
      expect: [Applied]

- name: connection-url-waits-for-a-host
  fault: declared-output-missing
  why: The key is built from two details, of which one is late.
  input: {connectionDetails: {data: {url: "redis://${connection.cache.host}:${connection.cache.port}"}}}
  steps:
    - desired: {cache: {apiVersion: redis.gcp.upbound.io/v1beta2, kind: Instance, spec: {forProvider: {memorySizeGb: 1}}}}
      observed: {cache: {atProvider: {memorySizeGb: 1}, connectionDetails: {port: "6379"}}}
      expect: [Progressing, Unverified]
    - observed: {cache: {connectionDetails: {port: "6379", host: 10.0.0.8}}}
      expect: [Applied]

- name: listener-gated-on-an-issued-certificate
  fault: gated-resource-not-created
  why: The gate compares observed data, so the listener is still to come.
  input:
    resources:
      - name: listener
        when: ${observed.cert.status.atProvider.status == "ISSUED"}
        template: {apiVersion: elbv2.aws.upbound.io/v1beta2, kind: LBListener, spec: {forProvider: {port: 443}}}
  steps:
    - desired: {cert: {apiVersion: acm.aws.upbound.io/v1beta2, kind: Certificate, spec: {forProvider: {domainName: shop.test}}}}
      observed: {cert: {atProvider: {domainName: shop.test, status: PENDING_VALIDATION}}}
      expect: [Progressing, Unverified]
      mentions: listener
    - observed: {cert: {atProvider: {domainName: shop.test, status: ISSUED}}}
      expect: [Progressing]
    - observed: {listener: {atProvider: {port: 443}}}
      expect: [Applied]

- name: record-gated-on-data-that-is-missing
  fault: gated-resource-not-created
  why: The gate asks for observed data, so the record is still to come while it is missing.
  input:
    resources:
      - name: record
        when: ${has(observed.cert.status.atProvider.domainValidationOptions)}
        template: {apiVersion: route53.aws.upbound.io/v1beta2, kind: Record, spec: {forProvider: {type: CNAME}}}
  steps:
    - desired: {cert: {apiVersion: acm.aws.upbound.io/v1beta2, kind: Certificate, spec: {forProvider: {domainName: shop.test}}}}
      observed: {cert: {atProvider: {domainName: shop.test}}}
      expect: [Progressing, Unverified]
    - observed: {cert: {atProvider: {domainName: shop.test, domainValidationOptions: [{resourceRecordType: CNAME}]}}}
      expect: [Progressing]
    - observed: {record: {atProvider: {type: CNAME}}}
      expect: [Applied]

- name: everything-is-withheld-from-an-edit
  fault: composite-marked-unready
  why: The edit changes no resource yet, as all that it adds is held back.
  steps:
    - desired: {settings: {apiVersion: v1, kind: ConfigMap, data: {level: info}}}
      expect: [Applied]
    - compositeReady: false
      xr: {withCache: true}
      expect: [Progressing]
