import type { Resource } from '../api/call.ts';
import type { Feedback } from '../api/feedback.ts';
import { matchesGlob } from '../api/match.ts';
import { type Bindings, type Budget, Run, Unavailable, type World } from '../cel/run.ts';
import {
  attempt,
  decoded,
  type Gap,
  isFailure,
  Mistake,
  SECRET_OUT_OF_SCOPE,
  Table,
  type Value,
} from '../cel/values.ts';
import { isOwnKey } from '../input/program.ts';
import { evaluate, Renderer, type RenderOptions } from '../input/template/render.ts';
import type { Template } from '../input/template/template.ts';
import { specOf } from '../kube/object.ts';
import { getKey } from '../util/json.ts';
import { answerTo } from './answers.ts';
import { conceal, secretPathsOf, WithSecrets } from './conceal.ts';
import { type Draft, desiredOf, isTaken, mayBeOf, namesOf } from './draft.ts';
import { isRemoved } from './removed.ts';
import { namesFitting } from './select.ts';

const NO_CLAIM = new Unavailable('the Claim, which Crossplane has not found');

const NOT_YET_DESIRED = new Mistake(
  'desired has only what earlier steps and entries give; move the entry that is read before this one',
);

/** What expressions see of a draft. It remembers variables and selections, so it serves one stage of the work. */
export class Scope implements World {
  readonly budget: Budget;
  private readonly variables = new Map<string, { result: Value; touchedSecret: boolean; nullRead?: Gap }>();
  private readonly selections = new Map<string, string[] | Unavailable>();

  constructor(
    protected readonly draft: Draft,
    private readonly feedback?: Feedback,
  ) {
    this.budget = draft.budget;
  }

  renderer(bindings?: Bindings, options?: RenderOptions): Renderer {
    return new Renderer(this, bindings, options);
  }

  lookUp(name: string, run: Run): Value {
    const { draft } = this;
    const { observed, desired, context, required } = draft.request;
    switch (name) {
      case 'xr':
        return observed.composite.object;
      case 'desiredXr':
        return desired.composite.object;
      case 'claim':
        if (!draft.claim && specOf(observed.composite.object).claimRef) throw NO_CLAIM;
        return draft.claim;
      case 'feedback':
        return this.feedback && { ...this.feedback, memory: undefined };
      case 'observed':
        return new Table(
          (key) => this.view(key, this.observed(key), run),
          () => observed.resources.keys(),
        );
      case 'desired':
        return new Table(
          (key) => this.view(key, this.desired(key), run),
          () => this.desiredNames(),
        );
      case 'context':
        return new Table(
          (key) => (isOwnKey(key) ? undefined : getKey(context, key)),
          () => Object.keys(context),
        );
      case 'required':
        return new Table(
          (key) => answerTo(draft, key, run),
          () => [...draft.answers.keys(), ...required.keys()].filter((key) => !isOwnKey(key)),
        );
      case 'connection':
        return this.connection(run);
      case 'variables':
        return new Table(
          (key) => this.variable(key, run),
          () => [],
        );
      default: {
        const bound = run.bindings[name];
        return bound instanceof WithSecrets ? bound.seenBy(run) : bound;
      }
    }
  }

  select(glob: string, run: Run): Value[] {
    const names = this.selections.get(glob) ?? namesFitting(this.draft, glob, run);
    this.selections.set(glob, names);
    if (!Array.isArray(names)) throw names;
    run.spend(names.length);
    return names.map((name) => {
      // One that does not exist yet still has its place, so that reading from it withholds the whole list.
      const resource = run.read(this.view(name, this.draft.request.observed.resources.get(name), run) ?? {});
      this.draft.selected.set(resource, name);
      return resource;
    });
  }

  redact(message: string): string {
    return this.draft.secrets.redactIfReported(message);
  }

  holdsSecret(text: string): boolean {
    return this.draft.secrets.redactValues(text) !== text;
  }

  nameOf(resource: Value): string | undefined {
    return this.draft.selected.get(resource);
  }

  private observed(name: string): Resource | undefined {
    const resource = this.draft.request.observed.resources.get(name);
    return resource && !isRemoved(this.draft, name) ? resource : undefined;
  }

  /** With those that are kept while their entry's names are unknown, so that none passes for removed. */
  private desiredNames(): string[] {
    const { draft } = this;
    const kept = [...draft.request.observed.resources].flatMap(([name, { object }]) =>
      !isTaken(draft, name) && draft.unnamed.some((unnamed) => mayBeOf(unnamed, name, object)) ? [name] : [],
    );
    return [...namesOf(draft).filter((name) => desiredOf(draft, name) || draft.previews.has(name)), ...kept];
  }

  /** Undefined only where it is certain that nothing before this point desires the name. */
  private desired(name: string): Resource | undefined {
    const { draft } = this;
    const preview = draft.previews.get(name);
    const resource = preview ? preview() : desiredOf(draft, name);
    if (resource) return resource;
    const exists = draft.request.observed.resources.get(name)?.object;
    const mayBeUnnamed = draft.unnamed.some((it) =>
      exists ? mayBeOf(it, name, exists) : !it.isOff && matchesGlob(it.entry.glob, name),
    );
    if (preview || draft.changes.has(name) || mayBeUnnamed)
      throw new Unavailable(`the resource ${name}, which is held`);
    const isLater = draft.program.resources
      .slice(draft.planned)
      .some(({ glob }) => (exists ? matchesGlob(glob, name) : glob === name));
    if (isLater || isTaken(draft, name)) throw NOT_YET_DESIRED;
    return undefined;
  }

  private view(name: string, resource: Resource | undefined, run: Run): Value {
    const paths = resource ? secretPathsOf(this.draft, name) : [];
    if (!resource || paths.length === 0) return resource?.object;
    if (!run.seesSecrets) return conceal(resource.object, paths);
    run.touchedSecret = true;
    return resource.object;
  }

  private connection(run: Run): Table {
    if (!run.seesSecrets) throw SECRET_OUT_OF_SCOPE;
    run.touchedSecret = true;
    const detailsOf = (name: string) => {
      const details = [...(this.observed(name)?.connectionDetails ?? [])];
      for (const [, bytes] of details) run.spend(1 + bytes.length / 64);
      return details.length > 0 ? Object.fromEntries(details.map(([key, bytes]) => [key, decoded(bytes)])) : undefined;
    };
    return new Table(detailsOf, () => this.draft.request.observed.resources.keys());
  }

  private variable(name: string, reader: Run): Value {
    const key = `${reader.seesSecrets}:${name}`;
    let variable = this.variables.get(key);
    if (!variable) {
      const run = new Run(this, {}, reader.seesSecrets);
      const result = attempt(() => evaluate(this.draft.program.variables.get(name) as Template, run));
      variable = { result, touchedSecret: run.touchedSecret, nullRead: run.nullRead };
      this.variables.set(key, variable);
    }
    reader.touchedSecret ||= variable.touchedSecret;
    reader.nullRead ??= variable.nullRead;
    if (isFailure(variable.result)) throw variable.result;
    // An empty optional is a value that is known, not one that is awaited.
    return variable.result ?? null;
  }
}

/** For what people read: status, conditions and events. Secret values are gone before an expression can respell them. */
export class ShownScope extends Scope {
  private readonly screened = new Map<string | number, string | number>();

  screen(value: string | number): string | number {
    const shown = this.screened.get(value) ?? this.draft.secrets.redactData(value);
    this.screened.set(value, shown);
    return shown;
  }
}
