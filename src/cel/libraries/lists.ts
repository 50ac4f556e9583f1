import { itemsOf, unreadItemsOf } from '../collections.ts';
import { compare, equal, identityOf } from '../compare.ts';
import { BINARY } from '../operators.ts';
import type { Run } from '../run.ts';
import { isNumeric } from '../scalars.ts';
import { Duration } from '../time.ts';
import { cannotTake, isEmpty, Mistake, type Value } from '../values.ts';
import type { Library } from './library.ts';

/** Kubernetes' libraries for lists and sets, CEL's extension for lists, and our own. */
export const LISTS: Library = {
  'size(list): int': (_, list: Value[]) => BigInt(list.length),
  'range(int, int?): list': (run, a: bigint, b?: bigint) => (b === undefined ? range(run, 0n, a) : range(run, a, b)),
  'lists.range(int): list': (run, to: bigint) => range(run, 0n, to),
  'compact(list): list': (run, list: Value[]) => unreadItemsOf(run, list).filter((item) => !isEmpty(item)),
  'unwrapOpt(list): list': unreadItemsOf,
  'optional.unwrap(list): list': unreadItemsOf,
  'flatten(list, int?): list': flatten,
  'distinct(list): list': distinct,
  'reverse(list): list': (run, list: Value[]) => unreadItemsOf(run, list).reverse(),
  'slice(list, int, int): list': (run, list: Value[], from: bigint, to: bigint) =>
    unreadItemsOf(run, list).slice(Number(from), Number(to)),
  'first(list): any': (run, list: Value[]) => run.read(unreadItemsOf(run, list)[0]) ?? undefined,
  'last(list): any': (run, list: Value[]) => run.read(unreadItemsOf(run, list).at(-1)) ?? undefined,
  'sort(list): list': (run, list: Value[]) => {
    const items = itemsOf(run, list);
    return sortedBy(run, 'sort()', items, items);
  },
  'isSorted(list): bool': (run, list: Value[]) =>
    itemsOf(run, list).every((item, i, items) => !(compare(run, 'isSorted()', items[i - 1] ?? item, item) > 0)),
  'sum(list): any': sum,
  'min(list): any': (run, list: Value[]) => extreme(run, 'min()', itemsOf(run, list), -1),
  'max(list): any': (run, list: Value[]) => extreme(run, 'max()', itemsOf(run, list), 1),
  'indexOf(list, any): int': (run, list: Value[], sought: Value) =>
    BigInt(list.findIndex((item) => equal(run, sought, run.read(item)))),
  'lastIndexOf(list, any): int': (run, list: Value[], sought: Value) =>
    BigInt(list.findLastIndex((item) => equal(run, sought, run.read(item)))),

  'sets.contains(list, list): bool': (run, all: Value[], some: Value[]) => itemsOf(run, some).every(isIn(run, all)),
  'sets.intersects(list, list): bool': (run, a: Value[], b: Value[]) => itemsOf(run, b).some(isIn(run, a)),
  'sets.equivalent(list, list): bool': (run, a: Value[], b: Value[]) =>
    itemsOf(run, b).every(isIn(run, a)) && itemsOf(run, a).every(isIn(run, b)),
};

function range(run: Run, from: bigint, to: bigint): Value[] {
  const length = Math.max(0, Number(to - from));
  run.spend(length);
  return Array.from({ length }, (_, i) => from + BigInt(i));
}

function flatten(run: Run, list: Value[], depth = 1n): Value[] {
  if (depth < 0n) throw new Mistake('flatten() needs a depth that is not negative');
  const flat: Value[] = [];
  const add = (items: Value[], levels: number) => {
    for (const item of unreadItemsOf(run, items)) {
      if (levels > 0 && Array.isArray(item)) add(item, levels - 1);
      else flat.push(item);
    }
  };
  add(list, Number(depth));
  return flat;
}

function distinct(run: Run, list: Value[]): Value[] {
  const firsts = new Map<string, Value>();
  for (const item of itemsOf(run, list)) {
    const identity = identityOf(run, item);
    if (!firsts.has(identity)) firsts.set(identity, item);
  }
  return [...firsts.values()];
}

function isIn(run: Run, list: Value[]): (item: Value) => boolean {
  const identities = new Set(itemsOf(run, list).map((item) => identityOf(run, item)));
  return (item) => identities.has(identityOf(run, item));
}

/** Items whose keys are equal keep their order. */
export function sortedBy(run: Run, name: string, items: Value[], keys: Value[]): Value[] {
  // A list of one is refused for a key that has no order, as a longer one would be.
  if (keys.length === 1) compare(run, name, keys[0], keys[0]);
  const order = keys.map((_, i) => i).sort((a, b) => compare(run, name, keys[a], keys[b]));
  return order.map((i) => items[i]);
}

/** The greatest for a direction of 1, and the least for -1. Of equals, the first. */
export function extreme(run: Run, name: string, items: Value[], direction: 1 | -1): Value {
  if (items.length === 0) throw new Mistake(`${name} needs a list that is not empty`);
  return items.reduce((best, item) => (direction * compare(run, name, item, best) > 0 ? item : best), items[0]);
}

function sum(run: Run, list: Value[]): Value {
  const items = itemsOf(run, list);
  for (const item of items) if (!isNumeric(item) && !(item instanceof Duration)) throw cannotTake('sum()', [item]);
  return items.length === 0 ? 0n : items.reduce((total, item) => BINARY['+'](run, total, item));
}
