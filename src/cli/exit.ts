export const EXIT = { ok: 0, failed: 1, timedOut: 2, unverified: 3, error: 4 } as const;
