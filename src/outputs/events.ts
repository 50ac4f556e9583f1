import type { Result } from '../api/call.ts';
import type { Scope } from '../compose/scope.ts';
import type { Shortfalls } from '../compose/shortfalls.ts';
import type { EventEntry } from '../input/program.ts';
import { abridged, oneLine } from '../secrets/quote.ts';
import type { Json } from '../util/json.ts';
import { shortened } from '../util/words.ts';
import { MAX_MESSAGE, MAX_REASON } from './conditions.ts';

export interface Events {
  results: Result[];
  /** The ids of the events that have been sent, and whose `when` has not been false since. */
  sent: string[];
}

export function renderEvents(entries: EventEntry[], sentBefore: Json[], scope: Scope, shortfalls: Shortfalls): Events {
  const events: Events = { results: [], sent: [] };
  for (const entry of entries) {
    const renderer = scope.renderer();
    const active = !entry.when || renderer.when(entry.when);
    // Data that is briefly absent is no transition.
    if (sentBefore.includes(entry.id) && active !== false) events.sent.push(entry.id);
    else if (active) {
      const message = renderer.text(entry.message);
      const reason = entry.reason && renderer.text(entry.reason);
      if (message !== undefined && renderer.failures.length === 0) {
        const words = {
          message: abridged(oneLine(message), MAX_MESSAGE),
          reason: reason && shortened(oneLine(reason), MAX_REASON),
        };
        events.results.push({ severity: entry.severity, target: entry.target, ...words });
        events.sent.push(entry.id);
      }
    }
    // A warning may wait for ever on data that only a failure brings, so its gaps are not awaited.
    shortfalls.holdFor(renderer.failures);
  }
  return events;
}
