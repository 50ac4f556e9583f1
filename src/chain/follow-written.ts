import { type ChangeRecord, CONFIRMED, DAMAGED, isOpen, isPending, NO_CHANGE, writeRecord } from '../memory/record.ts';
import type { Stamps } from '../memory/stamps.ts';
import { shortDigestOf } from '../util/digest.ts';
import type { Call } from './call.ts';
import { evidenceOf } from './evidence/table.ts';
import { applied, type Outcome } from './reasons.ts';
import { confirmPaths } from './record/confirm.ts';
import { withReaction } from './record/reaction.ts';
import { isRenamed } from './record/rewrite.ts';
import type { Existing, Followed } from './resource.ts';
import { blocksEdit } from './verdict/blocking.ts';
import { heldThroughRead } from './verdict/mending.ts';
import { outcomeOfWritten } from './verdict/resource.ts';
import { awaitsLookSince, withLastWaking } from './wake.ts';
import { contradicts, valuesFor } from './witness/values.ts';

/** A resource that the API server holds as desired: its evidence, its verdict, and the progress to note on it. */
export function followWritten(resource: Existing, call: Call): Followed {
  const { desired, observed, stamps, rules } = resource;
  const isAccepted = rules.accepts('Written');
  const valuesOf = valuesFor(resource, desired);
  const progress = withReaction(confirmPaths(resource, valuesOf, call.now), resource);
  // An adopted resource has no record to say so.
  const isNameIgnored = stamps.digest === undefined && isRenamed(resource, call);
  const record: ChangeRecord = isAccepted ? NO_CHANGE : isNameIgnored ? { inert: 'NameIgnored' } : progress;
  const isOver = isAccepted || isChangeOver(resource, call);
  const evidence = isAccepted ? applied('Written') : evidenceOf(observed, { record, isOver, rules, valuesOf });
  const outcome = heldThroughRead(outcomeOfWritten({ resource, record, evidence, isOver, call }), resource, call);
  const isContradicted = () => !!record.paths?.some((witness) => contradicts(witness, valuesOf(witness)));
  return {
    outcome,
    blocks: blocksEdit(outcome, resource, isContradicted, call),
    stamps: withLastWaking(withProgress(resource, progress, outcome, call), resource, outcome, call),
    awaitsLookSince: awaitsLookSince(resource, record, valuesOf, outcome, call),
  };
}

/** The status may be older than the resource, so it also has to cover the edit that the stamps name. */
function isChangeOver({ name, stamps, record }: Existing, { memory }: Call): boolean {
  const applied = memory.feedback ? (memory.feedback.applied?.compositeGeneration ?? 0) : Number.POSITIVE_INFINITY;
  return !isOpen(record) && (stamps.edit.compositeGeneration ?? 0) <= applied && memory.wasApplied(name);
}

function withProgress(
  { name, stamps, record: noted }: Existing,
  progress: ChangeRecord,
  outcome: Outcome,
  call: Call,
): Stamps {
  if (stamps.digest === undefined) return stamps;
  let record = noted === DAMAGED ? { ...DAMAGED, edit: call.edit.key } : progress;
  // Evidence comes and goes: a provider's own writes drop Synced's generation, and values drift.
  if (outcome.phase === 'Applied' && isPending(noted))
    record = outcome.evidence === 'Confirmed' || record.confirmed ? CONFIRMED : NO_CHANGE;
  // A note in the status spares a write to the resource, which would wake its provider and cost breaker tokens.
  if (record === CONFIRMED && call.memory.feedback && !call.next.isFull('confirmed')) {
    call.next.add('confirmed', name, shortDigestOf(stamps.witness ?? ''));
    return stamps;
  }
  return record === noted && record !== CONFIRMED ? stamps : { ...stamps, witness: writeRecord(record) };
}
