import { callOf } from '../../../cel/calls.ts';
import { excerpt } from '../../../cel/compile.ts';
import type { ASTNode } from '../../../cel/parse.ts';
import { staticTypeOf } from '../../../cel/static-type.ts';
import { ANY, propertiesOf, type Schema } from '../../../schema/structure.ts';
import { type ComposedResources, patternOf } from './composed.ts';
import type { Remark } from './finding.ts';
import { ANY_OBJECT } from './kinds.ts';
import { remarkOnCall, remarkOnOperator, remarkOnPlace } from './operands.ts';
import {
  COMPUTED_MAP,
  EMPTY_LIST,
  EMPTY_MAP,
  either,
  isScalar,
  keysOf,
  listOf,
  mapOf,
  memberOf,
  merged,
  ofType,
  TEXT,
  unknownField,
  valuesOf,
  withFields,
} from './shapes.ts';

type Access = Extract<ASTNode, { op: '.' | '.?' | '[]' | '[?]' }>;
export type Locals = ReadonlyMap<string, Schema>;

/** Stand for `observed` and `desired`, `connection`, and `variables`, whose members are looked up by name. */
export const RESOURCES = mapOf(ANY_OBJECT);
export const CONNECTIONS = mapOf(ANY);
export const VARIABLES = mapOf(ANY);
/** Stands for `claim` where there can be none. */
export const NO_CLAIM = mapOf(ANY);

/** Among the names that are read, these stand for a call of `sha256()`, and for a whole Secret that is made into text. */
export const HASH = 'sha256()';
export const SECRET_AS_TEXT = 'toJson(Secret)';
const CHECKSUM = 'checksum() of ';

/** Globs for the names of the resources whose checksum is read. */
export const checksumsIn = (reads: ReadonlySet<string>): string[] =>
  [...reads].filter((read) => read.startsWith(CHECKSUM)).map((read) => read.slice(CHECKSUM.length));

/** What an expression can see, and where its walk reports to. */
export interface Surroundings {
  composed: ComposedResources;
  global(name: string): Schema;
  variable(name: string): Schema;
  /** Called with each name that is read, and again with its first field: `xr`, and `xr.status`. */
  noteRead(name: string): void;
  report(remark: Remark, words: string): void;
}

/** Macros that name each entry of a list or map, or with two variables, its key and its value. */
const LOOPS = /^(?:map|filter|sortBy|all|exists|exists_one|existsOne|transform(?:List|Map|MapEntry))$/;
const KEEPS_SHAPE = /^(?:compact|distinct|sort|slice|reverse|value|dyn|optional\.of|optional\.ofNonZeroValue)$/;

const isAccess = (node: ASTNode): node is Access => ['.', '.?', '[]', '[?]'].includes(node.op);
const isNumeric = ({ type }: Schema): boolean => type === 'integer' || type === 'number';

function literalOf(key: ASTNode | string | undefined): string | number | undefined {
  if (typeof key !== 'object') return key;
  if (key.op !== 'value') return undefined;
  return typeof key.args === 'string' ? key.args : typeof key.args === 'bigint' ? Number(key.args) : undefined;
}

/** A glob that fits the text which an expression gives, such as `subnet-*` for `"subnet-" + item`. */
const globOf = (node: ASTNode | string): string =>
  typeof node !== 'string' && node.op === '+' ? node.args.map(globOf).join('') : `${literalOf(node) ?? '*'}`;

/** Works out the shape of one expression. Reports reads that can never succeed, and operands of the wrong type. */
export class ExpressionWalk {
  constructor(
    private readonly source: string,
    private readonly around: Surroundings,
  ) {}

  /** `isGuarded`: the expression goes on where the data is missing. */
  shapeOf(node: ASTNode, locals: Locals, isGuarded = false): Schema {
    const all = (nodes: readonly ASTNode[]) => nodes.map((child) => this.shapeOf(child, locals));
    switch (node.op) {
      case 'value':
        return ofType(staticTypeOf(node));
      case 'id':
        this.around.noteRead(node.args);
        return locals.get(node.args) ?? this.around.global(node.args);
      case '.':
      case '.?':
      case '[]':
      case '[?]':
        return this.access(node, locals, isGuarded);
      case 'call':
      case 'rcall':
        return this.call(node, locals) ?? ofType(staticTypeOf(node));
      case 'list':
        return node.args.length === 0 ? EMPTY_LIST : listOf(either(all(node.args)));
      case 'map':
        return this.map(node.args, locals);
      case '?:': {
        // A branch that is null leaves the field out, so the other decides the shape.
        const [test = ANY, ...branches] = all(node.args.filter(({ args }) => args !== null));
        this.report(node.args[0], remarkOnPlace(test, ['boolean'], 'what stands before ? must be a boolean'));
        return either(branches);
      }
      case '!_':
        this.report(node, remarkOnOperator('!', all([node.args])));
        return ofType('boolean');
      case '-_':
      case '?_':
        return this.shapeOf(node.args, locals);
      default: {
        const operands = all(node.args);
        const remark = remarkOnOperator(node.op, operands);
        this.report(node, remark);
        if (remark) return ANY;
        if (!'+-*/%'.includes(node.op)) return ofType('boolean');
        if (operands.every(isNumeric)) return ofType('number');
        return node.op === '+' && operands.every(({ type }) => type === 'array')
          ? either(operands)
          : ofType(node.op === '+' && operands.some(({ type }) => type === 'string') ? 'string' : undefined);
      }
    }
  }

  private report({ start, end }: ASTNode, remark: Remark | undefined): void {
    if (!remark) return;
    const words = this.source.slice(start, end);
    this.around.report({ ...remark, message: `in ${excerpt(words)}, ${remark.message}` }, words);
  }

  private map(entries: [ASTNode, ASTNode][], locals: Locals): Schema {
    for (const [key] of entries) this.shapeOf(key, locals);
    const fields = entries.map(([key, value]) => [literalOf(key), this.shapeOf(value, locals)] as const);
    if (fields.length === 0) return EMPTY_MAP;
    return fields.every(([key]) => typeof key === 'string') ? withFields(Object.fromEntries(fields)) : COMPUTED_MAP;
  }

  private access(node: Access, locals: Locals, isGuarded: boolean): Schema {
    const steps: Access[] = [];
    let root: ASTNode = node;
    for (; isAccess(root); root = root.args[0]) steps.unshift(root);
    let shape = this.shapeOf(root, locals, isGuarded);
    if (root.op === 'id') this.around.noteRead(`${root.args}.${literalOf(steps[0]?.args[1])}`);
    let mayBeAbsent = isGuarded;
    for (const step of steps) {
      const [owner, key] = step.args;
      mayBeAbsent ||= step.op.includes('?');
      const literal = literalOf(key);
      if (literal !== undefined) shape = this.member(owner, shape, literal, mayBeAbsent);
      else shape = this.computedMember(shape, key as ASTNode, locals, mayBeAbsent);
    }
    return shape;
  }

  /** An index into a block may give the block itself, and a key into a list the field of its one item. */
  private computedMember(shape: Schema, node: ASTNode, locals: Locals, mayBeAbsent: boolean): Schema {
    const key = this.shapeOf(node, locals);
    if (shape === RESOURCES && /[^*]/.test(globOf(node))) return this.resources(globOf(node), mayBeAbsent);
    const fits = shape.type === 'array' ? isNumeric(key) : key.type === 'string';
    return fits && !isScalar(shape) ? valuesOf(shape) : ANY;
  }

  private member(owner: ASTNode, shape: Schema, key: string | number, mayBeAbsent: boolean): Schema {
    if (shape === NO_CLAIM && !mayBeAbsent)
      this.around.report({ reason: 'UnknownField', message: 'the XRD offers no Claim; read xr instead' }, 'claim');
    if (shape === VARIABLES) return this.around.variable(String(key));
    if (shape === RESOURCES || shape === CONNECTIONS) {
      const resource = this.resources(String(key), mayBeAbsent);
      return shape === RESOURCES ? resource : ANY;
    }
    const member = memberOf(shape, key);
    const name = excerpt(this.source.slice(owner.start, owner.end));
    if (!member) this.around.report(unknownField(name, shape, key, mayBeAbsent), String(key));
    return member ?? ANY;
  }

  private resources(glob: string, mayBeAbsent: boolean): Schema {
    const remark = this.around.composed.remarkOn(glob, mayBeAbsent);
    if (remark) this.around.report(remark, glob);
    return this.around.composed.shapeOf(patternOf(undefined, glob));
  }

  /** Undefined where the function's name says as much as can be known. */
  private call(node: Parameters<typeof callOf>[0], locals: Locals): Schema | undefined {
    const { name, args } = callOf(node);
    const [first, second, third] = args;
    const within = (variable: ASTNode, shape: Schema) => new Map(locals).set(String(variable.args), shape);
    if (name === 'cel.bind' && first && second && third)
      return this.shapeOf(third, within(first, this.shapeOf(second, locals)));
    if (/^opt(?:Flat)?Map$/.test(name) && first && second && third)
      return this.shapeOf(third, within(second, this.shapeOf(first, locals)));
    if (LOOPS.test(name) && first && third) {
      const range = this.shapeOf(first, locals);
      this.report(
        first,
        remarkOnPlace(range, ['array', 'object'], `what ${name}() goes through must be a list or a map`),
      );
      return this.loop(name, range, args.slice(1), locals);
    }

    const shapes = args.map((arg) => this.shapeOf(arg, locals, name === 'has' || name === 'coalesce'));
    const [shape = ANY, other] = shapes;
    this.report(node, remarkOnCall(name, shapes));
    if (name === 'sha256') this.around.noteRead(HASH);
    if (name === 'checksum') this.around.noteRead(CHECKSUM + (first && isAccess(first) ? globOf(first.args[1]) : '*'));
    if (/^to(?:Json|Yaml)$/.test(name) && [shape, valuesOf(shape)].some((it) => 'stringData' in propertiesOf(it)))
      this.around.noteRead(SECRET_AS_TEXT);
    if (name === 'select') {
      const glob = literalOf(first);
      this.around.noteRead('observed');
      return listOf(typeof glob === 'string' ? this.resources(glob, false) : ANY_OBJECT);
    }
    if (['coalesce', 'orValue', 'or'].includes(name)) return either(shapes);
    if (name === 'condition') return { ...ANY, ...withFields({ status: TEXT }) };
    if (name === 'range' || name === 'lists.range') return listOf(ofType('integer'));
    if (name === 'keys') return listOf(TEXT);
    if (name === 'values') return listOf(valuesOf(shape));
    if (name === 'merge' && other) return merged(shape, other);
    if ((name === 'first' || name === 'last') && shape.type === 'array') return valuesOf(shape);
    return KEEPS_SHAPE.test(name) ? shape : undefined;
  }

  private loop(name: string, range: Schema, args: ASTNode[], locals: Locals): Schema | undefined {
    const hasTwo = name.startsWith('transform') || (args.length === 3 && name !== 'map');
    const entry = range.type === 'array' ? valuesOf(range) : keysOf(range);
    const variables = hasTwo ? [keysOf(range), valuesOf(range)] : [entry];
    const inner = new Map([...locals, ...variables.map((shape, i) => [String(args[i]?.args), shape] as const)]);
    const result =
      args
        .slice(variables.length)
        .map((body) => this.shapeOf(body, inner))
        .at(-1) ?? ANY;
    if (name === 'map' || name === 'transformList') return listOf(result);
    if (name === 'filter' || name === 'sortBy') return listOf(entry);
    return name.startsWith('transform') ? COMPUTED_MAP : ofType('boolean');
  }
}
