import { LIMITS } from '../limits.ts';
import { fitsInt } from './scalars.ts';
import { type Literal, notCel, type Token, tokenAt } from './tokens.ts';
import { Mistake } from './values.ts';

type BinaryOp = (typeof PRECEDENCE)[number][number];

type Form =
  | { op: 'value'; args: Literal }
  | { op: 'id'; args: string }
  | { op: '.' | '.?'; args: [ASTNode, string] }
  | { op: '[]' | '[?]'; args: [ASTNode, ASTNode] }
  | { op: 'call'; args: [string, ASTNode[]] }
  | { op: 'rcall'; args: [string, ASTNode, ASTNode[]] }
  | { op: 'list'; args: ASTNode[] }
  | { op: 'map'; args: [ASTNode, ASTNode][] }
  | { op: '?:'; args: [ASTNode, ASTNode, ASTNode] }
  /** `?_` wraps the item of `[?x]`, and the value of `{?k: v}`. */
  | { op: '!_' | '-_' | '?_'; args: ASTNode }
  | { op: BinaryOp; args: [ASTNode, ASTNode] };

/** One member for each `op`, so that `Extract` can pick it. */
type Apart<F extends Form, Op = F['op']> = Op extends string ? { op: Op; args: F['args'] } : never;
type EachApart<F> = F extends Form ? Apart<F> : never;

/** `start` and `end` are offsets in the source. A macro is a call like any other. */
export type ASTNode = EachApart<Form> & { start: number; end: number };

/** From the loosest to the tightest. */
const PRECEDENCE = [['||'], ['&&'], ['==', '!=', '<', '<=', '>', '>=', 'in'], ['+', '-'], ['*', '/', '%']] as const;

const RESERVED = new Set(
  'as break const continue else for function if import let loop namespace package return var void while'.split(' '),
);

const overLimit = (what: string): Mistake => new Mistake(`it is over the limit of ${what}`, 'LimitExceeded');

/** Throws a Mistake for what is not CEL, or is over a limit. */
export function parse(source: string): ASTNode {
  if (source.length > LIMITS.expressionLength) throw overLimit(`${LIMITS.expressionLength} characters`);
  return new Parser(source).whole();
}

/** CEL's grammar, by recursive descent. No library for JavaScript parses all of it, with its optional syntax. */
class Parser {
  private token: Token;
  /** Where the last token that was taken ends. */
  private end = 0;
  private nodes = 0;
  private depth = 0;

  constructor(private readonly source: string) {
    this.token = tokenAt(source, 0);
  }

  whole(): ASTNode {
    const node = this.expression();
    if (this.token.kind !== 'end') throw this.expected('an operator');
    return node;
  }

  private expression(): ASTNode {
    const { start } = this.token;
    this.descend();
    let node = this.binary(0);
    if (this.takes('?')) {
      const yes = this.expression();
      this.need(':');
      node = this.node(start, { op: '?:', args: [node, yes, this.expression()] });
    }
    this.depth--;
    return node;
  }

  private binary(level: number): ASTNode {
    const operators: readonly BinaryOp[] | undefined = PRECEDENCE[level];
    if (!operators) return this.unary();
    const { start } = this.token;
    let node = this.binary(level + 1);
    for (;;) {
      const op = operators.find((symbol) => this.takes(symbol));
      if (!op) return node;
      node = this.node(start, { op, args: [node, this.binary(level + 1)] });
    }
  }

  private unary(): ASTNode {
    const { start } = this.token;
    const op = this.takes('!') ? '!_' : this.takes('-') ? '-_' : undefined;
    if (!op) return this.members(start, this.primary());
    const value = this.token.kind === 'literal' && this.token.value;
    // The least integer has no positive twin, so the sign belongs to the literal.
    if (op === '-_' && (typeof value === 'bigint' || typeof value === 'number'))
      return this.members(start, this.literal(start, -value));
    this.descend();
    const node = this.node(start, { op, args: this.unary() });
    this.depth--;
    return node;
  }

  private members(start: number, primary: ASTNode): ASTNode {
    const { depth } = this;
    let node = primary;
    for (; ; this.descend()) {
      if (this.takes('.')) node = this.node(start, this.field(node));
      else if (this.takes('[')) node = this.node(start, this.index(node));
      else break;
    }
    this.depth = depth;
    return node;
  }

  private field(parent: ASTNode): Form {
    const op = this.takes('?') ? '.?' : '.';
    if (this.token.kind !== 'name' && this.token.kind !== 'quoted name') throw this.expected("a field's name");
    const { kind, text } = this.take();
    const isCall = op === '.' && kind === 'name' && this.takes('(');
    return isCall ? { op: 'rcall', args: [text, parent, this.arguments()] } : { op, args: [parent, text] };
  }

  private index(parent: ASTNode): Form {
    const op = this.takes('?') ? '[?]' : '[]';
    const index = this.expression();
    this.need(']');
    return { op, args: [parent, index] };
  }

  private primary(): ASTNode {
    const { start } = this.token;
    if (this.token.kind === 'literal') return this.literal(start, this.token.value);
    if (this.takes('[')) return this.node(start, { op: 'list', args: this.items(']', () => this.item()) });
    if (this.takes('{')) return this.node(start, { op: 'map', args: this.items('}', () => this.entry()) });
    if (this.takes('(')) {
      const node = this.expression();
      this.need(')');
      return node;
    }
    if (this.token.kind !== 'name') throw this.expected('a value');
    const { text } = this.take();
    if (RESERVED.has(text)) throw notCel(`${text} is a reserved word`, start);
    return this.node(
      start,
      this.takes('(') ? { op: 'call', args: [text, this.arguments()] } : { op: 'id', args: text },
    );
  }

  private literal(start: number, value: Literal): ASTNode {
    if (typeof value === 'bigint' && !fitsInt(value)) throw notCel('a number is out of range', start);
    this.take();
    return this.node(start, { op: 'value', args: value });
  }

  private arguments(): ASTNode[] {
    return this.items(')', () => this.expression());
  }

  private item(isOptional = this.takes('?')): ASTNode {
    const node = this.expression();
    return isOptional ? this.node(node.start, { op: '?_', args: node }) : node;
  }

  private entry(): [ASTNode, ASTNode] {
    const isOptional = this.takes('?');
    const key = this.expression();
    this.need(':');
    return [key, this.item(isOptional)];
  }

  private items<T>(closer: string, item: () => T): T[] {
    const items: T[] = [];
    while (!this.takes(closer)) {
      if (items.length > 0 && !this.takes(',')) throw this.expected(`, or ${closer}`);
      if (items.length > 0 && this.takes(closer)) break;
      items.push(item());
    }
    return items;
  }

  private node(start: number, { op, args }: Form): ASTNode {
    if (++this.nodes > LIMITS.expressionNodes) throw overLimit(`${LIMITS.expressionNodes} terms`);
    return { op, args, start, end: this.end } as ASTNode;
  }

  private descend(): void {
    if (++this.depth > LIMITS.expressionDepth) throw overLimit(`${LIMITS.expressionDepth} levels`);
  }

  private take(): Token {
    const { token } = this;
    this.end = token.end;
    this.token = tokenAt(this.source, token.end);
    return token;
  }

  private takes(symbol: string): boolean {
    const isNext = this.token.kind === 'symbol' && this.token.text === symbol;
    if (isNext) this.take();
    return isNext;
  }

  private need(symbol: string): void {
    if (!this.takes(symbol)) throw this.expected(symbol);
  }

  private expected(what: string): Mistake {
    const { kind, text, start } = this.token;
    return notCel(`expected ${what} but found ${kind === 'end' ? 'the end' : text.slice(0, 40)}`, start);
  }
}
