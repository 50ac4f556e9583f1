import type { Path } from '../util/json.ts';
import { shortened } from '../util/words.ts';
import { isBlank, watched } from './blanks.ts';
import { keyTextOf, MadeMap, TemplateMap } from './collections.ts';
import type { Compiler } from './compile.ts';
import { isDataKey, member } from './member.ts';
import type { ASTNode } from './parse.ts';
import { type Evaluate, originalOf, type Run } from './run.ts';
import { Gap, Table, textOf, type Value } from './values.ts';

type Access = Extract<ASTNode, { op: '.' | '.?' | '[]' | '[?]' }>;

/** Among an expression's reads, says that it reads a field which on a Secret would be its data. */
export const READS_DATA = '.data';

export const isAccess = (node: ASTNode): node is Access => ['.', '.?', '[]', '[?]'].includes(node.op);

/** As in `optional.of(a).b`. */
const isOptionalCall = (node: ASTNode): boolean =>
  node.op === 'rcall' && node.args[1].op === 'id' && node.args[1].args === 'optional';

/** A whole chain such as `a.b[0].c` is one unit, so that a gap names all of it however much has arrived. */
interface Chain {
  start: Evaluate;
  /** The variable that it starts from, unless that is local. */
  global: string | undefined;
  /** Each is a field's name, a literal index, or how to work one out. */
  keys: (Value | Evaluate)[];
  /** Whether every key is written out. */
  isFixed: boolean;
  /** The first step that may find nothing. All after it may too. */
  guardedFrom: number;
  /** For `has()`. */
  testsPresence: boolean;
  /** A null that the author wrote is no missing data. */
  readsData: boolean;
  /** Names the chain as it is written. */
  gap: () => Gap;
}

export function compileAccess(node: ASTNode, compiler: Compiler, testsPresence = false): Evaluate {
  const steps: Access[] = [];
  let root = node;
  for (; isAccess(root); root = root.args[0]) steps.unshift(root);
  const keys = steps.map(({ args: [, key] }) =>
    typeof key === 'string' ? key : key.op === 'value' && isPlainKey(key.args) ? key.args : compiler.key(key),
  );
  if (keys.some(isDataKey)) compiler.reads.add(READS_DATA);
  const global = root.op === 'id' && !compiler.isLocal(root.args) ? root.args : undefined;
  const firstOptional = testsPresence || isOptionalCall(root) ? 0 : steps.findIndex(({ op }) => op.includes('?'));
  const gap = compiler.gapAt(node);
  const read = follow.bind({
    start: root.op === 'id' ? compiler.identifier(root.args, keys[0]) : compiler.compile(root),
    global,
    keys,
    isFixed: keys.every(isPlainKey),
    guardedFrom: firstOptional < 0 ? steps.length : firstOptional,
    testsPresence,
    readsData: root.op !== 'map' && root.op !== 'list',
    gap,
  });
  return watched(read, gap);
}

const isPlainKey = (key: unknown): boolean => typeof key === 'string' || typeof key === 'bigint';

function follow(this: Chain, run: Run): Value {
  run.spend(1 + this.keys.length);
  const readsVariable = this.global === 'variables' && run.world.variable !== undefined;
  const from = readsVariable ? undefined : this.start(run);
  const keys = this.isFixed ? this.keys : this.keys.map((key) => (typeof key === 'function' ? key(run) : key));
  // A local name may hold whatever has been read before it.
  if (this.global ? run.world.watcher?.isObserved(this.global, keys[0]) : run.observedReads > 0) run.observedReads++;
  const variable = readsVariable ? run.world.variable?.(keys, run) : undefined;
  let value = variable ? run.read(variable.value) : from;
  let holder: Value;
  // What starts from an empty optional is empty.
  let guarded = variable ? variable.isGuarded || value === undefined : value === undefined && !this.global;
  const first = variable?.depth ?? 0;
  for (let i = first; i < keys.length; i++) {
    const isEntry = isWrittenIn(value, keys[i]);
    if (this.testsPresence && isEntry && value instanceof MadeMap && i === keys.length - 1) return true;
    guarded ||= i >= this.guardedFrom;
    const next = run.read(member(run, value, keys[i], guarded, holder));
    holder = value;
    value = next;
    // The entry is there, and holds an empty optional.
    guarded ||= isEntry && value === undefined;
    if (value === undefined && !guarded) break;
  }
  run.isGuarded = guarded;
  if (value === undefined && !guarded) throw gapOf(this, run, from, keys);
  if (value === null && guarded) return undefined;
  const readsData = this.readsData && keys.length > first && !variable?.isLiteral;
  if (value === null && readsData) run.nullRead = gapOf(this, run, from, keys);
  if (
    (typeof value === 'string' || Array.isArray(value)) &&
    isBlank(value) &&
    (readsData || !variable) &&
    !isUsers(this.global, keys)
  )
    run.blankRead ??= gapOf(this, run, from, keys);
  return value instanceof Table ? run.whole(value) : value;
}

const isWrittenIn = (map: Value, key: Value): boolean =>
  (map instanceof MadeMap || map instanceof TemplateMap) && Object.hasOwn(map, keyTextOf(key));

const isUsers = (root: string | undefined, [field]: Value[]): boolean =>
  (root === 'xr' || root === 'claim') && field !== 'status';

function gapOf({ global, isFixed, gap }: Chain, run: Run, from: Value, keys: Value[]): Gap {
  const name = run.world.nameOf(originalOf(from));
  const origin = name !== undefined ? ['observed', name] : global && [global];
  const isSecret = (key: Value) => run.touchedSecret || (typeof key === 'string' && run.world.holdsSecret?.(key));
  if (!origin || (!isFixed && keys.some(isSecret))) return gap();
  const path = [...origin, ...keys.map((key) => (typeof key === 'bigint' ? Number(key) : textOf(key)))];
  return new Gap(spell(path), path);
}

/** A path as it is written in CEL. */
export function spell([root, ...keys]: Path): string {
  const steps = keys.map((key) => (/^[A-Za-z_]\w*$/.test(`${key}`) ? `.${key}` : `[${JSON.stringify(key)}]`));
  return shortened(`${root}${steps.join('')}`, 200);
}
