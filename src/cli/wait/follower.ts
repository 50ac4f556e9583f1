import type { KubeObject } from '../../kube/object.ts';
import type { Assessment } from '../assess/assessment.ts';
import type { Suspect } from '../causes/causes.ts';
import type { ObjectKey } from '../cluster/object-key.ts';
import { exitCodeOf, type Terms } from './outcome.ts';

/** An assessment, with what the clock makes of it. */
export interface Judgement {
  assessment: Assessment;
  /** In seconds since the command began: when the state was first seen, and when it was last judged. */
  since: number;
  elapsed: number;
  /** Undefined while there is reason to go on waiting. */
  exitCode?: number;
}

/** Follows one object that the user has named. */
export interface Follower {
  readonly key: ObjectKey;
  /** The object as it was last seen. */
  readonly object?: KubeObject;
  /** Throws if the cluster cannot be read just now. */
  judge(elapsed: number, previous: Judgement | undefined): Judgement;
  /** The Claims and XRs behind the last assessment whose Pods and Events may say more, the worst first. */
  suspectsIn?(assessment: Assessment): Suspect[];
  /** Further fields for `-o json`. */
  readonly details?: object;
}

export function judge(
  assessment: Assessment,
  elapsed: number,
  previous: Judgement | undefined,
  terms: Terms,
): Judgement {
  const since = previous?.assessment.state === assessment.state ? previous.since : elapsed;
  return { assessment, since, elapsed, exitCode: exitCodeOf(assessment, { elapsed, lasted: elapsed - since }, terms) };
}
