import jsonPatch, { type Operation } from 'fast-json-patch';
import { matches } from '../api/match.ts';
import { type Run, stepsFor } from '../input/cel/run.ts';
import { Mistake, SECRET_OUT_OF_SCOPE } from '../input/cel/values.ts';
import type { PatchEntry } from '../input/program.ts';
import type { Failure, Renderer } from '../input/template/render.ts';
import type { KubeObject } from '../kube/object.ts';
import { withoutSecretData } from '../kube/secrets.ts';
import { deepEqual, getKey, isObject, type Json, type Path } from '../util/json.ts';
import { conceal } from './conceal.ts';
import { type Draft, desiredOf, namesOf } from './draft.ts';
import { hold } from './hold.ts';
import { asComposable } from './resources.ts';
import { Scope } from './scope.ts';
import type { Shortfalls } from './shortfalls.ts';

export function applyPatches(draft: Draft, shortfalls: Shortfalls): void {
  if (draft.program.patches.length === 0) return;
  const names = namesOf(draft).sort();
  for (const patch of draft.program.patches) {
    const scope = new Scope(draft);
    for (const name of names) {
      const resource = desiredOf(draft, name);
      // A held resource's last values have been patched already.
      if (!resource || draft.holds.has(name) || !matches(patch.match, name, resource.object)) continue;
      const { object, failures } = patched(resource.object, patch, scope, draft.secretPaths.get(name));
      const why = shortfalls.holdFor(failures);
      if (why) hold(draft, name, why);
      else if (object) draft.changes.set(name, { ...resource, object });
    }
  }
}

/** No object where the patch does not apply, which a `test` that fails also means. */
function patched(original: KubeObject, patch: PatchEntry, scope: Scope, secretPaths?: Path[]) {
  const renderer = scope.renderer({ self: conceal(original, secretPaths) });
  const skipped: { object?: KubeObject; failures: Failure[] } = { failures: renderer.failures };
  if (patch.when && !renderer.flag(patch.when)) return skipped;
  const object = renderer.try(patch.at, (run) => copyOf(original, run));
  const open = (document: KubeObject) => withoutSecretData(conceal(document, secretPaths));
  for (const entry of patch.operations) {
    const operation = operationOf(entry, renderer);
    if (!object || renderer.failures.length > 0) return skipped;
    if (operation && !renderer.try(entry.at, (run) => apply(object, operation, open, run))) return skipped;
  }
  return { ...skipped, object: renderer.try(patch.at, () => asComposable(object)) };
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

/** Not `run.toJson`, which redacts whatever looks like a condition. */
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
