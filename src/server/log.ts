type Details = Record<string, string | number | boolean | undefined>;

/** Takes scalars only, so that no object body can end up in a log. */
export type Log = Record<'debug' | 'info' | 'warn' | 'error', (message: string, details?: Details) => void>;

/** Writes one JSON object a line to standard output. */
export function createLog(debug: boolean): Log {
  // A reader that has gone away is no reason to stop serving.
  process.stdout.on('error', () => {});
  const at = (level: string) => (msg: string, details?: Details) => {
    process.stdout.write(`${JSON.stringify({ time: new Date().toISOString(), level, msg, ...details })}\n`);
  };
  return { debug: debug ? at('debug') : () => {}, info: at('info'), warn: at('warn'), error: at('error') };
}

const REPEAT_AFTER_MS = 60_000;

/**
 * For what a client can cause as often as it likes. Each cause is logged at most once a minute, with how often it has
 * come up since its last line. `cause` must be one of a fixed set of texts.
 */
export function rarely(write: Log['warn'], message: string): (cause: string, details?: Details) => void {
  const causes = new Map<string, { loggedAt: number; count: number }>();
  return (cause, details) => {
    const seen = causes.get(cause) ?? { loggedAt: -Infinity, count: 0 };
    causes.set(cause, seen);
    seen.count++;
    if (performance.now() - seen.loggedAt < REPEAT_AFTER_MS) return;
    write(message, { cause, ...details, count: seen.count });
    causes.set(cause, { loggedAt: performance.now(), count: 0 });
  };
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
