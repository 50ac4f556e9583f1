import type { KubeObject } from '../../kube/object.ts';
import { asList, getPath, type Json, type JsonObject } from '../../util/json.ts';
import { textAt } from './project.ts';

/**
 * A column cannot compare two fields, and the function does not run for an XR that is paused or held by its breaker.
 * So the verdict stands beside the generation that it is about, and the present one.
 * `same` fits the paths of columns that show the same. A message is long, so only `-o wide` shows it.
 */
function columnsOf(hasClaims: boolean) {
  const [name, field] = hasClaims
    ? ['FOR-CLAIM-GENERATION', 'claimGeneration']
    : ['FOR-GENERATION', 'compositeGeneration'];
  return [
    {
      column: { name: 'VERDICT', type: 'string', jsonPath: '.status.feedback.phase' },
      same: /\.feedback\.phase$|\bApplied\W+(?:status|reason)$/,
    },
    {
      column: { name, type: 'integer', jsonPath: `.status.feedback.observed.${field}` },
      same: /\.(?:claim|composite)Generation$/,
    },
    {
      column: { name: 'GENERATION', type: 'integer', jsonPath: '.metadata.generation' },
      same: /^\.metadata\.generation$/,
    },
    {
      column: { name: 'MESSAGE', type: 'string', jsonPath: '.status.feedback.message', priority: 1 },
      same: /(?:\.feedback\.|\bApplied\W+)message$/,
    },
  ];
}

/** The printer columns that a version of an XRD lacks. Crossplane gives them to the Claim too. */
export function missingColumns(xrd?: KubeObject, version?: Json): JsonObject[] {
  const present = asList(getPath(version, ['additionalPrinterColumns']));
  const isTaken = (name: string) => present.some((column) => textAt(column, 'name').toUpperCase() === name);
  return columnsOf(Boolean(getPath(xrd, ['spec', 'claimNames'])))
    .filter(({ same }) => !present.some((column) => same.test(textAt(column, 'jsonPath'))))
    .map(({ column }) => (isTaken(column.name) ? { ...column, name: `FEEDBACK-${column.name}` } : column));
}
