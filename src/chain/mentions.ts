import { bodyOf } from '../kube/apply.ts';
import { type KubeObject, namespaceOf } from '../kube/object.ts';
import { withoutSecretData } from '../kube/secrets.ts';
import { asObject, asString, isObject, type JsonObject, type Path } from '../util/json.ts';
import type { Value } from './witness/reading.ts';

// How one object names another. Nothing here knows a kind: it goes by the conventions that APIs share.

/** An object that a spec names, or selects. */
export interface Mention {
  /** In lower case. It may be no more than the field suggests, such as `vpcid`. */
  kind: string;
  name?: string;
  namespace?: string;
  labels?: JsonObject;
  /** It is any text, as in `vhost: shop`, and names something only if a resource of that kind has that name. */
  isLoose?: boolean;
}

/** provider-http takes secrets from within any text, as `{{ name:namespace:key }}`. */
export const IN_TEXT = /\{\{\s*([^:{}\s]+):([^:{}\s]+):([^:{}\s]+)\s*\}\}/g;

/** Calls `visit` for each field at any depth, until that says that it has dealt with one. */
export function walk(value: Value, steps: Path, visit: (field: string, value: Value, steps: Path) => boolean): void {
  if (Array.isArray(value)) for (const item of value) walk(item, [...steps, 0], visit);
  else if (isObject(value))
    for (const field in value) if (!visit(field, value[field], steps)) walk(value[field], [...steps, field], visit);
}

/** All that the body of an object names or selects. */
export function mentionsIn(object: KubeObject): Mention[] {
  const found: Mention[] = [];
  const namespace = namespaceOf(object);
  if (namespace) found.push({ kind: 'namespace', name: namespace });
  walk(bodyOf(withoutSecretData(object)), [], (field, value) => {
    if (/^writeConnection|^publishConnection/.test(field)) return true;
    for (const item of [value].flat()) found.push(...mentionsAt(field, item));
    return false;
  });
  return found;
}

function mentionsAt(field: string, value: Value): Mention[] {
  const stem = field.replace(/((Key)?Ref(erence)?s?|Selector|Names?|From)$/, '').toLowerCase();
  const kind = /secrets?$|password$/.test(stem) ? 'secret' : stem;
  if (typeof value === 'string') return mentionsInText(field, kind, value);
  if (!isObject(value)) return [];
  if (field.endsWith('Selector') && (value.matchControllerRef || value.matchLabels))
    return [{ kind, labels: asObject(value.matchLabels) ?? {} }];
  const { name, namespace, kind: stated } = asObject(value.from) ?? value;
  const isReference =
    stated !== undefined || /(Ref(erence)?s?|From|[sS]ecrets?|[cC]onfigMap|[pP]assword|service)$/.test(field);
  return isReference && typeof name === 'string'
    ? [{ kind: asString(stated)?.toLowerCase() ?? kind, name, namespace: asString(namespace) }]
    : [];
}

function mentionsInText(field: string, kind: string, text: string): Mention[] {
  if (field === 'namespace' || /[a-z]Names?$/.test(field)) return [{ kind, name: text }];
  if (!text.includes('{{')) return [{ kind, name: text, isLoose: true }];
  return [...text.matchAll(IN_TEXT)].map(([, name, namespace]) => ({ kind: 'secret', name, namespace }));
}
