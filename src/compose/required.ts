import type { ResourceSelector } from '../api/call.ts';
import type { Run } from '../input/cel/run.ts';
import { Gap, Mistake, textOf, type Value, wrongType } from '../input/cel/values.ts';
import { isOwnKey, type RequiredEntry } from '../input/program.ts';
import { needed, type Renderer } from '../input/template/render.ts';
import type { Template } from '../input/template/template.ts';
import { isLive, isSecret, type KubeObject, nameOf, namespaceOf } from '../kube/object.ts';
import { isObject } from '../util/json.ts';
import { askWhetherV1, mayBeV1 } from './crossplane-v1.ts';
import type { Draft } from './draft.ts';
import { Scope } from './scope.ts';
import type { Shortfalls } from './shortfalls.ts';

/** Selectors are worked out before anything else, so that they depend on nothing that their answers can change. */
export function resolveRequired(draft: Draft, shortfalls: Shortfalls): void {
  const pending = new Map(draft.program.required);
  // One selector may read another's answer, so each round resolves those whose data the last round brought.
  for (let resolved = true; resolved; ) {
    const scope = new Scope(draft);
    const tried = [...pending].map(([key, entry]) => ({ key, ...selectorFor(draft, key, entry, scope.renderer()) }));
    resolved = tried.some(({ selector }) => selector);
    for (const { key, selector, failures } of tried) {
      if (!resolved) shortfalls.note(failures);
      if (!selector) continue;
      pending.delete(key);
      draft.selectors.set(key, selector);
      draft.requirements.set(key, asCoreTakesIt(selector, draft));
    }
  }
}

function selectorFor(draft: Draft, key: string, entry: RequiredEntry, renderer: Renderer) {
  const { matchLabels } = entry;
  const selector = {
    apiVersion: renderer.name(entry.apiVersion),
    kind: renderer.name(entry.kind),
    name: entry.name && renderer.name(entry.name),
    namespace: entry.namespace && renderer.name(entry.namespace),
    labels: matchLabels && renderer.try(matchLabels.at, (run) => labelsFrom(matchLabels, run)),
  };
  const { failures } = renderer;
  if (entry.name && failures.length === 0 && isSecret(selector as KubeObject))
    renderer.try(entry.name.at, () => checkSecretByName(draft, key, selector.namespace));
  return { selector: failures.length === 0 ? (selector as ResourceSelector) : undefined, failures };
}

/** Crossplane reads Secrets past its cache, where these lookups fail the whole reconcile. */
function checkSecretByName(draft: Draft, key: string, namespace: string | undefined): void {
  const isV1 = askWhetherV1(draft);
  if (isV1) throw new Mistake('Crossplane v1 cannot fetch a Secret by name; use matchLabels', 'InvalidSelector');
  if (isV1 === undefined && !draft.request.required.has(key)) throw new Gap("Crossplane's version");
  if (!namespace && isLive(draft.request.observed.composite.object))
    throw new Mistake('a Secret that is fetched by name needs a namespace', 'InvalidSelector');
}

function labelsFrom(template: Template, run: Run): Record<string, string> {
  const value = needed(template, run);
  const labels = run.toJson(value);
  if (!isObject(labels)) throw wrongType('a map', labels);
  // Dropping a label would widen the selection.
  if (Object.keys(labels).length < Object.keys(value as object).length) throw new Gap('a value for every label');
  return Object.fromEntries(Object.entries(labels).map(([key, text]) => [key, textOf(text)]));
}

/** Crossplane v1 ignores a selector's namespace, but its cache finds `namespace/name`. Its render does not. */
function asCoreTakesIt(selector: ResourceSelector, draft: Draft): ResourceSelector {
  const { namespace, name, ...rest } = selector;
  const isCached = !isSecret(rest as KubeObject);
  return mayBeV1(draft) && isCached && namespace && name ? { ...rest, name: `${namespace}/${name}` } : selector;
}

/** One object for a requirement by name, else a list. Those that the Composition's step itself requires are lists. */
export function answerTo({ request, program, selectors }: Draft, key: string, run: Run): Value {
  const selector = selectors.get(key);
  // Crossplane may offer the answer to an earlier reconcile's selector.
  if (isOwnKey(key) || (program.required.has(key) && !selector)) return undefined;
  const objects = request.required.get(key);
  run.spend(objects?.length ?? 0);
  const wanted = selector?.namespace;
  const found = objects?.filter((object) => !wanted || (namespaceOf(object) ?? wanted) === wanted);
  return selector?.name === undefined ? found?.sort((a, b) => (idOf(a) < idOf(b) ? -1 : 1)) : found?.[0];
}

const idOf = (object: KubeObject): string => `${nameOf(object)} ${namespaceOf(object)}`;
