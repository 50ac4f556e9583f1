import { formatPath } from '../../kube/field-path.ts';
import type { KubeObject } from '../../kube/object.ts';
import { isOpen, type Witness } from '../../memory/record.ts';
import { asString } from '../../util/json.ts';
import { listOf } from '../../util/words.ts';
import { acknowledgementOf, isAsynchronous, isOvertakenUnseen, runningUpdateOf } from '../provider/updates.ts';
import { applied, type Outcome, outcome, type Reason } from '../reasons.ts';
import { contradicts, isResolvedAsBefore, type Values } from '../witness/values.ts';
import { BY_GENERATION, type EvidenceRule, type LastChange } from './rule.ts';

/** A provider may acknowledge an update when it starts, so the witnesses come first. */
export const managedEvidence: EvidenceRule = (managed, change) => {
  const { record, rules, valuesOf } = change;
  const seen = acknowledgementOf(managed);
  const acknowledgement = seen && BY_GENERATION[seen];
  const running = runningUpdateOf(managed);
  if (!record.paths && !running) return withoutWitnesses(managed, change, acknowledgement);

  const because = (reason: Reason, about = '') => outcome(reason, about, acknowledgement?.evidence ?? 'Written');
  const awaiting = (what: string, since = record.since): Outcome => {
    if (!rules.isOverdue(since)) return { endsWith: 'OwnDeadline', ...because('AwaitingProvider', what) };
    return seen === 'Behind' ? BY_GENERATION.Behind : because('DeadlinePassed', what);
  };
  const placesOf = (witnesses: Witness[]) => [...new Set(witnesses.map((it) => whereShown(it, valuesOf(it))))];
  const notShown = (witnesses: Witness[], places = placesOf(witnesses)) =>
    `${listOf(places)} ${places.length > 1 ? 'do' : 'does'} not show the new value`;
  const all = record.paths ?? [];
  const paths = all.filter(({ optional }) => !optional);
  const hasNothingToDo = (it: Witness) => seen === 'Seen' && isResolvedAsBefore(it, valuesOf(it));
  const expected = paths.filter((it) => !it.doubtful && !hasNothingToDo(it));

  if (record.inert === 'NoUpdatePolicy' && isOpen(record)) return because('NoUpdatePolicy');
  if (expected.length > 0) return awaiting(notShown(expected));
  if (running) return awaiting('the update has not finished', record.since ?? asString(running.lastTransitionTime));
  const differing = paths.filter((it) => contradicts(it, valuesOf(it)));
  const kept = all.filter((it) => valuesOf(it).keptBy === 'Provider');
  if (paths.length + kept.length === 0 || isOvertakenUnseen(record, managed))
    return withoutWitnesses(managed, change, acknowledgement);
  if (seen === 'Behind') return acknowledgement;
  if (differing.length > 0) return because('CloudDiffers', listOf(placesOf(differing)));
  if (kept.length > 0) return because('FieldCameBack', listOf(kept.map(({ path }) => `forProvider.${path}`)));
  return because('NotShown', notShown(paths));
};

const whereShown = ({ detail }: Witness, { at }: Values): string =>
  detail === undefined ? `atProvider.${formatPath(at)}` : `the connection detail ${detail}`;

function withoutWitnesses(managed: KubeObject, change: LastChange, acknowledgement?: Outcome): Outcome | undefined {
  const { record, rules } = change;
  if (isOvertakenUnseen(record, managed)) return outcome('OvertakenUnseen', '', 'Written');
  if (record.confirmed) return applied('Confirmed');
  if (!record.unproven || acknowledgement?.phase === 'Progressing') return acknowledgement;
  if (record.reacted) return applied('Confirmed');
  if (rules.accepts('Acknowledged') || record.local) return acknowledgement;
  if (record.read) return outcome('ReadUnseen', '', 'Written');
  return isAsynchronous(managed) ? outcome('OnlyStarted', '', acknowledgement?.evidence ?? 'Written') : acknowledgement;
}
