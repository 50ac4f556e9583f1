import { unescape as percentDecoded } from 'node:querystring';
import { SHORTEST_SECRET } from './finder.ts';
import { isSurelyCredential, type Sensitivity, sensitivityOf } from './sensitivity.ts';
import { credentialsIn, isPlaceholder } from './shapes.ts';
import type { KeyedValue } from './sources.ts';

export interface Part {
  bytes: Buffer;
  /** The bytes, trimmed. */
  text: string;
  sensitivity: Sensitivity;
}

/** What to search for: the value, and the credentials in it, since a URI or a configuration file is seldom quoted whole. */
export function partsOf([key, data]: KeyedValue): Part[] {
  const whole = partOf(key, Buffer.from(data.buffer, data.byteOffset, data.length));
  const within = credentialsIn(whole.text).flatMap(({ start, end }) => {
    const text = whole.text.slice(start, end);
    return [...new Set([text, percentDecoded(text), percentDecoded(text.replaceAll('+', ' '))])];
  });
  const inner = [...within, ...credentialFieldsIn(whole.text)];
  const logins = [...(whole.sensitivity === 'Credential' ? [whole.text] : []), ...inner].flatMap(passwordInLogin);
  return [whole, ...[...inner, ...logins].map((text) => partOf('password', Buffer.from(text)))].filter(
    ({ text, sensitivity }) => text.length >= SHORTEST_SECRET && sensitivity !== 'Setting',
  );
}

/** A field of JSON, YAML, XML or an environment file, whose name may be a credential's. */
const FIELD =
  /(?<![\w.-])(?=[\w.-]{0,64}(?:pass|pwd|secret|token|key|auth))([\w.-]{1,64})(?:["']? {0,64}[:=] {0,64}|>)(?:("(?:[^"\\\n]|\\.){1,512}")|'([^'\n]{1,512})'|([^\s"'<{[$&*][^\s<,;&]{0,511}))/gi;

function credentialFieldsIn(file: string): string[] {
  return [...file.matchAll(FIELD)].flatMap(([, key = '', quoted, ...plain]) => {
    const text = quoted ? unquoted(quoted) : (plain.find(Boolean) ?? '');
    return isSurelyCredential(key, text) && !isPlaceholder(text) ? [text] : [];
  });
}

function unquoted(quoted: string): string {
  try {
    return JSON.parse(quoted);
  } catch {
    return quoted.slice(1, -1);
  }
}

/** The end of `user:password` or of a line of `.pgpass`, also in base64 as a registry's login is. */
function passwordInLogin(text: string): string[] {
  if (text.length > 512) return [];
  const login = /^[A-Za-z\d+/]+=*$/.test(text) ? Buffer.from(text, 'base64').toString() : text;
  const [, password] = /^(?:[\w.@*-]+:)+(?!\/\/)([!-~]+)$/.exec(login) ?? [];
  return password && isSurelyCredential('token', password) ? [password] : [];
}

function partOf(key: string, bytes: Buffer): Part {
  const text = bytes.toString().trim();
  return { bytes, text, sensitivity: sensitivityOf(key, text) };
}
