import type { Condition, Truth } from '../api/call.ts';
import type { Scope } from '../compose/scope.ts';
import type { Shortfalls } from '../compose/shortfalls.ts';
import { Mistake, type Value } from '../input/cel/values.ts';
import type { ConditionEntry } from '../input/program.ts';
import { needed } from '../input/template/render.ts';
import { shortened } from '../util/words.ts';

export const MAX_MESSAGE = 1_000;
export const MAX_REASON = 100;

const TRUTHS: readonly Truth[] = ['True', 'False', 'Unknown'];

/** A condition that is not returned stays as it was, so there is one whatever fails. */
export function renderCondition(entry: ConditionEntry, scope: Scope, shortfalls: Shortfalls): Condition {
  const { type, target } = entry;
  const renderer = scope.renderer();
  const status = renderer.try(entry.status.at, (run) => truthFrom(needed(entry.status, run)));
  const unknown = shortfalls.note(renderer.failures);
  if (unknown || !status)
    return { type, target, status: 'Unknown', reason: unknown?.reason ?? '', message: unknown?.message ?? '' };
  const message = entry.message && renderer.text(entry.message);
  const reason = entry.reason && renderer.text(entry.reason);
  const missing = shortfalls.note(renderer.failures);
  return {
    type,
    target,
    status,
    reason: shortened(reason || 'Observed', MAX_REASON),
    message: shortened(message?.trim() || missing?.message || `${type} is ${status}`, MAX_MESSAGE),
  };
}

function truthFrom(value: Value): Truth {
  const word = typeof value === 'string' || typeof value === 'boolean' ? `${value}`.toLowerCase() : undefined;
  const truth = TRUTHS.find((candidate) => candidate.toLowerCase() === word);
  if (!truth) throw new Mistake('must give true, false, "True", "False" or "Unknown"');
  return truth;
}
