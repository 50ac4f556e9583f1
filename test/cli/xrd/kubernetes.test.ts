import { describe, expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { run } from '../support/run.ts';
import { check, DEFINITIONS, expectOne, filesFor, goTemplate, instance, step } from './pipelines.ts';

const object = (apiVersion, kind, rest = {}) => ({ apiVersion, kind, ...rest });
const deployment = ({ container = {}, pod = {}, annotations = {}, ...spec } = {}) =>
  object('apps/v1', 'Deployment', {
    spec: {
      selector: { matchLabels: { app: 'a' } },
      template: { metadata: { annotations }, spec: { containers: [{ name: 'a', image: 'a', ...container }], ...pod } },
      ...spec,
    },
  });
const wrapped = (manifest, spec = {}) =>
  object('kubernetes.m.crossplane.io/v1alpha1', 'Object', { spec: { forProvider: { manifest }, ...spec } });
const entriesOf = (templates, key) => Object.entries(templates).map(([name, value]) => ({ name, [key]: value }));
/** The namespaced App, with these templates by name. */
const app = (templates, more = {}) => ({ kind: 'App', resources: entriesOf(templates, 'template'), ...more });
const bases = (templates, more = {}) => ({
  kind: 'App',
  before: [
    step('pt', {
      apiVersion: 'pt.fn.crossplane.io/v1beta1',
      resources: entriesOf(templates, 'base').map((entry) => ({ ...entry, ...more })),
    }),
  ],
});
const reading = (expression) => ({ context: { value: `\${${expression}}` } });
const expectNone = async (given) => expect(await check(given)).toEqual([]);
const notesOn = async (given) =>
  JSON.parse((await run(['check', '-', '-o=json'], { stdin: filesFor(given) })).stdout).notes;

describe("one of Kubernetes' own kinds", () => {
  test.each([
    [
      app({ a: deployment({ replicaz: 2 }) }),
      /^UnknownField .*spec of Deployment has no field replicaz .*nearest is replicas/,
    ],
    [app({ a: wrapped(deployment({ replicaz: 2 })) }), /^UnknownField .*manifest.spec.replicaz: .*nearest is replicas/],
    [bases({ a: deployment({ replicaz: 2 }) }), /^UnknownField input.resources\[0\].base.spec.replicaz: /],
    [app({ a: deployment() }, { patches: [{ merge: { spec: { replicaz: 2 } } }] }), /nearest is replicas/],
    [app({ a: deployment({ containers: [] }) }), /^UnknownField .*spec of Deployment has no field containers/],
    [
      app({ a: deployment({ pod: { teleport: true } }) }),
      /^warning UnknownField .*no field teleport in Kubernetes 1\.\d+/,
    ],
    [app({ a: deployment({ replicas: '${xr.spec.image}' }) }), /^RefusedValue .*must be an integer, but is text/],
    [app({ a: deployment({ selector: undefined }) }), /must have selector/],
    [app({ a: deployment({ container: { image: 1 } }) }), /image of Deployment must be text/],
    [app({ a: object('v1', 'ConfigMap', { data: { a: '${xr.spec.zones}' } }) }), /must be text, but is a list/],
    [app({ a: deployment({ container: { imagePullPolicy: 'always' } }) }), /must be one of "Always"/],
    [app({ a: deployment({ container: { env: [{ name: 'A' }, { name: 'A' }] } }) }), /items with the same name/],
    [app({ a: { ...deployment(), apiVersion: 'v1' } }), /Deployment is not served in v1; the nearest is apps\/v1/],
    [app({ a: { ...deployment(), apiVersion: 'apps/v1beta2' } }), /the nearest is apps\/v1/],
    [app({ a: object('v1', 'Configmap') }), /the kind is spelt ConfigMap/],
    [app({ a: object('apps/v1', 'Deploymnet') }), /the kind is spelt Deployment/],
    [app({ a: deployment() }, reading('observed.a.status.readyReplica')), /nearest is readyReplicas/],
  ])('%# is wrong', expectOne);

  const ports = [{ containerPort: 53 }, { containerPort: 53, protocol: 'UDP' }];
  const resources = { limits: { cpu: 0.5, memory: '1Gi', 'example.org/gpu': '${size(xr.spec.zones)}' } };
  test.each([
    app({ a: deployment({ replicas: '${size(xr.spec.zones)}', container: { ports, resources } }) }),
    app({ a: deployment({ strategy: { rollingUpdate: { maxSurge: '25%', maxUnavailable: 0 } } }) }),
    app({ a: deployment({ pod: { volumes: [{ name: 'a', emptyDir: {} }], securityContext: '${context.any}' } }) }),
    app({ a: object('v1', 'Secret', { data: { empty: '' }, stringData: { 'a.b': '${xr.spec.image}' } }) }),
    app({ a: wrapped(deployment({ selector: undefined }), { references: [{ toFieldPath: 'spec.selector' }] }) }),
    app({
      a: wrapped(object('rbac.authorization.k8s.io/v1', 'RoleBinding', { roleRef: { kind: 'Role', name: 'a' } })),
    }),
    bases({ a: deployment({ replicas: 'patched', selector: undefined, container: { args: ['${HOME}${xr.a}'] } }) }),
    app({ a: deployment() }, reading('observed.a.status.conditions.exists(c, c.type == "Available")')),
    app({ a: deployment({ container: { env: [{ name: 'A', value: 1 }], args: ['a', '${size(xr.spec.zones)}'] } }) }),
    app({ a: wrapped(object('v1', 'ConfigMap', { data: { a: true, b: '${size(xr.spec.zones)}' } })) }),
    app({ a: deployment({ annotations: '${{"port": 80}}' }) }),
  ])('%# is fine', expectNone);
});

test('the notes name every kind that could not be checked', async () => {
  const custom = Object.fromEntries([...'abcd'].map((name) => [name, object(`${name}.upbound.io/v1`, 'Queue')]));
  const templates = { ...custom, e: deployment(), f: wrapped(object('keda.sh/v1', 'Scaler')), g: '${context.any}' };
  const required = { a: object('example.org/v1', 'Team', { name: 'a' }) };
  expect(await notesOn(app(templates, { required, before: [goTemplate('')] }))).toEqual([
    'the files have no CRD for Queue.a.upbound.io, Queue.b.upbound.io, Queue.c.upbound.io, Queue.d.upbound.io, ' +
      'Object.kubernetes.m.crossplane.io, Scaler.keda.sh and Team.example.org, whose fields are therefore not checked',
    "in sample, an expression gives a resource's kind, so its fields are not checked",
    'the resources of function-go-templating are not checked',
  ]);
  expect(await notesOn(app({ a: deployment() }))).toEqual([]);
});

describe('a scope', () => {
  const configMap = (namespace) => object('v1', 'ConfigMap', { metadata: { namespace } });
  const legacy = (template, more) => ({ ...app({ a: template }, more), kind: 'XDatabase' });
  const webhooks = object('admissionregistration.k8s.io/v1', 'MutatingWebhookConfiguration');
  test.each([
    [app({ a: instance() }), /^WrongScope .*kind: Instance is cluster-scoped/],
    [app({ a: webhooks }), /^WrongScope .*is cluster-scoped/],
    [bases({ a: instance() }), /^WrongScope .*base.kind/],
    [app({ a: configMap('shop') }), /^WrongScope .*metadata.namespace: .*ignores this one/],
    [app({ a: configMap('${xr.spec.image}') }), /^warning WrongScope/],
    [app({ a: configMap('team-${xr.metadata.name}') }), /^warning WrongScope/],
    [legacy(configMap(undefined)), /^WrongScope .*needs metadata.namespace/],
  ])('%# is wrong', expectOne);

  test.each([
    app({ a: configMap(undefined), b: configMap('${xr.metadata.namespace}') }),
    app({ a: wrapped(object('v1', 'Namespace')), b: wrapped(configMap('shop')) }),
    app({ a: object('example.org/v1', 'Unknown') }),
    { ...app({ a: webhooks, b: configMap('shop') }), definitions: '' },
    legacy(webhooks),
    legacy(configMap('shop')),
    legacy(object('v1', 'ConfigMap', { metadata: '${context.metadata}' })),
    legacy(configMap(undefined), { patches: [{ merge: { metadata: { namespace: 'shop' } } }] }),
  ])('%# is fine', expectNone);
});

describe('a Release', () => {
  const release = (forProvider = {}) => object('helm.m.crossplane.io/v1beta1', 'Release', { spec: { forProvider } });
  test.each([
    app({ a: release() }),
    app({ a: release({ wait: false, values: { wait: true } }) }),
    bases({ a: release() }),
  ])('%# does not wait', (given) => expectOne(given, /^warning ReleaseWithoutWait .*spec.forProvider: without wait/));

  test.each([
    app({ a: release({ wait: true }), b: release({ wait: '${size(xr.spec.zones) > 1}' }), c: release('${context.a}') }),
    app(
      { a: release() },
      { patches: [{ match: { kind: 'Release' }, merge: { spec: { forProvider: { wait: true } } } }] },
    ),
    app({ a: release() }, { applied: [{ match: { name: 'a' }, accept: 'Acknowledged' }] }),
    bases({ a: release() }, { patches: [{ toFieldPath: 'spec.forProvider.wait' }] }),
  ])('%# is fine', expectNone);
});

describe('a workload that reads composed data', () => {
  const NAME = '${xr.metadata.name}-settings';
  const config = object('v1', 'ConfigMap', { metadata: { name: NAME }, data: { a: '${xr.spec.image}' } });
  const secret = object('v1', 'Secret', { stringData: { a: 'b' } });
  const fromConfig = (name = NAME) => ({ envFrom: [{ configMapRef: { name } }] });
  const fromSecret = {
    env: [{ name: 'A', valueFrom: { secretKeyRef: { name: '${observed.secret.metadata.name}', key: 'a' } } }],
  };
  const mounted = (mount, volume = { configMap: { name: NAME } }) => ({
    container: { volumeMounts: [{ name: 'v', mountPath: '/a', ...mount }] },
    pod: { volumes: [{ name: 'v', ...volume }] },
  });
  const reader = (fields, more) => app({ config, secret, app: deployment(fields) }, more);

  test.each([
    [
      reader({ container: fromConfig() }),
      /^warning NotRolled .*envFrom\[0\].configMapRef.name: .*checksum\(desired.config\)/,
    ],
    [reader({ container: fromSecret }), /^warning NotRolled .*checksum\(desired.secret\)/],
    [
      reader({ container: fromConfig('${variables.a}') }, { variables: { a: '${desired.config.metadata.name}' } }),
      /NotRolled/,
    ],
    [
      reader({ container: fromSecret, annotations: { a: '${checksum(desired.config)}' } }),
      /NotRolled .*data of secret/,
    ],
    [reader(mounted({ subPath: 'a' })), /NotRolled .*volumes\[0\].configMap.name/],
    [reader(mounted({ subPath: 'a' }, { projected: { sources: [{ configMap: { name: NAME } }] } })), /NotRolled/],
    [
      app({ 'my-config': wrapped(config), app: wrapped(deployment({ container: fromConfig() })) }),
      /desired\["my-config"\]/,
    ],
    [
      reader({ container: fromSecret, annotations: { a: '${sha256(toJson(desired.secret))}' } }),
      /^InvalidInput .*this hash never changes.*checksum/,
    ],
    [
      reader(
        { annotations: { a: '${variables.a.truncate(8)}' } },
        { variables: { a: '${sha256(toYaml(observed.secret))}' } },
      ),
      /annotations.a: .*this hash never changes/,
    ],
  ])('%# is not rolled', expectOne);

  const reloaded = { metadata: { annotations: { 'reloader.stakater.com/auto': 'true' } } };
  test.each([
    reader(mounted({})),
    reader({ container: fromConfig(), annotations: { a: '${checksum(desired.config)}' } }),
    reader(
      { container: fromSecret, annotations: '${variables.a}' },
      { variables: { a: { b: '${checksum(desired["secret"])}' } } },
    ),
    reader(
      { container: fromConfig() },
      {
        patches: [
          {
            match: { name: 'app' },
            merge: { spec: { template: { metadata: { annotations: { a: '${checksum(desired.config)}' } } } } },
          },
        ],
      },
    ),
    reader({ container: fromConfig('not-composed') }),
    reader({ container: { envFrom: [{ secretRef: { name: NAME } }] } }),
    reader({ container: fromConfig(), annotations: { a: '${sha256(toJson(desired.config.data))}' } }),
    reader({ container: fromConfig(), annotations: { a: '${xr.spec.image}' } }),
    app({ config: { ...config, immutable: true }, app: deployment({ container: fromConfig() }) }),
    app({ config, app: { ...deployment({ container: fromConfig() }), ...reloaded } }),
    app({ secret, copy: { ...secret, stringData: { hash: '${sha256(toJson(desired.secret))}' } } }),
  ])('%# is fine', expectNone);
});

describe('rights', () => {
  const ingress = object('networking.k8s.io/v1', 'Ingress');
  const namespaces = { required: { a: object('v1', 'Namespace', { name: 'a' }) } };
  const crd = (categories) =>
    object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', {
      spec: {
        group: 'pki.io',
        scope: 'Namespaced',
        names: { kind: 'Cert', plural: 'certz', categories },
        versions: [{ name: 'v1' }],
      },
    });
  const beside = (other, given) => ({ ...given, definitions: `${DEFINITIONS}---\n${stringify(other)}` });
  const role = (rule, labels = { 'rbac.crossplane.io/aggregate-to-crossplane': 'true' }) =>
    object('rbac.authorization.k8s.io/v1', 'ClusterRole', { metadata: { labels }, rules: [rule] });
  const everything = { apiGroups: ['*'], resources: ['*'], verbs: ['*'] };
  const cert = app({ a: object('pki.io/v1', 'Cert') });

  test.each([
    [app({ a: ingress, b: ingress }), /^warning MissingRights .*may not compose Ingress.networking.k8s.io/],
    [app({}, namespaces), /may not read Namespace,/],
    [app({}, { ofStep: { requirements: { requiredResources: [object('v1', 'Node')] } } }), /may not read Node,/],
    [bases({ a: ingress }), /may not compose Ingress/],
    [app({}, { before: [goTemplate('---\napiVersion: batch/v1\nkind: Job\n')] }), /may not compose Job.batch/],
    [beside(crd([]), cert), /may not compose Cert.pki.io/],
    [beside(role({ ...everything, verbs: ['get', 'list', 'watch'] }), app({ a: ingress })), /may not compose/],
    [beside(role(everything, {}), app({ a: ingress })), /may not compose/],
  ])('%# are missing', expectOne);

  test.each([
    app({ a: deployment(), b: object('v1', 'Service'), c: object('v1', 'ServiceAccount'), d: wrapped(ingress) }),
    app({ a: object('example.org/v1', 'App'), b: object('cloud.io/v1', 'Disk', { spec: { forProvider: {} } }) }),
    beside(crd(['crossplane', 'provider']), cert),
    beside(role(everything), app({ a: ingress })),
  ])('%# are there', async (given) => {
    await expectNone(given);
    expect((await notesOn(given)).join()).not.toContain('rights');
  });

  test('of a kind with no definition get a note, as it may be an XR', async () => {
    await expectNone(cert);
    expect(await notesOn(cert)).toContainEqual(expect.stringContaining('needs rights for Cert.pki.io, unless'));
  });

  test('are printed as a ClusterRole, which check then finds enough', async () => {
    const templates = {
      a: ingress,
      b: object('pki.io/v1', 'Cert'),
      c: deployment(),
      d: object('mesh.io/v1', 'Policy'),
    };
    const given = beside(
      crd([]),
      app(templates, { required: { ...namespaces.required, b: { ...ingress, name: 'a' } } }),
    );
    const { code, stdout, stderr } = await run(['schema', '--cluster-role', '-'], { stdin: filesFor(given) });
    const read = ['get', 'list', 'watch'];
    const verbs = [...read, 'create', 'update', 'patch', 'delete'];
    expect(parse(stdout).rules).toEqual([
      { apiGroups: ['pki.io'], resources: ['certz'], verbs },
      { apiGroups: ['networking.k8s.io'], resources: ['ingresses'], verbs },
      { apiGroups: [''], resources: ['namespaces'], verbs: read },
      { apiGroups: ['mesh.io'], resources: ['policies'], verbs },
    ]);
    expect([code, stderr]).toEqual([0, 'note: the files have no CRD for Policy.mesh.io, so policies is a guess\n']);

    const withRole = { ...given, definitions: `${given.definitions}---\n${stdout}` };
    await expectNone(withRole);
    expect((await run(['schema', '--cluster-role', '-'], { stdin: filesFor(withRole) })).stdout).toBe(stdout);
  });

  test('print as nothing where none is missing', async () => {
    const result = await run(['schema', '--cluster-role', '-'], { stdin: filesFor(app({ a: deployment() })) });
    expect(result).toMatchObject({ code: 0, stdout: '', stderr: 'Crossplane needs no further rights\n' });
  });
});
