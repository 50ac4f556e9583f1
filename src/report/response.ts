import type { FunctionResponse, Resource } from '../api/call.ts';
import { refusalConditions } from './conditions.ts';
import { readyOf } from './readiness.ts';
import type { Findings, Report } from './report.ts';
import { settledSecondsOf } from './timing.ts';

export function responseOf(findings: Findings, report: Report): FunctionResponse {
  const { request, input, lookup, composed, outputs } = findings;
  const { requirements } = report;
  const resources = new Map<string, Partial<Resource>>();
  for (const resource of findings.resources) {
    if (resource.desired)
      resources.set(resource.name, { object: resource.desired, ready: readyOf(resource, composed, input) });
  }
  const claimRequirement = lookup.required ? [lookup.required] : [];
  return {
    ttlSeconds: report.ttlSeconds,
    composite: compositeOf(findings, report),
    resources,
    withheld: new Set(
      [...composed.holds.keys()].filter((name) => request.desired.resources.has(name) && !resources.has(name)),
    ),
    context: { ...outputs.context, ...lookup.context },
    requirements: {
      resources: new Map([...composed.required, ...claimRequirement, ...(requirements?.resources ?? [])]),
      schemas: requirements?.schemas ?? new Map(),
    },
    results: outputs.results,
    conditions: report.conditions,
  };
}

function compositeOf({ request, composed, outputs }: Findings, { status }: Report): Partial<Resource> {
  const { object, ready } = request.desired.composite;
  const composite: Partial<Resource> = {};
  if (Object.keys(status).length > 0 || 'status' in object) composite.object = { ...object, status };
  if (outputs.connectionDetails) composite.connectionDetails = outputs.connectionDetails;
  // Crossplane counts only the resources that it is given, and a held one may not be among them.
  if (composed.holds.size > 0 && ready === undefined) composite.ready = false;
  return composite;
}

export const refusalOf = (message: string): FunctionResponse => ({
  ttlSeconds: settledSecondsOf({}),
  results: [{ severity: 'Fatal', reason: 'InvalidInput', message, target: 'CompositeAndClaim' }],
  conditions: refusalConditions(message),
});
