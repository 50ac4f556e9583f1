import { groupOf } from '../kube/object.ts';
import { oneLine } from '../secrets/quote.ts';
import type { JsonObject } from '../util/json.ts';

/** One word for a POSIX shell. It is cleaned first, as cleaning it afterwards could take a quote away. */
function quoted(value: unknown): string {
  const word = oneLine(String(value));
  return /^[\w.:/=-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** A command that is safe to paste, whatever the names hold. */
function kubectl(verb: string, operands: unknown[], namespace: unknown): string {
  const words = operands.map(quoted);
  const flags = namespace ? ['-n', quoted(namespace)] : [];
  const looksLikeFlag = words.some((word) => /^'?-/.test(word));
  return ['kubectl', verb, ...(looksLikeFlag ? [...flags, '--', ...words] : [...words, ...flags])].join(' ');
}

export const describeCommand = ({ kind, name, namespace }: JsonObject): string =>
  kubectl('describe', [String(kind).toLowerCase(), name], namespace);

/** It names the API group, as a provider's kind often has the name of a Claim. */
export function annotateCommand(ref: JsonObject, annotation: string): string {
  const type = `${String(ref.kind).toLowerCase()}.${groupOf(ref)}`;
  return kubectl('annotate --overwrite', [type, ref.name, annotation], ref.namespace);
}
