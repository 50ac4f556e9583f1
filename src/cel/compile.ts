import { CompiledCache } from '../util/compiled-cache.ts';
import { shortened } from '../util/words.ts';
import { compileAccess, isAccess } from './access.ts';
import { watched } from './blanks.ts';
import { compileCall } from './calls.ts';
import { MadeMap } from './collections.ts';
import { decide, truthOf } from './logic.ts';
import { hasValue, valueIn } from './macros.ts';
import { BINARY, type Operator, UNARY } from './operators.ts';
import { type ASTNode, parse } from './parse.ts';
import type { Evaluate, Run } from './run.ts';
import { Double, OPTIONAL_NULL } from './scalars.ts';
import { givesBool } from './static-type.ts';
import { typeNamed } from './types.ts';
import { Gap, isNull, Mistake, type Value } from './values.ts';

/** The names whose keys are those of composed resources. */
export const RESOURCE_TABLES: readonly unknown[] = ['observed', 'desired', 'connection'];

export interface Expression {
  evaluate: Evaluate;
  /** The names that it reads. One of the Input's variables is `variables.NAME`, and a resource also `observed.NAME`. */
  reads: ReadonlySet<string>;
}

/** The Inputs of a fleet repeat most of their expressions, so they share what was compiled. */
const expressions = new CompiledCache(8_000_000, compileAnew);

/** Throws a Mistake for whatever is wrong regardless of data. */
export const compileExpression = (source: string): Expression => expressions.get(source);

function compileAnew(source: string): Expression {
  const compiler = new Compiler(source);
  const tree = parse(source);
  return { evaluate: unwrapping(compiler.compile(tree), isAccess(tree)), reads: compiler.reads };
}

/** An item of a list or a value of a map. It is left out if it is optional and empty, or a read that is absent. */
type Element = { evaluate: Evaluate; isOptional: boolean; mayBeAbsent: boolean };

/**
 * Turns a syntax tree into closures. They are made by the functions below it, which see neither the tree nor the
 * compiler, so that a cached Input keeps neither alive.
 */
export class Compiler {
  readonly reads = new Set<string>();
  private readonly locals: string[] = [];

  constructor(private readonly source: string) {}

  compile(node: ASTNode): Evaluate {
    const evaluate = this.compileByOperator(node);
    return givesBool(node) ? during('isComparing', evaluate) : evaluate;
  }

  private compileByOperator(node: ASTNode): Evaluate {
    switch (node.op) {
      case 'value':
        if (node.args === null) return writtenNull;
        return constant(typeof node.args === 'number' ? new Double(node.args) : node.args);
      case 'id':
      case '.':
      case '.?':
      case '[]':
      case '[?]':
        return this.typeSpelt(node) ?? compileAccess(node, this);
      case 'call':
      case 'rcall':
        return watched(compileCall(node, this), this.gapAt(node));
      case 'list':
        return list(node.args.map((item) => this.element(item, false)));
      case 'map':
        // `{"id": r.?id}` leaves the entry out as a template does, with no need for CEL's `{?"id": r.?id}`.
        return map(node.args.map(([key, value]) => [this.present(key), this.element(value, isAccess(value))]));
      case '?_':
        return this.compile(node.args);
      case '?:':
        return choice(this.present(node.args[0]), this.compile(node.args[1]), this.compile(node.args[2]));
      case '||':
      case '&&':
        return logical(node.op === '||', [this.present(node.args[0]), this.present(node.args[1])]);
      case '!_':
      case '-_':
        return unary(UNARY[node.op], this.present(node.args));
      case '==':
      case '!=': {
        const [left, right] = node.args;
        return binary(BINARY[node.op], this.compared(left, right), this.compared(right, left));
      }
      case 'in': {
        const [item, container] = node.args;
        return binary(
          BINARY.in,
          item.op === 'value' ? this.compile(item) : this.present(item),
          this.present(container),
        );
      }
      default:
        return binary(BINARY[node.op], this.present(node.args[0]), this.present(node.args[1]));
    }
  }

  /** For a place that needs a value: there, null and the empty optional are data that has yet to arrive. */
  present(node: ASTNode): Evaluate {
    const evaluate = this.compile(node);
    // No data can change a literal: where null is written, whatever takes it says that it cannot.
    return node.op === 'value' ? evaluate : needing(evaluate, this.gapAt(node));
  }

  /** For a place that only keeps a value for later, so that a later comparison sees it as it is. */
  handedOn(node: ASTNode, evaluate = this.compile(node)): Evaluate {
    let root = node;
    while (isAccess(root)) root = root.args[0];
    // A variable's own expression may respell a secret, and so has to be screened as it is read.
    return root.op === 'id' && root.args !== 'variables' ? during('isHandingOn', evaluate) : evaluate;
  }

  key(node: ASTNode): Evaluate {
    return this.handedOn(node, this.present(node));
  }

  /** Whether data equals a value that is written out is not known while that data is null, unless the read is guarded. */
  private compared(node: ASTNode, other: ASTNode): Evaluate {
    const evaluate = this.compile(node);
    return isAccess(node) && other.op === 'value' && other.args !== null ? awaitingNull(evaluate) : evaluate;
  }

  gapAt({ start, end }: ASTNode): () => Gap {
    return gapIn(this.source, start, end);
  }

  withLocals(variables: ASTNode[], body: ASTNode, handsOn = false): (run: Run, values: Value[]) => Value {
    const first = this.locals.length;
    for (const variable of variables) {
      if (variable.op !== 'id') throw new Mistake(`${this.quote(variable)} stands where a variable's name is needed`);
      if (this.locals.includes(variable.args, first)) throw new Mistake(`both variables are named ${variable.args}`);
      this.locals.push(variable.args);
    }
    const evaluate = handsOn ? this.handedOn(body) : this.compile(body);
    this.locals.length = first;
    return binding(first, evaluate);
  }

  isLocal(name: string): boolean {
    return this.locals.includes(name);
  }

  /** `key` is what is read from it first, where that is written out. */
  identifier(name: string, key: Value): Evaluate {
    const slot = this.locals.lastIndexOf(name);
    if (slot >= 0) return (run) => run.read(run.slots[slot]);
    // Knowing which variable is read is what lets its secrets be kept in scope.
    if (name === 'variables' && typeof key !== 'string') throw new Mistake('write variables.NAME');
    this.reads.add(name === 'variables' ? `variables.${key}` : name);
    if (RESOURCE_TABLES.includes(name) && typeof key === 'string') this.reads.add(`${name}.${key}`);
    return (run) => run.read(run.world.lookUp(name, run));
  }

  quote({ start, end }: ASTNode): string {
    return excerptOf(this.source, start, end);
  }

  private element(node: ASTNode, mayBeAbsent: boolean): Element {
    return { evaluate: this.handedOn(node), isOptional: node.op === '?_', mayBeAbsent };
  }

  /** For the name of a type, such as `int` or `google.protobuf.Duration`. */
  private typeSpelt(node: ASTNode): Evaluate | undefined {
    let [root, rest] = [node, ''];
    for (; root.op === '.'; root = root.args[0]) rest = `.${root.args[1]}${rest}`;
    const type = root.op === 'id' && !this.isLocal(root.args) ? typeNamed(root.args + rest) : undefined;
    return type && constant(type);
  }
}

export const excerpt = (source: string): string => shortened(source.trim().replace(/\s+/g, ' '), 120);

const excerptOf = (source: string, start: number, end: number): string =>
  excerpt(source.slice(start, Math.min(end, start + 400)));

function gapIn(source: string, start: number, end: number): () => Gap {
  let gap: Gap | undefined;
  return () => {
    gap ??= new Gap(excerptOf(source, start, end));
    return gap;
  };
}

function constant(value: Value): Evaluate {
  return () => value;
}

function writtenNull(run: Run): Value {
  run.nullRead = undefined;
  return null;
}

function during(mode: 'isComparing' | 'isHandingOn', evaluate: Evaluate): Evaluate {
  return (run) => {
    const [before, blankRead] = [run[mode], run.blankRead];
    run[mode] = true;
    try {
      return evaluate(run);
    } finally {
      run[mode] = before;
      // To test a blank is to allow for it.
      if (mode === 'isComparing') run.blankRead = blankRead;
    }
  };
}

function unwrapping(evaluate: Evaluate, isChain: boolean): Evaluate {
  return (run) => {
    const value = evaluate(run);
    run.isGuarded &&= isChain;
    return value === OPTIONAL_NULL ? undefined : value;
  };
}

function needing(evaluate: Evaluate, gap: () => Gap): Evaluate {
  return (run) => {
    const value = evaluate(run);
    if (isNull(value)) throw gap();
    return value;
  };
}

function binding(firstSlot: number, body: Evaluate): (run: Run, values: Value[]) => Value {
  return (run, values) => {
    run.spend(values.length);
    for (let i = 0; i < values.length; i++) run.slots[firstSlot + i] = values[i];
    return body(run);
  };
}

function list(elements: Element[]): Evaluate {
  return (run) => {
    run.spend(1 + elements.length);
    const items: Value[] = [];
    for (const { evaluate, isOptional } of elements) {
      const item = evaluate(run);
      if (!isOptional || hasValue(item)) items.push(valueIn(item));
    }
    return items;
  };
}

function map(entries: [Evaluate, Element][]): Evaluate {
  return (run) => {
    run.spend(1);
    const made = new MadeMap();
    for (const [evaluateKey, { evaluate, isOptional, mayBeAbsent }] of entries) {
      const [key, value] = [evaluateKey(run), evaluate(run)];
      if (isOptional ? !hasValue(value) : mayBeAbsent && value === undefined) MadeMap.leaveOut(made);
      else MadeMap.add(run, made, key, valueIn(value));
    }
    return made;
  };
}

function choice(test: Evaluate, yes: Evaluate, no: Evaluate): Evaluate {
  return (run) => {
    run.spend(1);
    return truthOf(test(run)) ? yes(run) : no(run);
  };
}

function logical(decisive: boolean, operands: Evaluate[]): Evaluate {
  return (run) => {
    run.spend(2);
    return decide(run, decisive, operands, (operand) => operand(run));
  };
}

function unary(operator: (value: Value) => Value, operand: Evaluate): Evaluate {
  return (run) => {
    run.spend(1);
    return operator(operand(run));
  };
}

function binary(operator: Operator, left: Evaluate, right: Evaluate): Evaluate {
  return (run) => operator(run, left(run), right(run));
}

const awaitingNull =
  (evaluate: Evaluate): Evaluate =>
  (run) => {
    const value = evaluate(run);
    if (value === null && run.nullRead) throw run.nullRead;
    return value;
  };
