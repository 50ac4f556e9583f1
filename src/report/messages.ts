import type { Composed } from '../compose/compose.ts';
import { steadied } from '../health/steady.ts';
import type { ChainSettings } from '../input/chain-schema.ts';
import { quote } from '../secrets/quote.ts';

const LONGEST_QUOTE = 450;

export type Wording = (words: { message: string; quote?: string }) => string;

/** Joins our words with a provider's, once those are safe to show. */
export function wordingFor({ secrets }: Composed, settings: ChainSettings): Wording {
  return ({ message, quote: theirs }) => {
    if (!theirs || settings.messages === 'Reasons') return message;
    const text = quote(theirs, LONGEST_QUOTE, (whole) => steadied(secrets.redactMessage(whole)));
    return text ? `${message}: ${text}` : message;
  };
}
