import { deepEqual } from '../../../src/util/json.ts';
import { PREFIX } from '../world.ts';
import { KINDS } from './kinds.ts';
import { SETUP } from './stories.ts';

const LONGEST = 60;

const text = (value) => (typeof value === 'string' ? value : (JSON.stringify(value) ?? 'unset'));

/** As `size=large disk=20`, for the keys that differ. */
function changesOf(before, after) {
  const keys = Object.keys({ ...before, ...after }).filter((key) => !deepEqual(before?.[key], after?.[key]));
  return keys.map((key) => `${key}=${text(after?.[key])}`).join(' ');
}

function conditionsOf({ status }) {
  const brief = ({ type, status: truth, observedGeneration, message }) => [
    type,
    truth + (observedGeneration ? `@${observedGeneration}` : '') + (message ? `(…${message.slice(-24)})` : ''),
  ];
  return Object.fromEntries((status?.conditions ?? []).map(brief));
}

function shownBy({ status: { atProvider, synced } = {} }) {
  if (!atProvider?.manifest) return { ...atProvider, synced };
  const { observedGeneration, replicas } = atProvider.manifest.status ?? {};
  return { ...KINDS.Object.read(atProvider), observedGeneration, replicas };
}

const stampsOf = ({ metadata: { annotations = {} } }, keys) =>
  Object.fromEntries(keys.map((key) => [key, annotations[PREFIX + key]]));

/** What happened in one run, line by line. With `showsStamps`, it has the function's records too. */
export class Timeline {
  lines = [];
  /** The last version of each object, and the writes of the reconcile that is running. */
  last = new Map();
  pending = [];
  lastVerdict;

  constructor(readonly showsStamps = false) {}

  follow(model) {
    const unusual = Object.entries(model.setup).filter(([key, value]) => value !== SETUP[key]?.[0]);
    this.model = model;
    this.heading = unusual.map(([key, value]) => `${key}: ${value}`).join(', ');
    this.last.set(model.world.top, model.world.top.live);
  }

  note(who, what, provider = undefined) {
    const fields =
      provider?.name === 'main' && changesOf(this.valuesIn(provider.cloud), this.valuesIn(provider.inFlight));
    this.lines.push(
      `${this.model.agenda.now.toFixed(2).padStart(8)}  ${who.padEnd(10)} ${what}${fields ? `: ${fields}` : ''}`,
    );
  }

  valuesIn(forProvider) {
    const values = forProvider && KINDS[this.model.setup.kind].read(forProvider);
    return values && Object.fromEntries(this.model.fields.map((field) => [field, values[field]]));
  }

  written(object) {
    const { world, crossplane, fields } = this.model;
    const [before, after] = [this.last.get(object) ?? { metadata: {} }, object.live];
    this.last.set(object, after);
    const generation = `generation ${after.metadata.generation}`;
    const changes = (read) => changesOf(read(before), read(after));
    if (object === world.top) {
      const edited = changes(({ spec }) => Object.fromEntries(fields.map((field) => [field, spec[field]])));
      if (edited) this.note('user', `${edited} (${generation})`);
    }
    if (object === world.top || object === world.xr) return;

    const [name] = after.kind === 'Secret' ? ['secret'] : after.metadata.name.split('-');
    const spec = changes((it) =>
      name === 'main' ? this.valuesIn(it.spec?.forProvider) : (it.data ?? it.spec?.forProvider),
    );
    const parts = [spec && `${spec} (${generation})`];
    if (crossplane.isReconciling) {
      parts.push(changes((it) => stampsOf(it, ['woken'])) && 'woken');
      parts.push(this.showsStamps && changes((it) => stampsOf(it, ['witness'])));
      return this.pending.push(`writes ${name}: ${parts.filter(Boolean).join(', ') || 'metadata'}`);
    }
    parts.push(changes(shownBy) && `shows ${changes(shownBy)}`, changes(conditionsOf));
    if (parts.some(Boolean)) this.note('provider', `${name}: ${parts.filter(Boolean).join(', ')}`);
  }

  reconciled({ phase, message, generation }, { stale }) {
    const verdict = `${phase.toUpperCase()} for generation ${generation}: ${message}`;
    const lines = [...this.pending, ...(verdict === this.lastVerdict ? [] : [verdict])];
    const names = stale.map(({ live }) => live.kind);
    if (lines.length > 0 && names.length > 0) this.note('Crossplane', `has a stale ${names.join(', ')}`);
    for (const line of lines) this.note(line === verdict ? 'function' : 'Crossplane', line);
    [this.pending, this.lastVerdict] = [[], verdict];
  }

  /** From the first event of the story on, since the creation before it is always the same. */
  toString() {
    const first = this.lines.findIndex((line) => /^ *\S+ +(user|story) /.test(line));
    const created = this.lines.findIndex((line) => line.includes('APPLIED'));
    const lines = this.lines.slice(created >= 0 && created < first ? created : 0);
    const isLong = lines.length > LONGEST && !this.showsStamps;
    return [
      this.heading,
      ...(isLong ? [...lines.slice(0, LONGEST - 15), '       …', ...lines.slice(-15)] : lines),
    ].join('\n');
  }
}
