import { type Alias, isAlias, isMap, isNode, isScalar, isSeq, type Pair, type YAMLMap } from 'yaml';
import { isObject, type Json, type JsonObject, setKey } from '../util/json.ts';
import { scalarValueOf } from './scalars.ts';

/** The library gives only the syntax. Its test for repeated keys takes minutes on a large map. */
export const SYNTAX_ONLY = { schema: 'failsafe', resolveKnownTags: false, uniqueKeys: false, strict: false } as const;

/** Sizes are in characters, and each value counts for a few more than its text. */
const VALUE_SIZE = 8;
const ROOM_FOR_ALIASES = 4_000_000;

export class YamlFault extends Error {
  constructor(
    readonly offset: number,
    message: string,
  ) {
    super(message);
  }
}

const faultAt = (node: unknown, message: string) => new YamlFault((isNode(node) && node.range?.[0]) || 0, message);

/** The library searches the whole document for each alias, so what was found in reading is kept. */
const targets = new WeakMap<Alias, unknown>();

export const resolved = (node: unknown): unknown => (isAlias(node) ? targets.get(node) : node);

const isMerge = ({ key }: Pair): boolean => isScalar(key) && key.type === 'PLAIN' && key.source === '<<';

/** The pair that gives a map its value for a key: its own, or one that it merges in. */
export function pairOf(map: unknown, key: string): Pair | undefined {
  for (const pair of isMap(map) ? map.items.toReversed() : []) {
    const [name, value] = [resolved(pair.key), resolved(pair.value)];
    if (!isMerge(pair)) {
      if (isScalar(name) && String(scalarValueOf(name)) === key) return pair;
      continue;
    }
    const merged = (isSeq(value) ? value.items : [value]).map((source) => pairOf(resolved(source), key)).find(Boolean);
    if (merged) return merged;
  }
  return undefined;
}

interface Anchor {
  node: unknown;
  /** Undefined until the node has been read to its end. */
  value?: Json;
  size: number;
}

/** Turns the documents of one file into the JSON that kubectl would send. Throws YamlFault. */
export class ValueReader {
  private readonly anchors = new Map<string, Anchor>();
  private readonly limit: number;
  /** Of all that has been read, with aliases written out. */
  size = 0;
  private root: unknown;

  /** Of a key that is repeated the last value counts, as in kubectl. */
  constructor(
    textLength: number,
    private readonly onRepeat?: (fault: YamlFault) => void,
    private readonly valueOfScalar = scalarValueOf,
  ) {
    this.limit = ROOM_FOR_ALIASES + 2 * VALUE_SIZE * textLength;
  }

  document(contents: unknown): Json {
    this.anchors.clear();
    this.root = contents;
    return this.read(contents);
  }

  private read(node: unknown): Json {
    if (isAlias(node)) return this.alias(node);
    if (!isNode(node) || !node.anchor) return this.content(node);
    const [anchor, before]: [Anchor, number] = [{ node, size: 0 }, this.size];
    this.anchors.set(node.anchor, anchor);
    anchor.value = this.content(node);
    anchor.size = this.size - before;
    return anchor.value;
  }

  private alias(alias: Alias): Json {
    const anchor = this.anchors.get(alias.source);
    if (!anchor) throw faultAt(alias, `no anchor &${alias.source} comes before the alias *${alias.source}`);
    if (anchor.value === undefined) throw faultAt(this.root, `the anchor &${alias.source} holds an alias of itself`);
    this.size += anchor.size;
    if (this.size > this.limit) throw faultAt(alias, 'its aliases expand it by more than the limit of 4 MB');
    targets.set(alias, anchor.node);
    return anchor.value;
  }

  private content(node: unknown): Json {
    this.size += VALUE_SIZE;
    if (isMap(node)) return this.map(node);
    if (isSeq(node)) return node.items.map((item) => this.read(item));
    if (!isScalar(node)) return null;
    this.size += node.source?.length ?? 0;
    const value = this.valueOfScalar(node);
    if (typeof value === 'number' && !Number.isFinite(value))
      throw faultAt(node, `${node.source} is a number that JSON cannot hold; put it in quotes`);
    return value;
  }

  /** As in Kubernetes, a merge also replaces the keys that stand above it. */
  private map({ items }: YAMLMap): JsonObject {
    const map: JsonObject = {};
    const written = new Set<string>();
    for (const pair of items) {
      const [key, value] = [this.read(pair.key), this.read(pair.value)];
      if (isMerge(pair)) {
        for (const source of [value].flat().reverse()) {
          if (!isObject(source)) throw faultAt(pair.key, '<< needs a map, or a list of maps');
          for (const name of Object.keys(source)) setKey(map, name, source[name]);
        }
        continue;
      }
      if (typeof key === 'object') throw faultAt(pair.key, 'a key is null, a list or a map; put it in quotes');
      if (written.has(String(key)))
        this.onRepeat?.(faultAt(pair.key, `the key ${key} is repeated, so its earlier value is lost`));
      written.add(String(key));
      setKey(map, String(key), value);
    }
    return map;
  }
}
