import type { Condition, ConnectionDetails, Result } from '../api/call.ts';
import type { Feedback, Problem, PublishedDetails } from '../api/feedback.ts';
import { Mistake } from '../cel/values.ts';
import type { Composed } from '../compose/compose.ts';
import { renderContext } from '../compose/context.ts';
import type { Draft } from '../compose/draft.ts';
import { type Scope, ShownScope } from '../compose/scope.ts';
import { Shortfalls } from '../compose/shortfalls.ts';
import { isLive } from '../kube/object.ts';
import { asList, getPath, type JsonObject } from '../util/json.ts';
import { renderConditions } from './conditions.ts';
import { type Events, renderEvents } from './events.ts';
import { publishedDetails } from './published.ts';

export interface Verdict {
  feedback: Feedback;
  /** The XR's observed `status.feedback`. */
  previous: Feedback | undefined;
  /** False if `status.feedback` cannot be stored. */
  remembers: boolean;
  now: Date;
}

export interface Outputs {
  conditions: Condition[];
  results: Result[];
  /** Whole top-level keys, merged with the request's. */
  context?: JsonObject;
  /** The composite's, whole. */
  connectionDetails?: ConnectionDetails;
  published?: PublishedDetails;
  memory?: JsonObject;
  awaiting: string[];
  problems: Problem[];
}

/** All that the Input gives besides resources and status. */
export function renderOutputs(composed: Composed, verdict: Verdict): Outputs {
  const { draft, connectionDetails } = composed;
  const { feedback, previous, remembers, now } = verdict;
  const published = remembers ? publishedDetails(composed, previous?.connectionDetails, now) : undefined;
  const told = { ...feedback, connectionDetails: published };
  const shortfalls = new Shortfalls(draft);
  const scope = new ShownScope(draft, shortfalls, told);
  const conditions = renderConditions(
    draft.program.conditions,
    draft.request.observed.composite.object,
    scope,
    shortfalls,
  );
  const { context: whole, earlyContext } = draft.program;
  const late = whole === earlyContext ? undefined : renderContext(draft, whole, told);
  shortfalls.note(late?.failures ?? []);
  const { results, sent } = eventsOf(draft, verdict, scope, shortfalls);
  return {
    conditions,
    results,
    context: late ? late.values : composed.context,
    connectionDetails,
    published,
    memory: sent.length > 0 ? { events: sent } : undefined,
    awaiting: [...new Set([...composed.awaiting, ...shortfalls.awaiting])],
    problems: [...composed.healthProblems, ...shortfalls.problems],
  };
}

const EVENTS_NEED_MEMORY = new Mistake(
  'none is sent until the XRD declares status.feedback, which remembers those that were',
  'EventsNeedStatus',
);

function eventsOf(draft: Draft, { previous, remembers }: Verdict, scope: Scope, shortfalls: Shortfalls): Events {
  const { events } = draft.program;
  if (events.length > 0 && !remembers && isLive(draft.request.observed.composite.object)) {
    shortfalls.report({ at: ['events'], cause: EVENTS_NEED_MEMORY });
    return { results: [], sent: [] };
  }
  return renderEvents(events, asList(getPath(previous, ['memory', 'events'])), scope, shortfalls);
}
