import { generationOf, type KubeObject, statusOf } from '../kube/object.ts';
import { asString, isObject, type Json, type JsonObject } from '../util/json.ts';
import { ASIDE, MAX_DEPTH, nameOf, stateOf } from './busy/signs.ts';
import { isWorkWord } from './busy/words.ts';
import { isStale } from './condition.ts';
import { judgeReplicas } from './general/replicas.ts';
import { meaningOf, typeWordsOf, wordsOf } from './general/vocabulary.ts';

/** A state, a flag, a condition or a count of replicas that is not known to be good. */
export interface Oddity {
  /** Fit for a message. */
  place: string;
  value: string;
}

/** All the oddities in a status. Most are harmless, so they mean something only beside those of an earlier time. */
export function odditiesOf(object: KubeObject): Oddity[] {
  const found = odditiesIn(statusOf(object), [], generationOf(object));
  return found.sort((a, b) => (a.place < b.place ? -1 : Number(a.place > b.place)));
}

function odditiesIn(node: Json, keys: readonly string[], generation: number | undefined): Oddity[] {
  if (Array.isArray(node)) return node.flatMap((item) => odditiesIn(item, keys, generation));
  if (!isObject(node) || keys.length >= MAX_DEPTH) return [];
  const odd = (value: string | undefined, at = keys): Oddity[] =>
    value === undefined ? [] : [{ place: ['status', nameOf({ keys: at })].filter(Boolean).join('.'), value }];
  if (keys.at(-1) === 'conditions') return isStale(node, generation) ? [] : odd(oddCondition(node));

  const fields = Object.entries(node).filter(([key]) => !ASIDE.test(key) && !/history/i.test(key));
  return [
    ...odd(judgeReplicas(node)?.healthy === 'Unknown' ? 'too few replicas' : undefined),
    ...fields.flatMap(([key, value = null]) => {
      const field = { keys: [...keys, key], value, parent: node };
      return typeof value === 'object'
        ? odditiesIn(value, field.keys, generation)
        : odd(typeof value === 'boolean' ? oddFlag(wordsOf(key), value) : oddState(stateOf(field)), field.keys);
    }),
  ];
}

/** A sentence is a message, and no state. */
function oddState(state: string | undefined): string | undefined {
  const words = wordsOf(state);
  return words.length > 0 && words.length <= 6 && meaningOf(words) !== 'success' ? state : undefined;
}

/** A flag whose name means nothing is a setting, as is one that is called enabled. */
function oddFlag(words: readonly string[], value: boolean): string | undefined {
  const meaning = meaningOf(words);
  const isOdd = meaning !== undefined && !words.includes('enabled') && value !== (meaning === 'success');
  return isOdd ? `${value}` : undefined;
}

function oddCondition(condition: JsonObject): string | undefined {
  const words = typeWordsOf(condition);
  const meaning = meaningOf(words);
  const isDue = words.some((word) => /^(required|needed|needs|requires)$/.test(word) || isWorkWord(word));
  // A type such as Upgraded tells of something done.
  const isGoal = meaning === 'success' || (!meaning && !isDue && /ed$/.test(words.at(-1) ?? ''));
  const isFine = condition.status === 'True' ? isGoal : !isGoal && (meaning !== undefined || isDue);
  return isFine ? undefined : `${asString(condition.type)} is ${condition.status}`;
}
