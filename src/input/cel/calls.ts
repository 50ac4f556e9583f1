import { nearest } from '../nearest.ts';
import type { Compiler } from './compile.ts';
import { type Definition, FUNCTIONS } from './functions.ts';
import { cannotTake, standard, standardSignatures } from './library.ts';
import { MACROS } from './macros.ts';
import { LIBRARY_STEPS } from './operators.ts';
import type { ASTNode } from './parse.ts';
import { type Evaluate, stepsFor } from './run.ts';
import { Gap, Mistake, typeOf, type Value } from './values.ts';

type CallNode = Extract<ASTNode, { op: 'call' | 'rcall' }>;

interface Call {
  name: string;
  /** A method's receiver is the first. */
  args: ASTNode[];
  node: CallNode;
}

export function compileCall(node: CallNode, compiler: Compiler): Evaluate {
  const call = callOf(node);
  const macro = MACROS.get(call.name);
  if (macro) {
    checkArity(call, macro[0], macro[1]);
    return macro[2](compiler, ...call.args);
  }
  const definition = FUNCTIONS.get(call.name);
  return definition ? compileOwn(call, definition, compiler) : compileStandard(call, compiler);
}

function callOf(node: CallNode): Call {
  if (node.op === 'call') return { name: node.args[0], args: node.args[1], node };
  const [name, receiver, args] = node.args;
  const namespaced = receiver.op === 'id' && (receiver.args === 'optional' || receiver.args === 'cel');
  return namespaced ? { name: `${receiver.args}.${name}`, args, node } : { name, args: [receiver, ...args], node };
}

function checkArity({ name, args }: Call, least: number, most: number): void {
  if (args.length < least) throw new Mistake(`${name}() has too few arguments`);
  if (args.length > most) throw new Mistake(`${name}() has too many arguments`);
}

function compileOwn(call: Call, { takes, call: compute }: Definition, compiler: Compiler): Evaluate {
  checkArity(call, takes.filter((type) => !type.endsWith('?')).length, takes.length);
  const types = takes.map((type) => type.replace('?', '').split('|'));
  const args = call.args.map((arg) => compiler.present(arg));
  const gap = new Gap(compiler.quote(call.node));
  const accepts = (value: Value, i: number) => takes[i] === 'any' || types[i]?.includes(typeOf(value));
  return (run) => {
    const values = args.map((arg) => arg(run));
    if (!values.every(accepts)) throw cannotTake(`${call.name}()`, values.map(typeOf));
    for (const value of values) run.spend(stepsFor(value));
    const result = compute(run, ...values);
    if (result === null) throw gap;
    run.spend(stepsFor(result));
    return result;
  };
}

function compileStandard(call: Call, compiler: Compiler): Evaluate {
  const { name } = call;
  const signatures = standardSignatures().filter((signature) => signature.name === name);
  if (signatures.length === 0) {
    const names = [...FUNCTIONS.keys(), ...MACROS.keys(), ...standardSignatures().map((other) => other.name)];
    throw new Mistake(`there is no function ${name}(); the nearest is ${nearest(name, names)}()`);
  }
  const signature = signatures.find(({ arity }) => arity === call.args.length);
  if (!signature || signature.arity > 3) throw new Mistake(`${name}() has the wrong number of arguments`);
  const operands = ['a', 'b', 'c'].slice(0, signature.arity);
  const form = signature.method ? `a.${name}(${operands.slice(1)})` : `${name}(${operands})`;
  const operation = standard(form, `${name}()`);
  const args = call.args.map((arg) => compiler.present(arg));
  return (run) => {
    const [a, b, c] = args.map((arg) => arg(run));
    run.spend(LIBRARY_STEPS + standardSteps(name, a, b));
    const result = operation(a, b, c);
    if (Array.isArray(result)) run.spend(result.length);
    return result;
  };
}

/** The worst case: a search may compare at every position, durations are parsed with backtracking, zones are slow. */
function standardSteps(name: string, a: Value, b: Value): number {
  if (name === 'duration') return stepsFor(a) ** 3 * 20;
  return a instanceof Date && b !== undefined ? 2_000 : stepsFor(a) * stepsFor(b);
}
