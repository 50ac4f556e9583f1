import { deepEqual } from '../../../src/util/json.ts';
import { KINDS, resourceOf } from './kinds.ts';
import { INVALID, REFUSED } from './stories.ts';

export const DEADLINE_SECONDS = 30 * 60;

/** These show plainly, in atProvider or in what is wrapped, unless the kind shows nothing. */
const SHOWN = ['size', 'disk', 'version'];

const text = (value) => JSON.stringify(value) ?? 'nothing';

export const isSound = ({ spec }) => ![...REFUSED, INVALID].includes(spec.size);

/** Whether a field is as an edit asks. One that the cloud computes may be anything while it is unset. */
const meets = (field, value, asked) => deepEqual(value, asked) || (field === 'window' && asked === undefined);

/**
 * What is really so, which the function never sees.
 *
 * An edit is `{number, spec, changed}`, where `changed` has the `number` and `time` of the edit that last changed
 * each field. Labels and annotations make no new edit.
 */
export class Truth {
  /** What the cloud has held before, as `{until, values}`. */
  past = [];
  /** Operations that failed for a passing trouble, while that may still show. */
  troubles = [];
  /** The cloud's values since someone changed its size by hand, and the size that the provider had put there. */
  drift;

  constructor(model) {
    Object.assign(this, { model, kind: KINDS[model.setup.kind] });
  }

  get provider() {
    return this.model.controllers.main?.provider;
  }

  /** Why an edit is not in effect, as a list of `{field, why}`. */
  unmet({ spec }) {
    return this.model.fields.flatMap((field) => {
      const why = this.whyUnmet(field, spec[field]);
      return why ? [{ field, why: `${field} is to be ${text(spec[field])}, but ${why}` }] : [];
    });
  }

  whyUnmet(field, asked) {
    const { resources, deleting } = this.model.world;
    const differs = (where, values) =>
      values && !meets(field, values[field], asked) && `${where} ${text(values[field])}`;
    if (field === 'replica' && asked) return !this.model.controllers.replica?.provider.cloud && 'it is not created';
    if (field === 'replica') return (resources.replica || deleting.length > 0) && 'it still exists';
    if (field === 'nodes') {
      const { cloud, inFlight } = this.model.controllers.nodes?.provider ?? {};
      const places = [cloud, inFlight ?? cloud, resources.nodes?.live.spec.forProvider];
      return places.some((it) => it?.image !== asked) && `the nodes are on their way from ${text(cloud?.image)}`;
    }
    if (resourceOf(field) === 'config') return differs('the ConfigMap has', resources.config?.live.data ?? {});

    const { provider, kind } = this;
    if (!provider?.cloud) return 'the cloud has not finished';
    // What will be refused changes nothing.
    const landing = provider.inFlight && !provider.refuses(provider.inFlight) && kind.read(provider.inFlight);
    return (
      (!this.hasDrifted(field) && differs('the cloud has', kind.read(provider.cloud))) ||
      differs('a running operation brings', landing) ||
      differs("the resource's spec has", kind.read(provider.wantedBy(provider.object.live)))
    );
  }

  /** An edit stays applied when the cloud is changed by hand afterwards. */
  hasDrifted(field) {
    const { drift, provider } = this;
    const isStanding = field === 'size' && drift && drift.cloud === provider.cloud;
    return isStanding && drift.was === provider.object.live.spec.forProvider.size;
  }

  /** Whether the running operation puts back what was changed by hand. */
  get isCorrecting() {
    const { drift, provider } = this;
    return !!drift && drift.cloud === provider.cloud && drift.was === provider.inFlight.size;
  }

  /** Why Applied is early for an edit, if it is. */
  whyEarly(edit, tier) {
    const label = this.provider?.object.live.metadata.labels.tier;
    if (tier && label !== tier) return `the label is to be ${tier}, but the resource has ${label}`;
    return this.outstanding(edit)[0]?.why;
  }

  /** What is unmet, and still counts against an edit. */
  outstanding(edit) {
    return this.unmet(edit).filter(({ field }) => !this.hasLapsed(field, edit));
  }

  /** After its deadline, a change that nothing shows counts only against its own edit. */
  hasLapsed(field, { number, spec, changed }) {
    const { time, number: own } = changed[field];
    if (own === number || this.model.agenda.now - time < DEADLINE_SECONDS) return false;
    if (field === 'nodes') return this.model.world.resources.nodes?.live.status?.atProvider?.image === spec.nodes;
    if (!SHOWN.includes(field) || this.model.setup.kind === 'unmirrored') return true;
    // After A → B → A, the A that the cloud shows says nothing.
    const held = [...this.past.filter(({ until }) => until >= time).map(({ values }) => values), this.provider.cloud];
    return held.some((values) => values && this.kind.read(values)[field] === spec[field]);
  }

  /** Why Failed is not an edit's own, if it is not. */
  whyNotFailed(edit, message) {
    const named = REFUSED.find((size) => message.includes(`no size ${size}`));
    if (REFUSED.includes(edit.spec.size) && named && named !== edit.spec.size) return `it does not ask for ${named}`;
    if (!isSound(edit)) return undefined;
    // Late initialisation can fill what is unset, so only what is set tells whose operation it was.
    const isSet = (field) => resourceOf(field) === 'main' && edit.spec[field]?.length !== 0 && edit.spec[field];
    const isOwn = ({ values }) => this.model.fields.filter(isSet).every((it) => deepEqual(values[it], edit.spec[it]));
    // A correction of drift belongs to no edit, and can begin unseen, so its failure may count against any.
    return this.troubles.some((it) => it.isCorrection || isOwn(it)) ? undefined : 'nothing that it asks for has failed';
  }

  /** Forgets the troubles once a call has been shown that the provider has recovered. */
  noteSeen(main) {
    const { provider } = this;
    const isClear = main?.status?.conditions.every(({ status }) => status === 'True');
    if (isClear && main === provider.object.live && !provider.error) this.troubles = [];
  }
}
