import type { FunctionRequest, Resource } from '../api/call.ts';
import { secretsIn, storedDataOf } from '../kube/secrets.ts';
import { once } from '../util/once.ts';

/** Read past what is kept, so that a secret which straddles the cut is still found whole. */
const LONGEST_READ = 16_384;
/** Shorter values turn up by chance in any text. */
const SHORTEST_SECRET = 4;

type Resources = ReadonlyMap<string, Resource>;

/** Removes known secret values from a provider's words. They are gathered only when first needed. */
export function redactorFor(request: FunctionRequest, desired: Resources): (quote: string) => string {
  const secrets = once(() => knownSecretsOf(request, desired));
  return (quote) => withoutSecrets(quote, secrets());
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
function knownSecretsOf({ observed, desired, required }: FunctionRequest, composed: Resources): string[] {
  const resources = [observed.composite, desired.composite, ...observed.resources.values(), ...composed.values()];
  const objects = [...resources.map(({ object }) => object), ...[...required.values()].flat()];
  const values = [
    ...resources.flatMap(({ connectionDetails }) => [...connectionDetails.values()].map((bytes) => Buffer.from(bytes))),
    ...objects
      .flatMap(secretsIn)
      .flatMap((secret) => Object.values(storedDataOf(secret)).map((text) => Buffer.from(text, 'base64'))),
  ];
  const spellings = values.flatMap((bytes) => {
    const text = bytes.toString().trim();
    if (text.length < SHORTEST_SECRET) return [];
    const inPath = encodeURIComponent(text);
    // Go escapes more than JavaScript does.
    const inQuery = inPath.replace(/[!'()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
    const inJson = JSON.stringify(text).slice(1, -1);
    const inGoJson = inJson.replace(/[<>&]/g, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`);
    return [text, bytes.toString('base64'), inPath, inQuery, inQuery.replaceAll('%20', '+'), inJson, inGoJson];
  });
  return [...new Set(spellings)];
}
