import { conditionOf, generationOf, isPaused, type KubeObject, nameOf, specOf, statusOf } from '../../kube/object.ts';
import { timeOf } from '../../util/duration.ts';
import { describeCommand } from '../suggest.ts';
import type { Assessment } from './assessment.ts';
import { feedbackOf } from './pair.ts';

// An upgrade of a Function makes no Composition revision and wakes no XR, and no XR records which release it has run.
// So only time tells: by default Crossplane reconciles each XR once a minute, give or take a tenth.
const EVERY_XR_RUNS_WITHIN_SECONDS = 75;

export interface Upgrade {
  name?: string;
  /** When the new release became healthy, in milliseconds. */
  time: number;
}

/** Undefined if the Function runs the package that it asks for, or is paused and so will not change. */
export function awaitedInstallOf(fn: KubeObject): Assessment | undefined {
  const isCurrent = statusOf(fn).currentIdentifier === specOf(fn).package;
  const healthy = conditionOf(fn, 'Healthy');
  if (isPaused(fn) || (isCurrent && healthy?.status === 'True')) return undefined;
  const why = healthy?.status !== 'True' && healthy?.message ? `: ${healthy.message}` : '';
  return {
    state: 'Pending',
    reason: 'FunctionNotReady',
    message: `the Function ${nameOf(fn)} does not run ${specOf(fn).package} yet${why}`,
    hints: [`See: ${describeCommand({ kind: 'function.pkg.crossplane.io', name: nameOf(fn) })}`],
  };
}

/** The last upgrade of any of these Functions, if some XRs may have yet to run it. */
export const recentUpgradeOf = (functions: KubeObject[], now: Date): Upgrade | undefined =>
  functions
    .filter((fn) => (generationOf(fn) ?? 0) > 1)
    .map((fn) => ({ name: nameOf(fn), time: timeOf(conditionOf(fn, 'Healthy')?.lastTransitionTime) }))
    .filter(({ time }) => now.getTime() - time < EVERY_XR_RUNS_WITHIN_SECONDS * 1000)
    .sort((a, b) => b.time - a.time)[0];

/** A verdict on an edit from before the upgrade, good or bad, may be that of the old release. */
export function underUpgrade(assessment: Assessment, xr: KubeObject, upgrade: Upgrade | undefined): Assessment {
  const isUndecided =
    assessment.state === 'Progressing' || assessment.state === 'Pending' || assessment.state === 'Paused';
  if (!upgrade || isUndecided || timeOf(feedbackOf(xr)?.observed?.observedTime) > upgrade.time) return assessment;
  const message = `it runs the upgraded Function ${upgrade.name} at its next reconcile, within about a minute`;
  return { state: 'Pending', reason: 'FunctionUpgraded', message };
}
