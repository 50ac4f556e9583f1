export const EXIT = { ok: 0, failed: 1, timedOut: 2, unverified: 3, error: 4 } as const;

/** An error that has an exit code of its own. Any other ends the command with `EXIT.error`. */
export class ExitError extends Error {
  constructor(
    readonly exitCode: number,
    message: string,
  ) {
    super(message);
  }
}
