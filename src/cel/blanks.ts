import type { Evaluate } from './run.ts';
import { type Gap, isMap, isNull, type Value } from './values.ts';

/** What a provider shows for a while in place of data. */
export function isBlank(value: Value): boolean {
  if (typeof value === 'string') return value.trim() === '';
  return Array.isArray(value) ? value.length === 0 : isNull(value) || (isMap(value) && Object.keys(value).length === 0);
}

const holdsBlank = (value: Value): boolean => isBlank(value) || (Array.isArray(value) && value.some(isBlank));

/**
 * For a read or a call. Tells the world's watcher if it drew on observed data and gave a blank, a list with one, or no
 * value at all, whatever the rest of the expression then makes of that.
 */
export function watched(evaluate: Evaluate, gap: () => Gap): Evaluate {
  return (run) => {
    const { watcher } = run.world;
    if (!watcher) return evaluate(run);
    const before = run.observedReads;
    let value: Value;
    try {
      value = evaluate(run);
      return value;
    } finally {
      if (run.observedReads > before && holdsBlank(value)) watcher.blank ??= gap();
    }
  };
}
