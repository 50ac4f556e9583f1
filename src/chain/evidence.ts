import type { AppliedRule } from '../input/chain-schema.ts';
import { generationOf, isManaged, isWrapper, type KubeObject } from '../kube/object.ts';
import { wrappedSnapshotOf } from '../kube/secrets.ts';
import { asString } from '../util/json.ts';
import { listOf } from '../util/words.ts';
import { acknowledgementOf } from './controller.ts';
import { APPLIED, type Outcome, outcome, weakestOf } from './outcome.ts';
import type { Round, Subject } from './subject.ts';
import { WHY_INERT } from './witness/inert.ts';
import { cloudIsUpdating, runningUpdateOf } from './witness/provider-state.ts';
import { type ChangeRecord, isOpen, type Witness } from './witness/record.ts';
import { deadlineSecondsOf } from './witness/rules.ts';

const SILENT = outcome(
  'Unverified',
  'NoEvidence',
  'its controller reports neither an observedGeneration nor the changed fields; add an applied rule with accept: Written',
  'Written',
);

const OVERTAKEN = outcome(
  'Unverified',
  'OvertakenUnseen',
  'it changed again before Crossplane had read the last change back, so what it shows proves nothing',
  'Written',
);

export function isOverdue(since: string | undefined, rules: readonly AppliedRule[], { clock }: Round): boolean {
  if (since === undefined || clock === undefined) return false;
  return clock.getTime() - Date.parse(since) > deadlineSecondsOf(rules) * 1000;
}

/** How far a written resource has got through the third and fourth links. Its health is judged apart. */
export function evidenceOf(subject: Subject, record: ChangeRecord, round: Round): Outcome {
  const { observed, rules } = subject;
  if (rules.some(({ accept }) => accept)) return APPLIED.Written;
  const acknowledgement = acknowledgementOf(observed);
  const evidence = acknowledgement?.evidence ?? 'Written';
  const { inert } = record;
  const paths = record.paths?.filter(({ optional }) => !optional) ?? [];
  const unverified = (reason: string, message: string) => outcome('Unverified', reason, message, evidence);

  if (inert === 'NoUpdatePolicy' && isOpen(record)) return unverified(inert, WHY_INERT[inert]);
  const awaited = awaitedOf(observed, record);
  if (awaited) {
    if (!isOverdue(awaited.since, rules, round))
      return outcome('Progressing', 'AwaitingProvider', `${awaited.what} yet`, evidence);
    return unverified(
      'DeadlinePassed',
      `${awaited.what} in time; an applied rule can set the deadline, or map or ignore a path`,
    );
  }
  if (isOvertakenUnseen(record, observed)) return OVERTAKEN;
  const isConfirmed = record.confirmed && paths.length === 0;
  if (!isConfirmed && acknowledgement && acknowledgement.phase !== 'Applied') return acknowledgement;
  if (paths.length > 0)
    return unverified('NotShown', `${notShown(paths)}, and may never; an applied rule can require or ignore a path`);
  if (inert && inert !== 'NoUpdatePolicy') return unverified(inert, WHY_INERT[inert] ?? SILENT.message);
  if (record.unproven && !acknowledgement) return SILENT;

  const own = isConfirmed ? APPLIED.Confirmed : (acknowledgement ?? APPLIED.Written);
  return isWrapper(observed) ? throughWrapper(observed, own) : own;
}

/** Other kinds acknowledge a generation only once they have acted on it. */
export const isOvertakenUnseen = ({ generation }: ChangeRecord, observed: KubeObject): boolean =>
  generation !== undefined && isManaged(observed) && (generationOf(observed) ?? 0) > generation;

function awaitedOf(observed: KubeObject, record: ChangeRecord): { what: string; since?: string } | undefined {
  const sure = record.paths?.filter(({ doubtful }) => !doubtful) ?? [];
  if (sure.length > 0) return { what: notShown(sure), since: record.since };
  const running = isManaged(observed) ? runningUpdateOf(observed) : undefined;
  if (!running && !(isOpen(record) && cloudIsUpdating(observed))) return undefined;
  return { what: 'the update has not finished', since: record.since ?? asString(running?.lastTransitionTime) };
}

const notShown = (witnesses: readonly Witness[]): string =>
  `${listOf(witnesses.map(({ path, at }) => `atProvider.${at ?? path}`))} ${witnesses.length > 1 ? 'do' : 'does'} not show the new value`;

/** An Object has done its part once the manifest is written, which is where the wrapped object's part begins. */
function throughWrapper(wrapper: KubeObject, own: Outcome): Outcome {
  const snapshot = wrappedSnapshotOf(wrapper);
  const inner = snapshot && generationOf(snapshot) !== undefined ? acknowledgementOf(snapshot) : undefined;
  if (!inner || inner === APPLIED.Written) return own;
  if (inner.phase !== 'Applied') return { ...inner, message: `what it wraps: ${inner.message}` };
  return APPLIED[weakestOf([own.evidence, inner.evidence]) ?? 'Written'];
}
