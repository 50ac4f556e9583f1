import { conditionsOf, type KubeObject, statusOf } from '../../kube/object.ts';
import { asString } from '../../util/json.ts';
import { announcesWork } from '../busy/conditions.ts';
import { stateAtWorkIn } from '../busy/fields.ts';
import { withoutHistory } from '../condition.ts';
import { statesIn } from './fields.ts';
import { isWorkingByOperator } from './operators.ts';
import { isOngoing, meaningOf, wordsOf } from './vocabulary.ts';

/** Whether the controller says that it is getting on with something. Merely Pending is not that, and nor is a retry. */
export function isAtWork(object: KubeObject): boolean {
  const states = [...statesIn(statusOf(object)), stateAtWorkIn(object)].map(wordsOf);
  const conditions = withoutHistory(conditionsOf(object));
  return (
    states.some((words) => meaningOf(words) === 'wait' && words.some(isProgress)) ||
    conditions.some((condition) => announcesWork(condition) && !/retry/i.test(asString(condition.reason) ?? '')) ||
    isWorkingByOperator(object)
  );
}

const isProgress = (word: string): boolean => isOngoing(word) && word !== 'pending' && word !== 'retrying';
