import type { Composed } from '../compose/compose.ts';
import { steadied } from '../health/steady.ts';
import type { ChainSettings } from '../input/chain-schema.ts';
import { shortened } from '../util/words.ts';

const LONGEST_QUOTE = 300;

export type Wording = (words: { message: string; quote?: string }) => string;

/** Joins our words with a provider's, once those are safe to show. */
export function wordingFor({ secrets }: Composed, settings: ChainSettings): Wording {
  return ({ message, quote }) => {
    if (!quote || settings.messages === 'Reasons') return message;
    const text = steadied(secrets.redactMessage(quote))
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim();
    return text ? `${message}: ${shortened(text, LONGEST_QUOTE)}` : message;
  };
}
