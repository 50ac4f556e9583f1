import { type Json, type JsonObject, setKey } from '../../util/json.ts';
import { shortened } from '../../util/words.ts';
import { compileAccess } from './access.ts';
import { compileCall } from './calls.ts';
import { standard, typeNamed } from './library.ts';
import { decide, truthOf } from './macros.ts';
import { LIBRARY_STEPS, operatorFor } from './operators.ts';
import { type ASTNode, parse } from './parse.ts';
import { type Evaluate, type Run, stepsFor } from './run.ts';
import { Uint } from './scalars.ts';
import { Gap, Mistake, textOf, type Value } from './values.ts';

export interface Expression {
  evaluate: Evaluate;
  /** The names that it reads. One of the Input's variables is `variables.NAME`. */
  reads: ReadonlySet<string>;
}

/** Throws a Mistake for whatever is wrong regardless of data. */
export function compileExpression(source: string): Expression {
  const compiler = new Compiler(source);
  return { evaluate: compiler.compile(parse(source)), reads: compiler.reads };
}

/** Turns the library's syntax tree into closures. */
export class Compiler {
  readonly reads = new Set<string>();
  private readonly locals: string[] = [];

  constructor(private readonly source: string) {}

  compile(node: ASTNode): Evaluate {
    switch (node.op) {
      case 'value':
        return constant(node.args instanceof Uint ? standard('uint(a)', 'uint')(String(node.args)) : node.args);
      case '?_':
        return this.compile(node.args);
      case 'id':
      case '.':
      case '.?':
      case '[]':
      case '[?]':
        return compileAccess(node, this);
      case 'call':
      case 'rcall':
        return compileCall(node, this);
      case 'list':
        return list(node.args.map((item) => this.compile(item)));
      case 'map':
        return map(node.args.map(([key, value]) => [this.present(key), this.compile(value)]));
      case '?:':
        return choice(this.present(node.args[0]), this.compile(node.args[1]), this.compile(node.args[2]));
      case '||':
      case '&&':
        return logical(node.op === '||', [this.present(node.args[0]), this.present(node.args[1])]);
      case '!_':
      case '-_':
        return unary(node.op.charAt(0), this.present(node.args));
      case '==':
      case '!=':
        return binary(node.op, this.compile(node.args[0]), this.compile(node.args[1]));
      default:
        return binary(node.op, this.present(node.args[0]), this.present(node.args[1]));
    }
  }

  /** For a place that needs a value: there, null and the empty optional are data that has yet to arrive. */
  present(node: ASTNode): Evaluate {
    const evaluate = this.compile(node);
    const gap = new Gap(this.quote(node));
    return (run) => {
      const value = evaluate(run);
      if (value === undefined || value === null) throw gap;
      return value;
    };
  }

  withLocal(variable: ASTNode, body: ASTNode): (run: Run, value: Value) => Value {
    if (variable.op !== 'id') throw new Mistake(`${this.quote(variable)} stands where a variable's name is needed`);
    const slot = this.locals.push(variable.args) - 1;
    const evaluate = this.compile(body);
    this.locals.pop();
    return (run, value) => {
      run.spend(1);
      run.slots[slot] = run.read(value);
      return evaluate(run);
    };
  }

  isLocal(name: string): boolean {
    return this.locals.includes(name);
  }

  /** `key` is what is read from it first, where that is written out. */
  identifier(name: string, key: Value): Evaluate {
    const slot = this.locals.lastIndexOf(name);
    if (slot >= 0) return (run) => run.slots[slot];
    const type = typeNamed(name);
    if (type) return constant(type);
    // Knowing which variable is read is what lets its secrets be kept in scope.
    if (name === 'variables' && typeof key !== 'string') throw new Mistake('write variables.NAME');
    this.reads.add(name === 'variables' ? `variables.${key}` : name);
    return (run) => run.read(run.world.lookUp(name, run));
  }

  quote({ start, end }: ASTNode): string {
    return excerpt(this.source.slice(start, Math.min(end, start + 400)));
  }
}

export const excerpt = (source: string): string => shortened(source.trim().replace(/\s+/g, ' '), 120);

function constant(value: Value): Evaluate {
  return () => value;
}

function list(items: Evaluate[]): Evaluate {
  return (run) => {
    run.spend(1 + items.length);
    return items.map((item) => item(run));
  };
}

function map(entries: [Evaluate, Evaluate][]): Evaluate {
  return (run) => {
    const object: JsonObject = {};
    for (const [key, value] of entries) {
      const name = textOf(key(run));
      run.spend(2 + stepsFor(name));
      setKey(object, name, value(run) as Json);
    }
    return object;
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

function unary(op: string, operand: Evaluate): Evaluate {
  const operation = standard(`${op}a`, op);
  return (run) => {
    run.spend(LIBRARY_STEPS);
    return operation(operand(run));
  };
}

function binary(op: string, left: Evaluate, right: Evaluate): Evaluate {
  const operator = operatorFor(op);
  return (run) => operator(run, left(run), right(run));
}
