import { deepEqual, type Json, type JsonObject, type Path, setKey } from '../../util/json.ts';
import { excerpt } from '../cel/compile.ts';
import { type Bindings, Run, stepsOf, type World } from '../cel/run.ts';
import { attempt, Gap, isFailure, type Mistake, textOf, type Value, wrongType } from '../cel/values.ts';
import { type Leaf, type MapTemplate, mayGiveSecret, type Template } from './template.ts';

export interface Failure {
  at: Path;
  cause: Gap | Mistake;
}

/** The value of a template, unconverted. Throws at its first gap or mistake. */
export function evaluate(template: Template, run: Run): Value {
  if (template.kind === 'leaf') return template.evaluate(run);
  if (template.kind === 'literal') return template.value;
  if (template.kind === 'list') return template.items.map((item) => evaluate(item, run));
  const entries = template.fields.map(({ key, value }) => [
    typeof key === 'string' ? key : textOf(needed(key, run)),
    evaluate(value, run),
  ]);
  return Object.fromEntries(entries);
}

/** For a place that cannot be left out: there, null is data that has yet to arrive. */
export function needed(template: Template, run: Run): Value {
  const value = evaluate(template, run);
  if (value !== undefined && value !== null) return value;
  throw new Gap(excerpt((template.kind === 'leaf' && template.sole) || 'a value'));
}

export function truthOf(value: Value): boolean {
  const word = typeof value === 'string' ? value.toLowerCase() : value;
  if (word === true || word === 'true') return true;
  if (word === false || word === 'false') return false;
  throw wrongType('true or false', value);
}

/** Renders the templates of one output, and gathers what fails. Each method gives undefined for a failure. */
export class Renderer {
  readonly failures: Failure[] = [];
  /** Where in the rendered value a secret went. */
  readonly secretPaths: Path[] = [];

  constructor(
    private readonly world: World,
    private readonly bindings: Bindings = {},
  ) {}

  /** Runs one step that may throw a gap or mistake. */
  try<T>(at: Path, compute: (run: Run) => T, seesSecrets = false): T | undefined {
    const result = attempt(() => compute(new Run(this.world, this.bindings, seesSecrets)));
    if (!isFailure(result)) return result;
    return this.fail(at, result);
  }

  text(template: Template): string | undefined {
    return this.try(template.at, (run) => textOf(needed(template, run)));
  }

  /** A name cannot be empty, but providers do report empty ones for a while. */
  name(template: Template): string | undefined {
    return this.try(template.at, (run) => {
      const name = textOf(needed(template, run));
      if (name === '') throw new Gap('a name that is not empty');
      return name;
    });
  }

  flag(template: Template): boolean | undefined {
    return this.try(template.at, (run) => truthOf(needed(template, run)));
  }

  /** A field that fails is left out of its map. A list is given whole or not at all. */
  json(template: Template, path: Path = []): Json | undefined {
    if (template.kind === 'leaf') return this.leaf(template, path);
    if (template.kind === 'literal')
      return this.try(template.at, (run) => {
        run.spend(template.steps);
        return template.value;
      });
    const before = this.failures.length;
    if (template.kind === 'map') {
      const object = this.map(template, path);
      return this.failures.length > before && Object.keys(object).length === 0 ? undefined : object;
    }
    const items: Json[] = [];
    for (const item of template.items) {
      if (this.exhausted) return undefined;
      const value = this.json(item, [...path, items.length]);
      if (value !== undefined) items.push(value);
    }
    return this.failures.length > before ? undefined : items;
  }

  private fail(at: Path, cause: Gap | Mistake): undefined {
    this.world.budget.steps -= stepsOf(cause);
    this.failures.push({ at, cause });
  }

  /** Once the call's steps have run out and that has been noted, the rest would only fail the same way. */
  get exhausted(): boolean {
    return this.world.budget.steps < 0 && this.failures.length > 0;
  }

  private map({ fields }: MapTemplate, path: Path): JsonObject {
    const object: JsonObject = {};
    for (const field of fields) {
      if (this.exhausted) break;
      const key = typeof field.key === 'string' ? field.key : this.name(field.key);
      const value = key === undefined ? undefined : this.json(field.value, [...path, key]);
      if (key !== undefined && value !== undefined) setKey(object, key, value);
    }
    return object;
  }

  private leaf(leaf: Leaf, path: Path): Json | undefined {
    const convert = (run: Run) => attempt(() => run.toJson(leaf.evaluate(run) ?? undefined));
    const run = new Run(this.world, this.bindings, leaf.seesSecrets);
    const result = convert(run);
    if (isFailure(result)) {
      // The resource is held, and may still hold what a Secret gave before.
      if (mayGiveSecret(leaf)) this.secretPaths.push(path);
      return this.fail(leaf.at, result);
    }
    // Reading a Secret's name touches it too. Only a value that needs its data is secret.
    if (run.touchedSecret && !deepEqual(result, convert(new Run(this.world, this.bindings, false))))
      this.secretPaths.push(path);
    return result;
  }
}
