import { driftScenarios } from './drift.ts';
import { editScenarios } from './edits.ts';
import { failureScenarios } from './failures.ts';
import { orderScenarios } from './order.ts';
import { referenceScenarios } from './references.ts';

/** The long ones come first, so that the others run meanwhile. */
export const scenarios = [
  ...failureScenarios,
  ...orderScenarios,
  ...driftScenarios,
  ...editScenarios,
  ...referenceScenarios,
];
