import type { Condition, FunctionRequest, Requirements } from '../api/call.ts';
import type { Feedback } from '../api/feedback.ts';
import type { ClaimLookup } from '../chain/claim-lookup.ts';
import type { Followed } from '../chain/edit.ts';
import type { FollowedResources } from '../chain/resources.ts';
import { settle } from '../chain/settling.ts';
import { blockersOf, verdictOf } from '../chain/verdict.ts';
import type { Composed } from '../compose/compose.ts';
import type { Input } from '../input/load.ts';
import { isLive } from '../kube/object.ts';
import { type Outputs, renderOutputs } from '../outputs/outputs.ts';
import { type RenderedStatus, renderStatus } from '../outputs/status.ts';
import { filterKeys, type JsonObject } from '../util/json.ts';
import { appliedCondition, configuredCondition, healthyCondition } from './conditions.ts';
import { feedbackOf, type Telling } from './feedback.ts';
import { wordingFor } from './messages.ts';
import { schemaSourceOf } from './schema-source.ts';
import { ownFieldsFor, ownStatusOf, pipelineStatusOf } from './status.ts';
import { type OwnField, StatusGate, withoutGaps, withoutMachinery } from './status-gate.ts';
import { isRecheckDue, ttlSecondsOf } from './timing.ts';

const MOST_AWAITED = 20;

/** All that the stages before the report have found. */
export interface Findings {
  request: FunctionRequest;
  input: Input;
  lookup: ClaimLookup;
  composed: Composed;
  edit: Followed;
  resources: FollowedResources;
  now: Date;
}

export interface Report {
  ttlSeconds: number;
  status: JsonObject;
  conditions: Condition[];
  outputs: Outputs;
  /** Present while the XR's schema is needed. */
  requirements?: Requirements;
}

export function reportOn(findings: Findings): Report {
  const { request, input, lookup, composed, edit, resources, now } = findings;
  const xr = request.observed.composite.object;
  const hasClaim = lookup.ref !== undefined;
  const source = schemaSourceOf(request);
  const gate = new StatusGate(xr, source.status);
  const draft = (rendered: RenderedStatus) => {
    const wanted = pipelineStatusOf(request.desired.composite.object, rendered.status, xr);
    const passage = gate.check(wanted);
    return { ...rendered, ...passage, wanted, status: withoutGaps(wanted, passage.gaps) };
  };

  // The verdict waits for the pipeline's status, so the fields that read the verdict are rendered after it.
  const first = draft(renderStatus(composed));
  const own = gate.checkOwn(ownFieldsFor(hasClaim, input.settings, first.wanted));
  const remembers = own.written.includes('feedback');
  const word = wordingFor(request, composed, input.settings);
  const telling = { edit, resources: resources.all, word, remembers, now };
  const verdict = conclude(findings, telling, first.status);
  const outputs = renderOutputs(composed, { feedback: verdict, previous: edit.previous, remembers, now });
  const published = { ...verdict, connectionDetails: outputs.published };
  const last = input.statusReadsFeedback ? draft(renderStatus(composed, published)) : first;

  const feedback = withOutputs(published, outputs, last.awaiting, edit.previous);
  const ownStatus = ownStatusOf(feedback, edit, xr, hasClaim);
  const problems = [
    ...gate.problemsOf(own, last),
    ...[edit, resources, composed, last, outputs].flatMap((stage) => stage.problems),
  ];
  const moment = { xr, edit, resources: resources.all, settings: input.settings, now };
  const mayHaveChanged = () => !isLive(xr) || isRecheckDue(moment);
  const needsSchema = own.isNew || last.isNew || ((own.isUnproven || last.isUnproven) && mayHaveChanged());
  return {
    ttlSeconds: ttlSecondsOf(feedback.phase, moment),
    status: { ...last.status, ...filterKeys(ownStatus, (key) => own.written.includes(key as OwnField)) },
    conditions: [
      appliedCondition(feedback),
      healthyCondition(telling),
      configuredCondition(problems),
      ...outputs.conditions,
    ],
    outputs,
    requirements: needsSchema ? source.requirements : undefined,
  };
}

function conclude({ request, edit, resources }: Findings, telling: Telling, status: JsonObject): Feedback {
  const blockers = blockersOf(edit, resources.all);
  const xr = request.observed.composite.object;
  const { unsettled, memory } = settle(withoutMachinery(status), xr, edit, blockers.length === 0);
  const verdict = verdictOf(edit, resources.all, unsettled ? [{ outcome: unsettled }] : blockers);
  return { ...feedbackOf(verdict, telling), memory: { ...edit.memory, ...resources.memory, ...memory } };
}

function withOutputs(verdict: Feedback, outputs: Outputs, statusAwaits: string[], previous?: Feedback): Feedback {
  const awaiting = [...statusAwaits, ...outputs.awaiting].slice(0, MOST_AWAITED);
  const memory = { ...verdict.memory, ...outputs.memory };
  return {
    ...verdict,
    // Emptied and not dropped, or a merging Claim syncer would keep the old list.
    awaiting: awaiting.length > 0 || previous?.awaiting ? awaiting : undefined,
    memory: Object.values(memory).some((value) => value !== undefined) ? memory : undefined,
  };
}
