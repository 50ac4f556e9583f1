import { describe, expect, it } from 'vitest';
import { managed } from '../../testbed/simulator/provider.ts';
import { database, ready, single, writtenDuring } from './worlds.ts';

const drifted = (world) => world.xr.condition('Drifted');

describe('a database whose size is changed by hand', () => {
  function tampered(options = {}, providerOptions = {}) {
    const { world, provider } = database(options, providerOptions);
    provider.cloud = { ...provider.cloud, size: 'by-hand' };
    provider.reconcile();
    return { world, provider };
  }

  it('has the path named, stays Applied, and is not written to', () => {
    const { world } = tampered();
    const { applied } = world.feedback;
    expect(writtenDuring(world, () => expect(world.settle()).toBe('Applied'))).toEqual([]);
    expect(world.feedback.applied).toEqual(applied);
    expect(world.report('db').drift).toEqual(['size']);
    expect(world.report('config')).not.toHaveProperty('drift');
    expect(drifted(world)).toMatchObject({ status: 'True', message: expect.stringContaining('db (size)') });
  });

  it('shows no value', () => {
    const { world } = tampered();
    world.settle();
    expect(JSON.stringify([world.xr.live.status, world.response.results])).not.toMatch(/by-hand|small/);
  });

  it('clears once the provider has put the value back', () => {
    const { world, provider } = tampered();
    world.settle();
    expect(world.settle(provider.work)).toBe('Applied');
    expect(world.report('db')).not.toHaveProperty('drift');
    expect(drifted(world).status).toBe('False');
  });

  it('stays named while the provider fails for ever to put it back', () => {
    const { world, provider } = tampered();
    provider.refuses = () => true;
    world.settle(provider.work);
    world.pass(7200);
    world.settle(provider.work);
    expect(world.report('db').drift).toEqual(['size']);
    expect(drifted(world).status).toBe('True');
  });

  it('stays named through an edit of another resource', () => {
    const { world } = tampered();
    world.settle();
    const { lastTransitionTime } = drifted(world);
    world.edit({ note: 'second' });
    expect(world.settle()).toBe('Applied');
    expect(drifted(world)).toMatchObject({ status: 'True', lastTransitionTime });
  });

  it('is named by the condition where the XRD has no status.feedback', () => {
    const { world, provider } = tampered({ declared: {} });
    expect(world.settle()).toBe('Applied');
    expect(drifted(world).message).toContain('db (size)');
    world.settle(provider.work);
    expect(drifted(world).status).toBe('False');
  });

  it('raises no alarm under a rule that ignores the field', () => {
    const { world } = tampered({ input: { applied: [{ ignore: ['size'] }] } });
    world.settle();
    expect(drifted(world)).toBeUndefined();
  });
});

it('an XR that has never drifted gets no condition, and no write', () => {
  const { world, provider } = database();
  const { version } = world;
  world.pass(3600);
  world.settle(provider.work);
  expect(world.version).toBe(version);
  expect(drifted(world)).toBeUndefined();
});

it.each([
  ['by default', undefined],
  ['under accept: Acknowledged', { applied: [{ accept: 'Acknowledged' }] }],
  ['under accept: Written', { applied: [{ accept: 'Written' }] }],
])('an edit that is under way, overdue or refused is no drift, %s', (_, input) => {
  const { world, provider } = database({ input }, { refuses: ({ size }) => size === 'huge' });
  for (const size of ['large', 'huge', 'medium']) {
    world.edit({ size });
    world.settle(provider.reconcile);
    world.pass(3600);
    world.settle();
    world.settle(provider.work);
  }
  expect(provider.cloud.size).toBe('medium');
  expect(drifted(world)).toBeUndefined();
});

/** The drift of a resource that was applied as it was asked for, and then shows something else. */
function driftOf(make, asked, shown, input = undefined) {
  const { world, setStatus, generation } = single(make, asked, { input });
  expect(setStatus({ conditions: ready(generation()), atProvider: asked })).toBe('Applied');
  expect(setStatus({ conditions: ready(generation()), atProvider: { ...asked, ...shown } })).toBe('Applied');
  expect(drifted(world)?.status).toBe(world.report('it').drift && 'True');
  return world.report('it').drift;
}

describe('a managed resource', () => {
  it.each([
    ['a number', { retention: 7 }, { retention: 1 }, 'retention'],
    ['a switch', { publiclyAccessible: false }, { publiclyAccessible: true }, 'publiclyAccessible'],
    ['a tag', { tags: { owner: 'ops' } }, { tags: { owner: 'dev', extra: 'x' } }, 'tags.owner'],
    ['a field of a block', { scaling: [{ maxSize: 4 }] }, { scaling: [{ maxSize: 9, minSize: 1 }] }, 'scaling.maxSize'],
    ['a list that has gained an item', { cidrs: ['10.0.0.0/8'] }, { cidrs: ['10.0.0.0/8', '0.0.0.0/0'] }, 'cidrs'],
    ['a range that is wider', { source: '10.1.0.0/32' }, { source: '10.1.0.0/16' }, 'source'],
    ['an IPv6 range that is wider', { source: '2001:db8::/128' }, { source: '2001:db8::/32' }, 'source'],
    ['a tag that is called version', { tags: { version: '1' } }, { tags: { version: '2' } }, 'tags.version'],
    ['a tag that is called region', { tags: { region: 'eu' } }, { tags: { region: 'us' } }, 'tags.region'],
    ['another project', { key: 'projects/12/keys/a' }, { key: 'projects/34/keys/a' }, 'key'],
    ['another line in a script', { script: 'cd /\nls' }, { script: 'cd /\nrm' }, 'script'],
    ['another fraction', { share: 0.1 }, { share: 0.11 }, 'share'],
    ['another time', { expires: '2031-03-01T00:00:00Z' }, { expires: '2032-03-01T00:00:00Z' }, 'expires'],
    ['a version below its floor', { minTlsVersion: '1.2' }, { minTlsVersion: '1.0' }, 'minTlsVersion'],
    ['storage that may not grow', { diskSize: 10, diskAutoresize: false }, { diskSize: 80 }, 'diskSize'],
    ['nodes that nothing scales', { nodeCount: 3, autoScalingEnabled: false }, { nodeCount: 1 }, 'nodeCount'],
    ['storage that is smaller', { diskSize: 80, diskAutoresize: true }, { diskSize: 10 }, 'diskSize'],
  ])('has drifted with %s', (_, asked, shown, path) => {
    expect(driftOf(managed, asked, shown)).toEqual([path]);
  });

  it.each([
    ['another case', { tier: 'premium' }, { tier: 'PREMIUM' }],
    ['other separators', { mode: 'read-write' }, { mode: 'READ_WRITE' }],
    ["a location's short name", { location: 'Sweden Central' }, { location: 'swedencentral' }],
    ['a full version', { engineVersion: '15' }, { engineVersion: '15.7' }],
    ['a minor upgrade', { engineVersion: '15.4' }, { engineVersion: '15.10' }],
    ['a floor that is passed', { minMasterVersion: '1.30' }, { minMasterVersion: '1.31.2-gke.900' }],
    ['a duration in seconds', { timeout: '2m' }, { timeout: '120s' }],
    ['a time in another zone', { expires: '2031-03-01T01:00:00+01:00' }, { expires: '2031-03-01T00:00:00.000Z' }],
    ['a number as text', { port: 5432 }, { port: '5432' }],
    ['a closing dot', { domain: 'example.org' }, { domain: 'example.org.' }],
    ['a closing slash', { issuer: 'https://id.example.org' }, { issuer: 'https://id.example.org/' }],
    ['an address as a range', { source: '10.1.2.3' }, { source: '10.1.2.3/32' }],
    ['a name as a path', { network: 'shared' }, { network: 'projects/p/global/networks/shared' }],
    ['an alias that is resolved', { image: 'latest' }, { image: 'build-812' }],
    ['a sorted list', { ports: ['443', '80'] }, { ports: ['80', '443'] }],
    ['respelt items', { sources: ['10.1.2.3', '10.1.2.4'] }, { sources: ['10.1.2.4/32', '10.1.2.3/32'] }],
    ['an item that was given twice', { subnetIds: ['a', 'b', 'a'] }, { subnetIds: ['a', 'b'] }],
    ['a text in quotes', { records: ['v=spf1 -all'] }, { records: ['"v=spf1 -all"'] }],
    ['a duration in ISO form', { keep: 'PT60M' }, { keep: 'PT1H' }],
    ['a duration in other units', { keep: '1.5d' }, { keep: '36h0m0s' }],
    ['an escaped wildcard', { name: '*.example.org' }, { name: '\\052.example.org' }],
    ['a day as a time', { expires: '2031-03-01' }, { expires: '2031-03-01T00:00:00Z' }],
    ['a fraction in 32 bits', { share: 0.1 }, { share: 0.10000000149011612 }],
    ['a project by its number', { key: 'projects/shop/keys/a' }, { key: 'projects/12/keys/a' }],
    [
      'a link of another API version',
      { network: 'https://www.googleapis.com/compute/beta/projects/p/global/networks/a' },
      { network: 'https://www.googleapis.com/compute/v1/projects/p/global/networks/a' },
    ],
    [
      'the image of a family',
      { image: 'debian-cloud/debian-12' },
      { image: 'projects/debian-cloud/global/images/debian-12-bookworm-v20310301' },
    ],
    ['YAML with sorted keys', { config: 'b: 1\na: x\n' }, { config: 'a: "x"\nb: 1\n' }],
    ['YAML as JSON', { config: 'b: 1\na: x\n' }, { config: '{"a":"x","b":1}' }],
    ['a rewritten document', { policy: '{"Action":["a"]}' }, { policy: '{"Action":"a","Version":"1"}' }],
    ['a masked value', { apiKey: 'abc' }, { apiKey: '*****' }],
    ['a value that is not read back', { script: 'run' }, { script: '' }],
    ['a default for an empty text', { group: '' }, { group: 'standard' }],
    ['a default for an empty list', { protocols: [] }, { protocols: ['https'] }],
    ['a default in a block', { backup: { days: 7 } }, { backup: { days: 7, hour: 3 } }],
    ['a default in a list', { rules: [{ port: 1 }, { port: 2 }] }, { rules: [{ port: 1, on: true }, { port: 2 }] }],
    ['a field that the spec does not set', { size: 's' }, { zone: 'b', tags: { added: 'x' } }],
    ['nodes that the cloud scales', { nodeCount: 3, autoscaling: [{ maxNodeCount: 9 }] }, { nodeCount: 1 }],
    ['storage that grew to a limit', { allocatedStorage: 20, maxAllocatedStorage: 99 }, { allocatedStorage: 33 }],
    ['storage that grew by a switch', { storageMb: 32768, autoGrowEnabled: true }, { storageMb: 65536 }],
    [
      'storage that grew by default',
      { settings: { diskSize: 10 } },
      { settings: { diskSize: 15, diskAutoresize: true } },
    ],
  ])('has not drifted with %s', (_, asked, shown) => {
    expect(driftOf(managed, asked, shown)).toBeUndefined();
  });

  it('names every path but those below one that is ignored', () => {
    const asked = { size: 's', days: 1, scaling: { desired: 1, most: 2 } };
    const shown = { size: 'l', days: 2, scaling: { desired: 5, most: 6 } };
    expect(driftOf(managed, asked, shown, { applied: [{ ignore: ['scaling'] }] })).toEqual(['days', 'size']);
  });

  it('has not drifted if it is only observed', () => {
    const observing = (asked) => managed(asked, { managementPolicies: ['Observe'] });
    expect(driftOf(observing, { size: 's' }, { size: 'l' })).toBeUndefined();
  });
});

describe('an Object', () => {
  const object = (forProvider) => ({
    apiVersion: 'kubernetes.crossplane.io/v1alpha2',
    kind: 'Object',
    spec: { forProvider },
  });
  const wrapping = (fields) => ({ manifest: { apiVersion: 'v1', kind: 'ConfigMap', ...fields } });

  it('has drifted when what it wraps is edited by hand', () => {
    const [asked, shown] = [{ data: { level: 'info' } }, { data: { level: 'debug' } }].map(wrapping);
    expect(driftOf(object, asked, shown)).toEqual(['manifest.data.level']);
  });

  it.each([
    ['scales it', { spec: { replicas: 2 } }, { spec: { replicas: 7 } }],
    ['gives it an address', { spec: { clusterIP: '' } }, { spec: { clusterIP: '10.96.0.7' } }],
    ['aggregates its rules', { rules: [] }, { rules: [{ verbs: ['get'] }] }],
    ['injects a certificate', { webhooks: [{ caBundle: 'Cg==' }] }, { webhooks: [{ caBundle: 'Y2VydA==' }] }],
    ['swaps a finalizer', { metadata: { finalizers: ['a'] } }, { metadata: { finalizers: ['b'] } }],
    ['adds to a list', { spec: { hosts: ['a'] } }, { spec: { hosts: ['a', 'b'] } }],
    [
      'adds a sidecar',
      { spec: { containers: [{ name: 'a' }] } },
      { spec: { containers: [{ name: 'b' }, { name: 'a' }] } },
    ],
    ['respells a quantity', { spec: { cpu: '0.5' } }, { spec: { cpu: '500m' } }],
    ['writes the status', { status: { acceptedNames: { kind: 'A' } } }, { status: { acceptedNames: { kind: 'B' } } }],
  ])('has not drifted when a controller %s', (_, asked, shown) => {
    expect(driftOf(object, wrapping(asked), wrapping(shown))).toBeUndefined();
  });

  it('tells nothing of the data in a Secret', () => {
    const secret = (value) => wrapping({ kind: 'Secret', data: { password: btoa(value) } });
    expect(driftOf(object, secret('first'), secret('other'))).toBeUndefined();
  });
});
