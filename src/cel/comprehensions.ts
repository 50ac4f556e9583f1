import { getKey } from '../util/json.ts';
import { keyTextsOf, MadeMap } from './collections.ts';
import { sortedBy } from './libraries/lists.ts';
import { decide, truthOf } from './logic.ts';
import type { Macro } from './macros.ts';
import type { Run } from './run.ts';
import { cannotTake, isMap, Mistake, typeOf, type Value } from './values.ts';

/** The values of a comprehension's variables for one turn. */
type Turn = [Value] | [Value, Value];
type Body = (turn: Turn) => Value;
type Combine = (run: Run, turns: Turn[], body: Body) => Value;

/** One variable is a list's item or a map's key. Two are the index or key, and the value. */
function turnsOf(run: Run, range: Value, variables: number): Turn[] {
  if (Array.isArray(range)) {
    run.spend(range.length >> 4);
    return range.map((item, index) => (variables === 1 ? [item] : [index, item]));
  }
  if (!isMap(range)) throw new Mistake(`a list or map is needed where there is a value of type ${typeOf(range)}`);
  return keyTextsOf(run, range).map((text) => {
    const key = MadeMap.keyOf(range, text);
    return variables === 1 ? [key] : [key, getKey(range, text)];
  });
}

/** The arguments are the range, the variables, an optional filter, and the body. */
function comprehension(variables: number, combine: Combine): Macro['compile'] {
  return (compiler, range, ...rest) => {
    const evaluateRange = compiler.present(range);
    const bodies = rest.slice(variables).map((body) => compiler.withLocals(rest.slice(0, variables), body, true));
    const [body, filter] = bodies.reverse() as [(typeof bodies)[number], (typeof bodies)[number]?];
    return (run) => {
      const turns = turnsOf(run, evaluateRange(run), variables);
      const kept = filter ? turns.filter((turn) => truthOf(filter(run, turn))) : turns;
      return combine(run, kept, (turn) => body(run, turn));
    };
  };
}

const quantifier = (combine: Combine): Macro => ({
  least: 3,
  most: 4,
  gives: 'bool',
  compile: (compiler, ...args) => comprehension(args.length - 2, combine)(compiler, ...args),
});

function transform(variables: number, gives: string, combine: Combine, mayFilter = true): Macro {
  const least = variables + 2;
  return { least, most: mayFilter ? least + 1 : least, gives, compile: comprehension(variables, combine) };
}

const passing = (turns: Turn[], test: Body): Value[] =>
  turns.filter((turn) => truthOf(test(turn))).map(([item]) => item);

const existsOne = quantifier((_, turns, test) => passing(turns, test).length === 1);

const toList: Combine = (_, turns, body) => turns.map(body);

const toMap: Combine = (run, turns, body) => {
  const map = new MadeMap();
  for (const turn of turns) MadeMap.add(run, map, run.read(turn[0]), body(turn));
  return map;
};

const toMapOfEntries: Combine = (run, turns, body) => {
  const map = new MadeMap();
  for (const turn of turns) {
    const entries = run.read(body(turn));
    if (!isMap(entries)) throw cannotTake('transformMapEntry()', [entries]);
    for (const text of run.keysOf(entries)) MadeMap.add(run, map, MadeMap.keyOf(entries, text), getKey(entries, text));
  }
  return map;
};

const toSorted: Combine = (run, turns, key) => {
  const present = turns.filter(([item]) => item !== undefined);
  return sortedBy(
    run,
    'sortBy()',
    present.map(([item]) => item),
    present.map(key),
  );
};

export const COMPREHENSIONS: Record<string, Macro> = {
  all: quantifier((run, turns, test) => decide(run, false, turns, test)),
  exists: quantifier((run, turns, test) => decide(run, true, turns, test)),
  exists_one: existsOne,
  existsOne,
  filter: transform(1, 'list', (_, turns, test) => passing(turns, test), false),
  map: transform(1, 'list', toList),
  sortBy: transform(1, 'list', toSorted, false),
  transformList: transform(2, 'list', toList),
  transformMap: transform(2, 'map', toMap),
  transformMapEntry: transform(2, 'map', toMapOfEntries),
};
