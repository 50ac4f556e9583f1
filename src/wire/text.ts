const MAX_CACHED_BYTES = 64;
const SLOTS = 4096;

/** Keys and short values recur in every call. Finding one again is cheaper than making it, and so is using it as a key. */
const recent: string[] = new Array(SLOTS).fill('');

export function textAt(buffer: Buffer, start: number, end: number): string {
  if (end - start > MAX_CACHED_BYTES) return buffer.toString('utf8', start, end);
  let hash = 0;
  let bits = 0;
  for (let at = start; at < end; at++) {
    hash = (Math.imul(hash, 31) + (buffer[at] as number)) | 0;
    bits |= buffer[at] as number;
  }
  if (bits >= 0x80) return buffer.toString('utf8', start, end);
  const slot = (hash ^ (hash >>> 12)) & (SLOTS - 1);
  if (!spells(recent[slot] as string, buffer, start, end)) recent[slot] = buffer.toString('latin1', start, end);
  return recent[slot] as string;
}

function spells(text: string, buffer: Buffer, start: number, end: number): boolean {
  if (text.length !== end - start) return false;
  for (let i = 0; i < text.length; i++) if (text.charCodeAt(i) !== buffer[start + i]) return false;
  return true;
}
