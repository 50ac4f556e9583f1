import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../../server/log.ts';
import { type Manifest, parseManifests } from './manifests.ts';
import { decode, type TextFile } from './text-file.ts';

export const STDIN = '-';
export const STDIN_NAME = '<stdin>';

export interface InputFile extends TextFile {
  /** The user named it, and not only a directory that holds it. */
  isNamed: boolean;
}

async function readOne(name: string, isNamed: boolean): Promise<InputFile> {
  try {
    return { ...decode(name, await readFile(name)), isNamed };
  } catch (error) {
    if (isNamed) throw error;
    return { ...decode(name, Buffer.alloc(0)), isNamed, failure: messageOf(error) };
  }
}

async function filesBelow(directory: string): Promise<string[]> {
  const entries = await readdir(directory, { withFileTypes: true });
  const found: string[] = [];
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
    const path = join(directory, entry.name);
    if (entry.isDirectory()) found.push(...(await filesBelow(path)));
    else if (/\.(ya?ml|json)$/i.test(entry.name)) found.push(path);
  }
  return found;
}

/** Reads files, directories at any depth, and standard input. A file that is reached twice is read once. */
export async function readFiles(paths: readonly string[]): Promise<InputFile[]> {
  const files = new Map<string, InputFile>();
  for (const path of new Set(paths)) {
    if (path === STDIN) {
      files.set(STDIN, { ...decode(STDIN_NAME, Buffer.concat(await process.stdin.toArray())), isNamed: true });
      continue;
    }
    try {
      for (const name of (await stat(path)).isDirectory() ? await filesBelow(path) : [path]) {
        // A pipe, as in `<(command)`, has no real path.
        const key = await realpath(name).catch(() => name);
        files.set(key, await readOne(name, name === path || !!files.get(key)?.isNamed));
      }
    } catch (error) {
      throw new Error(`cannot read ${path}: ${messageOf(error)}`);
    }
  }
  return [...files.values()];
}

export const readManifests = async (paths: readonly string[]): Promise<Manifest[]> =>
  (await readFiles(paths)).flatMap(parseManifests);
