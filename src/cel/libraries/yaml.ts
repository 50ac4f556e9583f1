import { Composer, type CST, Document, Lexer, Parser, type Scalar, visit } from 'yaml';
import { LIMITS } from '../../limits.ts';
import { isDeeperThan, type Json } from '../../util/json.ts';
import { scalarValueOf } from '../../yaml/scalars.ts';
import { SYNTAX_ONLY, ValueReader, YamlFault } from '../../yaml/values.ts';
import { type Run, stepsFor } from '../run.ts';
import { Mistake, type Value } from '../values.ts';
import { exactInteger } from './encodings.ts';
import type { Library } from './library.ts';

export const YAML: Library = {
  'toYaml(any): string': toYaml,
  'fromYaml(string): any': (run, text: string) => run.read(fromYaml(run, text)) ?? undefined,
};

const TOO_DEEP = new Mistake(`fromYaml was given more than the limit of ${LIMITS.nesting} levels`, 'LimitExceeded');

/** The package writes these as they are, but YAML 1.1 refuses them or takes them for line breaks. */
const NEEDS_ESCAPE = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g;

/** Kubernetes takes the blanks at the start of a block scalar for its indentation, and refuses a tab there. */
const BREAKS_A_BLOCK = /^\s/;

/** Text is quoted where Kubernetes or either version of YAML would take it for something else, such as `no`. */
function toYaml(run: Run, value: Value): string {
  const json = run.toJson(value);
  run.spend(100 + 40 * stepsFor(JSON.stringify(json)));
  const document = new Document(json, { compat: 'yaml-1.1', sortMapEntries: true });
  visit(document, {
    Scalar(_, scalar) {
      const source = scalar.value;
      if (typeof source !== 'string') return;
      const isMisread = source === '=' || scalarValueOf({ source } as Scalar) !== source;
      if (isMisread || BREAKS_A_BLOCK.test(source) || source.search(NEEDS_ESCAPE) >= 0) scalar.type = 'QUOTE_DOUBLE';
    },
  });
  return document
    .toString({ lineWidth: 0, indentSeq: false })
    .replace(NEEDS_ESCAPE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Reads as kubectl does. */
function fromYaml(run: Run, text: string): Value {
  run.spend(100 + text.length);
  const reader = new ValueReader(text.length, undefined, exactValueOf);
  try {
    const values = Array.from(
      new Composer(SYNTAX_ONLY).compose(tokensOf(run, text)),
      ({ errors: [error], contents }) => {
        if (error) throw new YamlFault(error.pos[0], error.message);
        return reader.document(contents);
      },
    );
    const [value, ...more] = values.filter((document) => document !== null);
    if (more.length > 0) throw new Mistake('fromYaml was given several documents');
    // Aliases can nest deeper than the text does.
    if (isDeeperThan(LIMITS.nesting, value)) throw TOO_DEEP;
    return value;
  } catch (error) {
    if (!(error instanceof YamlFault)) throw error;
    // The fault's own message may quote the text.
    const line = text.slice(0, error.offset).split('\n').length;
    throw new Mistake(`fromYaml was given text that cannot be read as YAML, at line ${line}`);
  } finally {
    run.spend(reader.size / 16);
  }
}

/**
 * The library makes a node or an error for each word and mark, and for each line and escape within a text. So each is
 * paid for before it is parsed, and the first fault ends the reading.
 */
function* tokensOf(run: Run, text: string): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    run.spend(8 + 12 * (lexeme.match(/[\n\\]/g)?.length ?? 0));
    for (const token of parser.next(lexeme)) {
      if (token.type === 'error') throw new YamlFault(token.offset, token.message);
      yield token;
    }
    // The stack also holds the document, and the scalar that is being read.
    if (parser.stack.length > LIMITS.nesting + 2) throw TOO_DEEP;
  }
  yield* parser.end();
}

function exactValueOf(scalar: Scalar): Json {
  const value = scalarValueOf(scalar);
  if (typeof value !== 'number' || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value;
  const written = String(scalar.source).replaceAll('_', '');
  const [, sign, octal, digits] = /^([+-]?)(?:0([0-7]+)|(0[xob][\da-f]+|\d+))$/i.exec(written) ?? [];
  if (sign === undefined) return value;
  const magnitude = BigInt(digits ?? `0o${octal}`);
  return exactInteger(sign === '-' ? -magnitude : magnitude) as Json;
}
