/**
 * Go sends a Struct's entries in random order, but the same sets of keys recur in every call. A layout knows one such
 * set: it finds each entry's place without sorting. It holds no values.
 */

import type { JsonObject } from '../util/json.ts';
import { KEY, VALUE } from './entries.ts';

export const MOST_KEYS = 64;
/** Making a layout costs about as much as decoding this many Structs without one. */
export const SIGHTINGS_NEEDED = 16;
const MOST_SIGHTED = 4096;
export const MOST_KEYS_KNOWN = 10_000;
const LONGEST_TABLE = 4096;
/** V8 keeps integers of this size without allocating. */
const SMALL = 0x3fffffff;

/** The entries of one Struct, in the order they came. */
export class Scan {
  readonly hashes = new Int32Array(MOST_KEYS);
  /** The position of each key's field. */
  readonly starts = new Int32Array(MOST_KEYS);
  size = 0;
  /** The same in whatever order the keys come. Different keys may share it. */
  signature = 0;

  clear(): void {
    this.size = 0;
    this.signature = 0;
  }

  add(view: DataView, keyField: number, valueField: number): void {
    const hash = hashOf(view, keyField, valueField + 1);
    this.signature = (this.signature + hash) & SMALL;
    this.hashes[this.size] = hash;
    this.starts[this.size++] = keyField;
  }
}

/** A key is taken with its tag and length and the next tag, which makes at least four bytes unless it is empty. */
function framed(key: string): DataView {
  const bytes = Buffer.from(key);
  return new DataView(Uint8Array.of(KEY, bytes.length, ...bytes, VALUE).buffer);
}

function hashOf(view: DataView, start: number, end: number): number {
  const first = Math.imul(view.getInt32(start, true), 0x85ebca6b);
  const middle = Math.imul(first ^ view.getInt32((start + end - 4) >> 1, true), 0xc2b2ae35);
  const hash = Math.imul(middle ^ (middle >>> 15) ^ view.getInt32(end - 4, true), 0x9e3779b1);
  return (hash ^ (hash >>> 15)) & SMALL;
}

export class Layout {
  readonly keys: readonly string[];
  /** By the remainder of a key's hash, the key's index. */
  private readonly places: Uint8Array;
  /** The framed keys, four bytes at a time. The last four of each may overlap the others. */
  private readonly words: Int32Array;

  constructor(keys: readonly string[]) {
    const frames = keys.map(framed);
    this.keys = keys;
    this.places = placesOf(frames.map((frame) => hashOf(frame, 0, frame.byteLength)));
    this.words = Int32Array.from(frames.flatMap(wordsOf));
  }

  /** For each key, the position of its value's field. Undefined unless the Struct has these very keys, byte for byte. */
  arrange(view: DataView, { hashes, starts, size }: Scan): number[] | undefined {
    if (size !== this.keys.length) return undefined;
    const { places, words } = this;
    const found = new Array<number>(size);
    for (let i = 0; i < size; i++) found[places[(hashes[i] as number) % places.length] as number] = starts[i] as number;
    for (let i = 0, word = 0; i < size; i++) {
      const key = found[i];
      if (key === undefined) return undefined;
      const value = key + 2 + view.getUint8(key + 1);
      for (let at = key; at < value - 3; at += 4) if (view.getInt32(at, true) !== words[word++]) return undefined;
      if (view.getInt32(value - 3, true) !== words[word++]) return undefined;
      found[i] = value;
    }
    return found;
  }
}

function wordsOf(frame: DataView): number[] {
  const last = frame.byteLength - 4;
  return Array.from({ length: Math.ceil(last / 4) + 1 }, (_, i) => frame.getInt32(Math.min(4 * i, last), true));
}

/** A short table in which no two hashes meet. If there is none, a key is lost, and the layout fits no Struct. */
function placesOf(hashes: number[]): Uint8Array {
  const separates = (length: number) => new Set(hashes.map((hash) => hash % length)).size === hashes.length;
  let length = hashes.length;
  while (length < LONGEST_TABLE && !separates(length)) length += 1 + (length >> 4);
  const places = new Uint8Array(length);
  for (const [i, hash] of hashes.entries()) places[hash % length] = i;
  return places;
}

const layouts = new Map<number, Layout>();
const sightings = new Map<number, number>();
let keysKnown = 0;

export const layoutFor = (signature: number): Layout | undefined => layouts.get(signature);

/** Notes an object that was decoded without a layout, and makes one once its keys have come often enough. */
export function noteSighting(signature: number, object: JsonObject): void {
  if (layouts.has(signature)) return;
  const count = (sightings.get(signature) ?? 0) + 1;
  if (sightings.size === MOST_SIGHTED) sightings.clear();
  sightings.set(signature, count % SIGHTINGS_NEEDED);
  if (count < SIGHTINGS_NEEDED) return;

  const keys = Object.keys(object);
  // The one may have lost its bytes to decoding, and the other cannot be assigned.
  if (keys.some((key) => key.includes('\uFFFD') || key === '__proto__')) return;
  if (keysKnown + keys.length > MOST_KEYS_KNOWN) {
    layouts.clear();
    keysKnown = 0;
  }
  keysKnown += keys.length;
  layouts.set(signature, new Layout(keys));
}
