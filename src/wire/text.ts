const MAX_BYTES = 64;
const SLOT_BITS = 12;

// Keys and short values recur in every call. Finding one again is cheaper than making it, and so is using it as a key.
const texts: string[] = new Array(2 ** SLOT_BITS).fill('');
const lengths = new Uint8Array(texts.length);
const spellings = new Uint8Array(texts.length * MAX_BYTES);

/** Decodes UTF-8. */
export function textAt(buffer: Buffer, start: number, end: number): string {
  const length = end - start;
  if (length < 2 || length > MAX_BYTES) return uncached(buffer, start, end);
  const slot = slotFor(buffer, start, end);
  const offset = slot * MAX_BYTES - start;
  let at = start;
  if (lengths[slot] === length) while (at < end && spellings[offset + at] === buffer[at]) at++;
  if (at < end) {
    for (; at < end; at++) spellings[offset + at] = buffer[at] as number;
    lengths[slot] = length;
    texts[slot] = buffer.toString(undefined, start, end);
  }
  return texts[slot] as string;
}

function uncached(buffer: Buffer, start: number, end: number): string {
  const first = buffer[start] as number;
  return end - start === 1 && first < 0x80 ? String.fromCharCode(first) : buffer.toString(undefined, start, end);
}

/** Samples a few bytes. Texts that share a slot only push each other out. */
function slotFor(buffer: Buffer, start: number, end: number): number {
  const sample =
    ((buffer[start] as number) << 24) |
    ((buffer[(start + end) >> 1] as number) << 16) |
    ((buffer[end - 2] as number) << 8) |
    (buffer[end - 1] as number);
  return Math.imul(sample + (end - start) * 7919, 0x9e3779b1) >>> (32 - SLOT_BITS);
}
