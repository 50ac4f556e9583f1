import { isUtf8 } from 'node:buffer';
import { chmod, chown, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';

type Encoding = 'utf8' | 'utf16le' | 'utf16be' | 'latin1';

/** A file's text, and what it takes to give the same bytes again. */
export interface TextFile {
  name: string;
  text: string;
  encoding: Encoding;
  bom: boolean;
}

const BOM = '\ufeff';

/** A manifest starts with a BOM or an ASCII character, so two bytes tell UTF-16 from the rest. */
function encodingOf(bytes: Buffer): Encoding {
  const [first, second] = bytes;
  if (bytes.length % 2 === 0) {
    if ((first === 0xff && second === 0xfe) || second === 0) return 'utf16le';
    if ((first === 0xfe && second === 0xff) || first === 0) return 'utf16be';
  }
  return isUtf8(bytes) ? 'utf8' : 'latin1';
}

export function decode(name: string, bytes: Buffer): TextFile {
  const encoding = encodingOf(bytes);
  const text = encoding === 'utf16be' ? Buffer.from(bytes).swap16().toString('utf16le') : bytes.toString(encoding);
  const bom = text.startsWith(BOM);
  return { name, text: bom ? text.slice(1) : text, encoding, bom };
}

export function encode({ text, encoding, bom }: TextFile): Buffer {
  const whole = bom ? BOM + text : text;
  return encoding === 'utf16be' ? Buffer.from(whole, 'utf16le').swap16() : Buffer.from(whole, encoding);
}

/** Renames a finished copy over the file, so that it is at all times either the old one or the new one. */
export async function replaceFile(file: TextFile): Promise<void> {
  const path = await realpath(file.name);
  const { mode, uid, gid } = await stat(path);
  if ((mode & 0o222) === 0) throw new Error(`${file.name} is read-only`);
  const copy = `${path}.${process.pid}.tmp`;
  try {
    await writeFile(copy, encode(file), { mode, flush: true });
    await chmod(copy, mode);
    if (process.getuid?.() === 0) await chown(copy, uid, gid);
    await rename(copy, path);
  } finally {
    await rm(copy, { force: true });
  }
}
