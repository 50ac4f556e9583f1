import { effectOfApplying, holdsSecretData } from '../kube/apply.ts';
import { formatPath } from '../kube/field-path.ts';
import type { Stamps } from '../memory/stamps.ts';
import { deepEqual, getKey, type JsonObject } from '../util/json.ts';
import type { Data } from './kinds/kind.ts';
import { type DataMention, WHOLE } from './kinds/reads.ts';
import { type Existing, exists, type Resource } from './resource.ts';
import type { Value } from './witness/reading.ts';

/** A mention of data that has changed since the step was added. */
export interface Read extends DataMention {
  /** The name of the composed resource that holds it. */
  source: string;
  /** As it is desired: one value, in base64 for a Secret, or all of them. */
  wanted: Value;
}

/** What a resource has to do with the data in Secrets and ConfigMaps. */
export interface Reading extends Pick<Stamps, 'changes' | 'reads'> {
  all: readonly Read[];
  /** It reads data that an Object has yet to write, so whatever it does now is done with the old data. */
  readsOldData?: boolean;
}

export const NO_READING: Reading = { all: [] };

interface Source {
  resource: Resource;
  wanted: Data;
  held: Data;
}

/**
 * An edit of a composed Secret or ConfigMap is an edit of the resources that read it. The source counts the changes of
 * each key that is read, and the reader's digest covers those counts, so that it is stamped anew with them. Counts tell
 * nothing of the data, and start only at a change. Gives the resources that have any, by name.
 */
export function readingsOf(resources: readonly Resource[]): Map<string, Reading> {
  const changed = resources.flatMap(changedSourceOf);
  const readings = new Map<string, Reading>(
    changed.map(({ resource }) => [resource.name, { all: [], changes: resource.stamps.changes }]),
  );
  if (changed.length === 0) return readings;
  const sources = new Map<string, Source[]>();
  for (const source of changed)
    for (const { kind, name } of source.held.names)
      sources.set(`${kind}/${name}`, [...(sources.get(`${kind}/${name}`) ?? []), source]);

  for (const { name, desired = {}, kind } of resources) {
    for (const mention of kind.readsOf(desired)) {
      const source = sources.get(`${mention.kind}/${mention.name}`)?.find(({ held }) => isIn(mention.namespace, held));
      if (source) addRead(readings, name, mention, source);
    }
  }
  return readings;
}

function addRead(readings: Map<string, Reading>, reader: string, mention: DataMention, source: Source): void {
  const count = countOf(mention, source);
  if (count === 0) return;
  const { name } = source.resource;
  const own = readings.get(name) ?? NO_READING;
  readings.set(name, { ...own, changes: { ...own.changes, [mention.counter]: count } });

  const reading = readings.get(reader) ?? NO_READING;
  const [path, { key }, { entries, written = entries }] = [formatPath(mention.path), mention, source.held];
  readings.set(reader, {
    ...reading,
    all: [...reading.all, { source: name, wanted: entryOf(source.wanted.entries, key), ...mention }],
    reads: { ...reading.reads, [path]: (reading.reads?.[path] ?? 0) + count },
    readsOldData: reading.readsOldData || !deepEqual(entryOf(entries, key), entryOf(written, key)),
  });
}

function changedSourceOf(resource: Resource): Source[] {
  const { kind, desired, observed, stamps, hasSameBody } = resource;
  const wanted = desired && observed && kind.dataOf?.(desired);
  if (!wanted || (!stamps.changes && hasSameBody && !wanted.isSecret)) return [];
  const held = kind.dataOf?.(observed);
  return held && (stamps.changes || !deepEqual(wanted.entries, held.entries)) ? [{ resource, wanted, held }] : [];
}

const entryOf = (entries: JsonObject, key: string): Value => (key === WHOLE ? entries : getKey(entries, key));

function countOf({ key, counter }: DataMention, { resource, wanted, held }: Source): number {
  const differs = !deepEqual(entryOf(wanted.entries, key), entryOf(held.entries, key));
  // A key that a controller has added differs for good, though nothing is written.
  const hasChanged = differs && exists(resource) && !holdsContent(resource);
  return Number(getKey(resource.stamps.changes ?? {}, counter) ?? 0) + Number(hasChanged);
}

const holdsContent = ({ desired, observed, stamps, hasSameBody }: Existing): boolean =>
  holdsSecretData(desired, observed) &&
  (stamps.digest === undefined ? effectOfApplying(desired, observed).body === 'None' : hasSameBody);

/** A Composition often leaves the namespace to Crossplane, on either side. */
function isIn(namespace: string | undefined, { names }: Data): boolean {
  const own = names.flatMap((it) => it.namespace ?? []);
  return !namespace || own.length === 0 || own.includes(namespace);
}

/** The data that has changed since the reader was stamped, once for each path. */
export function newReadsOf({ reading: { all, reads }, stamps }: Resource): Read[] {
  const byPath = new Map(all.map((read) => [formatPath(read.path), read]));
  return [...byPath].flatMap(([path, read]) => (reads?.[path] === stamps.reads?.[path] ? [] : [read]));
}
