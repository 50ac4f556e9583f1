import jsonPatch, { type Operation } from 'fast-json-patch';
import { matches } from '../api/match.ts';
import { type Run, stepsFor } from '../cel/run.ts';
import { Mistake, SECRET_OUT_OF_SCOPE, wrongType } from '../cel/values.ts';
import type { PatchEntry } from '../input/program.ts';
import { type Renderer, THOROUGH_FAILURES } from '../input/template/render.ts';
import type { KubeObject } from '../kube/object.ts';
import { withoutSecretData } from '../kube/secrets.ts';
import { asObject, deepEqual, filterKeys, getKey, isObject, type Json, type Path, setKey } from '../util/json.ts';
import { asComposable } from './composable.ts';
import { conceal, WithSecrets } from './conceal.ts';
import { type Draft, desiredOf, namesOf } from './draft.ts';
import { refuseExposureIn } from './exposure.ts';
import { hold } from './hold.ts';
import { Scope } from './scope.ts';
import type { Shortfalls } from './shortfalls.ts';
import { write } from './write.ts';

export function applyPatches(draft: Draft, shortfalls: Shortfalls): void {
  if (draft.program.patches.length === 0) return;
  const names = namesOf(draft).sort();
  for (const patch of draft.program.patches) {
    const scope = new Scope(draft);
    let failed = 0;
    for (const name of names) {
      const resource = desiredOf(draft, name);
      // A held resource's last values have been patched already.
      if (!resource || draft.frozen.has(name) || !matches(patch.match, name, resource.object)) continue;
      const target = { original: resource.object, secretPaths: draft.secretPaths.get(name) };
      const { object, failures } = patched(draft, target, patch, scope, failed >= THOROUGH_FAILURES);
      if (failures.length > 0) failed++;
      const why = shortfalls.holdFor(failures) ?? draft.refusal;
      if (why) hold(draft, name, why);
      else if (object) {
        if (!draft.unpatched.has(name)) draft.unpatched.set(name, resource.object);
        write(draft, name, { ...resource, object });
      }
    }
  }
}

/** One resource after all patches, ahead of their turn. Undefined if one of them fails on it. */
export function previewPatches(draft: Draft, name: string, unpatched: KubeObject): KubeObject | undefined {
  let original = unpatched;
  for (const patch of draft.program.patches) {
    if (!matches(patch.match, name, original)) continue;
    const target = { original, secretPaths: draft.secretPaths.get(name) };
    const { object, failures } = patched(draft, target, patch, new Scope(draft), true);
    if (failures.length > 0) return undefined;
    original = object ?? original;
  }
  return original;
}

interface Target {
  original: KubeObject;
  secretPaths?: Path[];
}

const SECRET_MOVED = new Mistake(
  'the patch would move a secret value out of the field that holds it; change only the fields beside it',
  'SecretOutOfScope',
);

/**
 * No object where the patch does not apply. A value made from `self` keeps its secrets, as long as the result shows no
 * more than it would have without them.
 */
function patched(draft: Draft, target: Target, patch: PatchEntry, scope: Scope, stopsAtFirstFailure: boolean) {
  const { original, secretPaths } = target;
  const self = new WithSecrets(conceal(original, secretPaths), original);
  const options = patch.merge && { keepsNulls: true, omitsEmptyMaps: true };
  const renderer = scope.renderer({ self }, { ...options, revealsSecrets: true, stopsAtFirstFailure });
  const object = !patch.when || renderer.when(patch.when) ? changed(target, patch, renderer) : undefined;
  if (!object) return { failures: renderer.failures };
  const blind = scope.renderer({ self }, options);
  const without = renderer.secretPaths.length > 0 ? changed(target, patch, blind) : object;
  if (blind.failures.length > 0) return { failures: blind.failures };
  const checked = (run: Run) => {
    const shown = (version: KubeObject = {}) => run.toJson(conceal(version, secretPaths));
    if (without !== object && !deepEqual(shown(object), shown(without))) throw SECRET_MOVED;
    const composable = asComposable(object);
    refuseExposureIn(draft, composable, original);
    return composable;
  };
  return { object: renderer.try(patch.at, checked), failures: renderer.failures };
}

/** Undefined where something fails, a `test` too. */
function changed({ original, secretPaths }: Target, patch: PatchEntry, renderer: Renderer): KubeObject | undefined {
  const object = renderer.try(patch.at, (run) => copyOf(original, run));
  if (patch.merge) {
    const changes = renderer.json(patch.merge) ?? {};
    if (renderer.failures.length > 0) return undefined;
    return renderer.try(patch.merge.at, () => {
      if (!isObject(changes)) throw wrongType('a map', changes);
      return merged(object, changes) as KubeObject;
    });
  }
  const open = (document: KubeObject) => withoutSecretData(conceal(document, secretPaths));
  for (const entry of patch.operations) {
    const operation = operationOf(entry, renderer);
    if (!object || renderer.failures.length > 0) return undefined;
    if (operation && !renderer.try(entry.at, (run) => apply(object, operation, open, run))) return undefined;
  }
  return object;
}

/** RFC 7386: maps merge, null removes a key, and anything else replaces. */
function merged(target: Json | undefined, changes: Json | undefined): Json | undefined {
  if (!isObject(changes)) return changes;
  const result = filterKeys(asObject(target) ?? {}, (key) => getKey(changes, key) !== null);
  for (const key of Object.keys(changes))
    if (changes[key] !== null) setKey(result, key, merged(getKey(result, key), changes[key]));
  return result;
}

/** Undefined where the value is an empty optional. */
function operationOf({ op, ...entry }: PatchEntry['operations'][number], renderer: Renderer): Operation | undefined {
  const path = renderer.text(entry.path);
  const from = entry.from && renderer.text(entry.from);
  const value = entry.value && renderer.json(entry.value);
  return entry.value && value === undefined ? undefined : ({ op, path, from, value } as Operation);
}

const fault = (message: string): Mistake => new Mistake(message, 'PatchFailed');

/** Changes `object`. False if the operation is a test that fails. */
function apply(object: KubeObject, operation: Operation, open: (object: KubeObject) => KubeObject, run: Run): boolean {
  const source = 'from' in operation && operation.from !== undefined ? operation.from : operation.path;
  const found = valueAt(object, source);
  const reads = operation.op === 'test' || operation.op === 'copy' || operation.op === 'move';
  const secret = reads && !deepEqual(copyOf(found, run), valueAt(open(object), source));
  if (operation.op === 'test') {
    if (secret) throw SECRET_OUT_OF_SCOPE;
    return deepEqual(found, operation.value);
  }
  if (found === undefined && operation.op !== 'add') throw fault(`there is nothing at ${source}`);
  const parent = operation.path.slice(0, operation.path.lastIndexOf('/'));
  const container = valueAt(object, parent);
  if (typeof container !== 'object' || container === null) throw fault(`there is no map or list at ${parent}`);
  const before = secret ? structuredClone(open(object)) : undefined;
  // A literal value belongs to the cached Input, and a later operation could change it in place.
  const own = 'value' in operation ? { ...operation, value: copyOf(operation.value, run) } : operation;
  try {
    jsonPatch.applyOperation(object, own, true);
  } catch {
    // The library's message quotes the whole resource.
    throw fault(`cannot ${operation.op} at ${operation.path}`);
  }
  if (secret && !deepEqual(before, open(object))) throw SECRET_OUT_OF_SCOPE;
  return true;
}

/** Not `run.toJson`, which would take secrets out. */
function copyOf<T extends Json | undefined>(value: T, run: Run): T {
  const text = JSON.stringify(value);
  run.spend(stepsFor(text));
  return text === undefined ? value : JSON.parse(text);
}

/** Follows own keys only; the library would walk into `constructor`. */
function valueAt(object: KubeObject, pointer: string): Json | undefined {
  if (pointer !== '' && !pointer.startsWith('/')) throw fault('a path must start with /');
  let value: Json | undefined = object;
  for (const key of pointer.split('/').slice(1).map(jsonPatch.unescapePathComponent)) {
    if (Array.isArray(value)) value = /^\d+$/.test(key) ? value[Number(key)] : undefined;
    else value = isObject(value) ? getKey(value, key) : undefined;
  }
  return value;
}
