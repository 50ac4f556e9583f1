import { canonicalJson } from '../util/digest.ts';
import {
  asList,
  asObject,
  deepEqual,
  getKey,
  isObject,
  type Json,
  type JsonObject,
  type Path,
  setKey,
} from '../util/json.ts';
import { brokenRuleOf } from './rules.ts';
import { ANY, admitsType, fieldOf, identityOf, itemsOf, type Schema, withDefaults } from './structure.ts';

/** A field for which the API server would refuse the whole object, and the rule that it breaks. */
export interface Refusal {
  path: Path;
  rule: string;
}

/** Each trial reads the whole status. Past this many, changes that break a rule together are held back together. */
const MOST_TRIALS = 48;

/**
 * As much of `wanted` as the API server takes when it is applied over `stored`. A field that it would refuse keeps its
 * stored value. `others` are the fields that stand beside those of `wanted`, for the rules on the whole.
 */
export function admit(wanted: JsonObject, stored: JsonObject, schema: Schema, others: JsonObject = {}) {
  const refusals: Refusal[] = [];
  const fields = admittedFields(wanted, stored, schema, [], refusals, others);
  const ruleBrokenBy = (some: JsonObject) => brokenRuleOf(withDefaults({ ...others, ...some }, schema), schema, stored);
  if (!ruleBrokenBy(fields)) return { admitted: fields, refusals };

  // The whole cannot be held back, so the changes are tried on top of what is stored, and halved while they break a rule.
  let admitted = Object.fromEntries(Object.entries(stored).filter(([key]) => !Object.hasOwn(others, key)));
  let brokenAlready = ruleBrokenBy(admitted);
  let trials = 0;
  function tryChanging(keys: string[]): void {
    const next = { ...admitted, ...Object.fromEntries(keys.map((key) => [key, getKey(fields, key)])) };
    const rule = ruleBrokenBy(next);
    trials++;
    if (rule && keys.length > 1 && trials < MOST_TRIALS) {
      tryChanging(keys.slice(0, keys.length >> 1));
      tryChanging(keys.slice(keys.length >> 1));
    } else if (!rule || rule === brokenAlready) [admitted, brokenAlready] = [next, rule];
    else {
      const culprit = keys.length > 1 ? 'is among changes that would' : 'would';
      for (const key of keys)
        refusals.push({ path: [key], rule: `${culprit} break a rule of the whole, which ${rule}` });
    }
  }
  const keys = new Set([...Object.keys(fields), ...Object.keys(admitted)].sort());
  tryChanging([...keys].filter((key) => !deepEqual(getKey(fields, key), getKey(admitted, key))));
  return { admitted, refusals };
}

function admittedValue(value: Json, stored: Json | undefined, schema: Schema, path: Path, refusals: Refusal[]) {
  const isStored = (it: Json) => deepEqual(withDefaults(it, schema), stored);
  if (schema === ANY || isStored(value)) return value;
  let kept: Json | undefined = value;
  if (isObject(value) && admitsType(schema, 'object')) {
    kept = admittedFields(value, asObject(stored) ?? {}, schema, path, refusals);
  } else if (Array.isArray(value) && admitsType(schema, 'array')) {
    kept = admittedItems(value, stored, schema, path, refusals);
  }
  if (kept === undefined) return stored;
  if (isStored(kept)) return kept;
  const rule = brokenRuleOf(withDefaults(kept, schema), schema, stored);
  if (!rule) return turnsToNull(kept, stored, schema) ? undefined : kept;
  refusals.push({ path, rule });
  return stored;
}

function admittedFields(
  value: JsonObject,
  stored: JsonObject,
  schema: Schema,
  path: Path,
  refusals: Refusal[],
  others: JsonObject = {},
): JsonObject {
  const kept: JsonObject = {};
  for (const key of Object.keys(value).sort()) {
    const [given, field, at] = [value[key], fieldOf(schema, key), [...path, key]];
    if (given === undefined) continue;
    if (!field) refusals.push({ path: at, rule: 'is not declared' });
    const child = field && admittedValue(given, getKey(stored, key), field, at, refusals);
    if (child !== undefined) setKey(kept, key, child);
  }
  for (const key of asList(schema.required).map(String)) {
    const isThere = Object.hasOwn(kept, key) || Object.hasOwn(others, key) || fieldOf(schema, key)?.default != null;
    if (isThere || getKey(stored, key) === undefined) continue;
    setKey(kept, key, getKey(stored, key));
    refusals.push({ path: [...path, key], rule: 'must not be removed or emptied (required)' });
  }
  return kept;
}

/** Undefined if any item is refused, as a list with some items left out, or left old, would mislead. */
function admittedItems(items: Json[], stored: Json | undefined, schema: Schema, path: Path, refusals: Refusal[]) {
  // Only a list of type `map` says which stored item a new one replaces.
  const isKeyed = schema['x-kubernetes-list-type'] === 'map';
  const keyOf = (item: Json) => canonicalJson(identityOf(withDefaults(item, itemsOf(schema)), schema));
  const old = new Map(isKeyed ? asList(stored).map((item) => [keyOf(item), item]) : []);
  const before = refusals.length;
  const kept: Json[] = [];
  for (const [index, item] of items.entries()) {
    const replaced = isKeyed ? old.get(keyOf(item)) : undefined;
    kept.push(admittedValue(item, replaced, itemsOf(schema), [...path, index], refusals) ?? item);
    if (refusals.length > before) return undefined;
  }
  return kept;
}

/**
 * Server-side apply makes null of a map that it takes the last entry from, and then refuses the null
 * (kubernetes/kubernetes#117447). Such a map is left out, and goes through at the next call, when none is stored.
 */
function turnsToNull(value: Json, stored: Json | undefined, schema: Schema): boolean {
  const isEmptied = isObject(value) && Object.keys(value).length === 0 && isObject(stored);
  return isEmptied && !schema.nullable && schema['x-kubernetes-map-type'] !== 'atomic';
}
