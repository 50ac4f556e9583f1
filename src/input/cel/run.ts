import { getKey, type Json, type JsonObject, setKey } from '../../model/json.ts';
import { secretsIn, withoutSecretData } from '../../model/secrets.ts';
import { LIMITS } from '../limits.ts';
import { CONCEALED, isMap, Mistake, SECRET_OUT_OF_SCOPE, type Table, textOf, type Value } from './values.ts';

/** All that expressions can see of a call. */
export interface World {
  /** Shared by all expressions of the call. */
  readonly budget: { steps: number };
  lookUp(name: string, run: Run): Value;
  select(glob: string, run: Run): Value[];
  /** The Composition name of a resource that `select` gave. */
  nameOf(resource: Value): string | undefined;
}

/** `item`, `index` and `self`, where they are in scope. */
export type Bindings = Readonly<Record<string, Value>>;

export type Evaluate = (run: Run) => Value;

const tooCostly = (what: string, steps: number): Mistake =>
  new Mistake(`${what} more than the limit of ${steps} steps`, 'LimitExceeded');
const EXPRESSION_TOO_COSTLY = tooCostly('the expression takes', LIMITS.stepsPerExpression);
const CALL_TOO_COSTLY = tooCostly('the Input as a whole takes', LIMITS.stepsPerCall);
const TOO_DEEP = new Mistake(`a value is nested deeper than the limit of ${LIMITS.nesting} levels`, 'LimitExceeded');

/** Throwing is slow, and `||` or `coalesce` can absorb failure after failure. */
export const FAILURE_STEPS = 30;

export const stepsFor = (value: Value): number =>
  typeof value === 'string' || value instanceof Uint8Array ? 1 + (value.length >> 4) : 1;

/** One evaluation. Every value leaves its map or list through `read`, which is what keeps secrets in scope. */
export class Run {
  /** The variables of comprehensions, by depth. */
  readonly slots: Value[] = [];
  touchedSecret = false;
  private steps: number = LIMITS.stepsPerExpression;

  constructor(
    readonly world: World,
    readonly bindings: Bindings,
    readonly seesSecrets: boolean,
  ) {}

  spend(steps: number): void {
    // Work that is refused is not done, so it must not use up what other expressions need.
    if (steps > this.steps) {
      this.steps = 0;
      throw EXPRESSION_TOO_COSTLY;
    }
    this.steps -= steps;
    this.world.budget.steps -= steps;
    if (this.world.budget.steps < 0) throw CALL_TOO_COSTLY;
  }

  read(value: Value): Value {
    if (typeof value === 'number') return Number.isSafeInteger(value) ? BigInt(value) : value;
    if (value === CONCEALED) throw SECRET_OUT_OF_SCOPE;
    if (!isMap(value) || secretsIn(value).length === 0) return value;
    if (!this.seesSecrets) return withoutSecretData(value);
    this.touchedSecret = true;
    return value;
  }

  /** Sorted, as Crossplane sends a map's entries in a different order each time. */
  keysOf(map: JsonObject): string[] {
    const keys = Object.keys(map);
    this.spend(keys.length);
    return keys.filter((key) => map[key] !== undefined).sort();
  }

  whole(table: Table): JsonObject {
    const map: JsonObject = {};
    for (const key of table.keys()) {
      this.spend(4);
      setKey(map, key, table.get(key) as Json);
    }
    return map;
  }

  /** Empty optionals are left out of maps and lists. */
  toJson(raw: Value, depth = 0): Json | undefined {
    if (raw === CONCEALED) return undefined;
    this.spend(stepsFor(raw));
    if (depth > LIMITS.nesting) throw TOO_DEEP;
    if (typeof raw !== 'object' || raw === null) return scalarToJson(raw);
    const value = this.read(raw);
    if (Array.isArray(value))
      return value.map((item) => this.toJson(item, depth + 1)).filter((item) => item !== undefined);
    if (value instanceof Uint8Array) return Buffer.from(value).toString('base64');
    if (!isMap(value)) return typeof value?.valueOf() === 'bigint' ? scalarToJson(value.valueOf()) : textOf(value);
    const object: JsonObject = {};
    for (const key of this.keysOf(value)) {
      this.spend(stepsFor(key));
      const item = this.toJson(getKey(value, key), depth + 1);
      if (item !== undefined) setKey(object, key, item);
    }
    return object;
  }
}

function scalarToJson(value: Value): Json | undefined {
  if (typeof value === 'number' && !Number.isFinite(value)) throw new Mistake('the number is not finite');
  if (typeof value !== 'bigint') return value as Json | undefined;
  if (!Number.isSafeInteger(Number(value))) throw new Mistake('the integer is too large for JSON; use string()');
  return Number(value);
}
