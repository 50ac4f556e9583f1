/**
 * A Secret holds more than secrets: a host, a user and an application's settings sit beside the password.
 * - `Credential`: its key says that it grants access.
 * - `Identifier`: its key or its look says that it only names something. It belongs in status, but not in an error.
 * - `Setting`: a switch, an amount or a choice, such as `AUTH_ENABLED=true`. It is not searched for at all.
 * - `Unclear`: none of these, so it is treated as a credential unless it also stands in the open.
 */
export type Sensitivity = 'Credential' | 'Identifier' | 'Setting' | 'Unclear';

/** These are credentials even if they are a plain word or a few digits. */
const PASSWORD_WORD = /(?<!by|com)pass$|pass(word|wd|phrase|code)s?$|pwd?$|^(pin|otp)$/;

const CREDENTIAL_WORD =
  /(secret|token|key|credential|cred|kubeconfig|auth|authorization|salt)s?$|^(seed|private|signature|sas)$/;

/** After a credential's word, these say whose it is, as in `PASSWORD_DB`. Other identifiers speak of it, as `secretName` does. */
const OWNER_WORD =
  /^(user|login|db|database|schema|host|account|project|tenant|cluster|environment|queue|topic|bucket)s?$/;

const SETTING_WORD =
  /^(enabled?|disabled?|required|provider|backend|driver|method|mode|strategy|policy|algorithm|alg|hasher|encoding|encryption|format|level|env|ttl|timeout|expiry|expiration|lifetime|interval|length|size|limit|count|cost|rounds|retries|seconds|minutes|hours|days|audience|scope|realm|header|prefix|suffix|path|file|dir|complexity|strength|hash|cipher|curve|store|storage|source|flow|iterations|age|history|rotation|ms|bytes)s?$/;

/** At the start of a key, as in `MAX_TOKENS`. */
const SETTING_VERB = /^(use|enable|disable|allow|max|min)$/;

/** Keys by which data is arranged. */
const DATA_KEY = /^(sort|partition|hash|range|routing|cache|shard|tag|label|topology) keys?$/;

/** Under these, a Secret keeps its one secret. */
const SAYS_NOTHING = /^(|value|val|data|content|text|string|result|output|payload|plaintext)$/;

const IDENTIFIER_WORD =
  /^((user|host|db|database|bucket)?name|user|login|email|host|endpoint|address|ip|fqdn|domain|port|database|db|schema|bucket|namespace|account|project|subscription|tenant|cluster|environment|queue|topic|issuer|region|zone|location|id|identifier|arn|engine|version|scheme|protocol|type|status|state|cidr|url|uri|link|ca|crt|cert|certificate)s?$/;

const wordsOf = (key: string): string[] =>
  key
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/[a-z]+/g) ?? [];

/** The last word decides, as in `secretName` and `access_key_id`, but for Vault's `secret_id`. */
export function sensitivityOfKey(key: string): Sensitivity {
  const words = wordsOf(key);
  const [last = '', lastTwo] = [words.at(-1), words.slice(-2).join(' ')];
  if (lastTwo === 'secret id') return 'Credential';
  if (lastTwo === 'password auth' || DATA_KEY.test(lastTwo)) return 'Setting';
  // `MAX_PASSWORD` may be the password of Max.
  if (SETTING_WORD.test(last) || (SETTING_VERB.test(words[0] ?? '') && !PASSWORD_WORD.test(last))) return 'Setting';
  const isCredential = words.some((word) => PASSWORD_WORD.test(word) || CREDENTIAL_WORD.test(word));
  if (lastTwo === 'public key' || (IDENTIFIER_WORD.test(last) && !(isCredential && OWNER_WORD.test(last))))
    return 'Identifier';
  return isCredential ? 'Credential' : 'Unclear';
}

export const isPlainWord = (text: string): boolean => /^[A-Za-z][a-z]{0,11}$/.test(text);

const ADDRESS = /^([a-z\d-]+(\.[a-z\d-]+){2,}(:\d+)?|[a-z\d.-]+:\d{2,5}|[a-z.+-]+@[a-z\d-]+(\.[a-z]+)+)$/;

/** Whoever knows the URL of a webhook can call it. The token can stand before or after the host. */
const hasRandomWord = (text: string): boolean =>
  (text.match(/[\w-]{16,}/g) ?? []).some(
    (word) => /\d/.test(word) && /[a-z]/i.test(word) && /[A-Z]|[a-z\d]{16}/.test(word),
  );

const SWITCH = /^(true|false|none|null|enabled|disabled|required|optional)$/i;

/** A small or a round number, a duration or a size. Any other run of digits may have been generated. */
const AMOUNT = /^-?(\d{1,5}|\d{1,10}00)(\.\d{1,6})?([a-z]{1,2}|[KMGT]i?B?|%)?$|^(\d{1,4}[dhms]){2,4}$/;

/** A word, as in `json`, `userId`, `HS256` and `argon2id`, or a number. */
const WORD = /^(\d{0,10}[a-z]{0,3}|[A-Z]{1,16}\d{0,4}|[A-Za-z][a-z]{0,15}([A-Z][a-z]{1,12}){0,2}(\d{1,4}[a-z]{0,2})?)$/;

/** Such as `eu-west-1`, `Europe/Berlin` or `openid,profile`, and unlike anything that was generated. */
const isMadeOfWords = (text: string): boolean =>
  text.length <= 200 && text.split(/[-_./:,;= *]/).every((word) => WORD.test(word));

/** Looser, for a key that announces a setting: `secp256r1`, `AzureAD` or `["oidc","ldap"]`. */
const isChoice = (text: string): boolean =>
  text.length <= 200 &&
  text
    .split(/[-_./:,;= *"[\]]/)
    .every((word) => /^[a-z\d]{0,15}$/i.test(word) && (word.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? []).length <= 4);

/** For a field of a file, where `key` and `secret` mostly name something. */
export const isSurelyCredential = (key: string, text: string): boolean =>
  sensitivityOf(key, text) === 'Credential' && (PASSWORD_WORD.test(wordsOf(key).at(-1) ?? '') || !isMadeOfWords(text));

export function sensitivityOf(key: string, text: string): Sensitivity {
  if (SWITCH.test(text)) return 'Setting';
  if (/^arn:\S+$/.test(text) || (/^\/\w+\//.test(text) && isMadeOfWords(text))) return 'Identifier';
  const [byKey, words] = [sensitivityOfKey(key), wordsOf(key)];
  const last = words.at(-1) ?? '';
  const mayBeAmount = AMOUNT.test(text) && !PASSWORD_WORD.test(last) && !OWNER_WORD.test(last) && last !== 'code';
  const speaksOfPassword = words.some((it) => PASSWORD_WORD.test(it));
  if (byKey === 'Credential' && speaksOfPassword && !mayBeAmount) return 'Credential';
  if (AMOUNT.test(text) && (byKey !== 'Credential' || text.length <= 6 || !CREDENTIAL_WORD.test(last)))
    return 'Setting';
  // `password-backend` may be the password of the backend, so its value is at least kept out of errors.
  if (byKey === 'Setting' && (isMadeOfWords(text) || isChoice(text)))
    return speaksOfPassword ? 'Identifier' : 'Setting';
  // `API_KEY` is one whatever it holds. `AUTH_DB` and `TOKEN_GITHUB` are told apart by their values.
  const endsInCredential = CREDENTIAL_WORD.test(last) && !last.endsWith('auth');
  if (byKey === 'Credential' && (endsInCredential || last === 'id')) return byKey;
  const [url, user = '', rest] = /^[a-z][\w+:.-]{0,30}:\/\/([^\s/?@]*@)?[^\s/?]+([/?]\S*)?$/.exec(text) ?? [];
  if (url) return hasRandomWord(`${user} ${rest}`) ? 'Unclear' : 'Identifier';
  if (isPlainWord(text) || ADDRESS.test(text)) return 'Identifier';
  if (byKey !== 'Identifier' && isMadeOfWords(text) && !SAYS_NOTHING.test(last)) return 'Identifier';
  return byKey === 'Setting' ? 'Unclear' : byKey;
}
