import type { FunctionRequest, FunctionResponse } from './api/call.ts';
import type { Feedback } from './api/feedback.ts';
import { followEdit } from './chain/edit/edit.ts';
import { lookUpClaim } from './chain/edit/lookup.ts';
import { followResources } from './chain/follow.ts';
import { verdictOf, withHeldBack } from './chain/verdict/edit.ts';
import { withWaking } from './chain/wake.ts';
import { compose } from './compose/compose.ts';
import { TooLarge } from './compose/write.ts';
import { type Input, InputError, loadInput } from './input/load.ts';
import { isLive } from './kube/object.ts';
import { readMemory } from './memory/memory.ts';
import { MOST_REMOVALS, writeNotes } from './memory/notes.ts';
import { renderOutputs } from './outputs/outputs.ts';
import { renderStatus } from './outputs/status.ts';
import { feedbackOf, readableOf, tellingOf } from './report/feedback.ts';
import { GatedStatus } from './report/gated-status.ts';
import { reportOn } from './report/report.ts';
import { refusalOf, responseOf } from './report/response.ts';
import { untrackedResponseOf } from './report/untracked.ts';

/** That of Crossplane's own conditions under render, where the same files have to give the same bytes. */
const RENDER_TIME = new Date('2024-01-01T00:00:00Z');

/** One call, from decoded request to the changes in the response. A pure function of its arguments. */
export function runFunction(request: FunctionRequest, now: Date): FunctionResponse {
  try {
    return runStages(request, loadInput(request.input), isLive(request.observed.composite.object) ? now : RENDER_TIME);
  } catch (error) {
    if (error instanceof InputError) return refusalOf('InvalidInput', error.message);
    if (error instanceof TooLarge) return refusalOf('ResponseTooLarge', error.message);
    throw error;
  }
}

function runStages(request: FunctionRequest, input: Input, now: Date): FunctionResponse {
  const xr = request.observed.composite.object;

  // Which edit is this?
  const lookup = lookUpClaim(request, input.settings);
  const memory = readMemory(xr, lookup.ref ? lookup.claim : xr);
  const edit = followEdit(xr, lookup, { memory, settings: input.settings, now });

  // What does it ask for?
  const composed = compose(request, input, lookup.claim, memory.notes.removed);
  const hasClaim = lookup.ref !== undefined;
  const status = new GatedStatus(request, input.settings, hasClaim, renderStatus(composed), memory.notes.admitted);

  // How far has it got? Each resource has a verdict, and the edit has the worst of them.
  const { remembers } = status;
  const call = { request, input, composed, xr, isLive: isLive(xr), now, edit, memory, remembers };
  const following = followResources(call);
  const reached = verdictOf(call, following, status);
  const resources = withWaking(following.resources, reached.verdict.phase, now);

  // The outputs can read the verdict, so they come after it.
  const telling = tellingOf(call, resources);
  const statusWith = (feedback: Feedback) => renderStatus(composed, readableOf(feedback, remembers));
  const whole = input.statusReadsFeedback ? () => statusWith(feedbackOf(reached.verdict, telling)) : undefined;
  const heldBack = status.firstHeldBack(input.program.earlyStatus, whole);
  const feedback = feedbackOf(withHeldBack(reached.verdict, heldBack, call), telling);
  const outputs = renderOutputs(composed, {
    feedback: readableOf(feedback, remembers),
    previous: memory.feedback,
    remembers,
    now,
  });
  feedback.connectionDetails = outputs.published;
  if (input.statusReadsFeedback) status.replace(statusWith(feedback));

  const removed = composed.removed.size > 0 ? [...composed.removed].slice(-MOST_REMOVALS) : undefined;
  const notes = writeNotes(
    { admitted: status.admitted, removed, ...reached.notes, ...outputs.memory },
    following.topics,
  );
  const required = [lookup.required, reached.required].filter((it) => it !== undefined);
  const findings = { lookup, following, resources, required, status, telling, feedback, outputs, notes, ...call };
  const report = reportOn(findings);
  const response = responseOf(findings, report);
  // V8 takes a function that is assigned to a property for long-lived, and would keep the whole call with it.
  return { smaller: () => untrackedResponseOf(response, findings, report), ...response };
}
