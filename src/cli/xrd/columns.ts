import { asList, getPath, type Json, type JsonObject } from '../../util/json.ts';
import { textAt } from './project.ts';

/** Each with the paths of the columns that show the same. A message is long, so only `-o wide` shows it. */
const COLUMNS = [
  {
    column: { name: 'VERDICT', type: 'string', jsonPath: '.status.feedback.phase' },
    same: /\.feedback\.phase$|\bApplied\W+(?:status|reason)$/,
  },
  {
    column: { name: 'MESSAGE', type: 'string', jsonPath: '.status.feedback.message', priority: 1 },
    same: /(?:\.feedback\.|\bApplied\W+)message$/,
  },
];

/** The printer columns that a version of an XRD lacks. Crossplane gives them to the Claim too. */
export function missingColumns(version?: Json): JsonObject[] {
  const present = asList(getPath(version, ['additionalPrinterColumns']));
  const isTaken = (name: string) => present.some((column) => textAt(column, 'name').toUpperCase() === name);
  return COLUMNS.filter(({ same }) => !present.some((column) => same.test(textAt(column, 'jsonPath')))).map(
    ({ column }) => (isTaken(column.name) ? { ...column, name: `FEEDBACK-${column.name}` } : column),
  );
}
