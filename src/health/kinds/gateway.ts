import type { Health } from '../../api/feedback.ts';
import { conditionsOf, generationOf, type KubeObject, specOf, statusOf } from '../../kube/object.ts';
import { asList, isObject, type Json, type JsonObject } from '../../util/json.ts';
import { failedBy, isFalse, isStale, isTrue, pendingOn } from '../condition.ts';
import { healthy, pending, STALE, worstOf } from '../verdict.ts';

const ACCEPTED = healthy('Accepted', 'its controller has accepted it');
const NOT_ACCEPTED = pending('Pending', 'no controller has accepted it yet');
const WAITING_REASONS = new Set<unknown>(['Pending', 'Waiting', 'NotReconciled']);

/** The conditions of each listener, parent or ancestor. */
const reportsIn = (entries: Json | undefined): JsonObject[][] =>
  asList(entries).map((status) => conditionsOf({ status }));

export function judgeGatewayClass(gatewayClass: KubeObject): Health {
  return judgeReport(conditionsOf(gatewayClass), gatewayClass);
}

export function judgeGateway(gateway: KubeObject): Health {
  const own = conditionsOf(gateway);
  const listeners = reportsIn(statusOf(gateway).listeners).filter((report) => report.length > 0);
  const verdicts = [own, ...listeners].map((report) => judgeReport(report, gateway));
  const programmed = own.some(({ type }) => type === 'Programmed' || type === 'Ready');
  return (
    worstOf([...verdicts, programmed ? undefined : pending('Pending', 'it is not programmed yet')]) ?? NOT_ACCEPTED
  );
}

export function judgeRoute(route: KubeObject): Health {
  const verdicts = reportsIn(statusOf(route).parents).map((report) => judgeReport(report, route));
  // Controllers leave behind the entries of parents that the route no longer names.
  const current = verdicts.filter((verdict) => verdict !== STALE);
  const unanswered = current.length < asList(specOf(route).parentRefs).filter(isObject).length;
  const waiting = unanswered ? pending('Pending', 'not every parent has accepted it yet') : undefined;
  return worstOf([...current, waiting]) ?? NOT_ACCEPTED;
}

export function judgePolicy(policy: KubeObject): Health {
  return worstOf(reportsIn(statusOf(policy).ancestors).map((report) => judgeReport(report, policy))) ?? NOT_ACCEPTED;
}

function judgeReport(conditions: JsonObject[], object: KubeObject): Health {
  const verdicts = conditions.map((condition) => {
    const verdict = judgeCondition(condition);
    return verdict && isStale(condition, generationOf(object)) ? STALE : verdict;
  });
  return worstOf(verdicts) ?? NOT_ACCEPTED;
}

function judgeCondition(condition: JsonObject): Health | undefined {
  const { type, reason } = condition;
  if (type === 'Conflicted' || type === 'PartiallyInvalid') return isTrue(condition) ? failedBy(condition) : undefined;
  const programming = type === 'Programmed' || type === 'Ready';
  if (!programming && type !== 'Accepted' && type !== 'ResolvedRefs') return undefined;
  if (isTrue(condition)) return type === 'ResolvedRefs' ? undefined : ACCEPTED;
  const refused = programming ? reason === 'Invalid' || reason === 'AddressNotUsable' : !WAITING_REASONS.has(reason);
  return isFalse(condition) && refused ? failedBy(condition) : pendingOn(condition);
}
