import { nearest } from '../util/nearest.ts';
import { isAccess } from './access.ts';
import type { Compiler } from './compile.ts';
import { functions, type Overload } from './functions.ts';
import { MACROS } from './macros.ts';
import type { ASTNode } from './parse.ts';
import { type Evaluate, stepsFor } from './run.ts';
import { Double } from './scalars.ts';
import { cannotTake, Mistake, typeOf, type Value } from './values.ts';

type CallNode = Extract<ASTNode, { op: 'call' | 'rcall' }>;

export interface Call {
  /** With its namespace, as in `math.abs`. */
  name: string;
  /** A method's receiver is the first. */
  args: ASTNode[];
}

const NAMESPACES = new Set(['base64', 'cel', 'ip', 'lists', 'math', 'optional', 'sets', 'strings']);

const exists = (name: string): boolean => MACROS.has(name) || functions().has(name);

export function callOf(node: CallNode): Call {
  if (node.op === 'call') return { name: node.args[0], args: node.args[1] };
  const [name, receiver, args] = node.args;
  const qualified = receiver.op === 'id' && NAMESPACES.has(receiver.args) && `${receiver.args}.${name}`;
  // A local name may be that of a namespace, as in `ips.map(ip, ip.family())`.
  if (qualified && (exists(qualified) || !exists(name))) return { name: qualified, args };
  return { name, args: [receiver, ...args] };
}

export function compileCall(node: CallNode, compiler: Compiler): Evaluate {
  const call = callOf(node);
  const { name, args } = call;
  const macro = MACROS.get(name);
  if (macro) {
    checkArity(call, [macro]);
    return macro.compile(compiler, ...args);
  }
  const overloads = functions().get(name);
  if (!overloads) {
    const names = [...functions().keys(), ...MACROS.keys()];
    throw new Mistake(`there is no function ${name}(); the nearest is ${nearest(name, names)}()`);
  }
  checkArity(call, overloads);
  const operands = args.map((arg) => compiler.present(arg));
  const isRead = args[0] !== undefined && (args[0].op === 'id' || isAccess(args[0]));
  return dispatch(name, overloads, operands, isRead, compiler.gapAt(node));
}

function checkArity({ name, args }: Call, forms: readonly { least: number; most: number }[]): void {
  if (forms.every(({ least }) => args.length < least)) throw new Mistake(`${name}() has too few arguments`);
  if (forms.every(({ most }) => args.length > most)) throw new Mistake(`${name}() has too many arguments`);
}

function dispatch(
  name: string,
  overloads: readonly Overload[],
  operands: Evaluate[],
  firstIsRead: boolean,
  gap: () => unknown,
): Evaluate {
  return (run) => {
    const values = operands.map((operand) => operand(run));
    const overload = overloadFor(overloads, values) ?? (firstIsRead ? overloadForDouble(overloads, values) : undefined);
    if (!overload) throw cannotTake(`${name}()`, values);
    for (const value of values) run.spend(stepsFor(value));
    const result = overload.call(run, ...values);
    if (result === null) throw gap();
    run.spend(stepsFor(result));
    return result;
  };
}

function overloadFor(overloads: readonly Overload[], values: Value[]): Overload | undefined {
  return overloads.find(
    ({ takes, least, most }) =>
      values.length >= least &&
      values.length <= most &&
      values.every((value, i) => {
        const types = takes[i] ?? takes.at(-1);
        return types?.[0] === 'any' || types?.includes(typeOf(value));
      }),
  );
}

/**
 * A field that holds 2.0 is read as an integer, and `math.ceil(xr.spec.ratio)` must not fail for that. A computed
 * integer is still refused: in `math.ceil(a / b)` the fraction is already lost.
 */
function overloadForDouble(overloads: readonly Overload[], values: Value[]): Overload | undefined {
  const [first, ...rest] = values;
  if (typeof first !== 'bigint') return undefined;
  const double = new Double(Number(first));
  const overload = overloadFor(overloads, [double, ...rest]);
  if (overload) values[0] = double;
  return overload;
}
