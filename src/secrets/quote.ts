import { stripVTControlCharacters } from 'node:util';
import { withoutSpans } from './finder.ts';
import { credentialsIn } from './shapes.ts';

const LONGEST_QUOTE = 1_000;
const GAP = ' … ';

/**
 * The one way out for text that came from a cluster: without credentials, on one line, and no longer than `length`.
 * A caller that knows secret values gives its own `redact`. That searches `oneLine` of the text, since a colour code or
 * a line break can split a secret.
 */
export function quote(text: string, length = LONGEST_QUOTE, redact = withoutCredentials): string {
  // A cut could split a secret, so it comes last.
  return abridged(oneLine(redact(text)), length);
}

/** For text that is free of secrets already, such as a name. It can then neither steer a terminal nor forge a line. */
export const oneLine = (text: string): string =>
  stripVTControlCharacters(text)
    .replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ')
    .trim();

/** Keeps both ends: an error begins with what was tried, and gives its cause next or last. */
export function abridged(text: string, length: number): string {
  if (text.length <= length) return text;
  const head = Math.floor(((length - GAP.length) * 2) / 3);
  const tail = length - GAP.length - head;
  // Half of a surrogate pair would not encode.
  return (text.slice(0, head) + GAP + text.slice(-tail)).replace(/\p{Surrogate}/gu, '');
}

function withoutCredentials(text: string): string {
  const line = oneLine(text);
  return withoutSpans(line, credentialsIn(line));
}
