import { conditionsOf, generationOf, type KubeObject } from '../../kube/object.ts';
import { asString, type JsonObject } from '../../util/json.ts';
import { byType, describe, hasEnded, isStale, isTrue, withoutHistory } from '../condition.ts';
import { isSuccessWord, meaningOf, typeWordsOf, wordsOf } from '../general/vocabulary.ts';
import { safeWord } from '../verdict.ts';
import { type Activity, isWorkWord, namesWork } from './words.ts';

/** Last words of the types that tell how the latest change stands, where others tell of one feature or part. */
const ABOUT_THE_CHANGE =
  /^(applied|available|completed?|configured|deployed|operation|provisioned|reconciled|stable|succeeded|synced|updated|upgraded|uptodate)$/;

/** Last words of the types that are True once the spec is in effect, and reasons for which that is not to be awaited. */
const IN_EFFECT = /^(applied|reconciled|synced|uptodate)$/;
const NOT_COMING = /disabled|ignored|not,required|paused|restricted|skipped|suspended|unmanaged/;

/** Verbs that lead a type, as in UpdatingVersion. Others name a feature there, as in ScalingActive. */
const LEADING_VERB = /^(applying|creating|deploying|modifying|resizing|restarting|updating|upgrading)$/;

const AT_REST = new Map<unknown, string>([
  ['Ready', 'Available'],
  ['Synced', 'ReconcileSuccess'],
  ['LastAsyncOperation', 'Success'],
]);

export function workInConditions(object: KubeObject): Activity | undefined {
  if (conditionsOf(object).every(isCrossplanesAtRest)) return undefined;
  const current = withoutHistory(conditionsOf(object)).filter((condition) => !isStale(condition, generationOf(object)));
  const busy = current.sort(byType).find(isBusy);
  if (!busy) return undefined;
  const reason = safeWord(busy.reason, '');
  return { message: `${describe(busy)}${reason && ` with reason ${reason}`}, so its work has not ended` };
}

/** Most resources have only these, whose words need not be read. */
const isCrossplanesAtRest = ({ type, status, reason }: JsonObject): boolean =>
  status === 'True' && AT_REST.get(type) === reason && reason !== undefined;

/** Whether a condition's type or reason names work that is running, and not only something that is still to come. */
export function announcesWork(condition: JsonObject): boolean {
  if (isActivity(typeWordsOf(condition))) return isTrue(condition) && !hasEnded(condition);
  const reason = wordsOf(condition.reason);
  return (
    !isTrue(condition) &&
    /^(Ready|Available)$/.test(asString(condition.type) ?? '') &&
    namesWork(reason) &&
    !reason.includes('pending')
  );
}

function isBusy(condition: JsonObject): boolean {
  const name = asString(condition.type) ?? '';
  const type = typeWordsOf(condition);
  const reason = wordsOf(condition.reason);
  if (isActivity(type)) return isTrue(condition) && !hasEnded(condition);
  if (meaningOf(type) === 'failure') return false;
  // Operators made from Kubebuilder's tutorial give Reconciling as the reason for everything.
  if (isTrue(condition)) return /^(Ready|Available)$/.test(name) && namesWork(reason) && reason[0] !== 'reconciling';
  // Whether a resource that is not Ready will do is for its health to say.
  if (name === 'Ready') return false;
  if (IN_EFFECT.test(type.at(-1) ?? '')) return meaningOf(reason) !== 'failure' && !NOT_COMING.test(reason.join());
  // A feature that is not in use can be Pending for good.
  return namesWork(reason) && (ABOUT_THE_CHANGE.test(type.at(-1) ?? '') || reason.join() !== 'pending');
}

const isActivity = (type: readonly string[]): boolean =>
  (namesWork(type) && (isWorkWord(type.at(-1)) || /^(pending|rolling|scaling(up|down)$)/.test(type.join('')))) ||
  (LEADING_VERB.test(type[0] ?? '') && namesWork(type) && !isSuccessWord(type.at(-1))) ||
  /^(restart|reboot)(required|needed)$/.test(type.join(''));
