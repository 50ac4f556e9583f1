import { SHORTEST_SECRET } from './finder.ts';
import { oneLine } from './quote.ts';

/** A shorter value, cut to the characters that do not depend on its neighbours, would turn up by chance. */
const SHORTEST_EMBEDDED = 8;

/** A longer value is a file, which is repeated as it is stored or not at all. The credentials in it are known by themselves. */
const LONGEST_RESPELT = 8_192;

/** Go prints bytes as a list of numbers. To spell whole files so would cost every call. */
const LONGEST_IN_NUMBERS = 64;

const IN_HTML: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&#34;', "'": '&#39;' };

const asEscape = (sign: string): string => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** The ways in which a provider or an error is likely to repeat a value. `text` is the bytes, trimmed. */
export function spellingsOf(bytes: Buffer, text: string): string[] {
  if (text.length > LONGEST_RESPELT) return [text, oneLine(text), bytes.toString('base64')];
  const base64 = [bytes.toString('base64'), ...(text.length < SHORTEST_EMBEDDED ? [] : insideBase64(text))];
  const encoded = [...base64, ...base64.map((it) => it.replaceAll('+', '-').replaceAll('/', '_'))];
  const numbers = bytes.length > LONGEST_IN_NUMBERS ? [] : [bytes.join(' ')];
  return [text, ...encoded, bytes.toString('hex'), ...numbers, ...(/^[\w.-]*$/.test(text) ? [] : escaped(text))];
}

/** Within a longer text that is encoded whole, a value can start at any of three offsets. */
const insideBase64 = (text: string): string[] =>
  [0, 1, 2].map((offset) => {
    const bytes = Buffer.from(' '.repeat(offset) + text);
    return bytes.toString('base64').slice(Math.ceil((offset * 4) / 3), Math.floor((bytes.length * 4) / 3));
  });

function escaped(text: string): string[] {
  const inPath = encodeURIComponent(text);
  // Go escapes more than JavaScript does in a query and in JSON, and less in a URL's password.
  const inQuery = inPath.replace(/[!'()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
  const inUserInfo = inQuery.replace(/%(24|26|2B|2C|3B|3D)/g, decodeURIComponent);
  const inJson = JSON.stringify(text).slice(1, -1);
  const inGoJson = inJson.replace(/[<>&]/g, asEscape);
  const quotedTwice = [inJson, inGoJson].map((it) => JSON.stringify(it).slice(1, -1));
  const inUrl = [inPath, inQuery, inQuery.replaceAll('%20', '+'), inUserInfo];
  const inLowerCaseUrl = inQuery.replace(/%../g, (code) => code.toLowerCase());
  const inAsciiJson = inJson.replace(/[\x80-\uffff]/g, asEscape);
  const inHtml = text.replace(/[&<>"']/g, (sign) => IN_HTML[sign] ?? sign);
  const inSql = text.replaceAll("'", "''");
  const all = [...inUrl, inLowerCaseUrl, inJson, inGoJson, inAsciiJson, ...quotedTwice, inHtml, inSql, oneLine(text)];
  return all.filter((it) => it.length >= SHORTEST_SECRET);
}
