/**
 * A Secret holds more than secrets: the host, the user and the region sit beside the password, and belong in status too.
 * - `Credential`: its key says that it grants access.
 * - `Identifier`: its key or its look says that it only names something.
 * - `Unclear`: neither, so it is treated as a credential unless it also stands in the open.
 */
export type Sensitivity = 'Credential' | 'Identifier' | 'Unclear';

const CREDENTIAL_WORD =
  /(pass(word|wd|phrase|code)?|pwd?|secret|token|key|credential|cred|kubeconfig|auth|authorization|salt)s?$|^(pin|otp|seed|private|signature|sas)$/;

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
  const lastTwo = words.slice(-2).join(' ');
  if (lastTwo === 'secret id') return 'Credential';
  if (lastTwo === 'public key' || IDENTIFIER_WORD.test(words.at(-1) ?? '')) return 'Identifier';
  return words.some((word) => CREDENTIAL_WORD.test(word)) ? 'Credential' : 'Unclear';
}

export const isPlainWord = (text: string): boolean => /^[A-Za-z][a-z]{0,11}$/.test(text);

const ADDRESS = /^([a-z\d-]+(\.[a-z\d-]+){2,}(:\d+)?|[a-z\d.-]+:\d{2,5})$/;

/** Whoever knows the URL of a webhook can call it. The token can stand before or after the host. */
const hasRandomWord = (text: string): boolean =>
  (text.match(/[\w-]{16,}/g) ?? []).some(
    (word) => /\d/.test(word) && /[a-z]/i.test(word) && /[A-Z]|[a-z\d]{16}/.test(word),
  );

export function sensitivityOf(key: string, text: string): Sensitivity {
  if (/^arn:\S+$/.test(text)) return 'Identifier';
  const byKey = sensitivityOfKey(key);
  if (byKey === 'Credential') return byKey;
  const [url, user = '', rest] = /^[a-z][\w+:.-]{0,30}:\/\/([^\s/?@]*@)?[^\s/?]+([/?]\S*)?$/.exec(text) ?? [];
  if (url) return hasRandomWord(`${user} ${rest}`) ? 'Unclear' : 'Identifier';
  return isPlainWord(text) || ADDRESS.test(text) ? 'Identifier' : byKey;
}
