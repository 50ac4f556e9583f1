import { asObject, filterKeys, getKey, isObject, type Json, type JsonObject, type Path } from '../util/json.ts';
import { appliedFieldsOf } from './applied-fields.ts';
import { CROSSPLANE_LABELS, RESOURCE_NAME } from './crossplane-keys.ts';
import { annotationsOf, isBuiltIn, isSecret, isWrapper, type KubeObject, labelsOf, metadataOf } from './object.ts';
import { storedDataOf, withoutSecretData, wrappedManifestOf } from './secrets.ts';
import { isSameQuantity, isZero } from './values.ts';

/** Unsure: only what the API server may have added or dropped differs, or the object does not say who wrote what. */
export type Effect = 'None' | 'Unsure' | 'Change';

export interface Effects {
  body: Effect;
  metadata: Effect;
  /** Without `managedFields`, a removed field cannot be told from one that someone else has set. */
  ownersKnown: boolean;
}

interface Place {
  /** Kubernetes' own kinds drop zero values and respell quantities. */
  typed: boolean;
  /** Inside a value that is owned whole, defaults and all. */
  atomic: boolean;
}

/** Whether applying the desired object would change the observed one. */
export function effectOfApplying(desired: KubeObject, observed: KubeObject): Effects {
  // The rest of the metadata is not compared, and is costly to sort out.
  const { labels, annotations, managedFields } = metadataOf(observed);
  const applied = appliedFieldsOf({ metadata: { labels, annotations, managedFields }, ...bodyOf(observed) });
  const place = { typed: isBuiltIn(desired), atomic: false };
  const judge = (part: (object: KubeObject) => JsonObject): Effect => {
    const effect = compare(part(desired), part(observed), applied && part(applied), place);
    return applied ? effect : worseOf(effect, 'Unsure');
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

export const bodyOf = (object: KubeObject): JsonObject =>
  filterKeys(object, (key) => key !== 'metadata' && key !== 'status');

const comparedBodyOf = (object: KubeObject): JsonObject => bodyOf(withoutSecretData(object));

const comparedMetadataOf = (object: KubeObject): JsonObject => ({
  labels: filterKeys(labelsOf(object), (key) => !CROSSPLANE_LABELS.has(key)),
  annotations: filterKeys(annotationsOf(object), (key) => key !== RESOURCE_NAME),
});

const worseOf = (a: Effect, b: Effect): Effect => (a === 'None' || b === 'Change' ? b : a);

function compare(want: Json | undefined, held: Json | undefined, owned: Json | undefined, place: Place): Effect {
  if (want === undefined || want === null) {
    if (owned === undefined || owned === null) return 'None';
    return place.atomic ? 'Unsure' : 'Change';
  }
  if (held === undefined || held === null) {
    return isZero(want) && (place.typed || typeof want === 'object') ? 'None' : 'Change';
  }
  if (Array.isArray(want)) return compareLists(want, held, owned, place);
  if (!isObject(want)) return want === held || (place.typed && isSameQuantity(want, held)) ? 'None' : 'Change';
  if (!isObject(held)) return 'Change';

  const ownedKeys = isObject(owned) ? owned : {};
  const inner = owned === held ? { ...place, atomic: true } : place;
  let worst: Effect = 'None';
  for (const key in want) worst = worseOf(worst, compare(want[key], getKey(held, key), getKey(ownedKeys, key), inner));
  for (const key in ownedKeys)
    if (!Object.hasOwn(want, key)) worst = worseOf(worst, compare(undefined, undefined, ownedKeys[key], inner));
  return worst;
}

function compareLists(want: Json[], held: Json, owned: Json | undefined, place: Place): Effect {
  if (!Array.isArray(held)) return 'Change';
  const ours = Array.isArray(owned) ? owned : undefined;
  const items = ours && ours !== held ? itemsBehind(ours, held, place) : held;
  if (items.length !== want.length) return 'Change';
  const inner = ours === held ? { ...place, atomic: true } : place;
  return want.map((item, i) => compare(item, items[i], ours?.[i], inner)).reduce(worseOf, 'None');
}

/** Others may have added items of their own to a keyed list. Ours keep their order. */
function itemsBehind(ours: Json[], held: Json[], place: Place): Json[] {
  if (ours.length === held.length) return held;
  const items: Json[] = [];
  for (const item of held) {
    if (items.length < ours.length && compare(ours[items.length], item, undefined, place) === 'None') items.push(item);
  }
  return items;
}

/** Whether the observed Secret, or the Object that wraps one, has the data that is desired. True for any other kind. */
export function holdsSecretData(desired: KubeObject, observed: KubeObject): boolean {
  const wrapped = isWrapper(desired);
  const wanted = wrapped ? wrappedManifestOf(desired) : desired;
  if (!wanted || !isSecret(wanted)) return true;
  const data = storedDataOf(wanted);
  const held = storedDataOf((wrapped ? wrappedManifestOf(observed) : observed) ?? {});
  const isSame = (key: string) => decoded(data[key]) === decoded(getKey(held, key));
  if (!Object.keys(data).every(isSame)) return false;

  const extra = Object.keys(held).filter((key) => !Object.hasOwn(data, key));
  if (extra.length === 0 || wrapped) return extra.length === 0;
  // Keys that a controller added, or that came through stringData, outlive any apply.
  const applied = appliedFieldsOf(observed);
  if (!applied) return Object.keys(data).length === 0;
  return !extra.some((key) => Object.hasOwn(asObject(applied.data) ?? {}, key));
}

const decoded = (text: Json | undefined): string | undefined =>
  typeof text === 'string' ? Buffer.from(text, 'base64').toString('latin1') : undefined;

/** The first wanted field that is not held. The API server may add defaults, and others may add fields. */
export function firstUnheld(want: Json | undefined, held: Json | undefined, path: Path): Path | undefined {
  if (want === undefined || want === null || want === held) return undefined;
  if (Array.isArray(want)) {
    const isSame =
      Array.isArray(held) && held.length === want.length && !want.some((it, i) => firstUnheld(it, held[i], path));
    return isSame ? undefined : path;
  }
  if (!isObject(want) || !isObject(held ?? {})) return path;
  for (const key of Object.keys(want)) {
    const found = firstUnheld(want[key], isObject(held) ? getKey(held, key) : undefined, [...path, key]);
    if (found) return found;
  }
  return undefined;
}
