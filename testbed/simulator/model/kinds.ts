// The kinds that the story's resource `main` can be of, and the Composition around it.
import { createHash } from 'node:crypto';
import { configMap, managed, Provider } from '../provider.ts';
import { HelmProvider, KubernetesProvider, SynchronousProvider } from '../synchronous.ts';
import { FIELDS } from './stories.ts';

const NAMESPACE = 'team';
const SECRET = { namespace: NAMESPACE, name: 'login' };
const NO_LATE_INITIALISATION = ['Observe', 'Create', 'Update', 'Delete'];

export const passwordFor = (word) => `made-up-${word}-word`;

/** The resource that a field goes into. */
export const resourceOf = (field) =>
  ({ note: 'config', routed: 'config', replica: 'replica', nodes: 'nodes' })[field] ?? 'main';

function instance(apiVersion, { size, disk, version, script, description, tag, window, policies, password }, setup) {
  const passwordSecretRef = password && { ...SECRET, key: setup.repoints ? password : 'present' };
  const tags = { team: 'blue', env: tag };
  const forProvider = { size, disk, version, script, description, tags, window, policies, passwordSecretRef };
  const spec = {
    managementPolicies: setup.initialisesLate ? undefined : NO_LATE_INITIALISATION,
    writeConnectionSecretToRef: setup.publishes ? { namespace: NAMESPACE, name: 'details' } : undefined,
  };
  return { ...managed(forProvider, spec), apiVersion };
}

const mirror =
  ({ respells }) =>
  ({ passwordSecretRef: _, script, size, version, ...values }) => ({
    ...values,
    id: 'i-1',
    size: respells ? size.toUpperCase() : size,
    version: version && respells ? `${version}.4` : version,
    script: script && createHash('sha1').update(script).digest('hex'),
  });

const INSTANCE = {
  fields: Object.keys(FIELDS),
  read: ({ tags, policies = [], password, ...values }) => ({
    ...values,
    policies,
    tag: tags?.env,
    password: FIELDS.password.find((word) => passwordFor(word) === password),
  }),
};

const WRAPPED_FIELDS = ['size', 'disk', 'note', 'routed', 'nodes'];

const deployment = ({ size, disk }) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name: 'app', namespace: NAMESPACE },
  spec: { replicas: 1, template: { spec: { containers: [{ name: 'app', image: size, args: [`${disk}`] }] } } },
});

/**
 * `compose` makes the resource from the XR's spec, and `read` gives the spec's fields back from a forProvider.
 * `control` starts its provider.
 */
export const KINDS = {
  upjet: {
    ...INSTANCE,
    compose: (spec, setup) => instance('db.example.upbound.io/v1beta1', spec, setup),
    control: (world, name, options, setup) =>
      new Provider(world, name, {
        ...options,
        shows: mirror(setup),
        lateInit: setup.initialisesLate ? { window: 'sunday' } : undefined,
      }),
  },
  synchronous: {
    ...INSTANCE,
    compose: (spec, setup) => instance('sql.example.org/v1', spec, { ...setup, publishes: false }),
    control: (world, name, options, setup) =>
      new SynchronousProvider(world, name, { ...options, shows: mirror(setup) }),
  },
  /** As provider-sql. Its acknowledgement is all there is to go on. */
  unmirrored: {
    ...INSTANCE,
    compose: (spec, setup) => KINDS.synchronous.compose(spec, setup),
    control: (world, name, options) =>
      new SynchronousProvider(world, name, { ...options, acknowledges: true, shows: () => undefined }),
  },
  Object: {
    fields: WRAPPED_FIELDS,
    compose: (spec) => ({
      apiVersion: 'kubernetes.crossplane.io/v1alpha2',
      kind: 'Object',
      spec: { forProvider: { manifest: deployment(spec) } },
    }),
    read({ manifest }) {
      const [{ image, args }] = manifest.spec.template.spec.containers;
      return { size: image, disk: Number(args[0]) };
    },
    control: (world, name, options) => new KubernetesProvider(world, name, options),
  },
  Release: {
    fields: WRAPPED_FIELDS,
    compose: ({ size, disk }) => ({
      apiVersion: 'helm.crossplane.io/v1beta1',
      kind: 'Release',
      spec: { forProvider: { chart: { name: 'app', version: '1.0.0' }, wait: true, values: { size, disk } } },
    }),
    read: ({ values }) => values,
    control: (world, name, options) => new HelmProvider(world, name, options),
  },
};

const MIRRORED_FIELDS = ['id', 'size', 'disk', 'version', 'script', 'description', 'tags', 'window', 'policies'];
const withAtProvider = (fields) => ({
  properties: {
    status: {
      properties: { atProvider: { type: 'object', properties: Object.fromEntries(fields.map((it) => [it, {}])) } },
    },
  },
});

export const schemasFor = ({ kind }) => ({ Instance: withAtProvider(kind === 'unmirrored' ? [] : MIRRORED_FIELDS) });

function secret(password, { repoints }) {
  const keys = repoints ? FIELDS.password.map((word) => [word, word]) : [['present', password]];
  const data = Object.fromEntries(keys.map(([key, word]) => [key, btoa(passwordFor(word))]));
  return { apiVersion: 'v1', kind: 'Secret', metadata: SECRET, data };
}

/** The earlier steps. They compose only what the story's `fields` need, which keeps a run quick and its timeline short. */
export function composed({ metadata, spec, status }, setup, fields) {
  const main = KINDS[setup.kind].compose(spec, setup);
  const hasConfig = fields.some((field) => resourceOf(field) === 'config');
  return {
    status: spec.routed && { routed: spec.routed },
    desired: {
      main: { ...main, metadata: { labels: { tier: metadata.labels?.tier ?? 'none' } } },
      config: hasConfig ? configMap({ name: 'app', note: spec.note, routed: status?.routed }) : undefined,
      secret: spec.password && secret(spec.password, setup),
      replica: spec.replica ? { ...managed({ size: 'small' }), kind: 'Replica' } : undefined,
      nodes: spec.nodes && {
        ...managed({ image: spec.nodes }),
        apiVersion: 'nodes.example.upbound.io/v1',
        kind: 'NodeGroup',
      },
    },
  };
}
