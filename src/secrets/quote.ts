import { stripVTControlCharacters } from 'node:util';
import { withoutSpans } from './finder.ts';
import { credentialsIn } from './shapes.ts';

const LONGEST_QUOTE = 1_000;
const GAP = ' … ';

/**
 * The one way out for text that came from a cluster: without credentials, on one line, and no longer than `length`.
 * A caller that knows secret values gives its own `redact`.
 */
export function quote(text: string, length = LONGEST_QUOTE, redact = withoutCredentials): string {
  // Colour codes could split a secret, and so could a cut. So the first go before redaction, and the second comes after.
  return abridged(oneLine(redact(stripVTControlCharacters(text))), length);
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

const withoutCredentials = (text: string): string => withoutSpans(text, credentialsIn(text));
