import type { Feedback, Hold, Problem } from '../api/feedback.ts';
import { withoutEmptiedMaps } from '../compose/appliable.ts';
import type { Composed } from '../compose/compose.ts';
import { readsRemoved } from '../compose/removed.ts';
import { ShownScope } from '../compose/scope.ts';
import { Shortfalls } from '../compose/shortfalls.ts';
import { isReservedStatus } from '../input/program.ts';
import type { Template } from '../input/template/template.ts';
import { statusOf } from '../kube/object.ts';
import { asObject, filterKeys, type JsonObject } from '../util/json.ts';

/** Crossplane and this function fill these where the Input does not. */
const FILLED_BY_OTHERS = ['observedGeneration', 'crossplane', 'lastHandledReconcileAt'];

export interface RenderedStatus {
  /** Only the Input's fields. */
  status: JsonObject;
  /** The fields that hold the verdict back. */
  unmet: Hold[];
  awaiting: string[];
  problems: Problem[];
}

/** Without `feedback`, the fields that read it are left out, and are not awaited. */
export function renderStatus({ draft }: Composed, feedback?: Feedback): RenderedStatus {
  const template = feedback ? draft.program.status : draft.program.earlyStatus;
  if (!template) return { status: {}, unmet: [], awaiting: [], problems: [] };
  const renderer = new ShownScope(draft, feedback).renderer(
    {},
    { omitsEmptyMaps: true, isGone: (gap) => readsRemoved(draft, gap) },
  );
  const stored = statusOf(draft.request.observed.composite.object);
  const last = filterKeys(
    stored,
    (key) => !isReservedStatus(key) && (!FILLED_BY_OTHERS.includes(key) || has(template, key)),
  );
  const fields = filterKeys(asObject(renderer.json(template, last)) ?? {}, (key) => !isReservedStatus(key));
  const shortfalls = new Shortfalls(draft);
  shortfalls.require(renderer.failures);
  const { unmet, awaiting, problems } = shortfalls;
  return { status: withoutEmptiedMaps(fields, last), unmet, awaiting, problems };
}

const has = (template: Template, name: string): boolean =>
  template.kind === 'map' && template.fields.some(({ key }) => key === name);
