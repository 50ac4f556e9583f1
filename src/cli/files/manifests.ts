import { Composer, isNode, isScalar, isSeq, LineCounter, Parser } from 'yaml';
import type { KubeObject } from '../../kube/object.ts';
import { isObject, type Json, type Path } from '../../util/json.ts';
import { pairOf, resolved, SYNTAX_ONLY, ValueReader, YamlFault } from '../../yaml/values.ts';
import { JSON_STRING, piecesOf } from './pieces.ts';
import type { TextFile } from './text-file.ts';

/** One object in a file. */
export interface Manifest {
  object: KubeObject;
  file: TextFile;
  /** Tells it from the other objects of its file. */
  place: string;
  /** The top node of the document or item that holds it. */
  syntax(): unknown;
  /** Where the object is below that node. */
  root: Path;
  lineAt(offset: number): number;
}

export class BrokenFile extends Error {
  constructor(
    readonly file: string,
    readonly line: number,
    readonly problem: string,
  ) {
    super(`${file}:${line}: ${problem}`);
  }
}

/** How much of a line is searched for an accident. JSON can have all of a file on one line. */
const LONGEST_LINE = 2000;

/** Causes that the parser's own message does not give away. */
const ACCIDENTS: [RegExp, string][] = [
  [/^```/, 'remove the Markdown fence'],
  [/\u00a0/, 'replace the no-break space (U+00A0) with a space'],
  [/(?<!\$)\{\{/, 'this looks like a template; render it first'],
  [
    /^[^"'${[]*(?:\$\{.*: |[[{][^"']*\$\{)/,
    'put quotes around a value that has ": " in it, or an expression in {…} or […]',
  ],
  [/^ *\t\s*[\w-]/, 'indent with spaces, not tabs'],
  [/^(?:<{7}|={7}|>{7})/, 'resolve the merge conflict'],
  [/^\s*\/[/*]/, 'JSON has no comments'],
];

// biome-ignore lint/suspicious/noControlCharactersInRegex: kubectl refuses these, and the parser would let them pass
const CONTROL_CHARACTER = /[\x00-\x08\x0b\x0c\x0e-\x1f]/;

function refuseControlCharacters({ name, text }: TextFile): void {
  const found = CONTROL_CHARACTER.exec(text);
  if (!found) return;
  const code = found[0].charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  const problem = text.includes('\0')
    ? 'it is not text in UTF-8, nor in UTF-16 with a byte order mark; save it as UTF-8'
    : `remove the control character U+${code}`;
  throw new BrokenFile(name, lineAt(text, found.index), problem);
}

export const lineAt = (text: string, offset: number): number => text.slice(0, offset).split(/\r\n?|\n/).length;

function objectsIn(value: Json, root: Path): { object: KubeObject; root: Path }[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => objectsIn(item, [...root, index]));
  if (!isObject(value)) return [];
  // kubectl takes anything with items for a list, whatever its kind.
  return Array.isArray(value.items) ? objectsIn(value.items, [...root, 'items']) : [{ object: value, root }];
}

/** A lone CR ends a line too, and files that were joined keep their BOMs. Both swaps keep every offset and line. */
const normalised = (text: string): string => text.replace(/\r(?!\n)/g, '\n').replace(/(\r?\n)\ufeff/g, ' $1');

const colonsIn = (json: string): number => json.replace(JSON_STRING, '').replace(/[^:]+/g, '').length;

/** Undefined for text that is not JSON, and with `isStrict` for JSON that repeats a key. */
function jsonValueOf(text: string, isStrict: boolean): Json | undefined {
  try {
    const value = JSON.parse(text);
    return isStrict && colonsIn(text) !== colonsIn(JSON.stringify(value)) ? undefined : value;
  } catch {
    return undefined;
  }
}

/** A part of a file that has yet to be parsed. It holds one object, as a rule. */
export interface Piece {
  text: string;
  /** Throws BrokenFile. */
  parse(): Manifest[];
}

/** Reads one file. Syntax is large, so it is kept only for the objects whose lines are asked for. */
class FileReader {
  private readonly text: string;
  private readonly values: ValueReader;
  private lines?: LineCounter;

  constructor(
    private readonly file: TextFile,
    private readonly onRepeatedKey?: (error: BrokenFile) => void,
  ) {
    this.text = normalised(file.text);
    this.values = new ValueReader(this.text.length, ({ offset, message }) =>
      onRepeatedKey?.(new BrokenFile(file.name, this.lineAt(offset), message)),
    );
  }

  pieces(): Piece[] {
    return this.explained(() => piecesOf(this.text)).map((range) => {
      const text = this.text.slice(range.start, range.end);
      return { text, parse: () => this.explained(() => this.manifestsIn(text, range.start)) };
    });
  }

  private manifestsIn(text: string, start: number): Manifest[] {
    const json = jsonValueOf(text, this.onRepeatedKey !== undefined);
    const values = json === undefined ? documentsIn(text, start, this.values).map(({ value }) => value) : [json];
    let documents: ReturnType<typeof documentsIn> | undefined;
    const syntaxOf = (index: number) => {
      documents ??= documentsIn(text, start, new ValueReader(this.text.length));
      return documents[index]?.syntax;
    };
    return values.flatMap((value, index) =>
      objectsIn(value, []).map(({ object, root }) => ({
        object,
        file: this.file,
        place: [start, index, ...root].join(),
        root,
        syntax: () => syntaxOf(index),
        lineAt: (offset) => this.lineAt(offset),
      })),
    );
  }

  private lineAt(offset: number): number {
    if (!this.lines) {
      this.lines = new LineCounter();
      this.lines.addNewLine(0);
      for (const { index } of this.text.matchAll(/\n/g)) this.lines.addNewLine(index + 1);
    }
    return this.lines.linePos(offset).line;
  }

  private explained<T>(read: () => T): T {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof YamlFault)) throw error;
      const lineStart = this.text.slice(0, error.offset).lastIndexOf('\n') + 1;
      const [source = ''] = this.text.slice(lineStart, lineStart + LONGEST_LINE).split('\n');
      const cause = ACCIDENTS.find(([pattern]) => pattern.test(source))?.[1] ?? error.message;
      const fix = /^Missing closing/.test(cause) ? '; if the text goes on, indent its later lines' : '';
      throw new BrokenFile(this.file.name, this.lineAt(error.offset), `not valid YAML or JSON: ${cause}${fix}`);
    }
  }
}

/** The nodes have the offsets that they have in the file, where `text` is at `start`. Throws YamlFault. */
function documentsIn(text: string, start: number, reader: ValueReader): { syntax: unknown; value: Json }[] {
  const parser = new Parser();
  parser.offset = start;
  return [...new Composer(SYNTAX_ONLY).compose(parser.parse(text))].map(({ errors: [error], contents }) => {
    // After a colon the parser quotes the file, which may hold a credential.
    if (error) throw new YamlFault(error.pos[0], error.message.replace(/(?<=\w): .*/s, ''));
    return { syntax: contents, value: reader.document(contents) };
  });
}

/** Throws BrokenFile. */
export function piecesIn(file: TextFile, onRepeatedKey?: (error: BrokenFile) => void): Piece[] {
  if (file.failure) throw new BrokenFile(file.name, 1, `cannot be read: ${file.failure}`);
  refuseControlCharacters(file);
  return new FileReader(file, onRepeatedKey).pieces();
}

/** Every object in a YAML or JSON file, with lists opened. Throws BrokenFile. */
export const parseManifests = (file: TextFile): Manifest[] => piecesIn(file).flatMap((piece) => piece.parse());

/** Follows a path as far as the document has it. `offset` is that of the last key or item that was found. */
export function nodeAt({ syntax, root }: Manifest, path: Path): { node: unknown; offset: number } {
  let node = syntax();
  let marker = node;
  for (const step of [...root, ...path]) {
    const pair = pairOf(node, String(step));
    const item = isSeq(node) ? node.items[Number(step)] : undefined;
    marker = pair?.key ?? item ?? marker;
    node = resolved(pair?.value ?? item);
  }
  return { node, offset: (isNode(marker) && marker.range?.[0]) || 0 };
}

/** Where `words` stand in an expression, and not as part of a longer name. */
function indexOfWords(text: string, words: string): number {
  let at = text.indexOf(words, text.indexOf('${'));
  while (at >= 0 && /\w/.test(text.charAt(at - 1) + text.charAt(at + words.length))) at = text.indexOf(words, at + 1);
  return at;
}

/** In text of several lines, `words` pick the line. */
export function lineOf(manifest: Manifest, path: Path = [], words?: string): number {
  const { node, offset } = nodeAt(manifest, path);
  const [start = 0, end = 0] = (isScalar(node) && node.range) || [];
  const within = words && start >= offset ? indexOfWords(manifest.file.text.slice(start, end), words) : -1;
  return manifest.lineAt(within < 0 ? offset : start + within);
}

export const errorAt = (manifest: Manifest, message: string): Error =>
  new Error(`${manifest.file.name}:${lineOf(manifest)}: ${message}`);
