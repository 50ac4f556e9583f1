// Most of an observed object, such as managedFields, is never read. Not decoding it saves about a sixth of a call's CPU.

import type { Json, JsonObject } from '../util/json.ts';

/** Of one object. Values past this many are read at once. */
const MAX_DEFERRED = 16;

/** A third faster than `Object.defineProperty`. */
const defineGetter: (key: string, get: () => unknown) => void = Reflect.get(Object.prototype, '__defineGetter__');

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
  #values: Deferred[];

  static readonly #getters = Array.from(
    { length: MAX_DEFERRED },
    (_, index) =>
      function (this: Deferrals) {
        return this.#values[index]?.read();
      },
  );

  constructor(object: JsonObject, first: Deferred) {
    super(object);
    this.#values = [first];
  }

  /** Gives the object a key whose value is read on demand. False if the object has no room for more. */
  static add(object: JsonObject, key: string, value: Deferred): boolean {
    const count = #values in object ? object.#values.push(value) : new Deferrals(object, value).#values.length;
    const getter = Deferrals.#getters[count - 1];
    if (getter) defineGetter.call(object, key, getter);
    return getter !== undefined;
  }
}
