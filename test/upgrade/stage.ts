import { StoredObject } from '../../testbed/simulator/stored-object.ts';
import { World } from '../../testbed/simulator/world.ts';

export const VARIANTS = {
  claim: { hasClaim: true, core: 'v1' },
  'claim-without-feedback': { hasClaim: true, core: 'v2', declared: {} },
  namespaced: { hasClaim: false, core: 'v2', namespace: 'team' },
  'namespaced-without-feedback': { hasClaim: false, core: 'v2', namespace: 'team', declared: {} },
};

const OURS = ['claim', 'xr'];
/** As long as a verdict may follow the truth. */
const PATIENCE_SECONDS = 30;

/** A simulated Crossplane with one XR and the provider of its resource `it`, which can be saved and restored. */
export class Stage {
  constructor(system, options) {
    this.system = system;
    this.world = new World({
      spec: { size: 'small' },
      input: system.inputFor?.(options),
      ...system.options,
      pipeline: (xr, observed) => system.options.pipeline(xr, observed, this.provider),
      ...options,
    });
    this.provider = system.controller(this.world);
  }

  get objects() {
    const { claim, xr, resources } = this.world;
    return { ...(claim && { claim }), xr, ...resources };
  }

  /** Lets everything run to its end. The function sees the end of each operation before the provider looks again. */
  finish() {
    const { world, provider } = this;
    const release = () => Object.assign(world, { deleting: [] });
    for (let waited = 0; ; waited++) {
      const phase = world.settle(provider.finish, () => world.reconcile(), provider.work, release);
      if ((phase !== 'Progressing' && !provider.inFlight) || waited === PATIENCE_SECONDS) return phase;
    }
  }

  /** Lets Crossplane and the provider run, while the cloud finishes nothing. */
  hold() {
    return this.world.settle(this.provider.reconcile);
  }

  /** Lets only Crossplane run, for some seconds. */
  wait(seconds) {
    const end = this.world.now.getTime() + seconds * 1000;
    while (this.world.now.getTime() < end) this.world.settle();
    return this;
  }

  edit(size) {
    this.world.edit({ size });
    return this;
  }

  /** Whether the cloud holds what the user last asked for, and is changing nothing. */
  get isInEffect() {
    const { cloud, inFlight } = this.provider;
    const isBusy = (inFlight && !this.provider.refuses(inFlight)) || this.world.deleting.length > 0;
    return !!cloud && !isBusy && this.system.sizeIn(cloud) === this.world.top.live.spec.size;
  }

  save() {
    const { world: _, ...provider } = this.provider;
    const { now, version, deleting } = this.world;
    const objects = Object.entries(this.objects).map(([name, { live, lastApplied, appliedAt }]) => [
      name,
      { live, lastApplied, appliedAt },
    ]);
    return { world: { now, version, deleting }, provider, ...Object.fromEntries(objects) };
  }

  restore({ world, provider, ...objects }) {
    for (const [name, { live, ...applies }] of Object.entries(objects)) {
      const stored = Object.assign(new StoredObject(this.world, {}), { versions: [live], ...applies });
      (OURS.includes(name) ? this.world : this.world.resources)[name] = stored;
    }
    Object.assign(this.world, world, { now: new Date(world.now) });
    Object.assign(this.provider, provider);
    return this;
  }
}
