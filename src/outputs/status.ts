import type { Composed } from '../compose/compose.ts';
import type { Feedback, Problem } from '../model/feedback.ts';
import type { JsonObject } from '../model/json.ts';

export interface RenderedStatus {
  status: JsonObject;
  awaiting: string[];
  problems: Problem[];
}

export function renderStatus(_composed: Composed, _feedback?: Feedback): RenderedStatus {
  return { status: {}, awaiting: [], problems: [] };
}
