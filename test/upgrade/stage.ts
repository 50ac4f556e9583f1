import { StoredObject } from '../../testbed/simulator/stored-object.ts';
import { World } from '../../testbed/simulator/world.ts';

export const VARIANTS = {
  claim: { hasClaim: true, core: 'v1' },
  'claim-without-feedback': { hasClaim: true, core: 'v2', declared: {} },
  namespaced: { hasClaim: false, core: 'v2', namespace: 'team' },
  'namespaced-without-feedback': { hasClaim: false, core: 'v2', namespace: 'team', declared: {} },
};

const OURS = ['claim', 'xr'];

/** A simulated Crossplane with one XR and the provider of its resource `it`, which can be saved and restored. */
export class Stage {
  constructor(system, options) {
    this.system = system;
    this.world = new World({
      spec: { size: 'small' },
      input: system.inputFor?.(options),
      ...system.options,
      ...options,
    });
    this.provider = system.controller(this.world);
  }

  get objects() {
    const { claim, xr, resources } = this.world;
    return { ...(claim && { claim }), xr, ...resources };
  }

  /** Lets everything run to its end. */
  finish() {
    return this.world.settle(this.provider.work);
  }

  /** Lets Crossplane and the provider run, while the cloud finishes nothing. */
  hold() {
    return this.world.settle(this.provider.reconcile);
  }

  edit(size) {
    this.world.edit({ size });
    return this;
  }

  /** Whether the cloud holds what the user last asked for, and is changing nothing. */
  get isInEffect() {
    const { cloud, inFlight } = this.provider;
    return !!cloud && !inFlight && this.system.sizeIn(cloud) === this.world.top.live.spec.size;
  }

  save() {
    const { cloud, inFlight, error, revision } = this.provider;
    const { now, version } = this.world;
    const objects = Object.entries(this.objects).map(([name, { live, lastApplied }]) => [name, { live, lastApplied }]);
    return { world: { now, version }, provider: { cloud, inFlight, error, revision }, ...Object.fromEntries(objects) };
  }

  restore({ world, provider, ...objects }) {
    for (const [name, { live, lastApplied }] of Object.entries(objects)) {
      const stored = Object.assign(new StoredObject(this.world, {}), { versions: [live], lastApplied });
      (OURS.includes(name) ? this.world : this.world.resources)[name] = stored;
    }
    Object.assign(this.world, { now: new Date(world.now), version: world.version });
    Object.assign(this.provider, provider);
    return this;
  }
}
