import type { Feedback } from '../../api/feedback.ts';

export function formatSeconds(elapsed: number): string {
  const [minutes, seconds] = [Math.floor(elapsed / 60), Math.floor(elapsed % 60)];
  if (minutes >= 48 * 60) return `${Math.floor(minutes / (24 * 60))} days`;
  if (minutes >= 120) return `${Math.floor(minutes / 60)}h${String(minutes % 60).padStart(2, '0')}m`;
  return minutes > 0 ? `${minutes}m${String(seconds).padStart(2, '0')}s` : `${seconds}s`;
}

/** When an edit was seen, and how long it took to be applied. Undefined if the report does not say. */
export function timesOf({ observedTime, appliedTime }: Feedback['applied'] = {}): string | undefined {
  const seconds = (Date.parse(appliedTime ?? '') - Date.parse(observedTime ?? '')) / 1000;
  if (seconds >= 0) return `The edit was seen at ${observedTime}, and applied ${formatSeconds(seconds)} later.`;
  if (appliedTime) return `The edit was applied at ${appliedTime}.`;
  return observedTime && `The edit was seen at ${observedTime}.`;
}
