import { adoptionScenarios } from './adoption.ts';
import { editScenarios } from './edits.ts';
import { failureScenarios } from './failures.ts';
import { holdScenarios } from './holds.ts';
import { nestedScenarios } from './nested.ts';
import { orderScenarios } from './order.ts';
import { outputScenarios } from './outputs.ts';
import { rolloutScenarios } from './rollouts.ts';
import { slipScenarios } from './slips.ts';
import { unaidedScenarios } from './unaided.ts';

/** Those that wait for a timer come first, so that the others run meanwhile. */
export const scenarios = [
  ...unaidedScenarios,
  ...orderScenarios,
  ...adoptionScenarios,
  ...failureScenarios,
  ...outputScenarios,
  ...holdScenarios,
  ...slipScenarios,
  ...rolloutScenarios,
  ...nestedScenarios,
  ...editScenarios,
];
