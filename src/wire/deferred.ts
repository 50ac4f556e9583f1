import type { Json, JsonObject } from '../model/json.ts';

/** Of one object. Values past this many are read at once. */
const MAX_DEFERRED = 16;

export interface Deferred {
  read(): Json;
}

/** Its constructor returns the given object, so that a subclass puts its private fields on that object. */
class Borrowed {
  constructor(object: JsonObject) {
    // biome-ignore lint/correctness/noConstructorReturn: the only way to give a plain object a private field
    return object;
  }
}

/**
 * The deferred values of one plain object, which nothing above the wire can see. All objects share the same few getters:
 * a closure for each value is five times slower, and V8 keeps it, and the request with it, until a full collection.
 */
export class Deferrals extends Borrowed {
  readonly #values: Deferred[] = [];

  static readonly #getters = Array.from({ length: MAX_DEFERRED }, (_, index) => ({
    enumerable: true,
    configurable: true,
    get(this: Deferrals) {
      return this.#values[index]?.read();
    },
  }));

  /** Gives the object a key whose value is read on demand. False if the object has no room for more. */
  static add(object: JsonObject, key: string, value: Deferred): boolean {
    const values = (#values in object ? object : new Deferrals(object)).#values;
    const getter = Deferrals.#getters[values.length];
    if (!getter) return false;
    values.push(value);
    Object.defineProperty(object, key, getter);
    return true;
  }
}
