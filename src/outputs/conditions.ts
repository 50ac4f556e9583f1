import type { Condition, Truth } from '../api/call.ts';
import type { Problem } from '../api/feedback.ts';
import { Mistake, type Value } from '../cel/values.ts';
import type { Scope } from '../compose/scope.ts';
import type { Shortfalls } from '../compose/shortfalls.ts';
import type { ConditionEntry } from '../input/program.ts';
import { needed } from '../input/template/render.ts';
import { conditionOf, type KubeObject } from '../kube/object.ts';
import { abridged, oneLine } from '../secrets/quote.ts';
import { shortened } from '../util/words.ts';

export const MAX_MESSAGE = 1_000;
export const MAX_REASON = 100;

const TRUTHS: readonly Truth[] = ['True', 'False', 'Unknown'];

/** A condition that is not returned stays as it was, so one that the XR has is returned even where no entry applies. */
export function renderConditions(
  entries: ConditionEntry[],
  xr: KubeObject,
  scope: Scope,
  shortfalls: Shortfalls,
): Condition[] {
  const conditions = new Map<string, Condition>();
  for (const entry of entries) {
    if (conditions.has(entry.type)) continue;
    const gate = scope.renderer();
    const applies = !entry.when || gate.when(entry.when);
    const undecided = shortfalls.note(gate.failures);
    if (undecided) conditions.set(entry.type, unknown(entry, undecided));
    else if (applies) conditions.set(entry.type, renderCondition(entry, scope, shortfalls));
  }
  for (const entry of entries)
    if (!conditions.has(entry.type) && conditionOf(xr, entry.type))
      conditions.set(entry.type, unknown(entry, NOT_APPLICABLE));
  return [...conditions.values()];
}

const NOT_APPLICABLE = { reason: 'NotApplicable', message: 'The condition does not apply at present' };

const unknown = (
  { type, target }: ConditionEntry,
  { reason, message }: Pick<Condition, 'reason' | 'message'>,
): Condition => ({
  type,
  target,
  status: 'Unknown',
  reason,
  message,
});

function renderCondition(entry: ConditionEntry, scope: Scope, shortfalls: Shortfalls): Condition {
  const { type, target } = entry;
  const renderer = scope.renderer();
  const status = renderer.try(entry.status.at, (run) => truthFrom(needed(entry.status, run)));
  if (!status) return unknown(entry, shortfalls.note(renderer.failures) as Problem);
  const message = entry.message && renderer.text(entry.message);
  const reason = entry.reason && renderer.text(entry.reason);
  const missing = shortfalls.note(renderer.failures);
  return {
    type,
    target,
    status,
    reason: shortened(oneLine(reason ?? '') || 'Observed', MAX_REASON),
    message: abridged(oneLine(message ?? '') || missing?.message || `${type} is ${status}`, MAX_MESSAGE),
  };
}

function truthFrom(value: Value): Truth {
  const word = typeof value === 'string' || typeof value === 'boolean' ? `${value}`.toLowerCase() : undefined;
  const truth = TRUTHS.find((candidate) => candidate.toLowerCase() === word);
  if (!truth) throw new Mistake('must give true, false, "True", "False" or "Unknown"');
  return truth;
}
