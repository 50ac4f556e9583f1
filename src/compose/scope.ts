import type { Resource } from '../api/call.ts';
import type { Feedback } from '../api/feedback.ts';
import { matchesGlob } from '../api/match.ts';
import { type Bindings, type Budget, Run, type World } from '../input/cel/run.ts';
import { attempt, decoded, Gap, isFailure, SECRET_OUT_OF_SCOPE, Table, type Value } from '../input/cel/values.ts';
import { isOwnKey } from '../input/program.ts';
import { evaluate, Renderer } from '../input/template/render.ts';
import type { Template } from '../input/template/template.ts';
import { getKey } from '../util/json.ts';
import { conceal, secretPathsOf } from './conceal.ts';
import { type Draft, desiredOf, namesOf } from './draft.ts';
import { answerTo } from './required.ts';

/** What expressions see of a draft. It remembers variables and selections, so it serves one stage of the work. */
export class Scope implements World {
  readonly budget: Budget;
  private readonly variables = new Map<string, { result: Value; touchedSecret: boolean }>();
  private readonly selections = new Map<string, string[] | Gap>();

  constructor(
    private readonly draft: Draft,
    private readonly feedback?: Feedback,
  ) {
    this.budget = draft.budget;
  }

  renderer(bindings?: Bindings): Renderer {
    return new Renderer(this, bindings);
  }

  lookUp(name: string, run: Run): Value {
    const { draft } = this;
    const { observed, context, required } = draft.request;
    switch (name) {
      case 'xr':
        return observed.composite.object;
      case 'desiredXr':
        return draft.request.desired.composite.object;
      case 'claim':
        return draft.claim;
      case 'feedback':
        return this.feedback && { ...this.feedback, memory: undefined };
      case 'observed':
        return new Table(
          (key) => this.view(key, observed.resources.get(key), run),
          () => observed.resources.keys(),
        );
      case 'desired':
        return new Table(
          (key) => this.view(key, desiredOf(draft, key), run),
          () => namesOf(draft),
        );
      case 'context':
        return new Table(
          (key) => (isOwnKey(key) ? undefined : getKey(context, key)),
          () => Object.keys(context),
        );
      case 'required':
        return new Table(
          (key) => answerTo(draft, key, run),
          () => required.keys(),
        );
      case 'connection':
        return this.connection(run);
      case 'variables':
        return new Table(
          (key) => this.variable(key, run),
          () => [],
        );
      default:
        return run.bindings[name];
    }
  }

  select(glob: string, run: Run): Value[] {
    const names = this.selections.get(glob) ?? this.namesFitting(glob, run);
    this.selections.set(glob, names);
    if (names instanceof Gap) throw names;
    run.spend(names.length);
    return names.map((name) => {
      // One that does not exist yet still has its place, so that reading from it withholds the whole list.
      const resource = run.read(this.view(name, this.draft.request.observed.resources.get(name), run) ?? {});
      this.draft.selected.set(resource, name);
      return resource;
    });
  }

  redact(message: string): string {
    return this.draft.secrets.redactMessage(message);
  }

  nameOf(resource: Value): string | undefined {
    return this.draft.selected.get(resource);
  }

  private namesFitting(glob: string, run: Run): string[] | Gap {
    const { request, program, unnamed, planned } = this.draft;
    const unknown = unnamed.find((other) => overlap(glob, other));
    if (unknown !== undefined) return new Gap(`the names of the resources ${unknown}`);
    const desired = namesOf(this.draft);
    const later = program.resources.slice(planned).filter((entry) => overlap(glob, entry.glob));
    run.spend(desired.length + request.observed.resources.size * (1 + later.length));
    // One that is observed but no longer desired is on its way out.
    const mayStay = (name: string) => desired.length === 0 || later.some((entry) => matchesGlob(entry.glob, name));
    const names = new Set(desired);
    for (const name of request.observed.resources.keys()) if (mayStay(name)) names.add(name);
    const fitting = [...names].filter((name) => matchesGlob(glob, name));
    run.spend(fitting.length * 4);
    return inNaturalOrder(fitting);
  }

  private view(name: string, resource: Resource | undefined, run: Run): Value {
    const paths = secretPathsOf(this.draft, name);
    if (!resource || paths.length === 0) return resource?.object;
    if (!run.seesSecrets) return conceal(resource.object, paths);
    run.touchedSecret = true;
    return resource.object;
  }

  private connection(run: Run): Table {
    if (!run.seesSecrets) throw SECRET_OUT_OF_SCOPE;
    run.touchedSecret = true;
    const { resources } = this.draft.request.observed;
    const detailsOf = (name: string) => {
      const details = [...(resources.get(name)?.connectionDetails ?? [])];
      for (const [, bytes] of details) run.spend(1 + bytes.length / 64);
      return details.length > 0 ? Object.fromEntries(details.map(([key, bytes]) => [key, decoded(bytes)])) : undefined;
    };
    return new Table(detailsOf, () => resources.keys());
  }

  private variable(name: string, reader: Run): Value {
    const key = `${reader.seesSecrets}:${name}`;
    let variable = this.variables.get(key);
    if (!variable) {
      const run = new Run(this, {}, reader.seesSecrets);
      const result = attempt(() => evaluate(this.draft.program.variables.get(name) as Template, run));
      variable = { result, touchedSecret: run.touchedSecret };
      this.variables.set(key, variable);
    }
    reader.touchedSecret ||= variable.touchedSecret;
    if (isFailure(variable.result)) throw variable.result;
    // An empty optional is a value that is known, not one that is awaited.
    return variable.result ?? null;
  }
}

/** Whether some name fits both. */
function overlap(a: string, b: string): boolean {
  if (!a.includes('*') || !b.includes('*')) return matchesGlob(a, b) || matchesGlob(b, a);
  const [headA, headB] = [a, b].map((glob) => glob.slice(0, glob.indexOf('*'))) as [string, string];
  const [tailA, tailB] = [a, b].map((glob) => glob.slice(glob.lastIndexOf('*') + 1)) as [string, string];
  return (headA.startsWith(headB) || headB.startsWith(headA)) && (tailA.endsWith(tailB) || tailB.endsWith(tailA));
}

const sortKeyOf = (name: string): string => `${name.replace(/\d+/g, (digits) => digits.padStart(12, '0'))}\0${name}`;

/** subnet-2 comes before subnet-10. */
function inNaturalOrder(names: string[]): string[] {
  return names
    .map((name) => ({ name, key: sortKeyOf(name) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ name }) => name);
}
