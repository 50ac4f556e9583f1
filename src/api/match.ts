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
  // Each rule is tried on each resource, and most fail here.
  if (glob[0] !== text[0] && glob[0] !== '*') return false;
  let star = glob.indexOf('*');
  if (star < 0) return glob === text;
  if (!text.startsWith(glob.slice(0, star))) return false;
  let from = star;
  for (let next = glob.indexOf('*', star + 1); next >= 0; star = next, next = glob.indexOf('*', star + 1)) {
    const at = text.indexOf(glob.slice(star + 1, next), from);
    if (at < 0) return false;
    from = at + next - star - 1;
  }
  const last = glob.slice(star + 1);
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
