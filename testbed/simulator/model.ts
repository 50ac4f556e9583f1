import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { ANSWER_MS } from '../../src/chain/record/retry.ts';
import { OWN_STATUS_SCHEMA } from '../../src/report/xrd-lines.ts';
import { configMap, managed, Provider } from './provider.ts';
import { PREFIX, World } from './world.ts';

/** The cloud names the value that it refuses. */
const REFUSED = ['refused', 'unheard-of'];
const INVALID = 'invalid';
const FAILING = [...REFUSED, INVALID];
const DEADLINE_SECONDS = 30 * 60;
/** Far short of a provider's poll, which the model leaves out: it is for waking to bring the verdict. */
const PATIENCE_SECONDS = 120;

/** Few values for each field, so that edits often go back to an earlier one. */
const VALUES = {
  size: ['a', 'b', 'a', 'b', 'c', ...FAILING],
  disk: [10, 20],
  replicas: [1, 2],
  note: ['x', 'y', undefined],
  routed: ['p', 'q'],
};
const FIRST = { size: 'a', disk: 10, replicas: 1, note: 'x', routed: 'p' };

/** Each field reaches the world by another link: witnesses, an acknowledgement, a plain write, the XR's status. */
const pipeline = ({ spec, status }) => ({
  status: { routed: spec.routed },
  desired: {
    db: managed({ size: spec.size, disk: spec.disk }),
    widget: managed({ replicas: spec.replicas }),
    config: configMap({ note: spec.note, routed: status?.routed }),
  },
});

const edit = fc
  .constantFrom('size', 'size', 'size', 'disk', 'replicas', 'note', 'routed')
  .chain((field) =>
    fc.record({ act: fc.constant('edit'), field: fc.constant(field), value: fc.constantFrom(...VALUES[field]) }),
  );
// Letting all but one part catch up leaves a single link to hold the verdict back.
const allBut = fc.record({ act: fc.constant('allBut'), idle: fc.constantFrom('sync', 'widget', 'work', 'none') });
const lag = fc.constantFrom(0, 0, 0, 1, 2, 5);
const step = fc.oneof(
  { weight: 4, arbitrary: edit },
  { weight: 1, arbitrary: allBut },
  { weight: 3, arbitrary: fc.constant({ act: 'sync' }) },
  { weight: 8, arbitrary: fc.record({ act: fc.constant('reconcile'), claim: lag, xr: lag, resources: lag }) },
  {
    weight: 6,
    arbitrary: fc.record({ act: fc.constantFrom('observe', 'observe', 'finish', 'finish', 'widget', 'label') }),
  },
  { weight: 1, arbitrary: fc.record({ act: fc.constantFrom('stumble', 'conflict') }) },
);

export const runs = fc.record({
  hasClaim: fc.constantFrom(true, true, false),
  core: fc.constantFrom('v1', 'v2'),
  acknowledges: fc.boolean(),
  dropsGeneration: fc.boolean(),
  refusesAtOnce: fc.boolean(),
  initialisesLate: fc.boolean(),
  steps: fc.array(step, { minLength: 15, maxLength: 45, size: 'max' }),
});

class Model {
  /** The spec of the top object at each of its generations. */
  specs = new Map();
  runningReplicas;

  constructor({ hasClaim, core, initialisesLate, refusesAtOnce, ...habits }, run) {
    this.refusesAtOnce = refusesAtOnce;
    const declared = { ...OWN_STATUS_SCHEMA, routed: { type: 'string' } };
    const rejects = (object) => object.spec?.forProvider?.size === INVALID;
    this.world = new World({ hasClaim, core, declared, pipeline, rejects, spec: FIRST, ...(run && { run }) });
    const refuses = ({ size }) => REFUSED.includes(size) && `there is no size ${size}`;
    this.provider = new Provider(this.world, 'db', {
      ...habits,
      refuses,
      lateInit: initialisesLate ? { zone: 'z' } : {},
    });
  }

  take(step) {
    const { world, provider } = this;
    world.pass(1);
    // The excuse lasts until the provider has recovered, and the function has seen that.
    const hasFailure = !!provider.error || (!!world.feedback && world.report('db').healthy !== 'True');
    this.isExcused = hasFailure && (this.isExcused || this.hasIgnoredWaking());
    if (step.act === 'edit') world.top.update(({ spec }) => Object.assign(spec, { [step.field]: step.value }));
    if (step.act === 'label')
      world.top.update(({ metadata }) => Object.assign(metadata, { labels: { at: `v${world.version}` } }));
    if (step.act === 'sync') world.syncClaim();
    if (step.act === 'observe') provider.reconcile();
    if (step.act === 'finish') provider.finish();
    if (step.act === 'stumble') provider.finish('the cloud had a passing trouble');
    this.hasStumbled ||= step.act === 'stumble';
    if (step.act === 'conflict') provider.reconcileUnrecorded();
    if (step.act === 'work') this.runProvider();
    if (step.act === 'widget') this.runWidget();
    if (step.act === 'allBut') this.converge(step.idle);
    this.specs.set(world.top.live.metadata.generation, world.top.live.spec);
    if (step.act !== 'reconcile') return;
    // A call that sees neither the last status nor the resources written before it cannot know that they were written.
    const seesLastStatus = isDeepStrictEqual(world.xr.read(step.xr).status?.feedback, world.feedback);
    const resources = seesLastStatus ? step.resources : 0;
    world.reconcile((object) => (object === world.claim ? step.claim : object === world.xr ? step.xr : resources));
    this.checkNotEarly();
    // An old copy of the XR can still name a rejection that has been mended.
    if (step.xr === 0) this.checkNotFalselyFailed();
  }

  checkNotFalselyFailed() {
    const { feedback, hasClaim } = this.world;
    if (feedback.phase !== 'Failed' || this.hasStumbled || this.isExcused) return;
    const { size } = this.specs.get(feedback.observed[hasClaim ? 'claimGeneration' : 'compositeGeneration']);
    if (!FAILING.includes(size)) throw new Error(`falsely failed: ${feedback.message}`);
  }

  /** A provider that does not look reads just like one that has been refused again in the same words. */
  hasIgnoredWaking() {
    const { woken } = this.world.stamps('db');
    const { lastSeen, isRequeued } = this.provider;
    const owesLook = isRequeued || woken !== lastSeen?.annotations?.[`${PREFIX}woken`];
    return owesLook && this.world.now.getTime() - Date.parse(woken) >= ANSWER_MS;
  }

  /** A slow refusal is still running when the provider's back-off brings it round again. */
  runProvider() {
    const { provider } = this;
    provider.finish();
    provider.react();
    if (!this.refusesAtOnce || !REFUSED.includes(provider.inFlight?.size)) return provider.react();
    // A quick one is retried for ever, at ever longer pauses, which the model leaves out.
    provider.isRequeued = false;
    provider.finish();
  }

  /** A synchronous provider that mirrors nothing, so that its acknowledgement is all there is to go on. */
  runWidget() {
    const { widget } = this.world.resources;
    if (!widget) return;
    const { spec, metadata } = widget.live;
    this.runningReplicas = spec.forProvider.replicas;
    widget.setCondition({ type: 'Ready', status: 'True' });
    widget.setCondition({ type: 'Synced', status: 'True', observedGeneration: metadata.generation });
  }

  checkNotEarly() {
    const { feedback, resources, hasClaim } = this.world;
    if (feedback.phase !== 'Applied') return;
    const { size, disk, replicas, note, routed } = this.specs.get(
      feedback.applied[hasClaim ? 'claimGeneration' : 'compositeGeneration'],
    );
    const { cloud, inFlight } = this.provider;
    const { data } = resources.config.live;
    const actual = [cloud?.size, cloud?.disk, this.runningReplicas, data.note, data.routed, inFlight];
    if (!isDeepStrictEqual(actual, [size, disk, replicas, note, routed, undefined])) {
      throw new Error(
        `early: Applied for ${JSON.stringify([size, disk, replicas, note, routed])} with ${JSON.stringify(actual)}`,
      );
    }
  }

  /** Lets all but the `idle` part run, with fresh caches, until nothing is written. */
  converge(idle = 'none') {
    const acts = ['sync', 'reconcile', 'widget', 'work'].filter((act) => act !== idle);
    const isWorking = () => idle !== 'work' && this.provider.inFlight;
    for (let round = 0, version = 0; version !== this.world.version || isWorking(); round++) {
      if (round === 30) throw new Error('loop: something is written at every reconcile');
      version = this.world.version;
      for (const act of acts) this.take({ act, claim: 0, xr: 0, resources: 0 });
    }
    return this.world.feedback.phase;
  }

  /** The same, and for as long as a wait may rightly last. */
  outwait() {
    const end = this.world.now.getTime() + PATIENCE_SECONDS * 1000;
    while (this.converge() === 'Progressing' && this.world.now.getTime() < end);
    return this.world.feedback.phase;
  }
}

/** Plays one run, throws if it breaks a promise, and says how it ended. `run` stands in for the function. */
export function play({ steps, ...options }, run = undefined) {
  const model = new Model(options, run);
  const { world } = model;
  if (model.converge() !== 'Applied') throw new Error(`stuck: creation ends ${world.feedback.message}`);
  for (const step of steps) model.take(step);

  const neededDeadline = model.outwait() === 'Progressing';
  world.pass(DEADLINE_SECONDS + 1);
  // Only a poll tries an update again that has stumbled twice.
  if (!model.provider.refuses(model.provider.wanted)) model.provider.reconcile();
  const phase = model.converge();
  const expected = FAILING.includes(world.top.live.spec.size) ? ['Failed'] : ['Applied', 'Unverified'];
  if (!expected.includes(phase)) throw new Error(`stuck: ends ${phase}, ${world.feedback.message}`);

  const { version } = world;
  world.pass(DEADLINE_SECONDS);
  model.converge();
  if (world.version !== version) throw new Error('noisy: a settled state was written to');
  return neededDeadline ? `${phase} at the deadline` : phase;
}
