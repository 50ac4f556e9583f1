import { conditionOf, type KubeObject } from '../kube/object.ts';
import { asString } from '../util/json.ts';

/** The XRD may have no `status.feedback`, so this list is stored in a condition. Its spelling is part of format 1. */
const HELD_BACK = 'Held back, as the XRD does not declare them or gives them another type: ';

/** The first line of the FeedbackConfigured condition, while status fields are held back. */
export const writeHeldBack = (labels: readonly string[]): string => HELD_BACK + labels.join(', ');

/** Tells whether the last call named a field as held back. Undefined if it named none. */
export function readHeldBack(xr: KubeObject): ((label: string) => boolean) | undefined {
  const message = asString(conditionOf(xr, 'FeedbackConfigured')?.message);
  if (!message?.startsWith(HELD_BACK)) return undefined;
  const list = `, ${message.slice(HELD_BACK.length).split('\n', 1)[0]}, `;
  return (label) => list.includes(`, ${label}, `);
}
