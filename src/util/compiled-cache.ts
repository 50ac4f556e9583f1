import { hash } from 'node:crypto';

/** What has not been asked for in this long makes room. */
export const IDLE_MS = 5 * 60_000;

/** About the memory that a text takes once compiled, as measured on Inputs and expressions of several styles. */
const bytesFor = (text: string): number => 800 + 2 * text.length + 70 * (text.match(/\w+/g)?.length ?? 0);

/** Of all caches, so that an Input counts with the expressions that were compiled for it, and not those that it shares. */
let bytesCompiled = 0;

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
    private readonly mostEntries = Infinity,
  ) {}

  get(text: string): Value {
    const now = performance.now();
    // A Map would keep the text, and tells long ones apart only by their length.
    const key = hash('sha256', text, 'base64');
    const known = this.entries.get(key);
    if (known) {
      known.usedAt = now;
      return known.value;
    }
    const before = bytesCompiled;
    const value = this.compile(text);
    bytesCompiled += bytesFor(text);
    const bytes = bytesCompiled - before;
    this.dropIdle(now);
    if (this.bytes + bytes <= this.mostBytes && this.entries.size < this.mostEntries) {
      this.entries.set(key, { value, bytes, usedAt: now });
      this.bytes += bytes;
    }
    return value;
  }

  private dropIdle(now: number): void {
    if (now - this.sweptAt < IDLE_MS / 10) return;
    this.sweptAt = now;
    for (const [key, { bytes, usedAt }] of this.entries) {
      if (now - usedAt < IDLE_MS) continue;
      this.entries.delete(key);
      this.bytes -= bytes;
    }
  }
}
