import type { Phase, ResourceReport } from '../api/feedback.ts';
import type { Call } from '../chain/call.ts';
import { isSameEdit } from '../chain/edit/edit.ts';
import { conditionOf } from '../kube/object.ts';
import { timeOf } from '../util/duration.ts';

/** An error that passes within this time fails nothing in a GitOps tool. */
const FAILING_SECONDS = 30;

/** Whether the present edit has been Failed for long enough that the error is no passing one. */
export function isFailing(
  phase: Phase,
  resources: readonly ResourceReport[],
  { xr, edit, memory, now, isLive }: Pick<Call, 'xr' | 'edit' | 'memory' | 'now' | 'isLive'>,
): boolean {
  if (phase !== 'Failed') return false;
  const last = memory.feedback;
  if (!isLive) return true;
  if (last?.phase !== 'Failed' || !isSameEdit(last.observed, edit)) return false;
  const times = resources.filter((it) => it.phase === 'Failed').map((it) => timeOf(it.lastTransitionTime));
  const failed = times.length > 0 ? Math.min(...times) : timeOf(conditionOf(xr, 'Applied')?.lastTransitionTime);
  return (
    last.failing === true ||
    now.getTime() - Math.max(failed || 0, timeOf(edit.observed.observedTime) || 0) >= FAILING_SECONDS * 1000
  );
}
