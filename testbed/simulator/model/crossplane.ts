import { OWN_STATUS_SCHEMA } from '../../../src/report/xrd-lines.ts';
import { World } from '../world.ts';
import { Agenda } from './agenda.ts';
import { KINDS, schemasFor } from './kinds.ts';
import { INVALID } from './stories.ts';

const RECONCILE_SECONDS = 0.1;
/** How many times its lag a cache stays behind. */
const LAG_SPAN = 3;

const ROUTED = { routed: { type: 'string' } };

function withoutEmptySet(object) {
  if (object.spec?.forProvider.policies?.length !== 0) return object;
  const { policies: _, ...forProvider } = object.spec.forProvider;
  return { ...object, spec: { ...object.spec, forProvider } };
}

/** A World that runs by itself: it reconciles when its caches show a write, and when the response's TTL is over. */
export class Crossplane {
  stalledUntil = { Crossplane: 0, syncer: 0 };
  caches = { Claim: { free: 0 }, XR: { free: 0 }, resources: { free: 0 } };
  /** When each late version reaches its cache, by resource version. */
  arrivals = new Map();
  isReconciling = false;

  /** `listener` hears of each write with `written(object)`, and of each reconcile with `reconciled(seen)`. */
  constructor({ kind, top, hasFeedback, syncSeconds }, options, listener) {
    this.world = new World({
      hasClaim: top.startsWith('Claim'),
      core: top === 'Claim on v1' ? 'v1' : 'v2',
      prefills: top !== 'Claim on v1',
      marksSynced: top !== 'Claim on v1',
      listsResources: true,
      namespace: top === 'namespaced XR' ? 'team' : undefined,
      declared: hasFeedback ? { ...OWN_STATUS_SCHEMA, ...ROUTED } : ROUTED,
      schemas: schemasFor({ kind }),
      rejects: ({ spec, kind: of }) =>
        spec && !['Replica', 'NodeGroup'].includes(of) && KINDS[kind].read(spec.forProvider).size === INVALID,
      ...(kind === 'upjet' && { stores: withoutEmptySet }),
      ...options,
    });
    Object.assign(this, { listener, syncSeconds, agenda: new Agenda(this.world) });
    this.world.onWrite = (object) => this.written(object);
    this.request();
  }

  lag(name, seconds) {
    for (const [key, cache] of Object.entries(this.caches))
      if (name === key || name === 'all')
        Object.assign(cache, { seconds, until: this.agenda.now + seconds * LAG_SPAN });
  }

  written(object) {
    const { world, agenda } = this;
    const cache = this.caches[object === world.claim ? 'Claim' : object === world.xr ? 'XR' : 'resources'];
    cache.free = Math.max(cache.free, agenda.now + (agenda.now < cache.until ? cache.seconds : 0));
    const isLate = cache.free > agenda.now;
    if (isLate) this.arrivals.set(object.live.metadata.resourceVersion, cache.free);
    // The XR's controller does not watch the Claim.
    if (object === world.claim) this.queue('syncer', this.syncSeconds, () => world.syncClaim());
    else if (isLate) agenda.add(cache.free, () => this.request());
    else this.request();
    this.listener.written(object);
  }

  request(seconds = RECONCILE_SECONDS, isIdle = false) {
    this.queue('Crossplane', seconds, () => this.reconcile(), isIdle);
  }

  queue(key, seconds, run, isIdle = false) {
    const { agenda, stalledUntil } = this;
    const attempt = () => (agenda.now < stalledUntil[key] ? agenda.add(stalledUntil[key], attempt, { key }) : run());
    agenda.add(agenda.now + seconds, attempt, { key, isIdle });
  }

  reconcile() {
    const { world, agenda } = this;
    const isOnItsWay = ({ metadata }) => this.arrivals.get(metadata.resourceVersion) > agenda.now;
    const lagOf = ({ versions }) => versions.length - 1 - versions.findLastIndex((it) => !isOnItsWay(it));
    const read = (object) => object?.read(lagOf(object));
    const { main, nodes } = world.resources;
    const seen = {
      top: read(world.top),
      xr: read(world.xr),
      main: read(main),
      nodes: read(nodes),
      version: world.version,
    };
    seen.stale = [world.claim, world.xr, ...Object.values(world.resources)].filter((it) => it && read(it) !== it.live);
    this.isReconciling = true;
    const { ttlSeconds } = world.reconcile(lagOf);
    this.isReconciling = false;
    if (ttlSeconds) this.request(ttlSeconds, true);
    this.listener.reconciled(seen);
  }
}
