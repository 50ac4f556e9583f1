import { LRUCache } from 'lru-cache';
import { detached } from '../../util/detached.ts';
import type { Run } from '../run.ts';
import { Duration, HOUR, MILLISECOND, MINUTE, SECOND, Timestamp } from '../time.ts';
import { Mistake } from '../values.ts';
import { type Implementation, type Library, parsed } from './library.ts';

const MILLISECONDS_A_DAY = 86_400_000;

/** `read` is given a Date whose UTC fields show the clock in the zone. */
function field(read: (clock: Date) => number): Implementation {
  return (run, time: Timestamp, zone?: string) => {
    const seconds = Number(time.seconds) + (zone === undefined ? 0 : offsetIn(run, zone, time));
    return BigInt(read(new Date(seconds * 1000 + Number(time.nanosOfSecond / MILLISECOND))));
  };
}

export const TIME: Library = {
  'timestamp(timestamp): timestamp': (_, time: Timestamp) => time,
  'timestamp(int): timestamp': (_, seconds: bigint) => new Timestamp(seconds * SECOND),
  'timestamp(string): timestamp': (run, text: string) => {
    run.spend(10);
    return parsed(parseTimestamp(text), 'timestamp() needs a time that exists, written as 2026-01-31T12:00:00Z');
  },
  'duration(duration): duration': (_, duration: Duration) => duration,
  'duration(string): duration': (run, text: string) => {
    run.spend(4 * text.length);
    return parsed(parseDuration(text), 'duration() needs text such as 1h30m, in the units h, m, s, ms, us and ns');
  },
  'getFullYear(timestamp, string?): int': field((clock) => clock.getUTCFullYear()),
  'getMonth(timestamp, string?): int': field((clock) => clock.getUTCMonth()),
  'getDate(timestamp, string?): int': field((clock) => clock.getUTCDate()),
  'getDayOfMonth(timestamp, string?): int': field((clock) => clock.getUTCDate() - 1),
  'getDayOfWeek(timestamp, string?): int': field((clock) => clock.getUTCDay()),
  'getDayOfYear(timestamp, string?): int': field(
    (clock) => (clock.getTime() - new Date(clock).setUTCMonth(0, 1)) / MILLISECONDS_A_DAY,
  ),
  'getHours(timestamp, string?): int': field((clock) => clock.getUTCHours()),
  'getMinutes(timestamp, string?): int': field((clock) => clock.getUTCMinutes()),
  'getSeconds(timestamp, string?): int': field((clock) => clock.getUTCSeconds()),
  'getMilliseconds(timestamp, string?): int': field((clock) => clock.getUTCMilliseconds()),
  'getHours(duration): int': (_, { nanos }: Duration) => nanos / HOUR,
  'getMinutes(duration): int': (_, { nanos }: Duration) => nanos / MINUTE,
  'getSeconds(duration): int': (_, { nanos }: Duration) => nanos / SECOND,
  'getMilliseconds(duration): int': (_, { nanos }: Duration) => (nanos % SECOND) / MILLISECOND,
};

function parseTimestamp(text: string): Timestamp | undefined {
  const [, clock, fraction = '', zone = '00:00'] =
    /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.(\d+))?(?:Z|([+-]\d\d:\d\d))$/.exec(text) ?? [];
  const [date, offset] = [new Date(`${clock}Z`), parseOffset(zone)];
  // Date takes the 31st of April for the 1st of May.
  if (offset === undefined || date.toJSON() !== `${clock}.000Z`) return undefined;
  return new Timestamp(BigInt(date.getTime() / 1000 - offset) * SECOND + BigInt(fraction.slice(0, 9).padEnd(9, '0')));
}

const UNITS: Record<string, bigint> = {
  ns: 1n,
  us: 1_000n,
  '\u00b5s': 1_000n,
  '\u03bcs': 1_000n,
  ms: MILLISECOND,
  s: SECOND,
  m: MINUTE,
  h: HOUR,
};

function parseDuration(text: string): Duration | undefined {
  const unsigned = text.replace(/^[+-]/, '');
  if (unsigned === '0') return new Duration(0n);
  let [nanos, read] = [0n, 0];
  for (const [term, whole = '', fraction = '', unit = ''] of unsigned.matchAll(
    /(?=\.?\d)(\d*)(?:\.(\d*))?([nu\u00b5\u03bcm]?s|m|h)/gy,
  )) {
    nanos += (BigInt(whole + fraction) * (UNITS[unit] ?? 0n)) / 10n ** BigInt(fraction.length);
    read += term.length;
  }
  return read > 0 && read === unsigned.length ? new Duration(text.startsWith('-') ? -nanos : nanos) : undefined;
}

/** In seconds east of Greenwich. */
function parseOffset(text: string): number | undefined {
  const [, sign, hours, minutes, seconds = 0] = /^([+-]?)([01]?\d|2[0-3]):([0-5]\d)(?::(\d\d))?$/.exec(text) ?? [];
  if (hours === undefined) return undefined;
  return (sign === '-' ? -1 : 1) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
}

const zones = new LRUCache<string, Intl.DateTimeFormat>({
  max: 20,
  memoMethod(timeZone) {
    try {
      return new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
    } catch {
      throw new Mistake('the time zone is neither a name such as Europe/Paris nor an offset such as +01:00');
    }
  },
});

function offsetIn(run: Run, zone: string, time: Timestamp): number {
  const fixed = parseOffset(zone);
  if (fixed !== undefined) return fixed;
  run.spend(2_000);
  const written = zones.memo(detached(zone)).format(Number(time.seconds) * 1000);
  return parseOffset(written.split('GMT')[1] ?? '') ?? 0;
}
