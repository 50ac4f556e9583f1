import type { Feedback } from '../api/feedback.ts';
import { type CurrentEdit, isSameEdit } from '../chain/edit/edit.ts';
import type { Followed } from '../chain/follow.ts';
import { TURN_SECONDS } from '../chain/wake.ts';
import type { ChainSettings } from '../input/chain-schema.ts';
import { conditionOf, type KubeObject, metadataOf } from '../kube/object.ts';
import type { Memory } from '../memory/memory.ts';
import { secondsOf, timeOf } from '../util/duration.ts';
import { asList, getPath } from '../util/json.ts';

const CATCH_UP_SECONDS = 3;
const WAITING_SECONDS = 10;

export const settledSecondsOf = (settings: ChainSettings): number => secondsOf(settings.ttl ?? '1m');

export interface Moment {
  xr: KubeObject;
  edit: CurrentEdit;
  memory: Memory;
  resources: readonly Followed[];
  settings: ChainSettings;
  now: Date;
}

const ttlsSince = (time: unknown, { now, settings }: Moment): number =>
  (now.getTime() - timeOf(time)) / 1000 / settledSecondsOf(settings);

/** Crossplane does not watch the Claim, so only the TTL notices what happens to it. */
export function ttlSecondsOf({ phase, failing }: Feedback, moment: Moment): number {
  const { xr, edit, memory, resources, settings } = moment;
  const settled = settledSecondsOf(settings);
  const last = conditionOf(xr, 'Applied');
  const wasOpen = memory.feedback ? memory.feedback.reason === edit.open?.reason : last?.reason === 'Progressing';
  const isStuck = wasOpen && ttlsSince(last?.lastTransitionTime, moment) > 5;
  const isCatchingUp = edit.open ? edit.open.phase === 'Progressing' && !isStuck : edit.owedWriteBack;
  if (isCatchingUp) return Math.min(settled, CATCH_UP_SECONDS);
  if (phase === 'Progressing' && resources.some((it) => it.look)) return Math.min(settled, TURN_SECONDS);
  // A failure is looked at again until it counts as lasting, and for as long as its provider is woken.
  const isWatched =
    phase === 'Failed' && ((memory.feedback && !failing) || resources.some((it) => it.look?.failingSince));
  return edit.open || phase === 'Progressing' || isWatched ? Math.min(settled, WAITING_SECONDS) : settled;
}

/**
 * Whether to ask again about a field that the XRD is known to lack: at an edit, in the first few TTLs after the gap was
 * named, and then in every tenth. Noting when we last asked would be a write, so the time is told by the condition.
 */
export function isRecheckDue(moment: Moment): boolean {
  const { xr, edit, memory, resources } = moment;
  const age = ttlsSince(conditionOf(xr, 'FeedbackConfigured')?.lastTransitionTime, moment);
  // Crossplane varies a TTL by a tenth either way.
  if (age >= 0.9 && (age < 4 || age % 10 < 1.2)) return true;
  if (memory.feedback) return !isSameEdit(memory.feedback.observed, edit);

  if (resources.some(({ outcome }) => outcome.reason === 'AwaitingApply')) return true;
  const wasJustEdited = (entry: unknown) =>
    !getPath(entry, ['subresource']) && ttlsSince(getPath(entry, ['time']), moment) < 0.05;
  return asList(metadataOf(xr).managedFields).some(wasJustEdited);
}
