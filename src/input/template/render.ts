import { TemplateMap } from '../../cel/collections.ts';
import { excerpt } from '../../cel/compile.ts';
import { type Bindings, Run, type World } from '../../cel/run.ts';
import { attempt, Gap, isFailure, isMap, Mistake, textOf, type Value, wrongType } from '../../cel/values.ts';
import { asObject, deepEqual, getKey, type Json, type JsonObject, type Path, setKey } from '../../util/json.ts';
import {
  type Leaf,
  type ListTemplate,
  type Literal,
  type MapTemplate,
  mayGiveSecret,
  type Template,
} from './template.ts';

const STEPS_PER_FAILURE = 40;

/** Once a template has failed for this many resources, the rest would only use up the steps that others need. */
export const THOROUGH_FAILURES = 20;

export interface Failure {
  at: Path;
  cause: Gap | Mistake;
}

/** The value of a template, unconverted. Throws at its first gap or mistake. */
export function evaluate(template: Template, run: Run): Value {
  if (template.kind === 'leaf') return template.evaluate(run);
  if (template.kind === 'literal') return template.value;
  if (template.kind === 'list') return template.items.map((item) => itemOf(item, run));
  const map = new TemplateMap();
  for (const { key, value } of template.fields)
    setKey(map, typeof key === 'string' ? key : textOf(needed(key, run)), evaluate(value, run) as Json);
  return map;
}

/** As in a list that is rendered, the null of an expression is no item. */
function itemOf(item: Template, run: Run): Value {
  const value = evaluate(item, run);
  return value === null && item.kind === 'leaf' && !run.nullRead ? undefined : value;
}

/** Null or undefined only where the author has allowed for that: a null that was read unguarded is awaited. */
export function known(template: Template, run: Run): Value {
  const value = evaluate(template, run);
  if (run.nullRead && holdsNull(value, run)) throw run.nullRead;
  return value;
}

function holdsNull(value: Value, run: Run): boolean {
  run.spend(1);
  if (!Array.isArray(value) && !isMap(value)) return value === null;
  return Object.values(value).some((item) => holdsNull(item, run));
}

const holdsBytes = (value: Value): boolean =>
  (isMap(value) ? Object.values(value) : [value]).some((item) => item instanceof Uint8Array);

/** Bytes are written in base64, and a Secret would store that text in their place. */
const BYTES_AS_TEXT = new Mistake('stringData takes only text; put a binary value under data, with base64Encode()');

/** For a place that cannot be left out. */
export function needed(template: Template, run: Run): Value {
  const value = known(template, run);
  if (value !== undefined && value !== null) return value;
  throw new Gap(excerpt((template.kind === 'leaf' && template.sole) || 'a value'));
}

export function truthOf(value: Value): boolean {
  const word = typeof value === 'string' ? value.toLowerCase() : value;
  if (word === true || word === 'true') return true;
  if (word === false || word === 'false') return false;
  throw wrongType('true or false', value);
}

export interface RenderOptions {
  /** Leaves out a map whose fields are all absent. One that is written as `{}` stays. */
  omitsEmptyMaps?: boolean;
  /** A null that the author wrote for a field is then not the same as an absent value. */
  keepsNulls?: boolean;
  /** Lets every expression see secrets. The caller must look where they went. */
  revealsSecrets?: boolean;
  stopsAtFirstFailure?: boolean;
  /** Whether data is gone for good, so that the leaf which reads it is absent and not awaited. */
  isGone?: (gap: Gap, leaf?: Leaf, isCollection?: boolean) => boolean;
}

/**
 * Renders the templates of one output. Each gives a value, or undefined: then it is absent, unless `failures` has
 * grown, with a gap if it is awaited or a mistake if it is broken.
 */
export class Renderer {
  readonly failures: Failure[] = [];
  /** Where in the rendered value a secret went. */
  readonly secretPaths: Path[] = [];
  /** The first empty text or list that went into a value, other than the user's own. */
  blankRead: Gap | undefined;

  constructor(
    private readonly world: World,
    private readonly bindings: Bindings = {},
    private readonly options: RenderOptions = {},
  ) {}

  /** Runs one step that may throw a gap or mistake. */
  try<T>(at: Path, compute: (run: Run) => T, seesSecrets = false): T | undefined {
    const run = new Run(this.world, this.bindings, seesSecrets);
    const result = attempt(() => compute(run));
    if (isFailure(result)) return this.fail(at, result);
    this.noteReadsOf(run, at);
    return result;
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

  /** A flag that is false where it is absent. */
  when(template: Template): boolean | undefined {
    const before = this.failures.length;
    const isTrue = this.try(template.at, (run) => truthOf(known(template, run) ?? false));
    return this.failures.length > before ? undefined : (isTrue ?? false);
  }

  /** A field that fails has the value that it has in `last`, or is left out. A list is one field. */
  json(template: Template, last?: Json, path: Path = []): Json | undefined {
    if (template.kind === 'map') return this.map(template, asObject(last) ?? {}, path);
    const before = this.failures.length;
    const value = template.kind === 'leaf' ? this.leaf(template, path, last) : this.whole(template, path);
    return this.failures.length > before ? last : value;
  }

  /** Whether the rest is skipped. Once the call's steps have run out, it would only fail the same way. */
  get hasStopped(): boolean {
    return this.failures.length > 0 && (this.options.stopsAtFirstFailure === true || this.world.budget.steps < 0);
  }

  private noteReadsOf({ blankRead, screenedValue }: Run, at: Path): void {
    this.blankRead ??= blankRead;
    if (screenedValue !== undefined) this.world.reportScreened?.(at, screenedValue);
  }

  private fail(at: Path, cause: Gap | Mistake, leaf?: Leaf, last?: Json): undefined {
    this.world.budget.steps -= STEPS_PER_FAILURE;
    const isGone = cause instanceof Gap && this.options.isGone?.(cause, leaf, typeof last === 'object');
    if (!isGone) this.failures.push({ at, cause });
  }

  private whole(template: Literal | ListTemplate, path: Path): Json | undefined {
    if (template.kind === 'list') return this.list(template, path);
    return this.try(template.at, (run) => {
      run.spend(template.steps);
      return template.value;
    });
  }

  private list(template: ListTemplate, path: Path): Json[] {
    const items: Json[] = [];
    for (const item of template.items) {
      if (this.hasStopped) break;
      const value = this.json(item, undefined, [...path, items.length]);
      if (value !== undefined && (value !== null || item.kind === 'literal')) items.push(value);
    }
    return items;
  }

  private map({ fields }: MapTemplate, last: JsonObject, path: Path): JsonObject | undefined {
    const object: JsonObject = {};
    const start = this.failures.length;
    let knowsKeys = true;
    for (const field of fields) {
      const before = this.failures.length;
      if (this.hasStopped) {
        knowsKeys = false;
        break;
      }
      const key = typeof field.key === 'string' ? field.key : this.name(field.key);
      knowsKeys &&= this.failures.length === before;
      const value = key === undefined ? undefined : this.json(field.value, getKey(last, key), [...path, key]);
      if (key !== undefined && value !== undefined) setKey(object, key, value);
    }
    const rendered = knowsKeys ? object : { ...last, ...object };
    const mayOmit = this.options.omitsEmptyMaps || this.failures.length > start;
    return mayOmit && Object.keys(rendered).length === 0 ? undefined : rendered;
  }

  private leaf(leaf: Leaf, path: Path, last?: Json): Json | undefined {
    const { keepsNulls, omitsEmptyMaps, revealsSecrets = false } = this.options;
    const convert = (run: Run) =>
      attempt(() => {
        const value = known(leaf, run);
        // Its pieces have been screened, and the author's own text around them is no secret.
        if (leaf.sole === undefined) return value as string;
        if (path.includes('stringData') && holdsBytes(value)) throw BYTES_AS_TEXT;
        return value === null && !keepsNulls ? undefined : run.toJson(value, 0, omitsEmptyMaps);
      });
    const run = new Run(this.world, this.bindings, leaf.seesSecrets || revealsSecrets);
    const result = convert(run);
    if (isFailure(result)) {
      // The resource is held, and may still hold what a Secret gave before.
      if (mayGiveSecret(leaf)) this.secretPaths.push(path);
      return this.fail(leaf.at, result, leaf, last);
    }
    this.noteReadsOf(run, leaf.at);
    // Reading a Secret's name touches it too. Only a value that needs its data is secret.
    if (run.touchedSecret && !deepEqual(result, convert(new Run(this.world, this.bindings, false))))
      this.secretPaths.push(path);
    return result;
  }
}
