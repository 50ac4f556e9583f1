import { deepEqual } from '../../../src/util/json.ts';
import { call } from '../call.ts';
import { Violation } from '../invariants.ts';
import { Provider } from '../provider.ts';
import { SynchronousProvider } from '../synchronous.ts';
import { Controller } from './controller.ts';
import { Crossplane } from './crossplane.ts';
import { DriftCheck } from './drift.ts';
import { composed, KINDS, resourceOf } from './kinds.ts';
import { ORDERED, OrderCheck } from './order.ts';
import { FIELDS, REFUSED } from './stories.ts';
import { Truth } from './truth.ts';

/** More reconciles than this, each of which writes though nobody else has, are a loop. */
const LONGEST_CHAIN = 25;

const NO_TIMELINE = { note() {}, written() {}, reconciled() {} };

/** One XR with its Crossplane, providers and cloud. It takes a story's events, and holds each verdict to the truth. */
export class Model {
  controllers = {};
  /** The user's last edit, and the edit at each generation of the top object. */
  edit;
  edits = new Map();
  /** The resources that may be written to, because an edit since the last proven one has changed them. */
  edited = new Set(['main', 'config', 'secret', 'replica', 'nodes']);
  /** What the next operation meets. */
  next = {};
  /** When each of these last happened. */
  times = { progress: 0, providerWrite: 0, phase: 0 };
  /** The last call's phase and message, and the generation that it speaks of. */
  verdict = {};
  /** How many reconciles have written something, in all and since anyone else did. */
  writes = { total: 0, inARow: 0 };
  ending = new WeakSet();
  hasDoubted = false;
  requestIds = 0;

  constructor({ theme, setup, events }, { run = call, timeline = NO_TIMELINE }) {
    const used = ['size', 'disk', ...events.flatMap(({ changes = [] }) => changes.map(([field]) => field))];
    if (theme.endsWith('order')) used.push('nodes');
    const fields = KINDS[setup.kind].fields.filter((field) => used.includes(field));
    const spec = Object.fromEntries(fields.map((field) => [field, FIELDS[field][0]]));
    const pipeline = (xr) => ({
      ...composed(xr, setup, fields),
      connection: setup.publishes ? { main: { ...this.controllers.main?.provider.details } } : undefined,
    });
    this.crossplane = new Crossplane(setup, { spec, pipeline, run, input: spec.nodes && ORDERED }, this);
    const { world, agenda } = this.crossplane;
    Object.assign(this, { setup, fields, world, agenda, timeline, readSeconds: setup.readSeconds });
    this.hasStaleCaches = events.some(({ act }) => act === 'lag');
    this.edit = { number: 0, spec, changed: Object.fromEntries(fields.map((it) => [it, { number: 0, time: 0 }])) };
    this.edits.set(world.top.live.metadata.generation, this.edit);
    this.truth = new Truth(this);
    this.order = spec.nodes && new OrderCheck(this);
    this.driftCheck = new DriftCheck(this);
  }

  /** The phase of the user's last edit. */
  get phase() {
    return this.verdict.generation === this.world.top.live.metadata.generation ? this.verdict.phase : 'Progressing';
  }

  take(event) {
    const { world, agenda, crossplane, controllers } = this;
    const { act, of, seconds } = event;
    const stamp = `v${world.version}`;
    const mark = (key, entry) => world.top.update(({ metadata }) => Object.assign(metadata, { [key]: entry }));
    this.times.progress = Math.max(this.times.progress, agenda.now + (act === 'stall' ? seconds : 0));
    if (act === 'edit') return this.change(event.changes);
    if (act === 'drift') return this.drift(event);
    this.timeline.note('story', [act, of, seconds && `${seconds} s`].filter(Boolean).join(' '));
    if (act === 'label') this.edited.add('main');
    if (act === 'label') mark('labels', { tier: stamp });
    if (act === 'annotate') mark('annotations', { 'crossplane.io/reconcile-requested-at': stamp });
    if (act === 'slow') this.next.seconds = seconds;
    if (act === 'trouble') this.next.trouble = 'the cloud had a passing trouble';
    if (act === 'lag') crossplane.lag(of, seconds);
    if (act === 'stall' && of !== 'provider') crossplane.stalledUntil[of] = agenda.now + seconds;
    if (!controllers.main) return;
    if (act === 'stall' && of === 'provider') controllers.main.stalledUntil = agenda.now + seconds;
    if (act === 'lose') controllers.main.provider.losesNextWrite = true;
    if (act === 'poll') controllers.main.request();
    if (act === 'poll') crossplane.request();
  }

  /** A field that has the value already gets the first other one, which most often takes an edit back. */
  change(changes) {
    const last = this.edit;
    const edit = { number: last.number + 1, spec: { ...last.spec }, changed: { ...last.changed } };
    for (const [named, value] of changes) {
      const [field, wish] = this.fields.includes(named) ? [named, [value]] : ['size', []];
      edit.spec[field] = [...wish, ...FIELDS[field]].find((it) => !deepEqual(it, last.spec[field]));
      edit.changed[field] = { number: edit.number, time: this.agenda.now };
      this.edited.add(resourceOf(field)).add(field === 'password' ? 'secret' : resourceOf(field));
    }
    this.edit = edit;
    this.world.top.update(({ spec }) => Object.assign(spec, edit.spec));
  }

  drift({ to, isNoticed, seconds }) {
    const { truth, controllers } = this;
    const provider = controllers.main?.provider;
    if (!provider?.cloud || provider.inFlight) return;
    // A stale cache can hide a drift to the very value that the next edit asks for. What the function is then sent is
    // the same as for an edit that has just taken effect, so it cannot be known.
    const size = this.hasStaleCaches ? 'by-hand' : to;
    // An edit may have asked for the value that was set by hand, which then is no drift any more.
    const isAsked = provider.cloud.size === provider.object.live.spec.forProvider.size;
    const was = truth.drift?.cloud === provider.cloud && !isAsked ? truth.drift.was : provider.cloud.size;
    truth.past.push({ until: this.agenda.now, values: provider.cloud });
    provider.cloud = { ...provider.cloud, size };
    this.next.seconds = seconds;
    this.driftCheck.byHand.add(size);
    truth.drift = { cloud: provider.cloud, was };
    this.timeline.note('story', `someone sets the cloud's size to ${size}`);
    if (isNoticed) controllers.main.request();
  }

  // The cloud, as a Controller uses it.

  refusalOf({ size }) {
    if (!REFUSED.includes(size)) return false;
    const id = () => `3f2a9c1e-7b4d-4e8a-9c3b-${`${++this.requestIds}`.padStart(12, '0')}`;
    if (this.setup.refusals === 'have request ids') return `no such size, RequestID: ${id()}`;
    return this.setup.refusals === 'name the value' ? `there is no size ${size}` : 'no such size';
  }

  start(provider) {
    const isRefused = provider.refuses(provider.inFlight);
    if (provider.name === 'main') this.isCorrection = this.truth.isCorrecting;
    this.timeline.note('cloud', `starts on ${provider.name}`, provider);
    return this.takeNext('seconds') ?? (isRefused ? this.setup.refusalSeconds : this.setup.cloudSeconds);
  }

  finish(provider) {
    const { truth, agenda } = this;
    const { cloud, inFlight, name } = provider;
    const isRefused = provider.refuses(inFlight);
    const trouble = name === 'main' && !isRefused && this.setup.kind !== 'Object' && this.takeNext('trouble');
    if (trouble) truth.troubles.push({ values: truth.kind.read(inFlight), isCorrection: this.isCorrection });
    if (name === 'main') truth.past.push({ until: agenda.now, values: cloud });
    if (!isRefused) this.times.progress = Math.max(this.times.progress, agenda.now);
    this.timeline.note('cloud', `${isRefused || trouble ? 'fails' : 'has finished'} on ${name}`);
    provider.finish(trouble);
  }

  takeNext(key) {
    const value = this.next[key];
    this.next[key] = undefined;
    return value;
  }

  // What Crossplane tells.

  written(object) {
    const { world, crossplane } = this;
    if (object === world.top) this.edits.set(object.live.metadata.generation, this.edit);
    if (object === world.xr) this.order?.noteXr();
    this.timeline.written(object);
    const name = Object.keys(world.resources).find((key) => world.resources[key] === object);
    this.controllers[name]?.notice();
    if (crossplane.isReconciling && name && !this.edited.has(name))
      throw new Violation('Quiet', `${name} is written to, though no edit has changed it`);
    if (crossplane.isReconciling) return;
    this.writes.inARow = 0;
    if (name) this.times.providerWrite = this.agenda.now;
  }

  reconciled(seen) {
    const { world, writes } = this;
    this.startControllers();
    this.judge(seen);
    this.order?.check(seen);
    this.driftCheck.check(seen);
    if (world.version === seen.version) writes.inARow = 0;
    else Object.assign(writes, { total: writes.total + 1, inARow: writes.inARow + 1 });
    if (writes.inARow > LONGEST_CHAIN) throw new Violation('Quiet', 'every reconcile writes, and so brings the next');
  }

  startControllers() {
    const { world, agenda, setup, controllers } = this;
    const control = (provider) => new Controller(provider, agenda, this);
    if (world.resources.main && !controllers.main) {
      const kind = KINDS[setup.kind];
      const options = {
        acknowledges: setup.runtime !== 'v1.19',
        dropsGeneration: setup.runtime === 'v2.1',
        skewSeconds: setup.skewSeconds,
        refuses: (values) => this.refusalOf(kind.read(values)),
      };
      controllers.main = control(kind.control(world, 'main', options, setup));
    }
    if (world.resources.nodes) controllers.nodes ??= control(new Provider(world, 'nodes'));
    if (controllers.replica?.isGone) controllers.replica = undefined;
    if (world.resources.replica)
      controllers.replica ??= control(new SynchronousProvider(world, 'replica', { hasFinalizer: true }));
    for (const object of world.deleting.filter((it) => !this.ending.has(it))) this.delete(object);
  }

  delete(object) {
    const { world, agenda } = this;
    const seconds = this.takeNext('seconds');
    const end = () => {
      world.deleting = world.deleting.filter((it) => it !== object);
      this.times.progress = Math.max(this.times.progress, agenda.now);
      this.timeline.note('cloud', `has deleted ${object.metadata.name}`);
    };
    this.ending.add(object);
    agenda.add(agenda.now + (seconds ?? this.setup.cloudSeconds), end, { isIdle: !!seconds });
  }

  /** With no status.feedback, the condition speaks of the Claim or XR that the call was sent. */
  judge(seen) {
    const { truth, world } = this;
    const { feedback, conditions } = world.response;
    const { generation: sent, labels } = seen.top.metadata;
    const generation = feedback?.observed?.[world.claim ? 'claimGeneration' : 'compositeGeneration'] ?? sent;
    const { reason: phase, message } = conditions.Applied;
    if (phase !== this.verdict.phase) this.times.phase = this.agenda.now;
    this.hasDoubted ||= phase === 'Unverified';
    this.verdict = { phase, message, generation };
    this.timeline.reconciled(this.verdict, seen);
    truth.noteSeen(seen.main);

    const edit = this.edits.get(generation);
    const early = phase === 'Applied' && truth.whyEarly(edit, generation === sent && labels?.tier);
    if (early) throw new Violation('NeverEarly', early);
    const blameless = phase === 'Failed' && truth.whyNotFailed(edit, message);
    if (blameless) throw new Violation('NoFalseFailure', blameless);
  }
}
