import type { FunctionRequest, FunctionResponse } from './api/call.ts';
import { lookUpClaim } from './chain/claim-lookup.ts';
import { followEdit } from './chain/edit.ts';
import { followResources } from './chain/resources.ts';
import { compose } from './compose/compose.ts';
import { judgeResource } from './health/judge.ts';
import { type Input, InputError, loadInput } from './input/load.ts';
import type { KubeObject } from './kube/object.ts';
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
  const { settings } = input;

  const lookup = lookUpClaim(request, settings);
  const composed = compose(request, input, lookup.claim);
  const judge = (name: string, observed?: KubeObject) => judgeResource(name, observed, input.health, composed.test);
  const edit = followEdit(request.observed.composite.object, lookup);
  const resources = followResources({ request, composed, edit, settings, judge, now });

  const findings = { request, input, lookup, composed, edit, resources, now };
  return responseOf(findings, reportOn(findings));
}
