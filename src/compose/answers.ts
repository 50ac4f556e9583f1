import { type Run, Unavailable } from '../cel/run.ts';
import { isFailure, Mistake, type Value } from '../cel/values.ts';
import { isOwnKey } from '../input/program.ts';
import { type KubeObject, nameOf, namespaceOf } from '../kube/object.ts';
import { nearest } from '../util/nearest.ts';
import { shortened } from '../util/words.ts';
import type { Draft } from './draft.ts';

/** What `required.KEY` gives. Undefined only for an object that is known not to exist. */
export function answerTo({ request, program, answers, stepAnswers }: Draft, key: string, run: Run): Value {
  if (program.required.has(key)) {
    if (!answers.has(key)) throw unanswered(key);
    const answer = answers.get(key);
    if (isFailure(answer)) throw answer;
    return answer;
  }
  // Those that the Composition's step itself requires.
  const objects = isOwnKey(key) ? undefined : request.required.get(key);
  if (objects) {
    if (!stepAnswers.has(key)) stepAnswers.set(key, sortedByName(objects));
    return stepAnswers.get(key);
  }
  run.spend(4 * program.required.size);
  const near = nearest(key, [...program.required.keys()]);
  const fault = `nothing in required is named ${shortened(key, 100)}`;
  throw new Mistake(near ? `${fault}; the nearest is ${near}` : fault, 'UnknownName');
}

export const unanswered = (key: string): Unavailable =>
  new Unavailable(`required.${key}, which has yet to be fetched`, ['required', key]);

const idOf = (object: KubeObject): string => `${nameOf(object)} ${namespaceOf(object)}`;

export const sortedByName = (objects: readonly KubeObject[]): KubeObject[] =>
  objects.toSorted((a, b) => (idOf(a) < idOf(b) ? -1 : 1));
