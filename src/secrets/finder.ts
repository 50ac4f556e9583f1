export interface Span {
  start: number;
  end: number;
}

/** Shorter values turn up by chance in any text. */
export const SHORTEST_SECRET = 4;

export const REDACTED = '[redacted]';

const prefixAt = (text: string, at: number): number =>
  (text.charCodeAt(at) << 21) ^
  (text.charCodeAt(at + 1) << 14) ^
  (text.charCodeAt(at + 2) << 7) ^
  text.charCodeAt(at + 3);

/** Finds any number of words in one pass: the first four characters at a position say which lengths to look up. */
export class Finder<T> {
  private readonly words = new Map<string, T>();
  private readonly lengths = new Map<number, number[]>();

  add(word: string, meaning: T): void {
    if (this.words.has(word)) return;
    this.words.set(word, meaning);
    const prefix = prefixAt(word, 0);
    const lengths = this.lengths.get(prefix);
    if (!lengths) this.lengths.set(prefix, [word.length]);
    else if (!lengths.includes(word.length)) lengths.push(word.length);
  }

  get isEmpty(): boolean {
    return this.words.size === 0;
  }

  /** Overlapping ones too. */
  find(text: string): (Span & { meaning: T })[] {
    const found: (Span & { meaning: T })[] = [];
    const last = this.isEmpty ? -1 : text.length - SHORTEST_SECRET;
    for (let start = 0; start <= last; start++) {
      const lengths = this.lengths.get(prefixAt(text, start));
      if (!lengths) continue;
      for (const length of lengths) {
        const end = start + length;
        const meaning = end <= text.length ? this.words.get(text.slice(start, end)) : undefined;
        if (meaning !== undefined) found.push({ start, end, meaning });
      }
    }
    return found;
  }
}

/** Spans that touch or overlap become one mark. */
export function withoutSpans(text: string, spans: Span[]): string {
  let [clean, from] = ['', -1];
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    if (start > from) clean += `${text.slice(Math.max(from, 0), start)}${REDACTED}`;
    from = Math.max(from, end);
  }
  return clean + text.slice(Math.max(from, 0));
}
