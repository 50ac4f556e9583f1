import type { FunctionResponse, Resource } from '../api/call.ts';
import { stop } from '../chain/reasons.ts';
import { statusOf } from '../kube/object.ts';
import { asNumber, isObject } from '../util/json.ts';
import { refusalConditions } from './conditions.ts';
import type { Findings, Report } from './report.ts';

const reason = 'ResponseTooLarge';
const { phase, message } = stop(reason);

/**
 * What to answer if our own additions take the response past 4 MiB. All that is composed is handed on without stamps,
 * and the Applied condition's reason tells the next call so. If that is still too much, status.feedback goes too.
 */
export function untrackedResponseOf(whole: FunctionResponse, findings: Findings, report: Report): FunctionResponse {
  const { request, composed, memory, status, outputs } = findings;
  const resources = new Map<string, Partial<Resource>>();
  for (const [name, { ready }] of whole.resources ?? []) {
    const held = findings.resources.find((it) => it.isHeld && it.name === name);
    const resource = held ? { object: held.desired, ready } : composed.resources.get(name);
    const isUntouched = resource === request.desired.resources.get(name);
    if (!isUntouched || ready !== resource?.ready)
      resources.set(name, isUntouched ? { ready } : { object: resource?.object, ready });
  }
  const conditions = [...refusalConditions(reason, message), ...outputs.conditions];
  const withStatus = (own: object, smaller?: () => FunctionResponse): FunctionResponse => {
    const wanted = status.withOwnFields({ ...own });
    const object = Object.keys(wanted).length > 0 ? { ...request.desired.composite.object, status: wanted } : undefined;
    return {
      ...whole,
      resources,
      conditions,
      composite: { ...whole.composite, object },
      verdict: { phase, reason },
      smaller,
    };
  };

  const { feedback } = report.status;
  const applied = memory.feedback?.applied;
  const own = {
    ...report.status,
    observedGeneration: asNumber(statusOf(request.observed.composite.object).observedGeneration) ?? 0,
    feedback: isObject(feedback) ? { ...feedback, phase, reason, message, applied, resources: [] } : undefined,
  };
  return withStatus(own, () => withStatus({}));
}
