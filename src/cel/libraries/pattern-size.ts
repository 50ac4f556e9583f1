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

/** What is known of a group, or of the whole pattern, as far as it has been read. */
interface Group {
  /** Its last piece repeats without limit. */
  endsInRepeat: boolean;
  /** Such a repeat is followed by a piece that has to match too. */
  waits: boolean;
  hasChoice: boolean;
}

/**
 * Whether a search can read any distance beyond the match that it gives, as `a.*z|a` does in "aaaa". That takes a
 * repeat which waits for a further piece, in a part of the pattern that a match can do without.
 */
export function mayReadFarPastMatch(pattern: string): boolean {
  const opened = (): Group => ({ endsInRepeat: false, waits: false, hasChoice: false });
  const enclosing: Group[] = [];
  let group = opened();
  let closed: Group | undefined;
  for (const [piece, least, most] of pattern.matchAll(PIECE)) {
    const last = closed;
    closed = undefined;
    if (least !== undefined || '*+?'.includes(piece)) {
      if (last?.waits) return true;
      group.endsInRepeat ||= piece === '*' || piece === '+' || most === '';
    } else if (piece === '|') {
      Object.assign(group, { endsInRepeat: false, hasChoice: true });
    } else if (piece === ')') {
      [closed, group] = [group, enclosing.pop() ?? opened()];
      if (closed.waits && closed.hasChoice) return true;
      // Any of its choices may have ended in a repeat.
      group.endsInRepeat = closed.endsInRepeat || closed.hasChoice;
      group.waits ||= closed.waits;
    } else {
      Object.assign(group, { endsInRepeat: false, waits: group.waits || group.endsInRepeat });
      if (piece !== '(') continue;
      enclosing.push(group);
      group = opened();
    }
  }
  return group.waits && group.hasChoice;
}
