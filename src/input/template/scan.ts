/** Literal text, or the source of an expression. `open` marks a `${` that is never closed. */
export type Piece = string | { source: string; open?: true };

/** Splits text at its expressions, in one pass. `$${` is a literal `${`. */
export function scan(text: string): Piece[] {
  const pieces: Piece[] = [];
  let literal = '';
  let from = 0;
  for (let at = text.indexOf('${'); at >= 0; at = text.indexOf('${', from)) {
    if (at > from && text[at - 1] === '$') {
      literal += `${text.slice(from, at)}{`;
      from = at + 2;
      continue;
    }
    const end = closingBrace(text, at + 2);
    const source = text.slice(at + 2, end);
    pieces.push(literal + text.slice(from, at), end < text.length ? { source } : { source, open: true });
    literal = '';
    from = end + 1;
  }
  pieces.push(literal + text.slice(from));
  return pieces.filter((piece) => piece !== '');
}

/** Braces in CEL's maps, strings and comments do not count. Gives the text's length if there is none. */
function closingBrace(text: string, from: number): number {
  let depth = 0;
  for (let at = from; at < text.length; at++) {
    const char = text[at];
    if (char === '"' || char === "'") at = endOfString(text, at);
    else if (char === '{') depth++;
    else if (char === '}' && depth-- === 0) return at;
    else if (char === '/' && text[at + 1] === '/') at = endOf(text, '\n', at);
  }
  return text.length;
}

function endOf(text: string, mark: string, from: number): number {
  const at = text.indexOf(mark, from);
  return at < 0 ? text.length : at;
}

function endOfString(text: string, start: number): number {
  const triple = text.charAt(start).repeat(3);
  const quote = text.startsWith(triple, start) ? triple : text.charAt(start);
  const isRaw = /(?<!\w)(b?r|rb)$/i.test(text.slice(Math.max(0, start - 3), start));
  for (let at = start + quote.length; at < text.length; at++) {
    if (text[at] === '\\' && !isRaw) at++;
    else if (text.startsWith(quote, at)) return at + quote.length - 1;
  }
  return text.length;
}

/** The source with its strings blanked out, for looking at its names. */
export function withoutStrings(source: string): string {
  let code = '';
  for (let at = 0; at < source.length; at++) {
    const quoted = source[at] === '"' || source[at] === "'";
    code += quoted ? '""' : source[at];
    if (quoted) at = endOfString(source, at);
  }
  return code;
}

/** A YAML block scalar ends in a newline, which must not turn its one expression into text. */
export function soleSourceOf([first, second, ...more]: Piece[]): string | undefined {
  const alone = more.length === 0 && (second === undefined || second === '\n');
  return alone && typeof first === 'object' && !first.open ? first.source : undefined;
}

/** A glob that fits every text that a template can give. */
export function globOf(template: string): string {
  const pieces = scan(template);
  if (soleSourceOf(pieces) !== undefined) return '*';
  return pieces
    .map((piece) => (typeof piece === 'string' ? piece : '*'))
    .join('')
    .replace(/\*+/g, '*');
}
