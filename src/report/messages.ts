import type { FunctionRequest } from '../api/call.ts';
import type { Composed } from '../compose/compose.ts';
import type { ChainSettings } from '../input/chain-schema.ts';
import { shortened } from '../util/words.ts';

const LONGEST_QUOTE = 300;
/** These differ at each retry, and every new message is a write to the XR. */
const VOLATILE = /(request[ _-]?id"?[:= ]+"?)[\w=+/-]+|\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d[\d.]*Z?/gi;

export type Wording = (words: { message: string; quote?: string }) => string;

/** Joins our words with a provider's, once those are safe to show. */
export function wordingFor(_request: FunctionRequest, { secrets }: Composed, settings: ChainSettings): Wording {
  return ({ message, quote }) => {
    if (!quote || settings.messages === 'Reasons') return message;
    const text = secrets
      .redactMessage(quote)
      .replace(VOLATILE, '$1…')
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim();
    return text ? `${message}: ${shortened(text, LONGEST_QUOTE)}` : message;
  };
}
