import type { Edit } from '../../api/feedback.ts';
import { countersOf, hasGenerationOf, hasIntentOf, isEditOf, isPresentEdit } from '../../api/present-edit.ts';
import { generationOf, type KubeObject, resourceVersionOf } from '../../kube/object.ts';
import { feedbackOf, type Pair, topOf } from './pair.ts';

/** The edit to wait for. An empty goal stands for whatever the object asks for at the time. */
export interface Goal {
  generation?: number;
  resourceVersion?: string;
}

export const namesAnEdit = (goal: Goal): boolean => goal.generation !== undefined || goal.resourceVersion !== undefined;

export const isResourceVersion = (text: unknown): text is string => typeof text === 'string' && /^\d+$/.test(text);

const reaches = (version: string | undefined, wanted: string): boolean =>
  isResourceVersion(version) && BigInt(version) >= BigInt(wanted);

function isPresent(edit: Edit, pair: Pair): boolean {
  const top = topOf(pair);
  // A new revision raises the XR's generation well before the Claim's.
  const hasXr = !pair.partner || top === pair.partner || hasGenerationOf(edit, pair.partner);
  return hasGenerationOf(edit, pair.object) && hasXr && (!top || isPresentEdit(edit, top));
}

/** True if the edit's digest cannot be compared, so that only generations are left to go by. */
export function missesLabels(edit: Edit, pair: Pair): boolean {
  const top = topOf(pair);
  return top !== undefined && hasIntentOf(edit, top) === undefined;
}

/** Whether the counters alone prove that an edit is the one that the goal names, or a later one. */
export function hasReached(edit: Edit | undefined, pair: Pair, goal: Goal): boolean {
  const top = topOf(pair);
  if (!edit || (top && !isEditOf(edit, top))) return false;
  if (!namesAnEdit(goal)) return false;
  const { generation = 0, resourceVersion } = countersOf(edit, pair.object);
  return (
    generation >= (goal.generation ?? 0) && (!goal.resourceVersion || reaches(resourceVersion, goal.resourceVersion))
  );
}

/** Whether the object has got as far as the goal, so that a verdict on its present intent is one on the goal too. */
export function includesGoal(object: KubeObject, { generation = 0, resourceVersion }: Goal): boolean {
  if ((generationOf(object) ?? 0) < generation) return false;
  return !resourceVersion || reaches(resourceVersionOf(object), resourceVersion);
}

/** Whether an edit is the present one and includes the goal. Only a digest shows that a later write changed nothing. */
export function isGoal(edit: Edit | undefined, pair: Pair, goal: Goal): boolean {
  if (!edit || (goal.resourceVersion && missesLabels(edit, pair))) return false;
  return includesGoal(pair.object, goal) && isPresent(edit, pair);
}

/**
 * A no-op or status write gives a resourceVersion that the function never records. If the object, as it was at that
 * version, shows that the function had already seen its intent, this gives the counters recorded for that intent.
 */
export function recordedGoalOf(then: KubeObject): Goal | undefined {
  const observed = feedbackOf(then)?.observed;
  if (!observed || !isGoal(observed, { object: then }, { resourceVersion: resourceVersionOf(then) })) return undefined;
  const { resourceVersion } = countersOf(observed, then);
  return isResourceVersion(resourceVersion) ? { generation: generationOf(then), resourceVersion } : undefined;
}
