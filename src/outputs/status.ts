import type { Feedback, Hold, Problem } from '../api/feedback.ts';
import { withoutEmptiedMaps } from '../compose/appliable.ts';
import type { Composed } from '../compose/compose.ts';
import { goesWithRemoved } from '../compose/removed.ts';
import { ShownScope } from '../compose/scope.ts';
import { Shortfalls } from '../compose/shortfalls.ts';
import { isReservedStatus } from '../input/program.ts';
import type { Template } from '../input/template/template.ts';
import { statusOf } from '../kube/object.ts';
import { asObject, filterKeys, getKey, isObject, type JsonObject, setKey } from '../util/json.ts';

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
  const shortfalls = new Shortfalls(draft);
  const renderer = new ShownScope(draft, shortfalls, feedback).renderer(
    {},
    { omitsEmptyMaps: true, isGone: (...read) => goesWithRemoved(draft, ...read) },
  );
  const stored = statusOf(draft.request.observed.composite.object);
  const last = filterKeys(
    stored,
    (key) => !isReservedStatus(key) && (!FILLED_BY_OTHERS.includes(key) || fieldOf(template, key) !== undefined),
  );
  const earlier = statusOf(draft.request.desired.composite.object);
  const fields = filterKeys(
    asObject(renderer.json(template, withoutEarlier(last, earlier, template))) ?? {},
    (key) => !isReservedStatus(key),
  );
  shortfalls.require(renderer.failures);
  const { unmet, awaiting, problems } = shortfalls;
  return { status: withoutEmptiedMaps(fields, last), unmet, awaiting, problems };
}

const fieldOf = (template: Template | undefined, name: string): Template | undefined =>
  template?.kind === 'map' ? template.fields.find(({ key }) => key === name)?.value : undefined;

/** What may be kept of the stored status. A field that an earlier step sets is that step's, unless the Input names it too. */
function withoutEarlier(stored: JsonObject, earlier: JsonObject, template: Template | undefined): JsonObject {
  const kept = { ...stored };
  for (const key of Object.keys(earlier)) {
    const [old, theirs, field] = [getKey(stored, key), earlier[key], fieldOf(template, key)];
    if (isObject(old) && isObject(theirs)) setKey(kept, key, withoutEarlier(old, theirs, field));
    else if (!field) delete kept[key];
  }
  return kept;
}
