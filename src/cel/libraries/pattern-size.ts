/** One piece of an RE2 pattern. A repetition count is captured, and so is the text of a `\Q…\E`. */
const PIECE = new RegExp(
  [
    /\{(\d+)(?:,(\d*))?\}/,
    /\\Q(.*?)(?:\\E|$)/,
    /\\[pPx]\{[^}]*\}|\\./,
    /\[\^?\]?(?:\[:\^?[a-z]+:\]|\\.|[^\]\\])*\]?/,
    /\(\?[imsU-]*\)|./,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gs',
);

/**
 * About how many instructions a pattern compiles to, without compiling it. Each repetition is written out, so a short
 * pattern can take seconds and hundreds of megabytes. re2js offers no limit on that but its own, of over a million.
 */
export function estimatedSizeOf(pattern: string): number {
  const enclosing: number[] = [];
  let size = 0;
  /** The size of what a count here would repeat. */
  let last = 0;
  for (const [piece, least, most, quoted] of pattern.matchAll(PIECE)) {
    // Flags and an empty quotation stand for nothing, and a count after them repeats what came before.
    if (quoted === '' || piece.startsWith('(?')) continue;
    if (least !== undefined || '*+?'.includes(piece)) {
      const repeated = last * Math.max(1, Number(most || least || 1));
      [size, last] = [size - last + repeated, repeated];
    } else if (piece === '(') {
      enclosing.push(size);
      [size, last] = [0, 0];
    } else if (piece === ')') {
      last = size + 1;
      size = (enclosing.pop() ?? 0) + last;
    } else [size, last] = [size + (quoted?.length ?? 1), 1];
  }
  return enclosing.reduce((sum, part) => sum + part, size);
}
