import type { Resource } from '../api/call.ts';
import type { Feedback } from '../api/feedback.ts';
import { matchesGlob } from '../api/match.ts';
import { type Bindings, type Budget, originalOf, Run, Unavailable, type Variable, type World } from '../cel/run.ts';
import { decoded, Mistake, SECRET_OUT_OF_SCOPE, Table, type Value } from '../cel/values.ts';
import { isOwnKey } from '../input/program.ts';
import { Renderer, type RenderOptions } from '../input/template/render.ts';
import { specOf } from '../kube/object.ts';
import { getKey, type JsonObject, type Path } from '../util/json.ts';
import { answerTo } from './answers.ts';
import { checksumOf } from './checksum.ts';
import { openViewOf, secretPathsOf, WithSecrets } from './conceal.ts';
import { type Draft, desiredOf, isTaken, mayBeOf, namesOf } from './draft.ts';
import { isRemoved } from './removed.ts';
import { placeholderOf, selectionOf } from './select.ts';
import type { Shortfalls } from './shortfalls.ts';
import { Variables } from './variables.ts';

const NO_CLAIM = new Unavailable('the Claim, which Crossplane has not found');

const NO_ITEM = new Unavailable('an item');

const NOT_YET_DESIRED = new Mistake(
  'desired has only what earlier steps and entries give; move the entry that is read before this one',
);

interface Selected {
  resources: Value[];
  touchedSecret: boolean;
}

/** What expressions see of a draft. It remembers variables and selections, so it serves one stage of the work. */
export class Scope implements World {
  readonly budget: Budget;
  private readonly variables: Variables;
  private readonly selections = new Map<string, Selected>();

  constructor(
    protected readonly draft: Draft,
    private readonly feedback?: Feedback,
  ) {
    this.budget = draft.budget;
    this.variables = new Variables(draft.program.variables);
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
          (key) => this.viewOfDesired(key, run),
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
      default: {
        if ((name === 'item' || name === 'index') && !(name in run.bindings)) throw NO_ITEM;
        const bound = run.bindings[name];
        return bound instanceof WithSecrets ? bound.seenBy(run) : bound;
      }
    }
  }

  variable(keys: readonly Value[], reader: Run): Variable {
    return this.variables.read(keys, reader);
  }

  select(glob: string, run: Run): Value[] {
    const key = `${run.seesSecrets} ${glob}`;
    const selected = this.selections.get(key) ?? this.selectAnew(glob, run);
    this.selections.set(key, selected);
    run.touchedSecret ||= selected.touchedSecret;
    return selected.resources;
  }

  checksum(resource: JsonObject): string {
    return checksumOf(this.draft, this.draft.desiredNames.get(originalOf(resource)));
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

  private selectAnew(glob: string, run: Run): Selected {
    const { draft } = this;
    const { names } = selectionOf(draft, glob, run);
    run.spend(names.length);
    const reader = new Run(this, {}, run.seesSecrets);
    const resources = names.map((name) => {
      // One that does not exist yet still has its place, so that reading from it withholds the whole list.
      const resource =
        this.view(name, draft.request.observed.resources.get(name), reader) ?? placeholderOf(draft, name);
      draft.selected.set(resource, name);
      return resource;
    });
    return { resources, touchedSecret: reader.touchedSecret };
  }

  private viewOfDesired(name: string, run: Run): Value {
    const view = this.view(name, this.desired(name), run);
    if (view) this.draft.desiredNames.set(view, name);
    return view;
  }

  private view(name: string, resource: Resource | undefined, run: Run): Value {
    if (!resource) return undefined;
    if (!run.seesSecrets) return openViewOf(this.draft, name, resource.object);
    run.touchedSecret ||= secretPathsOf(this.draft, name).length > 0;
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
}

/** For what people read: status, conditions and events. Secret values are gone before an expression can respell them. */
export class ShownScope extends Scope {
  private readonly screened = new Map<string | number, string | number>();

  constructor(
    draft: Draft,
    private readonly shortfalls: Shortfalls,
    feedback?: Feedback,
  ) {
    super(draft, feedback);
  }

  screen(value: string | number): string | number {
    const shown = this.screened.get(value) ?? this.draft.secrets.redactData(value);
    this.screened.set(value, shown);
    return shown;
  }

  reportScreened(at: Path, value: string | number): void {
    const fault = `${this.draft.secrets.describeIn(value)} is shown as [redacted]; take only the part that is no secret`;
    this.shortfalls.report({ at, cause: new Mistake(fault, 'SecretOutOfScope') });
  }
}
