import type { Path } from '../../util/json.ts';
import { shortened } from '../../util/words.ts';
import { hasKey, keyTextOf, MadeMap } from './collections.ts';
import type { Compiler } from './compile.ts';
import { isDataKey, member } from './member.ts';
import type { ASTNode } from './parse.ts';
import type { Evaluate, Run } from './run.ts';
import { Gap, Table, textOf, type Value } from './values.ts';

type Access = Extract<ASTNode, { op: '.' | '.?' | '[]' | '[?]' }>;

interface Step {
  key: Evaluate;
  /** The key, where it is written out. */
  literal?: Value;
  optional: boolean;
}

/** Among an expression's reads, says that it reads a field which on a Secret would be its data. */
export const READS_DATA = '.data';

export const isAccess = (node: ASTNode): node is Access => ['.', '.?', '[]', '[?]'].includes(node.op);

/** A whole chain such as `a.b[0].c` is one unit, so that a gap names all of it however much has arrived. */
export function compileAccess(node: ASTNode, compiler: Compiler, guarded = false): Evaluate {
  const steps: Step[] = [];
  let root = node;
  for (; isAccess(root); root = root.args[0]) steps.unshift(stepOf(root, compiler));
  const start = root.op === 'id' ? compiler.identifier(root.args, steps[0]?.literal) : compiler.compile(root);
  const global = root.op === 'id' && !compiler.isLocal(root.args) ? root.args : undefined;
  const startsOptional = root.op === 'rcall' && root.args[1].op === 'id' && root.args[1].args === 'optional';
  const fixed = steps.every(({ literal }) => literal !== undefined);
  // A null that the author wrote, in place or as a variable's value, is no missing data.
  const readsData = root.op !== 'map' && root.op !== 'list' && steps.length > (global === 'variables' ? 1 : 0);
  const source = compiler.quote(node);
  if (steps.some(({ literal }) => isDataKey(literal))) compiler.reads.add(READS_DATA);

  function gap(run: Run, from: Value, keys: Value[]): Gap {
    const name = run.world.nameOf(from);
    const origin = name !== undefined ? ['observed', name] : global && [global];
    const isSecret = (key: Value) => run.touchedSecret || (typeof key === 'string' && run.world.holdsSecret?.(key));
    if (!origin || (!fixed && keys.some(isSecret))) return new Gap(source);
    const path = [...origin, ...keys.map((key) => (typeof key === 'bigint' ? Number(key) : textOf(key)))];
    return new Gap(spell(path), path);
  }

  return (run) => {
    run.spend(1 + steps.length);
    const from = start(run);
    const keys = steps.map(({ key }) => key(run));
    let value = from;
    let lenient = guarded || startsOptional || (root.op !== 'id' && from === undefined);
    let holder: Value;
    for (let i = 0; i < steps.length; i++) {
      const isEntry = value instanceof MadeMap && hasKey(value, keyTextOf(keys[i]));
      if (guarded && isEntry && i === steps.length - 1) return true;
      lenient ||= steps[i]?.optional === true;
      const next = run.read(member(run, value, keys[i], lenient, holder));
      [holder, value] = [value, next];
      // The entry is there, and holds an empty optional.
      lenient ||= isEntry && value === undefined;
      if (value === undefined && !lenient) throw gap(run, from, keys);
    }
    if (value === undefined && !lenient && global) throw gap(run, from, keys);
    if (value === null && !lenient && readsData) run.nullRead = gap(run, from, keys);
    return value instanceof Table ? run.whole(value) : value;
  };
}

function stepOf({ op, args: [, key] }: Access, compiler: Compiler): Step {
  const optional = op.includes('?');
  if (typeof key === 'string') return { key: () => key, literal: key, optional };
  return { key: compiler.present(key), literal: key.op === 'value' ? key.args : undefined, optional };
}

/** A path as it is written in CEL. */
export function spell([root, ...keys]: Path): string {
  const steps = keys.map((key) => (/^[A-Za-z_]\w*$/.test(`${key}`) ? `.${key}` : `[${JSON.stringify(key)}]`));
  return shortened(`${root}${steps.join('')}`, 200);
}
