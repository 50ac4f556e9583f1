import { appliedFieldsOf } from '../kube/applied-fields.ts';
import { CROSSPLANE_LABELS, RESOURCE_NAME } from '../kube/crossplane-keys.ts';
import { annotationsOf, isBuiltIn, type KubeObject, labelsOf } from '../kube/object.ts';
import { withoutSecretData } from '../kube/secrets.ts';
import { isSameQuantity, isZero } from '../kube/values.ts';
import { filterKeys, getKey, isObject, type Json, type JsonObject } from '../util/json.ts';
import { bodyOf } from './content.ts';

/** Alike: only what the API server may have added or dropped differs, or the object does not say who wrote what. */
export type Likeness = 'Same' | 'Alike' | 'Different';

export interface Comparison {
  body: Likeness;
  metadata: Likeness;
  /** Without `managedFields`, a removed field cannot be told from one that someone else has set. */
  ownersKnown: boolean;
}

interface Place {
  /** Kubernetes' own kinds drop zero values and respell quantities. */
  typed: boolean;
  /** Inside a value that is owned whole, defaults and all. */
  atomic: boolean;
}

/** Whether applying the desired object would change the observed one, judged without stamps. */
export function likenessOf(desired: KubeObject, observed: KubeObject): Comparison {
  const applied = appliedFieldsOf(observed);
  const place = { typed: isBuiltIn(desired), atomic: false };
  const judge = (part: (object: KubeObject) => JsonObject): Likeness => {
    const likeness = compare(part(desired), part(observed), applied && part(applied), place);
    return applied ? likeness : worstOf([likeness, 'Alike']);
  };
  return { body: judge(comparedBodyOf), metadata: judge(comparedMetadataOf), ownersKnown: applied !== undefined };
}

/** Whether the bodies hold different values in some field, which is known without reading `managedFields`. */
export const differsPlainly = (desired: KubeObject, observed: KubeObject): boolean =>
  hasOtherScalar(comparedBodyOf(desired), withoutSecretData(observed));

function hasOtherScalar(want: Json | undefined, held: Json | undefined): boolean {
  if (want === held || want === undefined || held === undefined) return false;
  if (typeof want !== 'object' && typeof held !== 'object') return !isSameQuantity(want, held);
  if (isObject(want) && isObject(held))
    for (const key in want) if (hasOtherScalar(want[key], getKey(held, key))) return true;
  return false;
}

const comparedBodyOf = (object: KubeObject): JsonObject => bodyOf(withoutSecretData(object));

const comparedMetadataOf = (object: KubeObject): JsonObject => ({
  labels: filterKeys(labelsOf(object), (key) => !CROSSPLANE_LABELS.has(key)),
  annotations: filterKeys(annotationsOf(object), (key) => key !== RESOURCE_NAME),
});

const worstOf = (all: readonly Likeness[]): Likeness =>
  (['Different', 'Alike'] as const).find((likeness) => all.includes(likeness)) ?? 'Same';

function compare(want: Json | undefined, held: Json | undefined, owned: Json | undefined, place: Place): Likeness {
  if (want === undefined || want === null) {
    if (owned === undefined || owned === null) return 'Same';
    return place.atomic ? 'Alike' : 'Different';
  }
  if (held === undefined || held === null) {
    return isZero(want) && (place.typed || typeof want === 'object') ? 'Same' : 'Different';
  }
  if (Array.isArray(want)) return compareLists(want, held, owned, place);
  if (!isObject(want)) return want === held || (place.typed && isSameQuantity(want, held)) ? 'Same' : 'Different';
  if (!isObject(held)) return 'Different';

  const ownedKeys = isObject(owned) ? owned : {};
  const inner = owned === held ? { ...place, atomic: true } : place;
  const keys = new Set([...Object.keys(want), ...Object.keys(ownedKeys)]);
  return worstOf([...keys].map((key) => compare(getKey(want, key), getKey(held, key), getKey(ownedKeys, key), inner)));
}

function compareLists(want: Json[], held: Json, owned: Json | undefined, place: Place): Likeness {
  if (!Array.isArray(held)) return 'Different';
  const ours = Array.isArray(owned) ? owned : undefined;
  const items = ours && ours !== held ? itemsBehind(ours, held, place) : held;
  if (items.length !== want.length) return 'Different';
  const inner = ours === held ? { ...place, atomic: true } : place;
  return worstOf(want.map((item, i) => compare(item, items[i], ours?.[i], inner)));
}

/** Others may have added items of their own to a keyed list. Ours keep their order. */
function itemsBehind(ours: Json[], held: Json[], place: Place): Json[] {
  if (ours.length === held.length) return held;
  const items: Json[] = [];
  for (const item of held) {
    if (items.length < ours.length && compare(ours[items.length], item, undefined, place) === 'Same') items.push(item);
  }
  return items;
}
