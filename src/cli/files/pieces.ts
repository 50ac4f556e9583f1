// The YAML parser needs some fifty times the memory of its text. So a file is first cut, without parsing it, into
// pieces that mean the same alone as in the file: its documents, and the items of its lists.

import { parseDocument } from 'yaml';
import { YamlFault } from '../../yaml/values.ts';

export interface Range {
  start: number;
  end: number;
}

export const JSON_STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g;

const MOST_LEVELS = 1000;
/** What stands around the items of a List is a few lines. More than this, and it is some other object. */
const LONGEST_ENVELOPE = 10_000;

const cutAt = (offsets: number[], end: number): Range[] =>
  offsets.map((start, index) => ({ start, end: offsets[index + 1] ?? end }));

const shifted = (ranges: Range[], by: number): Range[] =>
  ranges.map(({ start, end }) => ({ start: start + by, end: end + by }));

const areJoinedBy = (separator: RegExp, text: string, ranges: Range[]): boolean =>
  ranges.slice(1).every(({ start }, index) => separator.test(text.slice(ranges[index]?.end, start)));

/** The items in place of the list that holds them, if nothing else in the list calls for a remark. */
function opened(text: string, list: Range, items: Range[]): Range[] {
  const [first, last] = [items[0], items.at(-1)];
  if (!first || !last) return [list];
  const envelope = text.slice(list.start, first.start) + text.slice(last.end, list.end);
  return envelope.length < LONGEST_ENVELOPE && parseDocument(envelope).errors.length === 0 ? items : [list];
}

/** Whether one item might use the anchor of another. Kubernetes takes only such names, and prose seldom has both. */
function hasAliases(text: string): boolean {
  const anchors = new Set(text.match(/&(?<=[\s[{,]&)[\w-]+(?=\s)/g));
  const isAnchored = (alias: string) => anchors.has(`&${alias.slice(1)}`);
  return anchors.size > 0 && (text.match(/\*(?<=[\s[{,]\*)[\w-]+/g) ?? []).some(isAnchored);
}

/** A List in block style, as kubectl prints it. */
function yamlPieces(text: string): Range[] {
  const whole = { start: 0, end: text.length };
  const opening = /(?:^|\n)items: *(?:#.*)?\r?(?=\n( *)-\s)/.exec(text);
  if (!opening || hasAliases(text)) return [whole];
  const indent = opening[1] ?? '';
  const outerLine = new RegExp(`\\n(?= {0,${indent.length}}[^\\s#])`, 'g');
  outerLine.lastIndex = opening.index + opening[0].length;
  const starts: number[] = [];
  let end = text.length;
  while (end === text.length && outerLine.test(text)) {
    const at = outerLine.lastIndex;
    if (text.startsWith(`${indent}-`, at) && /\s/.test(text.charAt(at + indent.length + 1))) starts.push(at);
    else end = at;
  }
  return /^\w|^$/.test(text.charAt(end)) ? opened(text, whole, cutAt(starts, end)) : [whole];
}

/** JSON values that follow one another, as `jq` prints them. Undefined for any other text. */
function jsonPieces(text: string, offset: number): Range[] | undefined {
  if (!/^(?:---\s)?\s*[[{]/.test(text)) return undefined;
  const token = new RegExp(`${JSON_STRING.source}|[[\\]{}'#]`, 'g');
  const [values, pieces, open]: [Range[], Range[][], number[]] = [[], [], []];
  let items: Range[] = [];
  /** How many brackets are open around an item, while a list of objects is being read. */
  let itemDepth: number | undefined;
  while (token.test(text)) {
    const end = token.lastIndex;
    const mark = text.charAt(end - 1);
    if (mark === "'" || mark === '#') return undefined;
    if (mark === '[' || mark === '{') {
      if (open.push(end - 1) > MOST_LEVELS) throw new YamlFault(offset + end, `it is over ${MOST_LEVELS} levels deep`);
      const isList =
        open.length === 1 || (open.length === 2 && /"items"\s*:\s*\[$/.test(text.slice(Math.max(0, end - 20), end)));
      if (mark === '[' && isList) itemDepth = open.length;
    } else if (mark !== '"') {
      const value = { start: open.pop() ?? 0, end };
      if (open.length === itemDepth) items.push(value);
      else if (itemDepth && open.length < itemDepth) itemDepth = undefined;
      if (open.length > 0) continue;
      values.push(value);
      pieces.push(areJoinedBy(/^\s*,\s*$/, text, items) ? opened(text, value, items) : [value]);
      items = [];
    }
  }
  if (open.length > 0 && /^[[{\s]*"/.test(text.slice(open[0])))
    throw new YamlFault(offset + text.trimEnd().length, 'it ends before all its brackets are closed');
  const isAll = open.length === 0 && areJoinedBy(/^\s*$/, text, [...values, { start: text.length, end: text.length }]);
  return isAll ? pieces.flat() : undefined;
}

/** Throws YamlFault. */
export function piecesOf(text: string): Range[] {
  // A directive stands before the marker of its document.
  const markers = /(?:^|\n)%/.test(text) ? [] : [...text.matchAll(/\n(?=---\s)/g)];
  return cutAt([0, ...markers.map(({ index }) => index + 1)], text.length).flatMap(({ start, end }) => {
    const document = text.slice(start, end);
    return shifted(jsonPieces(document, start) ?? yamlPieces(document), start);
  });
}
