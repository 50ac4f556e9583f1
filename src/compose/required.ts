import type { ResourceSelector } from '../api/call.ts';
import { ANNOTATION_PREFIX } from '../api/feedback.ts';
import { PROBLEM_REASONS } from '../api/reasons.ts';
import { type Bindings, type Run, Unavailable } from '../cel/run.ts';
import { attempt, type Gap, isFailure, isMap, isNull, Mistake, textOf, type Value, wrongType } from '../cel/values.ts';
import type { RequiredEntry } from '../input/program.ts';
import { type Failure, known } from '../input/template/render.ts';
import type { Template } from '../input/template/template.ts';
import { CLAIM_NAMESPACE } from '../kube/crossplane-keys.ts';
import { isLive, isSecret, type KubeObject, labelsOf, namespaceOf } from '../kube/object.ts';
import { isServed, type Kind, selectorByName } from '../kube/served.ts';
import { LIMITS } from '../limits.ts';
import { asString, getPath } from '../util/json.ts';
import { sortedByName, unanswered } from './answers.ts';
import { askWhetherV1 } from './crossplane-v1.ts';
import type { Draft } from './draft.ts';
import { IntentScope } from './intent.ts';
import { itemsOf } from './items.ts';
import { Scope } from './scope.ts';
import type { Shortfalls } from './shortfalls.ts';

const ALL_NAMESPACES = '*';

/** One thing to ask Crossplane for. It has no selector where its name or a label is absent. */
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
  // Crossplane calls a function only six times, so a selector that waits for another's answer does not wait to ask this.
  for (const { apiVersion, kind } of pending.values())
    if (apiVersion.kind === 'literal' && kind.kind === 'literal')
      isFetchable(draft, { apiVersion: `${apiVersion.value}`, kind: `${kind.value}` });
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
      const isAbsentByIntent = () => questionsOf(draft, key, entry, new IntentScope(draft)).failures.length === 0;
      if (answer === undefined && !questions.all[0]?.selector && isAbsentByIntent()) draft.unasked.add(key);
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
  const labels = matchLabels && renderer.try(matchLabels.at, (run) => labelsFrom(matchLabels, run));
  if (!labels && (name && (renderer.try(name.at, (run) => known(name, run)) ?? undefined)) === undefined)
    return { failures };
  const selector = {
    apiVersion: renderer.name(entry.apiVersion),
    kind: renderer.name(entry.kind),
    name: name && renderer.name(name),
    namespace: entry.namespace && renderer.name(entry.namespace),
    labels,
  } as ResourceSelector;
  if (failures.length === 0) renderer.try(entry.kind.at, () => checkKind(draft, selector));
  if (name && failures.length === 0) renderer.try(name.at, () => checkByName(draft, key, selector));
  return { selector, failures };
}

const isFetchable = ({ request, schemas }: Draft, kind: Kind): boolean | undefined =>
  isServed(kind, request, schemas, request.required.values());

function checkKind(draft: Draft, { apiVersion, kind }: Kind): void {
  const isThere = isFetchable(draft, { apiVersion, kind });
  if (isThere === undefined) throw new Unavailable(`word on whether the cluster has the kind ${kind}`);
  const fault = `the cluster has no kind ${kind} in ${apiVersion}; check the spelling, or install what defines it`;
  if (!isThere) throw new Mistake(fault, 'InvalidSelector');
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

/** Undefined if any label is absent, as to drop it would widen the selection. */
function labelsFrom(template: Template, run: Run): Record<string, string> | undefined {
  const value = known(template, run);
  if (isNull(value)) return undefined;
  if (!isMap(value)) throw wrongType('a map', value);
  const labels = run.toJson(value, 0, true);
  if (!labels || Object.values(value).some(isNull)) return undefined;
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
  const home = homeOf(request.observed.composite.object);
  const wanted = selector.namespace ?? home?.namespace ?? ALL_NAMESPACES;
  const found = objects.filter((object) => wanted === ALL_NAMESPACES || (namespaceOf(object) ?? wanted) === wanted);
  // To leave the others out in silence would delete whatever has been composed from them.
  if (home && !selector.namespace && found.length < objects.length) throw fromOtherNamespaces(name, home.source);
  return selector.name === undefined ? sortedByName(found) : found[0];
}

/** The namespace of whoever asked for the XR, and how an expression reads it. A nested XR has only its Claim's label. */
function homeOf(xr: KubeObject): { namespace?: string; source: string } | undefined {
  return [
    { namespace: namespaceOf(xr), source: 'xr.metadata.namespace' },
    { namespace: asString(getPath(xr, ['spec', 'claimRef', 'namespace'])), source: 'xr.spec.claimRef.namespace' },
    { namespace: asString(labelsOf(xr)[CLAIM_NAMESPACE]), source: `xr.metadata.labels["${CLAIM_NAMESPACE}"]` },
  ].find(({ namespace }) => namespace);
}

function fromOtherNamespaces(name: string, source: string): Mistake {
  const choices = `namespace: \${${source}} for the user's own, or namespace: "*" for all`;
  return new Mistake(`required.${name} matches objects in other namespaces; give it ${choices}`, 'NamespaceNeeded');
}

/** Crossplane v1 ignores a selector's namespace, but its cache finds `namespace/name`. Its render does not. */
function asCoreTakesIt(selector: ResourceSelector, draft: Draft): ResourceSelector {
  const { namespace, name, ...rest } = selector;
  if (namespace === ALL_NAMESPACES) return rest;
  return (name && selectorByName(selector, draft.request)) || selector;
}
