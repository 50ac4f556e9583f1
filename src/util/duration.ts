import { asString } from './json.ts';

const SECONDS: Record<string, number> = { h: 3600, m: 60, s: 1 };

/** Reads a duration that has been validated, such as `1h30m`. */
export function secondsOf(duration: string): number {
  let seconds = 0;
  for (const [, count, unit = 's'] of duration.matchAll(/(\d+)([hms])/g))
    seconds += Number(count) * (SECONDS[unit] ?? 1);
  return seconds;
}

let last = { second: Number.NaN, text: '' };

/** Kubernetes' spelling of a time, in whole seconds. */
export function timestampOf(time: Date): string {
  const second = Math.floor(time.getTime() / 1000);
  if (second !== last.second) last = { second, text: `${time.toISOString().slice(0, 19)}Z` };
  return last.text;
}

/** In milliseconds. NaN for what is no time, so that any comparison with it is false. */
export const timeOf = (value: unknown): number => Date.parse(asString(value) ?? '');
