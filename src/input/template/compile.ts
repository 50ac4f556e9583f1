import type { ProblemReason } from '../../api/reasons.ts';
import { isBlank } from '../../cel/blanks.ts';
import { compileExpression, type Expression, excerpt } from '../../cel/compile.ts';
import type { Run } from '../../cel/run.ts';
import { type Evaluate, stepsFor } from '../../cel/run.ts';
import { attempt, Gap, isFailure, Mistake, SECRET_OUT_OF_SCOPE, textOf } from '../../cel/values.ts';
import { LIMITS } from '../../limits.ts';
import { getKey, isObject, type Json, type JsonObject, type Path } from '../../util/json.ts';
import { nearest } from '../../util/nearest.ts';
import { hintFor, hyphenInResourceName } from './hints.ts';
import { type Piece, scan, soleSourceOf } from './scan.ts';
import { type Leaf, type Literal, leavesOf, type Template } from './template.ts';

const EVERYWHERE = ['xr', 'claim', 'observed', 'desired', 'desiredXr', 'context', 'required'];

const SOMEWHERE: ReadonlyMap<string, Mistake> = new Map([
  ['connection', SECRET_OUT_OF_SCOPE],
  ['feedback', new Mistake('feedback is in scope only in status, conditions, events and context')],
  ['item', new Mistake('item is in scope only in an entry that has forEach')],
  ['index', new Mistake('index is in scope only in an entry that has forEach')],
  ['self', new Mistake("self is in scope only in health rules, patches and a resource's ready")],
]);

const NAMES = [...EVERYWHERE, 'variables', ...SOMEWHERE.keys()];

/** The names in scope at a path, beyond those that are everywhere. */
export type InScope = (at: Path) => readonly string[];

/** Compiles the templates of one Input. A broken expression becomes a finding, and a leaf that fails when used. */
export class TemplateCompiler {
  /** What is wrong whatever the data, and where. */
  readonly findings = new Map<Mistake, Path>();
  readonly variables = new Map<string, Template>();
  /** For each variable, all that it reads, and the length of its longest chain of variables. */
  private readonly resolved = new Map<string, { reads: Set<string>; depth: number }>();
  private readonly resolving: string[] = [];
  /** Most leaves read the same few names, and a set takes more memory than the rest of a leaf. */
  private readonly setsOfReads = new Map<string, ReadonlySet<string>>();

  constructor(private readonly declared: JsonObject) {
    for (const name of Object.keys(declared)) this.resolve(name);
  }

  compile(value: Json, at: Path, inScope: InScope = () => []): Template {
    if (typeof value === 'string' && value.includes('${')) return this.text(scan(value), at, inScope(at));
    if (Array.isArray(value)) {
      const items = value.map((item, i) => this.compile(item, at.concat(i), inScope));
      return items.every(isLiteral) ? literal(items.map(plain), at, items) : { kind: 'list', at, items };
    }
    if (!isObject(value)) return literal(value, at);
    const fields = Object.keys(value).map((name) => {
      const here = at.concat(name);
      return { key: this.key(name, here, inScope), value: this.compile(getKey(value, name) ?? null, here, inScope) };
    });
    const values = fields.map((field) => field.value);
    if (!values.every(isLiteral) || fields.some(({ key }) => typeof key !== 'string'))
      return { kind: 'map', at, fields };
    return literal(Object.fromEntries(fields.map(({ key, value }) => [key, plain(value as Literal)])), at, values);
  }

  text(pieces: Piece[], at: Path, inScope: readonly string[]): Literal | Leaf {
    if (pieces.every((piece) => typeof piece === 'string')) return literal(pieces.join(''), at);
    const sole = soleSourceOf(pieces);
    const names = new Set<string>();
    const seesSecrets = inScope.includes('connection');
    const expression = (source: string): Evaluate => this.expression(source, inScope, names);
    const evaluate = attempt(() => (sole === undefined ? interpolation(pieces, expression) : expression(sole)));
    const reads = this.shared(names);
    if (!isFailure(evaluate)) return { kind: 'leaf', at, sole, reads, seesSecrets, evaluate };
    const mistake = evaluate as Mistake;
    this.findings.set(mistake, at);
    return { kind: 'leaf', at, sole, reads, seesSecrets, mistake, evaluate: throwing(mistake) };
  }

  refuse(at: Path, message: string, reason: ProblemReason): void {
    this.findings.set(new Mistake(message, reason), at);
  }

  private shared(names: ReadonlySet<string>): ReadonlySet<string> {
    const key = JSON.stringify([...names]);
    const known = this.setsOfReads.get(key) ?? names;
    this.setsOfReads.set(key, known);
    return known;
  }

  private key(name: string, at: Path, inScope: InScope): string | Leaf {
    if (!name.includes('${')) return name;
    const key = this.text(scan(name), at, withoutSecrets(inScope(at.slice(0, -1))));
    return key.kind === 'leaf' ? key : String(key.value);
  }

  private expression(source: string, inScope: readonly string[], reads: Set<string>): Evaluate {
    const compiled = attempt((): Expression => {
      const hyphen = hyphenInResourceName(source);
      if (hyphen) throw new Mistake(hyphen);
      const expression = withHint(source, () => checkNames(compileExpression(source)));
      for (const name of expression.reads) for (const read of this.readsOf(name)) reads.add(read);
      for (const [name, mistake] of SOMEWHERE) if (reads.has(name) && !inScope.includes(name)) throw mistake;
      return expression;
    });
    if (isFailure(compiled)) throw within(source, compiled);
    return naming(source, compiled.evaluate);
  }

  private readsOf(read: string): string[] {
    if (!read.startsWith('variables.')) return [read];
    const name = read.slice('variables.'.length);
    if (!Object.hasOwn(this.declared, name)) {
      const near = this.findings.size < 100 ? nearest(name, Object.keys(this.declared)) : undefined;
      throw new Mistake(`no variable is named ${name}${near ? `; the nearest is ${near}` : ''}`);
    }
    if (this.resolving.includes(name)) throw new Mistake(`${read} depends on itself`);
    const resolved = this.resolving.length < LIMITS.variableDepth ? this.resolve(name) : undefined;
    if (!resolved || resolved.depth + this.resolving.length > LIMITS.variableDepth)
      throw new Mistake(`variables read variables deeper than the limit of ${LIMITS.variableDepth}`, 'LimitExceeded');
    const reader = this.resolved.get(this.resolving.at(-1) as string);
    if (reader) reader.depth = Math.max(reader.depth, resolved.depth + 1);
    return ['variables', ...resolved.reads];
  }

  /** A variable may read secrets and feedback. Whether that is allowed is decided where it is used. */
  private resolve(name: string): { reads: Set<string>; depth: number } {
    let variable = this.resolved.get(name);
    if (variable) return variable;
    variable = { reads: new Set(), depth: 1 };
    this.resolved.set(name, variable);
    this.resolving.push(name);
    const template = this.compile(getKey(this.declared, name) ?? null, ['variables', name], () => IN_VARIABLES);
    this.resolving.pop();
    this.variables.set(name, template);
    for (const leaf of leavesOf(template)) for (const read of leaf.reads) variable.reads.add(read);
    return variable;
  }
}

const IN_VARIABLES = ['connection', 'feedback'];

export const withoutSecrets = (names: readonly string[]): string[] => names.filter((name) => name !== 'connection');

const isLiteral = (template: Template): template is Literal => template.kind === 'literal';
const plain = ({ value }: Literal): Json => value;

function literal(value: Json, at: Path, parts: Literal[] = []): Literal {
  return { kind: 'literal', at, value, steps: parts.reduce((sum, { steps }) => sum + steps, stepsFor(value)) };
}

const throwing =
  (mistake: Mistake): Evaluate =>
  () => {
    throw mistake;
  };

/** Outside the compiler, so that a cached leaf does not keep alive all that went into compiling it. */
function naming(source: string, evaluate: Evaluate): Evaluate {
  return (run) => {
    try {
      return evaluate(run);
    } catch (thrown) {
      throw within(source, thrown);
    }
  };
}

function interpolation(pieces: Piece[], compile: (source: string) => Evaluate): Evaluate {
  const parts = pieces.map((piece): Part => {
    if (typeof piece === 'string') return piece;
    if (piece.open) throw new Mistake('a ${ is never closed; if it is meant as text, write $${');
    return { source: piece.source, evaluate: compile(piece.source) };
  });
  return joining(parts);
}

type Part = string | { source: string; evaluate: Evaluate };

function joining(parts: Part[]): Evaluate {
  return (run) => {
    let text = '';
    for (const part of parts) {
      const piece = typeof part === 'string' ? part : textOfExpression(part, run);
      run.spend(stepsFor(piece));
      text += piece;
    }
    return text;
  };
}

function textOfExpression({ source, evaluate }: Exclude<Part, string>, run: Run): string {
  const before = run.observedReads;
  const text = textOf(evaluate(run) ?? awaited(source));
  // Data can turn blank on its way, as the end of `id.split("/")` does. An author who writes "" has allowed for that.
  if (run.observedReads > before && isBlank(text) && !/""|''/.test(source)) run.blankRead ??= new Gap(excerpt(source));
  return text;
}

function awaited(source: string): never {
  throw new Gap(excerpt(source));
}

function checkNames(expression: Expression): Expression {
  const unknown = [...expression.reads].find((name) => !NAMES.includes(name) && !name.includes('.'));
  if (unknown) throw new Mistake(`nothing is named ${unknown}; the nearest is ${nearest(unknown, NAMES)}`);
  return expression;
}

function withHint(source: string, compile: () => Expression): Expression {
  const compiled = attempt(compile);
  if (!isFailure(compiled)) return compiled;
  const { message, reason } = compiled as Mistake;
  const hint = reason === 'LimitExceeded' ? undefined : hintFor(source, NAMES);
  throw hint ? new Mistake(`${message}; ${hint}`, reason) : compiled;
}

/** A mistake in a variable already names its own expression. */
function within(source: string, thrown: unknown): unknown {
  if (!(thrown instanceof Mistake) || thrown.message.startsWith('${')) return thrown;
  return new Mistake(`\${${excerpt(source)}}: ${thrown.message}`, thrown.reason);
}
