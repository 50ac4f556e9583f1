import type { Condition, Requirements, ResourceSelector } from '../api/call.ts';
import type { Feedback } from '../api/feedback.ts';
import type { Call } from '../chain/call.ts';
import type { ClaimLookup } from '../chain/edit/lookup.ts';
import type { Followed, Following } from '../chain/follow.ts';
import { memoryConditionsOf } from '../memory/condition.ts';
import type { Outputs } from '../outputs/outputs.ts';
import type { JsonObject } from '../util/json.ts';
import { appliedCondition, configuredCondition, driftConditions, healthyCondition } from './conditions.ts';
import type { Telling } from './feedback.ts';
import type { GatedStatus } from './gated-status.ts';
import { rationedConditions, rationedFeedback } from './rationing.ts';
import { ownStatusOf } from './status.ts';
import { isRecheckDue, ttlSecondsOf } from './timing.ts';

const MOST_AWAITED = 20;

/** All that the stages before the report have found. */
export interface Findings extends Call {
  lookup: ClaimLookup;
  following: Following;
  /** With the waking. */
  resources: readonly Followed[];
  /** What the chain asks for about the XR itself. */
  required: [string, ResourceSelector][];
  status: GatedStatus;
  telling: Telling;
  feedback: Feedback;
  outputs: Outputs;
  /** What to tell the next call, as it is stored. */
  notes: JsonObject | undefined;
}

export interface Report {
  ttlSeconds: number;
  status: JsonObject;
  conditions: Condition[];
  /** Present while the XR's schema is needed. */
  requirements?: Requirements;
}

export function reportOn(findings: Findings): Report {
  const { xr, isLive, input, lookup, composed, edit, memory, resources, status, telling, outputs, now } = findings;
  const awaiting = [...status.rendered.awaiting, ...outputs.awaiting].slice(0, MOST_AWAITED);
  const feedback = {
    // Emptied and not dropped, or a merging Claim syncer would keep the old list.
    awaiting: awaiting.length > 0 || memory.feedback?.awaiting ? awaiting : undefined,
    memory: findings.notes,
    ...findings.feedback,
  };
  const problems = [
    ...status.problems,
    ...edit.problems,
    ...findings.following.problems,
    ...[composed, status.rendered, outputs].flatMap((stage) => stage.problems),
  ];
  const moment = { xr, edit, memory, resources, settings: input.settings, now };
  const verdicts = {
    applied: appliedCondition(feedback),
    healthy: healthyCondition(telling),
    memory: memoryConditionsOf(status.remembers ? {} : findings.notes, xr),
  };
  return {
    ttlSeconds: ttlSecondsOf(feedback, moment),
    status: status.withOwnFields(
      ownStatusOf(rationedFeedback(feedback, findings), memory.feedback, xr, lookup.ref !== undefined),
    ),
    conditions: [
      ...rationedConditions(feedback.phase, verdicts, findings),
      ...driftConditions(resources, xr),
      configuredCondition(problems),
      ...outputs.conditions,
    ],
    requirements: status.requirements(() => !isLive || isRecheckDue(moment)),
  };
}
