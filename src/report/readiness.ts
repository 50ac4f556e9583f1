import type { Followed } from '../chain/follow.ts';
import type { Composed } from '../compose/compose.ts';
import { blocksReadiness } from '../compose/hold.ts';
import type { Input } from '../input/load.ts';

/** Undefined leaves a resource's ready value as it is: an explicit one always stands. */
export function readyOf({ name, health }: Followed, composed: Composed, input: Input): boolean | undefined {
  const explicit = composed.resources.get(name)?.ready;
  if (explicit !== undefined) return explicit;
  const hold = composed.holds.get(name);
  if (hold && blocksReadiness(hold)) return false;
  return input.readiness === 'Health' || composed.own.has(name) ? health.healthy === 'True' : undefined;
}
