import { appliedFieldsOf, composerFieldsOf } from '../kube/applied-fields.ts';
import { EXTERNAL_NAME } from '../kube/crossplane-keys.ts';
import { annotationsOf, groupOf, type KubeObject, metadataOf } from '../kube/object.ts';
import { asObject, filterKeys, getKey, isObject, type JsonObject, setKey } from '../util/json.ts';
import type { Draft } from './draft.ts';

/** Adjusts what was composed or patched here to what exists, so that applying it does what the template means. */
export function makeAppliable({ changes, frozen, request }: Draft): void {
  for (const [name, resource] of changes) {
    if (!resource || frozen.has(name)) continue;
    const observed = request.observed.resources.get(name)?.object ?? {};
    let object = withExternalName(resource.object, observed);
    // Kubernetes' oldest kinds take a null for an absent map.
    if (groupOf(object).includes('.') && hasEmptyMap(object)) {
      const fields = composerFieldsOf(observed);
      if (fields) object = withoutEmptiedMaps(object, observed, fields);
    }
    if (object !== resource.object) changes.set(name, { ...resource, object });
  }
}

/** An empty external name would replace the id that the provider has set. To drop one that we applied would remove it. */
function withExternalName(object: KubeObject, observed: KubeObject): KubeObject {
  if (annotationsOf(object)[EXTERNAL_NAME] !== '') return object;
  const last = annotationsOf(appliedFieldsOf(observed) ?? observed)[EXTERNAL_NAME];
  const annotations = filterKeys(annotationsOf(object), (key) => key !== EXTERNAL_NAME);
  if (last) annotations[EXTERNAL_NAME] = last;
  return { ...object, metadata: { ...metadataOf(object), annotations } };
}

const isEmpty = (map: JsonObject): boolean => Object.keys(map).length === 0;

const hasEmptyMap = (map: JsonObject): boolean =>
  isEmpty(map) || Object.values(map).some((value) => isObject(value) && hasEmptyMap(value));

/**
 * Server-side apply turns a map whose last field is taken out into null, which the API server refuses. So such a map is
 * left out first; once it is gone, `{}` can be written. `fields` is the part of `managedFields` that is ours. Without
 * it, all of `stored` is taken to be.
 */
export function withoutEmptiedMaps(wanted: JsonObject, stored: JsonObject, fields?: JsonObject): JsonObject {
  const kept: JsonObject = {};
  for (const key of Object.keys(wanted)) {
    const [value, old] = [wanted[key], getKey(stored, key)];
    if (!isObject(value) || !isObject(old)) {
      setKey(kept, key, value);
      continue;
    }
    const owned = fields && (asObject(fields[`f:${key}`]) ?? {});
    const rest = withoutEmptiedMaps(value, old, owned);
    const isEmptied = isEmpty(rest) && !isEmpty(old) && Object.keys(old).every((it) => !owned || `f:${it}` in owned);
    if (!isEmptied) setKey(kept, key, rest);
  }
  return kept;
}
