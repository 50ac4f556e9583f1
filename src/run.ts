import type { FunctionRequest, FunctionResponse } from './api/call.ts';
import { followEdit } from './chain/claim/edit.ts';
import { lookUpClaim } from './chain/claim/lookup.ts';
import { followResources } from './chain/resources.ts';
import { verdictOf } from './chain/verdict/edit.ts';
import { compose } from './compose/compose.ts';
import { type Input, InputError, loadInput } from './input/load.ts';
import { readMemory } from './memory/memory.ts';
import { NextNotes } from './memory/notes.ts';
import { renderOutputs } from './outputs/outputs.ts';
import { renderStatus } from './outputs/status.ts';
import { feedbackOf, tellingOf } from './report/feedback.ts';
import { GatedStatus } from './report/gated-status.ts';
import { reportOn } from './report/report.ts';
import { refusalOf, responseOf } from './report/response.ts';

/** One call, from decoded request to the changes in the response. A pure function of its arguments. */
export function runFunction(request: FunctionRequest, now: Date): FunctionResponse {
  let input: Input;
  try {
    input = loadInput(request.input);
  } catch (error) {
    if (error instanceof InputError) return refusalOf(error.message);
    throw error;
  }
  const xr = request.observed.composite.object;

  // Which edit is this?
  const lookup = lookUpClaim(request, input.settings);
  const memory = readMemory(xr, lookup.ref ? lookup.claim : xr);
  const next = new NextNotes();
  const edit = followEdit(xr, lookup, memory, next);

  // What does it ask for?
  const composed = compose(request, input, lookup.claim);
  const hasClaim = lookup.ref !== undefined;
  const status = new GatedStatus(request, input.settings, hasClaim, renderStatus(composed), memory.notes.admitted);

  // How far has it got? Each resource has a state, evidence and a verdict, and the edit has the worst of them.
  const work = { request, input, composed, edit, memory, next, now };
  const resources = followResources(work);
  const verdict = verdictOf(work, resources, status.routed);

  // The outputs can read the verdict, so they come after it.
  const { remembers } = status;
  const telling = tellingOf(work, resources, remembers);
  const feedback = feedbackOf(verdict, telling);
  const outputs = renderOutputs(composed, { feedback, previous: memory.feedback, remembers, now });
  feedback.connectionDetails = outputs.published;
  if (input.statusReadsFeedback) status.replace(renderStatus(composed, feedback));
  Object.assign(next.xr, outputs.memory, { admitted: status.admitted });

  const findings = { ...work, lookup, resources, status, telling, feedback, outputs, notes: next.write() };
  return responseOf(findings, reportOn(findings));
}
