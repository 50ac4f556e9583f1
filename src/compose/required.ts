import type { ResourceSelector } from '../api/call.ts';
import { ANNOTATION_PREFIX } from '../api/feedback.ts';
import { PROBLEM_REASONS } from '../api/reasons.ts';
import { type Bindings, type Run, Unavailable } from '../cel/run.ts';
import { attempt, Gap, isFailure, Mistake, textOf, type Value, wrongType } from '../cel/values.ts';
import type { RequiredEntry } from '../input/program.ts';
import { type Failure, known, needed } from '../input/template/render.ts';
import type { Template } from '../input/template/template.ts';
import { isLive, isSecret, type KubeObject, namespaceOf } from '../kube/object.ts';
import { LIMITS } from '../limits.ts';
import { isObject } from '../util/json.ts';
import { sortedByName, unanswered } from './answers.ts';
import { askWhetherV1, mayBeV1 } from './crossplane-v1.ts';
import type { Draft } from './draft.ts';
import { itemsOf } from './items.ts';
import { Scope } from './scope.ts';
import type { Shortfalls } from './shortfalls.ts';

const ALL_NAMESPACES = '*';

/** One thing to ask Crossplane for. It has no selector where its name is absent. */
interface Question {
  key: string;
  index?: Value;
  selector?: ResourceSelector;
}

interface Questions {
  /** How the answers are put together. Without it, the `forEach` is absent. */
  shape?: 'One' | 'List' | 'Map';
  all: Question[];
  failures: Failure[];
}

/** Selectors are worked out before anything else, so that they depend on nothing that their answers can change. */
export function resolveRequired(draft: Draft, shortfalls: Shortfalls): void {
  const pending = new Map(draft.program.required);
  // One selector may read another's answer, so each round settles those that waited only for the last round.
  while (pending.size > 0) {
    const scope = new Scope(draft);
    const tried = [...pending].map(([key, entry]) => ({ key, entry, ...questionsOf(draft, key, entry, scope) }));
    const waitsForPending = ({ cause }: Failure) =>
      cause instanceof Unavailable && cause.path?.[0] === 'required' && pending.has(`${cause.path[1]}`);
    const ready = tried.filter(({ failures }) => !failures.some(waitsForPending));
    for (const { key, entry, ...questions } of ready.length > 0 ? ready : tried) {
      pending.delete(key);
      const { failures } = questions;
      shortfalls.note(failures);
      const answer = failures.length > 0 ? withoutSelector(key, failures, shortfalls) : ask(draft, key, questions);
      if (failures.length === 0 && answer instanceof Mistake) shortfalls.report({ at: entry.at, cause: answer });
      draft.answers.set(key, answer);
    }
  }
}

/** Crossplane may offer the answer to an earlier reconcile's selector, so without a selector there is none. */
function withoutSelector(key: string, failures: Failure[], shortfalls: Shortfalls): Unavailable | Mistake {
  const hold = shortfalls.holdFor(failures);
  const reason = PROBLEM_REASONS.find((it) => it === hold?.reason);
  if (reason) return new Mistake(`the selector of required.${key} is broken; mend that first`, reason);
  const [data] = failures.map(({ cause }) => (cause as Gap).data);
  return new Unavailable(`required.${key}, whose selector awaits ${data}`);
}

function questionsOf(draft: Draft, key: string, entry: RequiredEntry, scope: Scope): Questions {
  const { forEach } = entry;
  if (!forEach) {
    const { selector, failures } = selectorFor(draft, key, entry, scope);
    return { shape: 'One', all: [{ key, selector }], failures };
  }
  const lister = scope.renderer();
  const items = lister.try(forEach.at, (run) => itemsOf(forEach, run, LIMITS.requiredItems));
  const all = (items?.all ?? []).map((bindings, i) => {
    const itemKey = `${ANNOTATION_PREFIX}required/${key}/${i}`;
    return { key: itemKey, index: bindings.index, ...selectorFor(draft, itemKey, entry, scope, bindings) };
  });
  const failures = [...lister.failures, ...all.flatMap((question) => question.failures)];
  return { shape: items && (items.isMap ? 'Map' : 'List'), all, failures };
}

function selectorFor(draft: Draft, key: string, entry: RequiredEntry, scope: Scope, bindings?: Bindings) {
  const renderer = scope.renderer(bindings);
  const { failures } = renderer;
  const { name, matchLabels } = entry;
  if (name && (renderer.try(name.at, (run) => known(name, run)) ?? undefined) === undefined) return { failures };
  const selector = {
    apiVersion: renderer.name(entry.apiVersion),
    kind: renderer.name(entry.kind),
    name: name && renderer.name(name),
    namespace: entry.namespace && renderer.name(entry.namespace),
    labels: matchLabels && renderer.try(matchLabels.at, (run) => labelsFrom(matchLabels, run)),
  } as ResourceSelector;
  if (name && failures.length === 0) renderer.try(name.at, () => checkByName(draft, key, selector));
  return { selector, failures };
}

function checkByName(draft: Draft, key: string, { namespace, apiVersion, kind }: ResourceSelector): void {
  if (namespace === ALL_NAMESPACES) throw new Mistake('namespace: "*" needs matchLabels, not name', 'InvalidSelector');
  if (!isSecret({ apiVersion, kind })) return;
  // Crossplane reads Secrets past its cache, where these lookups fail the whole reconcile.
  const isV1 = askWhetherV1(draft);
  if (isV1) throw new Mistake('Crossplane v1 cannot fetch a Secret by name; use matchLabels', 'InvalidSelector');
  if (isV1 === undefined && !draft.request.required.has(key)) throw new Unavailable("Crossplane's version");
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

/** Gives the answer, or the failure that stands in its place. */
function ask(draft: Draft, name: string, { shape, all }: Questions): Value {
  for (const { key, selector } of all) if (selector) draft.requirements.set(key, asCoreTakesIt(selector, draft));
  const answers = attempt(() => all.map((question) => answerOf(draft, name, question)));
  if (isFailure(answers)) return answers;
  if (shape === 'One' || !shape) return answers[0];
  // One that is not found still has its place, so that what is made from the list does not lose an item.
  const placed = answers.map((answer) => answer ?? {});
  return shape === 'List' ? placed : Object.fromEntries(placed.map((answer, i) => [all[i]?.index, answer]));
}

/** One object for a selector by name, else a list. */
function answerOf({ request }: Draft, name: string, { key, selector }: Question): Value {
  if (!selector) return undefined;
  const objects = request.required.get(key);
  if (!objects) throw unanswered(name);
  const wanted = selector.namespace ?? namespaceOf(request.observed.composite.object) ?? ALL_NAMESPACES;
  const found = objects.filter((object) => wanted === ALL_NAMESPACES || (namespaceOf(object) ?? wanted) === wanted);
  // To leave the others out in silence would delete whatever has been composed from them.
  if (!selector.namespace && found.length < objects.length) throw fromOtherNamespaces(name);
  return selector.name === undefined ? sortedByName(found) : found[0];
}

function fromOtherNamespaces(name: string): Mistake {
  const choices = 'namespace: ${xr.metadata.namespace} for the XR\'s own, or namespace: "*" for all';
  return new Mistake(`required.${name} matches objects in other namespaces; give it ${choices}`, 'NamespaceNeeded');
}

/** Crossplane v1 ignores a selector's namespace, but its cache finds `namespace/name`. Its render does not. */
function asCoreTakesIt(selector: ResourceSelector, draft: Draft): ResourceSelector {
  const { namespace, name, ...rest } = selector;
  if (namespace === ALL_NAMESPACES) return rest;
  const isCached = !isSecret(rest as KubeObject);
  return mayBeV1(draft) && isCached && namespace && name ? { ...rest, name: `${namespace}/${name}` } : selector;
}
