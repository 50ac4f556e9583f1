import { type Bindings, Run } from '../cel/run.ts';
import { isMap, Mistake, type Value, wrongType } from '../cel/values.ts';
import { known } from '../input/template/render.ts';
import type { Template } from '../input/template/template.ts';
import { getKey } from '../util/json.ts';
import { WithSecrets } from './conceal.ts';

const STEPS_PER_ITEM = 80;

export interface Items {
  isMap: boolean;
  all: Bindings[];
  /** It is empty, or one of its items is absent. */
  lacksItems: boolean;
}

/** What a `forEach` goes over, or undefined if it is absent. Only an expression that may see secrets gets those of an item. */
export function itemsOf(forEach: Template, run: Run, limit: number): Items | undefined {
  const whole = known(forEach, run) ?? undefined;
  const open = run.touchedSecret ? (known(forEach, new Run(run.world, {}, false)) ?? undefined) : whole;
  if (open === undefined) return undefined;
  const entries = entriesOf(open, run);
  if (entries.length > limit) throw new Mistake(`has more than the limit of ${limit} items`, 'LimitExceeded');
  run.spend(entries.length * STEPS_PER_ITEM);
  const secret = open === whole ? [] : entriesOf(whole, run);
  const all = entries.map(([index, item], i) => ({
    index,
    item: secret.length === entries.length ? new WithSecrets(item, secret[i]?.[1]) : item,
  }));
  return { isMap: isMap(open), all, lacksItems: all.length === 0 || Object.values(open).includes(undefined) };
}

function entriesOf(range: Value, run: Run): [Value, Value][] {
  if (Array.isArray(range)) return [...range.entries()].filter(([, item]) => item !== undefined);
  if (!isMap(range)) throw wrongType('a list or map', range);
  return run.keysOf(range).map((key) => [key, getKey(range, key)]);
}
