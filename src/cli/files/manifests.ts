import { Composer, type Document, isNode, isScalar, isSeq, LineCounter, Parser } from 'yaml';
import type { KubeObject } from '../../kube/object.ts';
import { isObject, type Json, type Path } from '../../util/json.ts';
import { pairOf, resolved, SYNTAX_ONLY, ValueReader, YamlFault } from '../../yaml/values.ts';
import type { TextFile } from './text-file.ts';

/** One object in a file, with its syntax. */
export interface Manifest {
  object: KubeObject;
  file: TextFile;
  document: Document;
  /** Where the object is in the document: empty, unless it is an item of a list. */
  root: Path;
  lines: LineCounter;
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

/** Causes that the parser's own message does not give away. */
const ACCIDENTS: [RegExp, string][] = [
  [/^```/, 'remove the Markdown fence'],
  [/\u00a0/, 'replace the no-break space (U+00A0) with a space'],
  [/(?<!\$)\{\{/, 'this looks like a template; render it first'],
  [
    /^[^"'${[]*(?:\$\{.*: |[[{][^"']*\$\{)/,
    'put quotes around a value that has ": " in it, or an expression in {…} or […]',
  ],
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

/** Where each value starts in JSON objects that follow one another, as `jq` prints them. Empty for any other text. */
function jsonStreamOffsets(text: string): number[] {
  const offsets: number[] = [];
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|\S/g)) {
    if (depth === 0 && token !== '{') return [];
    if (token === '{' && depth++ === 0) offsets.push(index);
    if (token === '}') depth--;
  }
  return offsets;
}

/** Reads documents with the offsets that they have in the whole text. */
function documentsIn(text: string, lines: LineCounter): Document.Parsed[] {
  const offsets = [0, ...jsonStreamOffsets(text).slice(1)];
  return offsets.flatMap((offset, index) => {
    const parser = new Parser(lines.addNewLine);
    parser.offset = offset;
    return [...new Composer(SYNTAX_ONLY).compose(parser.parse(text.slice(offset, offsets[index + 1])))];
  });
}

/** Every object in a YAML or JSON file, with lists opened. Throws BrokenFile. */
export function parseManifests(file: TextFile, onRepeatedKey?: (error: BrokenFile) => void): Manifest[] {
  refuseControlCharacters(file);
  const [text, lines] = [normalised(file.text), new LineCounter()];
  const reader = new ValueReader(text.length, ({ offset, message }) =>
    onRepeatedKey?.(new BrokenFile(file.name, lines.linePos(offset).line, message)),
  );
  try {
    return documentsIn(text, lines).flatMap((document) => {
      const [error] = document.errors;
      if (error) throw new YamlFault(error.pos[0], error.message);
      return objectsIn(reader.document(document.contents), []).map((found) => ({ ...found, file, document, lines }));
    });
  } catch (error) {
    if (!(error instanceof YamlFault)) throw error;
    const { line } = lines.linePos(error.offset);
    const source = text.slice(lines.lineStarts[line - 1], lines.lineStarts[line]);
    const cause = ACCIDENTS.find(([pattern]) => pattern.test(source))?.[1] ?? error.message;
    const fix = /^Missing closing/.test(cause) ? '; if the text goes on, indent its later lines' : '';
    throw new BrokenFile(file.name, line, `not valid YAML or JSON: ${cause}${fix}`);
  }
}

/** Follows a path as far as the document has it. `offset` is that of the last key or item that was found. */
export function nodeAt({ document, root }: Manifest, path: Path): { node: unknown; offset: number } {
  let node: unknown = document.contents;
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
  return manifest.lines.linePos(within < 0 ? offset : start + within).line;
}

export const errorAt = (manifest: Manifest, message: string): Error =>
  new Error(`${manifest.file.name}:${lineOf(manifest)}: ${message}`);
