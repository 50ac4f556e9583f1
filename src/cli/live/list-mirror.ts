import type { KubeObject } from '../../kube/object.ts';
import type { Api, Query } from '../cluster/api.ts';
import { isForbidden } from '../cluster/errors.ts';
import { type Collection, collectionPath, identityOf, keyOf } from '../cluster/object-key.ts';
import { Mirror, NOT_READ_YET, OutOfReach } from './mirror.ts';

/** Every object that a query selects. */
export class ListMirror<T> extends Mirror {
  private items?: Map<string, T>;

  /** `keep` gives what is held of an object, or undefined for one that is of no interest. */
  constructor(
    api: Api,
    collection: Collection,
    onChange: () => void,
    private readonly query: Query,
    private readonly keep: (object: KubeObject) => T | undefined,
  ) {
    super(api, collection, onChange);
  }

  all(): T[] {
    if (this.trouble || !this.items) throw this.trouble ?? NOT_READ_YET;
    return [...this.items.values()];
  }

  protected async read() {
    if (this.trouble instanceof OutOfReach) throw this.trouble;
    const items = new Map<string, T>();
    const path = collectionPath(this.collection);
    const version = await this.api
      .list(path, this.query, (object) => this.take(object, false, items))
      .catch((error) => Promise.reject(isForbidden(error) && !this.items ? new OutOfReach(error.message) : error));
    this.items = items;
    return { query: this.query, version };
  }

  protected take(object: KubeObject, isDeleted: boolean, items = this.items): void {
    const identity = identityOf(keyOf(this.collection.type, object));
    const item = isDeleted ? undefined : this.keep(object);
    if (item === undefined) items?.delete(identity);
    else items?.set(identity, item);
  }
}
