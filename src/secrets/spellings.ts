/** A shorter value, cut to the characters that do not depend on its neighbours, would turn up by chance. */
const SHORTEST_EMBEDDED = 8;

/** A longer value is a file, which is repeated as it is stored or not at all. The credentials in it are known by themselves. */
const LONGEST_RESPELT = 8_192;

/** The ways in which a provider or an error is likely to repeat a value. `text` is the bytes, trimmed. */
export function spellingsOf(bytes: Buffer, text: string): string[] {
  if (text.length > LONGEST_RESPELT) return [text, bytes.toString('base64')];
  const base64 = [bytes.toString('base64'), ...(text.length < SHORTEST_EMBEDDED ? [] : insideBase64(text))];
  const encoded = [...base64, ...base64.map((it) => it.replaceAll('+', '-').replaceAll('/', '_'))];
  return [text, ...encoded, bytes.toString('hex'), ...(/^[\w.-]*$/.test(text) ? [] : escaped(text))];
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
  const inGoJson = inJson.replace(/[<>&]/g, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`);
  const quotedTwice = [inJson, inGoJson].map((it) => JSON.stringify(it).slice(1, -1));
  return [inPath, inQuery, inQuery.replaceAll('%20', '+'), inUserInfo, inJson, inGoJson, ...quotedTwice];
}
