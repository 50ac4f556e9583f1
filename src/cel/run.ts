import { secretsIn, withoutSecretData } from '../kube/secrets.ts';
import { LIMITS } from '../limits.ts';
import { getKey, type Json, type JsonObject, type Path, setKey } from '../util/json.ts';
import { MadeMap } from './collections.ts';
import {
  CONCEALED,
  Gap,
  isMap,
  Mistake,
  numberFromData,
  SECRET_OUT_OF_SCOPE,
  scalarToJson,
  type Table,
  type Value,
} from './values.ts';

/** Data that could not be had, as opposed to data that is known not to be there. No guard covers it. */
export class Unavailable extends Gap {}

/** Shared by all expressions of a call. */
export interface Budget {
  /** What is left. Below zero, every expression fails at once. */
  steps: number;
  /** The regular expressions whose compiling has been charged for. */
  readonly patterns: Set<string>;
}

/** All that expressions can see of a call. */
export interface World {
  readonly budget: Budget;
  readonly watcher?: Watcher;
  lookUp(name: string, run: Run): Value;
  select(glob: string, run: Run): Value[];
  /** `keys` are all that follow `variables` in a chain. */
  variable?(keys: readonly Value[], run: Run): Variable;
  checksum?(resource: JsonObject): string;
  /** A provider's error may repeat a password. */
  redact(message: string): string;
  /** Takes secret values out of data, where the result is for people to read. */
  screen?(value: string | number): string | number;
  /** Is told of a value that `screen` has altered on its way into the output at a path. */
  reportScreened?(at: Path, value: string | number): void;
  /** Whether a text has a secret value in it, and so cannot be quoted. */
  holdsSecret?(text: string): boolean;
  /** The Composition name of a resource that `select` gave. */
  nameOf(resource: Value): string | undefined;
}

/** Looks out for blanks in observed data. */
export interface Watcher {
  /** Whether a read that begins with this name and this key gives observed data. */
  isObserved(root: string, key: Value): boolean;
  blank?: Gap;
}

/** The part of a variable that a chain reaches by the keys that the Input writes out. */
export interface Variable {
  value: Value;
  /** How many keys that took. */
  depth: number;
  /** It is a guarded read, whose guard covers the rest of the chain too. */
  isGuarded: boolean;
  /** It has no expression, so a null in it is the author's. */
  isLiteral: boolean;
}

/** `item`, `index` and `self`, where they are in scope. */
export type Bindings = Readonly<Record<string, Value>>;

export type Evaluate = (run: Run) => Value;

const tooCostly = (what: string, steps: number): Mistake =>
  new Mistake(`${what} more than the limit of ${steps} steps`, 'LimitExceeded');
const EXPRESSION_TOO_COSTLY = tooCostly('the expression takes', LIMITS.stepsPerExpression);
const CALL_TOO_COSTLY = tooCostly('the Input as a whole takes', LIMITS.stepsPerCall);
const TOO_DEEP = new Mistake(`a value is nested deeper than the limit of ${LIMITS.nesting} levels`, 'LimitExceeded');

/** Throwing is slow, more so an Error of a library, and one failure after another can be absorbed. */
export const stepsOf = (failure: Gap | Mistake): number => (failure instanceof Mistake ? 500 : 40);

export const stepsFor = (value: Value): number =>
  typeof value === 'string' || value instanceof Uint8Array ? 1 + (value.length >> 4) : 1;

const WHOLE_SECRETS = new WeakMap<object, JsonObject>();

/** The Secret that `Run.read` has taken the data out of. Any other value is itself. */
export const originalOf = (value: Value): Value => (isMap(value) && WHOLE_SECRETS.get(value)) || value;

/** One evaluation. Every value leaves its map or list through `read`, which is what keeps secrets in scope. */
export class Run {
  /** The variables of comprehensions, by depth. */
  readonly slots: Value[] = [];
  touchedSecret = false;
  /** Set while the last null was read from data, unguarded. Such a null is awaited; one that the author wrote is not. */
  nullRead: Gap | undefined;
  /** The first blank that was read from a provider or another step, and that no guard or test has allowed for. */
  blankRead: Gap | undefined;
  /** Counted only for a watcher. */
  observedReads = 0;
  /** Whether the last chain that ended was guarded. */
  isGuarded = false;
  /** The first value that lost a secret. */
  screenedValue: string | number | undefined;
  /** Whether `toJson` has left out data that is secret here. */
  hasLeftOutSecret = false;
  /** Set while working out a boolean. That can show no secret, so nothing is redacted for it. */
  isComparing = false;
  /** Set while a value is only put into a list, a map or a local name. It is screened when it is read from there. */
  isHandingOn = false;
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

  /** Takes over what another run has noticed, as if its expression stood in this one. */
  absorb(other: Run): void {
    this.touchedSecret ||= other.touchedSecret;
    this.hasLeftOutSecret ||= other.hasLeftOutSecret;
    this.nullRead ??= other.nullRead;
    this.blankRead ??= other.blankRead;
    this.observedReads += other.observedReads;
    this.screenedValue ??= other.screenedValue;
  }

  read(value: Value): Value {
    if (typeof value === 'string' || typeof value === 'number') {
      const shown = this.screened(value);
      return typeof shown === 'number' ? numberFromData(shown) : shown;
    }
    if (value === CONCEALED) throw SECRET_OUT_OF_SCOPE;
    if (!isMap(value)) return value;
    if (!this.isComparing && isCondition(value)) {
      this.spend(10 + value.message.length / 4);
      const message = this.world.redact(value.message);
      if (!this.seesSecrets) return { ...value, message };
      this.touchedSecret ||= message !== value.message;
    }
    if (secretsIn(value).length === 0) return value;
    this.touchedSecret ||= this.seesSecrets;
    if (this.seesSecrets) return value;
    const open = withoutSecretData(value);
    WHOLE_SECRETS.set(open, WHOLE_SECRETS.get(value) ?? value);
    return open;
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

  /** Empty optionals are left out of maps and lists. With `omitsEmptyMaps`, so is a map that holds nothing else. */
  toJson(raw: Value, depth = 0, omitsEmptyMaps = false): Json | undefined {
    this.hasLeftOutSecret ||= raw === CONCEALED;
    if (raw === CONCEALED) return undefined;
    this.spend(stepsFor(raw));
    if (depth > LIMITS.nesting) throw TOO_DEEP;
    if (typeof raw === 'string') return this.screened(raw);
    if (typeof raw !== 'object' || raw === null)
      return scalarToJson(typeof raw === 'number' ? this.screened(raw) : raw);
    const value = this.read(raw);
    if (Array.isArray(value))
      return value.map((item) => this.toJson(item, depth + 1, omitsEmptyMaps)).filter((item) => item !== undefined);
    if (!isMap(value)) {
      const json = scalarToJson(value);
      // A URL or a quantity is handed on in one step, but its text can be long, and slow to spell.
      if (typeof json === 'string') this.spend(20 + stepsFor(json));
      return json;
    }
    this.hasLeftOutSecret ||= !this.seesSecrets && secretsIn(value).length > 0;
    const object: JsonObject = {};
    for (const key of this.keysOf(value)) {
      this.spend(stepsFor(key));
      const item = this.toJson(getKey(value, key), depth + 1, omitsEmptyMaps);
      if (item !== undefined) setKey(object, `${this.screened(key)}`, item);
    }
    return omitsEmptyMaps && Object.keys(object).length === 0 && MadeMap.hadEntries(value) ? undefined : object;
  }

  private screened(value: string | number): string | number {
    if (!this.world.screen || this.isComparing || this.isHandingOn) return value;
    this.spend(stepsFor(value) - 1);
    const shown = this.world.screen(value);
    if (shown !== value) this.screenedValue ??= value;
    return shown;
  }
}

const TRUTHS = new Set<unknown>(['True', 'False', 'Unknown', 'true', 'false', true, false]);

const isCondition = (map: JsonObject): map is JsonObject & { message: string } =>
  typeof map.message === 'string' && 'type' in map && TRUTHS.has(map.status) && !('kind' in map);
