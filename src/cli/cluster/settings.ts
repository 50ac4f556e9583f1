import { readFileSync } from 'node:fs';
import { messageOf } from '../../server/log.ts';
import type { JsonObject } from '../../util/json.ts';
import { BrokenFile, parseManifests } from '../files/manifests.ts';
import { decode } from '../files/text-file.ts';

/** Reads one of kubectl's own files. The parser's message is left out, as it can quote a token. */
export function readSettings(what: string, path: string): JsonObject {
  try {
    return parseManifests(decode(path, readFileSync(path)))[0]?.object ?? {};
  } catch (error) {
    const cause = error instanceof BrokenFile ? `${path}:${error.line}: not valid YAML or JSON` : messageOf(error);
    throw new Error(`cannot read the ${what}: ${cause}`);
  }
}
