import { isCollection, isMap, isNode, isPair, isScalar, isSeq, type Pair, type YAMLMap, type YAMLSeq } from 'yaml';
import { visibleJson, yamlItems, yamlLines } from '../../schema/yaml-lines.ts';
import {
  asList,
  asObject,
  deepEqual,
  getPath,
  isObject,
  type Json,
  type JsonObject,
  type Path,
  setKey,
} from '../../util/json.ts';
import { scalarValueOf } from '../../yaml/scalars.ts';
import { pairOf, resolved } from '../../yaml/values.ts';
import { type Manifest, nodeAt, parseManifests } from './manifests.ts';
import type { TextFile } from './text-file.ts';

/** Keys to add to the map at `path`, at any depth, and items to add to its lists. What is there already stays. */
export interface Addition {
  manifest: Manifest;
  path: Path;
  content: JsonObject;
}

type Content = JsonObject | Json[];

interface Splice {
  start: number;
  end: number;
  text: string;
}

const rangeOf = (node: unknown): [number, number, number] => (isNode(node) && node.range) || [0, 0, 0];

function lineStart(text: string, offset: number): number {
  let start = offset;
  while (start > 0 && !'\r\n'.includes(text.charAt(start - 1))) start--;
  return start;
}

function lineEnd(text: string, offset: number): number {
  let end = offset;
  while (end < text.length && !'\r\n'.includes(text.charAt(end))) end++;
  return end;
}

const columnOf = (text: string, offset: number): number => offset - lineStart(text, offset);
const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(lineStart(text, offset), offset))?.[0] ?? '';
const newlineOf = (text: string): string => /\r\n?|\n/.exec(text)?.[0] ?? '\n';

/** The end of a node's last value, before any comments and blank lines that follow it. */
function contentEnd(text: string, node: unknown): number {
  const last = isCollection(node) && !node.flow ? node.items.at(-1) : undefined;
  if (last) return contentEnd(text, isPair(last) ? (isEmpty(last.value) ? last.key : last.value) : last);
  const [start, end] = rangeOf(node);
  // Blank lines at the end of a `|+` scalar are part of its value.
  const keepsBlankLines = /^[|>]\d?\+/.test(text.slice(start, start + 3));
  const source = text.slice(start, end);
  return start + (keepsBlankLines ? source.replace(/(\r\n?|\n)$/, '') : source.trimEnd()).length;
}

const isEmpty = (node: unknown): boolean =>
  !node || (isScalar(node) && node.source === '' && scalarValueOf(node) === null);

/** The end of the line in which `after` lies, or of the comments below it that are indented beyond `column`. */
function endOfEntry(text: string, after: number, column: number): number {
  const comments = new RegExp(`(?:(?:\\r\\n?|\\n) {${column + 1},}#[^\\r\\n]*)*`, 'y');
  comments.lastIndex = lineEnd(text, after);
  comments.test(text);
  return comments.lastIndex;
}

const blockLines = (content: Content, step: number): string[] =>
  Array.isArray(content) ? yamlItems(content, step) : yamlLines(content, step);

/** Lines that follow the entry in which `after` lies. */
function blockSplice(text: string, after: number, content: Content, column: number, step: number): Splice {
  const at = endOfEntry(text, after, column);
  const lines = blockLines(content, step).map((line) => newlineOf(text) + ' '.repeat(column) + line);
  return { start: at, end: at, text: lines.join('') };
}

/** JSON is also flow-style YAML, so one spelling serves both. */
function flowSplice(text: string, node: YAMLMap | YAMLSeq, content: Content): Splice {
  const [open] = rangeOf(node);
  const last = node.items.at(-1);
  const at = last ? rangeOf(isPair(last) ? (last.value ?? last.key) : last)[1] : open + 1;
  const comma = last ? ',' : '';
  const [lastStart] = rangeOf(isPair(last) ? last.key : last);
  if (!last || lineStart(text, lastStart) <= open) {
    return { start: at, end: at, text: comma + visibleJson(content).slice(1, -1) };
  }
  const indent = indentAt(text, lastStart);
  const step = indent.slice(indentAt(text, open).length) || '  ';
  const lines = visibleJson(content, step).split('\n').slice(1, -1);
  const added = lines.map((line) => newlineOf(text) + indent + line.slice(Math.min(step.length, 10)));
  return { start: at, end: at, text: comma + added.join('') };
}

/** The column of a block's keys or dashes. */
const columnIn = (text: string, block: YAMLMap | YAMLSeq): number =>
  columnOf(text, rangeOf(isMap(block) ? block.items[0]?.key : block)[0]);

const atEndOf = (text: string, node: YAMLMap | YAMLSeq, content: Content, step: number): Splice =>
  node.flow
    ? flowSplice(text, node, content)
    : blockSplice(text, contentEnd(text, node), content, columnIn(text, node), step);

/** Gives a key with no value, or with null, the content as its value. */
function fill(text: string, parent: YAMLMap, pair: Pair, content: Content, step: number): Splice[] {
  const [keyStart, keyEnd] = rangeOf(pair.key);
  const [start, end] = rangeOf(pair.value);
  if (parent.flow) return [{ start, end, text: visibleJson(content) }];
  const lines = blockSplice(text, keyEnd, content, columnOf(text, keyStart) + step, step);
  if (isEmpty(pair.value)) return [lines];
  return [{ start: text.slice(0, start).replace(/ +$/, '').length, end, text: '' }, lines];
}

/** `step` is the depth by which the file indents, as last seen on the way down. */
function splicesFor(text: string, map: unknown, content: JsonObject, step: number): Splice[] {
  if (!isMap(map)) return [];
  const missing: JsonObject = {};
  const splices = Object.entries(content).flatMap(([key, value]) => {
    const pair = pairOf(map, key);
    if (!pair) setKey(missing, key, value);
    if (!pair || typeof value !== 'object' || value === null) return [];
    const child = resolved(pair.value);
    const isBare = isCollection(child)
      ? child.items.length === 0 && !child.anchor && !map.flow
      : isScalar(child) && scalarValueOf(child) === null;
    if (isBare && child === pair.value) return fill(text, map, pair, value, step);
    if (Array.isArray(value)) return isSeq(child) ? [atEndOf(text, child, value, step)] : [];
    const deeper = isMap(child) && !child.flow && !map.flow ? columnIn(text, child) - columnIn(text, map) : 0;
    return splicesFor(text, child, value, child === pair.value && deeper > 0 ? deeper : step);
  });
  return Object.keys(missing).length === 0 ? splices : [...splices, atEndOf(text, map, missing, step)];
}

function completed(value: Json | undefined, content: Json | undefined): Json | undefined {
  if (Array.isArray(content)) return [...asList(value), ...content];
  if (!isObject(content)) return value ?? content;
  const added = Object.keys(content).map((key) => [key, completed(getPath(value, [key]), content[key])]);
  return { ...asObject(value), ...Object.fromEntries(added) };
}

function withContent(value: Json | undefined, [step, ...rest]: Path, content: JsonObject): Json | undefined {
  if (step === undefined) return completed(value, content);
  const child = withContent(getPath(value, [step]), rest, content);
  return Array.isArray(value) ? value.with(Number(step), child ?? null) : { ...asObject(value), [step]: child };
}

function readsAsIntended(edited: TextFile, before: Manifest[], additions: Addition[]): boolean {
  const intended = before.map((manifest) =>
    additions
      .filter((addition) => addition.manifest.place === manifest.place)
      .reduce<Json | undefined>((object, { path, content }) => withContent(object, path, content), manifest.object),
  );
  try {
    return deepEqual(
      parseManifests(edited).map(({ object }) => object),
      intended,
    );
  } catch {
    return false;
  }
}

/**
 * The file with the additions spliced into its text, so that every other byte stays.
 * Undefined if the result would mean anything else, as when the map has an anchor that is used for other things too.
 */
export function insertInto(file: TextFile, additions: Addition[]): TextFile | undefined {
  const splices = additions.flatMap(({ manifest, path, content }) =>
    splicesFor(file.text, nodeAt(manifest, path).node, content, 2),
  );
  // Versions that share a schema through an alias ask for the same splice.
  const unique = new Map(splices.map((splice) => [JSON.stringify(splice), splice]));
  let [text, from] = ['', 0];
  for (const splice of [...unique.values()].sort((a, b) => a.start - b.start)) {
    text += file.text.slice(from, splice.start) + splice.text;
    from = splice.end;
  }
  const edited = { ...file, text: text + file.text.slice(from) };
  return readsAsIntended(edited, parseManifests(file), additions) ? edited : undefined;
}
