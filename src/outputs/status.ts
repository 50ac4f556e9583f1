import type { Feedback, Hold, Problem } from '../api/feedback.ts';
import type { Composed } from '../compose/compose.ts';
import { Scope } from '../compose/scope.ts';
import { Shortfalls } from '../compose/shortfalls.ts';
import { isReservedStatus } from '../input/program.ts';
import { asObject, filterKeys, type JsonObject } from '../util/json.ts';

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
  const renderer = new Scope(draft, feedback).renderer();
  const fields = asObject(renderer.json(template)) ?? {};
  const shortfalls = new Shortfalls(draft);
  const why = shortfalls.note(renderer.failures);
  const { awaiting, problems } = shortfalls;
  return { status: filterKeys(fields, (key) => !isReservedStatus(key)), unmet: why ? [why] : [], awaiting, problems };
}
