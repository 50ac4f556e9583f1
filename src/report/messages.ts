import type { Composed } from '../compose/compose.ts';
import type { ChainSettings } from '../input/chain-schema.ts';
import type { FunctionRequest } from '../model/call.ts';
import { secretsIn, storedDataOf } from '../model/secrets.ts';
import { shortened } from '../model/words.ts';

const LONGEST_QUOTE = 300;
/** Read past what is kept, so that a secret which straddles the cut is still found whole. */
const LONGEST_READ = 16_384;
/** Shorter values turn up by chance in any text. */
const SHORTEST_SECRET = 4;
/** These differ at each retry, and every new message is a write to the XR. */
const VOLATILE = /(request[ _-]?id"?[:= ]+"?)[\w=+/-]+|\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d[\d.]*Z?/gi;

export type Wording = (words: { message: string; quote?: string }) => string;

/** Joins our words with a provider's, once those are safe to show. */
export function wordingFor(request: FunctionRequest, composed: Composed, settings: ChainSettings): Wording {
  let secrets: string[] | undefined;
  return ({ message, quote }) => {
    if (!quote || settings.messages === 'Reasons') return message;
    secrets ??= knownSecretsOf(request, composed);
    const text = withoutSecrets(quote, secrets)
      .replace(VOLATILE, '$1…')
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim();
    return text ? `${message}: ${shortened(text, LONGEST_QUOTE)}` : message;
  };
}

function withoutSecrets(quote: string, secrets: readonly string[]): string {
  const hidden = new Uint8Array(Math.min(quote.length, LONGEST_READ));
  // Marking first and replacing afterwards also hides secrets that overlap.
  for (const secret of secrets) {
    const text = quote.slice(0, hidden.length + secret.length);
    for (let at = text.indexOf(secret); at >= 0; at = text.indexOf(secret, at + 1))
      hidden.fill(1, at, at + secret.length);
  }
  let clean = '';
  hidden.forEach((isHidden, i) => {
    if (!isHidden) clean += quote[i];
    else if (!hidden[i - 1]) clean += '[redacted]';
  });
  return clean;
}

/** Every secret value in the request, in each spelling that an error is likely to repeat it in. */
function knownSecretsOf({ observed, desired, required }: FunctionRequest, composed: Composed): string[] {
  const resources = [
    observed.composite,
    desired.composite,
    ...observed.resources.values(),
    ...composed.resources.values(),
  ];
  const objects = [...resources.map(({ object }) => object), ...[...required.values()].flat()];
  const values = [
    ...resources.flatMap(({ connectionDetails }) => [...connectionDetails.values()].map((bytes) => Buffer.from(bytes))),
    ...objects
      .flatMap(secretsIn)
      .flatMap((secret) => Object.values(storedDataOf(secret)).map((text) => Buffer.from(String(text), 'base64'))),
  ];
  const spellings = values.flatMap((bytes) => {
    const text = bytes.toString().trim();
    if (text.length < SHORTEST_SECRET) return [];
    return [text, bytes.toString('base64'), encodeURIComponent(text), JSON.stringify(text).slice(1, -1)];
  });
  return [...new Set(spellings)];
}
