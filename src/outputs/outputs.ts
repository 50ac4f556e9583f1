import type { Composed } from '../compose/compose.ts';
import type { Condition, ConnectionDetails, Result } from '../model/call.ts';
import type { Feedback, Problem, PublishedDetails } from '../model/feedback.ts';
import type { JsonObject } from '../model/json.ts';

export interface Verdict {
  feedback: Feedback;
  previous: Feedback | undefined;
  remembers: boolean;
  now: Date;
}

export interface Outputs {
  conditions: Condition[];
  results: Result[];
  context?: JsonObject;
  connectionDetails?: ConnectionDetails;
  published?: PublishedDetails;
  memory?: JsonObject;
  awaiting: string[];
  problems: Problem[];
}

export function renderOutputs(_composed: Composed, _verdict: Verdict): Outputs {
  return { conditions: [], results: [], awaiting: [], problems: [] };
}
