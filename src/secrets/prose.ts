import { type KubeObject, nameOf, specOf } from '../kube/object.ts';
import type { Span } from './finder.ts';
import { scalarsIn } from './sources.ts';

/** A short quotation, or else all up to the next blank. */
const TOKEN = /"[^"]{1,64}"|'[^']{1,64}'|\S+/g;
const PUNCTUATED = /^([("'`[{]{0,3})(.*?)([)"'`\]}:,;.]{0,3})$/s;

const WORD = /^([A-Za-z][a-z]{0,15}('[st])?|[A-Z]{2,5}|.{0,3})$/;
/** Followed by a colon, as in "InvalidParameterValue:". */
const ERROR_CODE = /^([A-Z]{1,4}[a-z]{1,15})+[A-Z]{0,3}$/;
const ANNOUNCES_SECRET = /(password|passphrase|secret|token|key)s?$/i;

const squeezed = (text: string): string => text.replaceAll('_', '').toLowerCase();

/**
 * For a message that may quote a secret whose value is unknown: all that is neither a plain word, nor an error's code,
 * nor written in the spec of the resource that says it.
 */
export function allButProseIn(message: string, speaker: KubeObject): Span[] {
  const open = new Set([nameOf(speaker) ?? '', ...scalarsIn(specOf(speaker)).flat()].map(squeezed));
  const spans: Span[] = [];
  let previous = '';
  for (const { 0: token, index } of message.matchAll(TOKEN)) {
    const [, before = '', text = '', after = ''] = PUNCTUATED.exec(token) ?? [];
    const isSingledOut = /["'`]/.test(before) || (ANNOUNCES_SECRET.test(previous) && text.length > 4);
    const isProse = !isSingledOut && (WORD.test(text) || (after === ':' && ERROR_CODE.test(text)));
    const start = index + before.length;
    if (text && !isProse && !open.has(squeezed(text))) spans.push({ start, end: start + text.length });
    previous = text;
  }
  return spans;
}
