/** What has not been asked for in this long makes room. */
export const IDLE_MS = 5 * 60_000;

/** Compiled text takes about this much memory for each word in it, and for having any. */
const BYTES_PER_WORD = 250;
const BYTES_PER_ENTRY = 1000;

interface Entry<Value> {
  value: Value;
  bytes: number;
  usedAt: number;
}

/**
 * Keeps what was compiled from a text. When it is full, it keeps what it has and compiles newcomers each time. Crossplane
 * goes round its XRs in turn, so dropping the least recently used would always drop what is about to be needed.
 */
export class CompiledCache<Value> {
  private readonly entries = new Map<string, Entry<Value>>();
  private bytes = 0;
  private sweptAt = -Infinity;

  constructor(
    private readonly mostBytes: number,
    private readonly compile: (text: string) => Value,
  ) {}

  get(text: string): Value {
    const now = performance.now();
    const known = this.entries.get(text);
    if (known) {
      known.usedAt = now;
      return known.value;
    }
    const value = this.compile(text);
    this.dropIdle(now);
    const bytes = BYTES_PER_ENTRY + 2 * text.length + BYTES_PER_WORD * (text.match(/\w+/g)?.length ?? 0);
    if (this.bytes + bytes <= this.mostBytes) {
      this.entries.set(text, { value, bytes, usedAt: now });
      this.bytes += bytes;
    }
    return value;
  }

  private dropIdle(now: number): void {
    if (now - this.sweptAt < IDLE_MS / 10) return;
    this.sweptAt = now;
    for (const [text, { bytes, usedAt }] of this.entries) {
      if (now - usedAt < IDLE_MS) continue;
      this.entries.delete(text);
      this.bytes -= bytes;
    }
  }
}
