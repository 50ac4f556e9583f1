import type { FunctionResponse, Resource } from '../api/call.ts';
import type { ProblemReason } from '../api/reasons.ts';
import { blocksReadiness } from '../compose/hold.ts';
import { conditionOf, isLive, type KubeObject, metadataOf, resourceVersionOf } from '../kube/object.ts';
import { withStamps } from '../memory/stamps.ts';
import { getPath } from '../util/json.ts';
import { refusalConditions } from './conditions.ts';
import { readyOf } from './readiness.ts';
import type { Findings, Report } from './report.ts';
import { settledSecondsOf } from './timing.ts';

export function responseOf(findings: Findings, report: Report): FunctionResponse {
  const { request, input, lookup, composed, outputs, following } = findings;
  const asked = following.requirements;
  const { requirements } = report;
  const resources = new Map<string, Partial<Resource>>();
  for (const resource of findings.resources) {
    if (resource.desired)
      resources.set(resource.name, {
        object: withStamps(resource.desired, resource.stamps),
        ready: readyOf(resource, composed, input),
      });
  }
  const held = [...composed.holds.keys(), ...findings.resources.filter(({ isHeld }) => isHeld).map(({ name }) => name)];
  return {
    ttlSeconds: report.ttlSeconds,
    composite: compositeOf(findings, report),
    resources,
    withheld: new Set(held.filter((name) => request.desired.resources.has(name) && !resources.has(name))),
    context: { ...outputs.context, ...lookup.context },
    requirements: {
      resources: new Map([
        ...composed.required,
        ...findings.required,
        ...asked.resources,
        ...(requirements?.resources ?? []),
      ]),
      schemas: new Map([...composed.draft.schemas, ...asked.schemas, ...(requirements?.schemas ?? [])]),
    },
    results: outputs.results,
    conditions: report.conditions,
    verdict: findings.feedback,
  };
}

function compositeOf({ request, composed, outputs, resources, xr }: Findings, { status }: Report): Partial<Resource> {
  const { object, ready } = request.desired.composite;
  const composite: Partial<Resource> = {};
  if (Object.keys(status).length > 0 || 'status' in object) composite.object = { ...object, status };
  if (composite.object && isBetweenWrites(xr))
    composite.object.metadata = { ...metadataOf(object), resourceVersion: resourceVersionOf(xr) };
  if (outputs.connectionDetails) composite.connectionDetails = outputs.connectionDetails;
  // Crossplane counts only the resources that it is given, and a held one may not be among them.
  const isHeld = [...composed.holds.values()].some(blocksReadiness);
  // One that waits for its turn never takes away a Ready that the XR has.
  const awaitsTurn = resources.some((it) => it.isHeld && !it.desired) && conditionOf(xr, 'Ready')?.status !== 'True';
  if ((isHeld || awaitsTurn) && ready === undefined) composite.ready = false;
  return composite;
}

/**
 * Crossplane writes the status with the conditions that it has cached, and then the new ones. A call that sees the XR
 * between those two writes would repeat both, and so would the next. Given the version that was seen, the API server
 * refuses such a write once the XR has moved on.
 */
function isBetweenWrites(xr: KubeObject): boolean {
  const [stored, said] = [getPath(xr, ['status', 'feedback', 'phase']), conditionOf(xr, 'Applied')?.reason];
  return isLive(xr) && stored !== undefined && said !== undefined && stored !== said;
}

export const refusalOf = (reason: ProblemReason, message: string): FunctionResponse => ({
  ttlSeconds: settledSecondsOf({}),
  results: [{ severity: 'Fatal', reason, message, target: 'CompositeAndClaim' }],
  conditions: refusalConditions(reason, message),
});
