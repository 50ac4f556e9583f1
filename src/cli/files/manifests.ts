import {
  Composer,
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  type Pair,
  Parser,
  type ScalarTag,
  visit,
  YAMLParseError,
} from 'yaml';
import { type KubeObject, kindOf } from '../../kube/object.ts';
import { messageOf } from '../../server/log.ts';
import { asList, isObject, type Json, type Path } from '../../util/json.ts';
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

/** Kubernetes reads these words as booleans, as YAML 1.1 did. */
const OLD_BOOLEANS: ScalarTag = {
  tag: 'tag:yaml.org,2002:bool',
  default: true,
  test: /^(?:[Yy]es|YES|[Nn]o|NO|[Oo]n|ON|[Oo]ff|OFF)$/,
  resolve: (word) => /^(yes|on)$/i.test(word),
};

/** Causes that the parser's own message does not give away. */
const PASTING_ACCIDENTS: [RegExp, string][] = [
  [/^```/, 'remove the Markdown fence'],
  [/\u00a0/, 'replace the no-break space (U+00A0) with a space'],
  [/^\s*\{\{/, 'this looks like a template; render it first'],
];

function objectsIn(value: Json, root: Path): { object: KubeObject; root: Path }[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => objectsIn(item, [...root, index]));
  if (!isObject(value)) return [];
  const isList = kindOf(value).endsWith('List') && Array.isArray(value.items);
  return isList ? objectsIn(asList(value.items), [...root, 'items']) : [{ object: value, root }];
}

function offsetOfBrokenAlias(document: Document): number | undefined {
  let offset: number | undefined;
  visit(document, {
    Alias(_, alias) {
      if (!alias.resolve(document)) offset ??= alias.range?.[0];
    },
  });
  return offset;
}

/** The parser's own test compares each key with all before it, which takes minutes on a large map. */
function refuseRepeatedKeys(document: Document): void {
  visit(document, {
    Map(_, map) {
      const seen = new Set<unknown>();
      for (const key of map.items.map((pair) => pair.key).filter(isScalar)) {
        const at = key.range?.[0] ?? 0;
        if (seen.has(key.value))
          document.errors.push(new YAMLParseError([at, at], 'DUPLICATE_KEY', `the key ${key.source} is repeated`));
        seen.add(key.value);
      }
    },
  });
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
  const options = { merge: true, uniqueKeys: false, customTags: [OLD_BOOLEANS], logLevel: 'error' as const };
  const offsets = [0, ...jsonStreamOffsets(text).slice(1)];
  return offsets.flatMap((offset, index) => {
    const parser = new Parser(lines.addNewLine);
    parser.offset = offset;
    return [...new Composer(options).compose(parser.parse(text.slice(offset, offsets[index + 1])))];
  });
}

/** Every object in a YAML or JSON file, with lists opened. Throws BrokenFile. */
export function parseManifests(file: TextFile): Manifest[] {
  const lines = new LineCounter();
  const broken = (offset: number, cause: string) => new BrokenFile(file.name, lines.linePos(offset).line, cause);
  return documentsIn(normalised(file.text), lines).flatMap((document) => {
    refuseRepeatedKeys(document);
    const [error] = document.errors;
    if (error) {
      const line = file.text.slice(lines.lineStarts[lines.linePos(error.pos[0]).line - 1]).split('\n', 1)[0] ?? '';
      const cause = PASTING_ACCIDENTS.find(([pattern]) => pattern.test(line))?.[1] ?? error.message;
      throw broken(error.pos[0], `not valid YAML or JSON: ${cause}`);
    }
    try {
      const value = document.toJS({ maxAliasCount: 10_000 });
      // An alias inside its own anchor gives a value without end, which this refuses.
      JSON.stringify(value);
      return objectsIn(value, []).map((found) => ({ ...found, file, document, lines }));
    } catch (error) {
      const offset = offsetOfBrokenAlias(document) ?? document.contents?.range[0] ?? 0;
      throw broken(offset, `not valid YAML: ${messageOf(error).split('\n')[0]}`);
    }
  });
}

export const resolved = (node: unknown, document: Document): unknown => (isAlias(node) ? node.resolve(document) : node);

/** The pair that gives a map its value for a key: its own, or one that it merges in. */
export function pairOf(map: unknown, key: string, document: Document): Pair | undefined {
  if (!isMap(map)) return undefined;
  const withKey = (text: string) => map.items.find((pair) => isScalar(pair.key) && pair.key.source === text);
  const merged = resolved(withKey('<<')?.value, document);
  const sources = isSeq(merged) ? merged.items : [merged];
  return withKey(key) ?? sources.map((source) => pairOf(resolved(source, document), key, document)).find(Boolean);
}

/** Follows a path as far as the document has it. `marker` is the last key or item that was found. */
export function nodeAt({ document, root }: Manifest, path: Path): { node: unknown; marker: unknown } {
  let node: unknown = document.contents;
  let marker = node;
  for (const step of [...root, ...path]) {
    const pair = pairOf(node, String(step), document);
    const item = isSeq(node) ? node.items[Number(step)] : undefined;
    marker = pair?.key ?? item ?? marker;
    node = resolved(pair?.value ?? item, document);
  }
  return { node, marker };
}

export function lineOf(manifest: Manifest, path: Path = []): number {
  const { marker } = nodeAt(manifest, path);
  return manifest.lines.linePos((isNode(marker) && marker.range?.[0]) || 0).line;
}

export const errorAt = (manifest: Manifest, message: string): Error =>
  new Error(`${manifest.file.name}:${lineOf(manifest)}: ${message}`);
