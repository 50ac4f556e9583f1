import type { KubeObject } from '../../kube/object.ts';
import type { Query } from '../cluster/api.ts';
import { mayBeCrossplaneType } from '../cluster/discovery.ts';
import { hasCode, isForbidden, isNotFound } from '../cluster/errors.ts';
import {
  byName,
  collectionPath,
  identityOf,
  keyOf,
  type ObjectKey,
  objectPath,
  withoutFieldSets,
} from '../cluster/object-key.ts';
import { Mirror, NOT_READ_YET, OutOfReach } from './mirror.ts';

/** After so many refusals with no success, no further object is asked for. */
const ENOUGH_REFUSALS = 3;
/** With more objects to catch up on, one list is cheaper than a request for each. */
const MOST_SINGLE_READS = 20;

/** The objects of a collection that have been asked for by name. The others are passed over, and take no memory. */
export class NamedMirror extends Mirror {
  private readonly wanted = new Map<string, ObjectKey>();
  /** Undefined for an object that does not exist. */
  private readonly known = new Map<string, KubeObject | undefined>();
  private readonly deleted = new Map<string, KubeObject>();
  private readonly refused = new Map<string, OutOfReach>();
  /** Whether the watch brings the changes of every object in the collection. */
  private watchesAll = false;
  private isReading = true;
  private adoptedVersion?: string;
  private singleReads = 0;
  /** True if this spans all namespaces, and the user may not list across them. */
  isTooWide = false;

  /** Undefined if the object does not exist. Throws if that cannot be said, and follows the object from then on. */
  get(key: ObjectKey): KubeObject | undefined {
    const identity = identityOf(key);
    if (!this.wanted.has(identity)) this.want(key);
    const object = this.known.get(identity);
    // That an object has gone stays true, also when its CRD follows it and the list fails.
    if (this.known.has(identity) && !(object && this.trouble)) return object;
    throw this.refusalOf(identity) ?? this.trouble ?? NOT_READ_YET;
  }

  /** The object as it was when it went, if a watch has shown that. */
  finalStateOf(key: ObjectKey): KubeObject | undefined {
    return this.deleted.get(identityOf(key));
  }

  /** Takes an object from a list that has just been made, so that the watch can start from that list. */
  adopt(key: ObjectKey, object: KubeObject, version: string | undefined): void {
    this.wanted.set(identityOf(key), key);
    this.known.set(identityOf(key), object);
    this.adoptedVersion = version;
  }

  protected async read() {
    const asked = this.wanted.size;
    [this.isReading, this.watchesAll] = [true, false];
    try {
      return await this.readAll([...this.wanted.values()].filter((key) => !this.refusalOf(identityOf(key))));
    } finally {
      this.isReading = false;
      for (const key of [...this.wanted.values()].slice(asked)) void this.catchUp(key);
    }
  }

  protected take(object: KubeObject, isDeleted: boolean): void {
    const identity = identityOf(keyOf(this.collection.type, object));
    if (!this.wanted.has(identity)) return;
    this.known.set(identity, isDeleted ? undefined : withoutFieldSets(object));
    // Only Claims and XRs refer to further objects, and a fleet has many times as many of other kinds.
    if (isDeleted && mayBeCrossplaneType(this.collection.type)) this.deleted.set(identity, withoutFieldSets(object));
  }

  private get spansNamespaces(): boolean {
    return this.collection.type.namespaced && !this.collection.namespace;
  }

  private refusalOf(identity: string): OutOfReach | undefined {
    const isHopeless = this.known.size === 0 && this.refused.size >= ENOUGH_REFUSALS;
    return this.refused.get(identity) ?? (isHopeless ? this.refused.values().next().value : undefined);
  }

  private want(key: ObjectKey): void {
    this.wanted.set(identityOf(key), key);
    if (!this.isReading) void this.catchUp(key);
  }

  private async readAll(keys: ObjectKey[]) {
    const [first] = keys;
    if (!first || this.isTooWide) return undefined;
    const isOne = keys.length === 1 && !this.spansNamespaces;
    const query = isOne ? byName(first) : {};
    const adopted = keys.length === this.known.size && this.adoptedVersion;
    this.adoptedVersion = undefined;
    try {
      const version = adopted || (await this.list(keys, query));
      this.watchesAll = !isOne;
      return { query, version };
    } catch (error) {
      if (!hasCode(error, 403, 405) && !isNotFound(error)) throw error;
    }
    this.isTooWide = this.spansNamespaces;
    if (!this.isTooWide) for (const key of keys) await this.poll(key);
    return undefined;
  }

  private async list(keys: ObjectKey[], query: Query): Promise<string | undefined> {
    const found = new Map<string, KubeObject | undefined>(keys.map((key) => [identityOf(key), undefined]));
    const version = await this.api.list(collectionPath(this.collection), query, (object) => {
      const identity = identityOf(keyOf(this.collection.type, object));
      if (found.has(identity)) found.set(identity, withoutFieldSets(object));
    });
    for (const [identity, object] of found) this.known.set(identity, object);
    return version;
  }

  /** For an object that the last list passed over. If the watch brings it first, that is as good. */
  private async catchUp(key: ObjectKey): Promise<void> {
    if (!this.watchesAll || this.singleReads >= MOST_SINGLE_READS) return this.restart();
    this.singleReads++;
    try {
      const object = await this.fetch(key);
      if (!this.known.has(identityOf(key))) this.known.set(identityOf(key), object);
      this.onChange();
    } catch {
      this.restart();
    } finally {
      this.singleReads--;
    }
  }

  /** For a user who may get but not list. */
  private async poll(key: ObjectKey): Promise<void> {
    const identity = identityOf(key);
    try {
      if (!this.refusalOf(identity)) this.known.set(identity, await this.fetch(key));
    } catch (error) {
      if (!isForbidden(error) || this.known.has(identity)) throw error;
      this.refused.set(identity, new OutOfReach((error as Error).message));
    }
  }

  private fetch(key: ObjectKey): Promise<KubeObject | undefined> {
    const orMissing = (error: unknown) => (isNotFound(error) ? undefined : Promise.reject(error));
    return this.api.get(objectPath(key)).then(withoutFieldSets, orMissing);
  }
}
