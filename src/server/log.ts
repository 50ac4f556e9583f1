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

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
