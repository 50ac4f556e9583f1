import { Mistake, textOf, wrongType } from '../input/cel/values.ts';
import type { Renderer } from '../input/template/render.ts';
import type { Template } from '../input/template/template.ts';
import { apiVersionOf, type KubeObject, kindOf } from '../kube/object.ts';
import { filterKeys, isObject, type Json, type JsonObject } from '../util/json.ts';
import { type Draft, resourceOf } from './draft.ts';
import { hold } from './hold.ts';
import { type Instance, planResources } from './plan.ts';
import { Scope } from './scope.ts';
import type { Shortfalls } from './shortfalls.ts';
import { keepUnnamed } from './unnamed.ts';

export function composeResources(draft: Draft, shortfalls: Shortfalls): void {
  const { instances, incomplete } = planResources(draft);
  keepUnnamed(draft, incomplete, shortfalls);
  const scopes = new Map(draft.program.resources.map((entry) => [entry, new Scope(draft)]));
  for (const [name, instance] of instances)
    composeInstance({ draft, shortfalls, scope: scopes.get(instance.entry) as Scope }, name, instance);
}

interface Tools {
  draft: Draft;
  scope: Scope;
  shortfalls: Shortfalls;
}

function composeInstance({ draft, scope, shortfalls }: Tools, name: string, instance: Instance): void {
  const { entry, bindings } = instance;
  const renderer = scope.renderer(bindings);
  const object = renderObject(entry.template, renderer);
  draft.secretPaths.set(name, renderer.exhausted ? entry.secretPaths : renderer.secretPaths);
  const why = shortfalls.holdFor([...instance.failures, ...renderer.failures]);
  if (why) {
    hold(draft, name, why);
    return;
  }
  const judge = scope.renderer({ ...bindings, self: draft.request.observed.resources.get(name)?.object });
  const ready = entry.ready && (judge.flag(entry.ready) ?? false);
  shortfalls.note(judge.failures);
  draft.changes.set(name, resourceOf(object as KubeObject, ready));
}

function renderObject(template: Template, renderer: Renderer): KubeObject | undefined {
  const object = renderer.json(template);
  if (renderer.failures.length > 0) return undefined;
  return renderer.try(template.at, () => {
    if (renderer.secretPaths.some((path) => path.length === 0))
      throw new Mistake('a template that reads secrets must be a map, not one expression', 'SecretOutOfScope');
    return asComposable(object);
  });
}

/** Crossplane fails the whole reconcile on a resource without a kind, and drops all labels if one is not text. */
export function asComposable(object: Json | undefined): KubeObject {
  if (!isObject(object)) throw wrongType('a map', object);
  if (!apiVersionOf(object) || !kindOf(object)) throw new Mistake('needs apiVersion and kind', 'InvalidResource');
  const composable = filterKeys(object, (key) => key !== 'status');
  if (composable.metadata) composable.metadata = withTextMetadata(composable.metadata);
  return composable;
}

/** Crossplane reads a name that is a number as no name at all. */
function withTextMetadata(given: Json): JsonObject {
  const metadata = { ...mapAt('metadata', given) };
  for (const key of ['name', 'generateName', 'namespace'])
    if (key in metadata && metadata[key] !== null) metadata[key] = textOf(metadata[key]);
  for (const key of ['labels', 'annotations'])
    if (metadata[key]) metadata[key] = withTextValues(mapAt(`metadata.${key}`, metadata[key]));
  return metadata;
}

function mapAt(path: string, value: Json): JsonObject {
  if (!isObject(value)) throw new Mistake(`${path} must be a map`, 'InvalidResource');
  return value;
}

const withTextValues = (map: JsonObject): JsonObject =>
  Object.fromEntries(Object.entries(map).flatMap(([key, value]) => (value === null ? [] : [[key, textOf(value)]])));
