import type { JsonObject } from '../util/json.ts';
import { clean } from './terminal.ts';

/** One word for a POSIX shell. It is cleaned first, as cleaning it afterwards could take a quote away. */
function quoted(value: unknown): string {
  const word = clean(String(value)).replaceAll('\n', ' ');
  return /^[\w.:/-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** A command that is safe to paste, whatever the reference holds. */
export function describeCommand({ kind, name, namespace }: JsonObject): string {
  const object = [String(kind).toLowerCase(), name].map(quoted);
  const flags = namespace ? ['-n', quoted(namespace)] : [];
  const looksLikeFlag = object.some((word) => /^'?-/.test(word));
  return ['kubectl describe', ...(looksLikeFlag ? [...flags, '--', ...object] : [...object, ...flags])].join(' ');
}
