import { chmod, chown, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

export interface TextFile {
  name: string;
  text: string;
  /** What its byte order mark says, if it has one. */
  encoding?: string;
  /** False if some of its bytes were read as U+FFFD, and so would be lost in writing. */
  isReadWhole: boolean;
  /** Why a file in a directory could not be read, such as a link that leads nowhere. */
  failure?: string;
}

/** As kubectl reads a file: UTF-16 if a byte order mark says so, and else UTF-8, with U+FFFD for what is not. */
export function decode(name: string, bytes: Buffer): TextFile {
  const [text, encoding] = [legacyHookDecode(bytes), getBOMEncoding(bytes) ?? undefined];
  return { name, text, encoding, isReadWhole: !text.includes('\ufffd') || bytesOf({ text, encoding }).equals(bytes) };
}

function bytesOf({ text, encoding }: Pick<TextFile, 'text' | 'encoding'>): Buffer {
  const bytes = Buffer.from(encoding ? `\ufeff${text}` : text, encoding?.startsWith('utf-16') ? 'utf16le' : 'utf8');
  return encoding === 'utf-16be' ? bytes.swap16() : bytes;
}

export async function refuseReadOnly({ name }: TextFile): Promise<void> {
  if (((await stat(name)).mode & 0o222) === 0) throw new Error(`${name} is read-only. Nothing was written.`);
}

/** Renames a finished copy over the file, so that it is at all times either the old one or the new one. */
export async function replaceFile(file: TextFile): Promise<void> {
  const path = await realpath(file.name);
  const { mode, uid, gid } = await stat(path);
  const copy = `${path}.${process.pid}.tmp`;
  try {
    await writeFile(copy, bytesOf(file), { mode, flush: true });
    await chmod(copy, mode);
    if (process.getuid?.() === 0) await chown(copy, uid, gid);
    await rename(copy, path);
  } finally {
    await rm(copy, { force: true });
  }
}
