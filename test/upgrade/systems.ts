// What the XRs of the upgrade test compose. Each has a resource `it` that follows `spec.size`, and a bystander.
import { isDeepStrictEqual } from 'node:util';
import { configMap, managed, Provider } from '../../testbed/simulator/provider.ts';

export const REFUSED = 'refused';
export const INVALID = 'invalid';

const beside = (it) => ({ it, bystander: configMap({ note: 'never edited' }) });
const upjet = (options) => (world) =>
  new Provider(world, 'it', { refuses: ({ size }) => size === REFUSED, lateInit: { zone: 'a' }, ...options });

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

/** A provider that acts within its reconcile, on something that takes a while to follow. `report` gives its status. */
class Follower {
  cloud;
  inFlight;
  revision = 0;

  constructor(world, report) {
    Object.assign(this, { world, report });
  }

  reconcile = () => {
    const { it } = this.world.resources;
    if (!it) return;
    const wanted = it.live.spec.forProvider;
    if (!isDeepStrictEqual(wanted, this.inFlight ?? this.cloud)) {
      this.inFlight = wanted;
      this.revision++;
    }
    this.report(it, this);
  };

  finish = () => {
    this.cloud = this.inFlight ?? this.cloud;
    this.inFlight = undefined;
  };

  work = () => {
    this.finish();
    this.reconcile();
  };
}

function reportHealthy(object, status, observedGeneration = undefined) {
  object.update((live) => Object.assign(live, { status: { ...live.status, ...status } }));
  object.setCondition({ type: 'Ready', status: 'True', reason: 'Available' });
  object.setCondition({ type: 'Synced', status: 'True', reason: 'ReconcileSuccess', observedGeneration });
}

const deployment = (image) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name: 'app', namespace: 'team' },
  spec: { replicas: 1, template: { spec: { containers: [{ name: 'app', image }] } } },
});

function reportSnapshot(object, { cloud, inFlight, revision }) {
  const { manifest } = inFlight ?? cloud;
  const available = cloud ? 1 : 0;
  const status = {
    observedGeneration: revision,
    replicas: available + (inFlight ? 1 : 0),
    updatedReplicas: 1,
    readyReplicas: available,
    availableReplicas: available,
  };
  const snapshot = { ...manifest, metadata: { ...manifest.metadata, generation: revision }, status };
  reportHealthy(object, { atProvider: { manifest: snapshot } }, object.live.metadata.generation);
}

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
  controller: (world) => new Follower(world, reportSnapshot),
  sizeIn: ({ manifest }) => manifest.spec.template.spec.containers[0].image,
};

/** With `wait`, provider-helm writes no status until the upgrade has ended. */
function reportRelease(object, { inFlight, revision }) {
  if (!inFlight) reportHealthy(object, { synced: true, atProvider: { state: 'deployed', revision } });
}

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
  controller: (world) => new Follower(world, reportRelease),
  sizeIn: ({ values }) => values.size,
};
