import type { Condition, ConnectionDetails, Result } from '../api/call.ts';
import type { Feedback, Problem, PublishedDetails } from '../api/feedback.ts';
import { Mistake } from '../cel/values.ts';
import type { Composed } from '../compose/compose.ts';
import type { Draft } from '../compose/draft.ts';
import { refuseExposure, textsIn } from '../compose/exposure.ts';
import { goesWithRemoved } from '../compose/removed.ts';
import { Scope, ShownScope } from '../compose/scope.ts';
import { Shortfalls } from '../compose/shortfalls.ts';
import { isOwnKey } from '../input/program.ts';
import { isLive } from '../kube/object.ts';
import { asList, asObject, deepMerge, filterKeys, getPath, type JsonObject } from '../util/json.ts';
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
  const scope = new ShownScope(draft, told);
  const shortfalls = new Shortfalls(draft);
  const conditions = renderConditions(
    draft.program.conditions,
    draft.request.observed.composite.object,
    scope,
    shortfalls,
  );
  const context = renderContext(draft, new Scope(draft, told), shortfalls);
  const { results, sent } = eventsOf(draft, verdict, scope, shortfalls);
  return {
    conditions,
    results,
    context,
    connectionDetails,
    published,
    memory: sent.length > 0 ? { events: sent } : undefined,
    awaiting: [...composed.awaiting, ...shortfalls.awaiting],
    problems: [...composed.healthProblems, ...shortfalls.problems],
  };
}

/** Later steps put it into resources, so it is refused, and not redacted, where it holds a secret value. */
function renderContext(draft: Draft, scope: Scope, shortfalls: Shortfalls): JsonObject | undefined {
  const { program, request } = draft;
  if (!program.context) return undefined;
  const renderer = scope.renderer({}, { isGone: (...read) => goesWithRemoved(draft, ...read) });
  const rendered = asObject(renderer.json(program.context)) ?? {};
  const isSafe = (key: string) =>
    renderer.try(['context'], () => {
      refuseExposure(draft, [key, ...textsIn(rendered[key])]);
      return true;
    });
  const values = filterKeys(rendered, (key) => !isOwnKey(key) && isSafe(key) === true);
  shortfalls.note(renderer.failures);
  return deepMerge(
    filterKeys(request.context, (key) => Object.hasOwn(values, key)),
    values,
  );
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
