import { chmod, chown, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

export interface TextFile {
  name: string;
  text: string;
  bytes: Buffer;
}

/** As kubectl reads a file: UTF-16 if a byte order mark says so, and else UTF-8, with U+FFFD for what is not. */
export const decode = (name: string, bytes: Buffer): TextFile => ({ name, text: legacyHookDecode(bytes), bytes });

/** The file with another text, in its own encoding. */
export function withText(file: TextFile, text: string): TextFile {
  const encoding = getBOMEncoding(file.bytes);
  const bytes = Buffer.from(encoding ? `\ufeff${text}` : text, encoding?.startsWith('utf-16') ? 'utf16le' : 'utf8');
  return decode(file.name, encoding === 'utf-16be' ? bytes.swap16() : bytes);
}

/** False if some of its bytes were read as U+FFFD, and so would be lost in writing. */
export const isReadWhole = (file: TextFile): boolean => withText(file, file.text).bytes.equals(file.bytes);

export async function refuseReadOnly({ name }: TextFile): Promise<void> {
  if (((await stat(name)).mode & 0o222) === 0) throw new Error(`${name} is read-only. Nothing was written.`);
}

/** Renames a finished copy over the file, so that it is at all times either the old one or the new one. */
export async function replaceFile(file: TextFile): Promise<void> {
  const path = await realpath(file.name);
  const { mode, uid, gid } = await stat(path);
  const copy = `${path}.${process.pid}.tmp`;
  try {
    await writeFile(copy, file.bytes, { mode, flush: true });
    await chmod(copy, mode);
    if (process.getuid?.() === 0) await chown(copy, uid, gid);
    await rename(copy, path);
  } finally {
    await rm(copy, { force: true });
  }
}
