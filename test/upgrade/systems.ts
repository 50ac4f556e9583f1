// What the XRs of the upgrade test compose. Each has a resource `it` that follows `spec.size`, and a bystander.
import { createHash } from 'node:crypto';
import { configMap, managed, Provider } from '../../testbed/simulator/provider.ts';
import { HelmProvider, KubernetesProvider, SynchronousProvider } from '../../testbed/simulator/synchronous.ts';

export const REFUSED = 'refused';
export const ALSO_REFUSED = 'refused-too';
export const INVALID = 'invalid';
const LOGIN = { namespace: 'team', name: 'login' };

const beside = (it) => ({ it, bystander: configMap({ note: 'never edited' }) });
const upjet = (options) => (world) =>
  new Provider(world, 'it', {
    refuses: ({ size }) => [REFUSED, ALSO_REFUSED].includes(size),
    lateInit: { zone: 'a' },
    ...options,
  });

export const database = {
  options: {
    pipeline: ({ spec }) => ({ desired: beside(managed({ size: spec.size, tags: { team: 'blue' } })) }),
    rejects: (object) => object.spec?.forProvider.size === INVALID,
  },
  controller: upjet(),
  sizeIn: (cloud) => cloud.size,
};

const varied = (options, system = database) => ({ ...system, options: { ...system.options, ...options } });

export const unmirrored = { ...database, controller: upjet({ acknowledges: false, shows: () => ({ id: 'db-1' }) }) };

export const observeOnly = varied({
  pipeline: ({ spec }) => ({
    desired: beside(managed({ size: spec.size }, { managementPolicies: ['Observe', 'Create', 'Delete'] })),
  }),
});

export const heldBackStatus = varied({
  pipeline: (xr) => ({ ...database.options.pipeline(xr), status: { undeclared: xr.spec.size } }),
});

export const withOutputs = {
  ...varied({
    pipeline: (xr) => ({
      ...database.options.pipeline(xr),
      connection: { it: { password: 'Made-up-word-7' } },
      xrConnection: { password: 'Made-up-word-7' },
    }),
  }),
  inputFor: ({ hasClaim }) => ({
    conditions: [{ type: 'DatabaseReady', status: '${observed.it.status.atProvider.zone == "a"}' }],
    connectionDetails: {
      data: { password: '${connection.it.password}' },
      ...(!hasClaim && { secretRef: { name: 'details' } }),
    },
    events: [{ reason: 'Placed', message: 'in zone ${observed.it.status.atProvider.zone}' }],
  }),
};

/** The size reaches the resource as a secret: a connection detail of another. */
export const holdingSecret = varied({
  pipeline: ({ spec }) => ({ desired: beside(undefined), connection: { bystander: { pin: spec.size } } }),
  input: { resources: [{ name: 'it', template: managed({ size: '${connection.bystander.pin}' }) }] },
});

/** The size is one field of several, which the cloud shows only in a spelling of its own. */
const respelled = (field, shows) => ({
  options: { pipeline: ({ spec }) => ({ desired: beside(managed({ region: 'north', [field]: spec.size })) }) },
  controller: upjet({ shows: ({ [field]: value, ...others }) => ({ ...others, ...shows(value) }) }),
  sizeIn: (cloud) => cloud[field],
});

export const hashed = respelled('userData', (text) => ({ userData: createHash('sha1').update(text).digest('hex') }));

export const shownAsClauses = {
  options: {
    pipeline: ({ spec }) => ({
      desired: beside(managed({ privileges: { login: true, createDb: spec.size !== 'small' } })),
    }),
  },
  controller: (world) =>
    new SynchronousProvider(world, 'it', {
      shows: ({ privileges }) => ({ privilegesAsClauses: [privileges.createDb ? 'CREATEDB' : 'NOCREATEDB', 'LOGIN'] }),
    }),
  sizeIn: ({ privileges }) => (privileges.createDb ? 'large' : 'small'),
};

/** The first size is no tag at all. */
export const tagged = {
  options: {
    pipeline: ({ spec: { size } }) => ({
      desired: beside(managed({ zone: 'a', tags: { team: 'blue', size: size === 'small' ? undefined : size } })),
    }),
  },
  controller: upjet(),
  sizeIn: ({ tags }) => tags.size ?? 'small',
};

/** Any size but the first leaves the description out, and late initialisation puts it back. */
export const described = {
  options: {
    pipeline: ({ spec }) => ({
      desired: beside(managed({ zone: 'a', description: spec.size === 'small' ? 'first' : undefined })),
    }),
  },
  controller: upjet(),
  sizeIn: ({ description }) => (description ? 'small' : 'large'),
};

/** The size is the password in a composed Secret. Only the connection details can show it. */
export const withPassword = (publishes) => ({
  options: {
    pipeline: ({ spec }, _observed, provider) => ({
      desired: {
        ...beside(
          managed(
            { zone: 'a', passwordSecretRef: { ...LOGIN, key: 'password' } },
            publishes ? { writeConnectionSecretToRef: { ...LOGIN, name: 'details' } } : {},
          ),
        ),
        login: {
          apiVersion: 'v1',
          kind: 'Secret',
          metadata: LOGIN,
          data: { password: btoa(`${spec.size}-made-up-word`) },
        },
      },
      connection: publishes ? { it: provider.details } : undefined,
    }),
  },
  controller: upjet({ shows: ({ zone }) => ({ zone }) }),
  sizeIn: ({ password }) => password.split('-')[0],
});

/** Any size but the first does without a resource that has a finalizer. */
export const shedding = varied({
  pipeline(xr) {
    const { desired } = database.options.pipeline(xr);
    const spare = configMap({ note: 'for now' }, { finalizers: ['example.org/hold'] });
    return { desired: { ...desired, spare: xr.spec.size === 'small' ? spare : undefined } };
  },
});

const deployment = (image) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name: 'app', namespace: 'team' },
  spec: { replicas: 1, template: { spec: { containers: [{ name: 'app', image }] } } },
});

export const wrappedDeployment = {
  options: {
    pipeline: ({ spec }) => ({
      desired: beside({
        apiVersion: 'kubernetes.crossplane.io/v1alpha2',
        kind: 'Object',
        spec: { forProvider: { manifest: deployment(spec.size) } },
      }),
    }),
  },
  controller: (world) => new KubernetesProvider(world, 'it'),
  sizeIn: ({ manifest }) => manifest.spec.template.spec.containers[0].image,
};

export const helmRelease = {
  options: {
    pipeline: ({ spec }) => ({
      desired: beside({
        apiVersion: 'helm.crossplane.io/v1beta1',
        kind: 'Release',
        spec: { forProvider: { chart: { name: 'app', version: '1.0.0' }, wait: true, values: { size: spec.size } } },
      }),
    }),
  },
  controller: (world) => new HelmProvider(world, 'it', { acknowledges: false }),
  sizeIn: ({ values }) => values.size,
};
