import { apiVersionOf, type KubeObject, kindOf, labelsOf } from '../kube/object.ts';
import { getKey } from '../util/json.ts';

export interface Match {
  name?: string;
  apiVersion?: string;
  kind?: string;
  labels?: Record<string, string>;
}

/** `*` stands for any text. Taking each part at its first occurrence needs no backtracking. */
export function matchesGlob(glob: string, text: string): boolean {
  if (!glob.includes('*')) return glob === text;
  const [first = '', ...middle] = glob.split('*');
  const last = middle.pop() ?? '';
  if (!text.startsWith(first)) return false;
  let from = first.length;
  for (const part of middle) {
    const at = text.indexOf(part, from);
    if (at < 0) return false;
    from = at + part.length;
  }
  return text.length - last.length >= from && text.endsWith(last);
}

/** `name` is the resource's name in the Composition. Every criterion that is given must hold. */
export function matches(match: Match | undefined, name: string, object: KubeObject): boolean {
  if (!match) return true;
  if (match.kind !== undefined && !matchesGlob(match.kind, kindOf(object))) return false;
  if (match.name !== undefined && !matchesGlob(match.name, name)) return false;
  if (match.apiVersion !== undefined && !matchesGlob(match.apiVersion, apiVersionOf(object))) return false;
  return !match.labels || Object.entries(match.labels).every(([key, value]) => getKey(labelsOf(object), key) === value);
}
