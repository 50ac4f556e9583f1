import type { Edit } from '../../model/feedback.ts';
import { intentDigestOf } from '../../model/intent.ts';
import { generationOf, type KubeObject, resourceVersionOf, uidOf } from '../../model/kube.ts';
import { claimRefOf, countersOf, feedbackOf, type Subject } from './subject.ts';

/** The edit to wait for. An empty goal stands for whatever the object asks for at the time. */
export interface Goal {
  generation?: number;
  resourceVersion?: string;
}

export const isResourceVersion = (text: unknown): text is string => typeof text === 'string' && /^\d+$/.test(text);

const reaches = (version: string | undefined, wanted: string): boolean =>
  isResourceVersion(version) && BigInt(version) >= BigInt(wanted);

/** The object whose uid and intent an edit records. Undefined for an XR whose Claim we cannot see. */
const topOf = ({ object, partner }: Subject): KubeObject | undefined => (claimRefOf(object) ? partner : object);

function isAbout(edit: Edit, subject: Subject): boolean {
  const top = topOf(subject);
  return !top || edit.uid === uidOf(top);
}

/** After A → B → A the digest matches the old marker again, so the generation has to be reached as well. */
export function isPresent(edit: Edit | undefined, subject: Subject): boolean {
  if (!edit || !isAbout(edit, subject)) return false;
  const top = topOf(subject);
  const hasSeen = (object: KubeObject) => (countersOf(edit, object).generation ?? 0) >= (generationOf(object) ?? 0);
  return hasSeen(subject.object) && (!top || (hasSeen(top) && edit.intentDigest === intentDigestOf(top)));
}

/** Whether the counters alone prove that an edit is the one that the goal names, or a later one. */
export function hasReached(edit: Edit | undefined, subject: Subject, goal: Goal): boolean {
  if (!edit || !isAbout(edit, subject)) return false;
  if (goal.generation === undefined && goal.resourceVersion === undefined) return false;
  const { generation = 0, resourceVersion } = countersOf(edit, subject.object);
  return (
    generation >= (goal.generation ?? 0) && (!goal.resourceVersion || reaches(resourceVersion, goal.resourceVersion))
  );
}

/** Whether the object has got as far as the goal, so that a verdict on its present intent is one on the goal too. */
export function includesGoal(object: KubeObject, { generation = 0, resourceVersion }: Goal): boolean {
  if ((generationOf(object) ?? 0) < generation) return false;
  return !resourceVersion || reaches(resourceVersionOf(object), resourceVersion);
}

/**
 * A no-op or status write gives a resourceVersion that the function never records. If the object, as it was at that
 * version, shows that the function had already seen its intent, this gives the counters recorded for that intent.
 */
export function recordedGoalOf(then: KubeObject): Goal | undefined {
  const observed = feedbackOf(then)?.observed;
  if (!observed || !isPresent(observed, { object: then })) return undefined;
  const { resourceVersion } = countersOf(observed, then);
  return isResourceVersion(resourceVersion) ? { generation: generationOf(then), resourceVersion } : undefined;
}
