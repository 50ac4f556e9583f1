import assert from 'node:assert';
import { configMap, managed, Provider } from '../../testbed/simulator/provider.ts';
import { World } from '../../testbed/simulator/world.ts';

export const databasePipeline = ({ spec }) => ({
  desired: { db: managed({ size: spec.size, ...spec.more }), config: configMap({ note: spec.note }) },
});

/** A Claim with a managed resource and a ConfigMap, whose creation has been applied. */
export function database(options = {}, providerOptions = {}) {
  const world = new World({ spec: { size: 'small', note: 'first' }, pipeline: databasePipeline, ...options });
  const provider = new Provider(world, 'db', providerOptions);
  const phase = world.settle(provider.work);
  if (world.installed) assert.equal(phase, 'Applied');
  return { world, provider };
}

/** An XR whose one resource, `it`, is made from `spec.value`. The test stands in for its controller. */
export function single(make, value, options = {}) {
  const pipeline = ({ spec }) => ({ desired: { it: make(spec.value) } });
  const world = new World({ hasClaim: false, spec: { value }, pipeline, ...options });
  world.settle();
  const setStatus = (status) => {
    world.resources.it.update((object) => Object.assign(object, { status }));
    return world.settle();
  };
  const edit = (next) => {
    world.edit({ value: next });
    return world.settle();
  };
  return { world, setStatus, edit, generation: () => world.resources.it.live.metadata.generation };
}

export const ready = (observedGeneration = undefined) => [
  { type: 'Ready', status: 'True', reason: 'Available' },
  { type: 'Synced', status: 'True', reason: 'ReconcileSuccess', observedGeneration },
];

/** The names of the composed resources that are written while `act` runs. */
export function writtenDuring(world, act) {
  const versions = () => Object.entries(world.resources).map(([name, it]) => `${name}@${it.versions.length}`);
  const before = versions();
  act();
  return versions()
    .filter((version) => !before.includes(version))
    .map((version) => version.split('@')[0]);
}

/** A managed resource whose forProvider is the value, with a provider that mirrors what it is told to. */
export function mirroring(first, options = {}) {
  const thing = single((value) => managed(value), first, options);
  const show = (atProvider) => thing.setStatus({ conditions: ready(thing.generation()), atProvider });
  assert.equal(show(first), 'Applied');
  return { ...thing, show };
}
