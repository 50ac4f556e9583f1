import type { Health } from '../../api/feedback.ts';
import { conditionsOf, generationOf, type KubeObject, kindOf, specOf, statusOf } from '../../kube/object.ts';
import { asList, getPath, isObject, type Json, type JsonObject } from '../../util/json.ts';
import { isTrue } from '../condition.ts';
import { passingTroubleIn } from '../transient.ts';
import { healthy, pending, safeWord, worstOf } from '../verdict.ts';
import { judgeConditions, judgeSteps } from './conditions.ts';
import { judgeFields, judgePartFlags, judgeState } from './fields.ts';
import { awaitedReferenceOf, judgeByOperator } from './operators.ts';
import { judgeReplicas, replicasSpecifiedIn } from './replicas.ts';

export const NO_SIGNAL = 'NoHealthSignal';

const FINITE_KIND =
  /(Analysis|Backup|Build|Experiment|Migration|Restore|Run|Snapshot|Task|Workflow|(?<!Cron|Scaled)Job)$/;
const SCHEDULE_KIND = /^Cron[A-Z]|^Scheduled[A-Z]|CronJob$|Schedule$/;
const NOT_A_PART = /^conditions$|^last|^previous|[hH]istory|[tT]ransition|[eE]vents$/;

/** For a kind that has no check of its own. */
export function judgeByConvention(object: KubeObject): Health {
  const finite = FINITE_KIND.test(kindOf(object)) && !SCHEDULE_KIND.test(kindOf(object));
  const verdict = awaitedReferenceOf(object) ?? judgeStatus(object, finite) ?? judgeFaintSigns(object, finite);
  if (verdict?.healthy !== 'False' || !passingTroubleIn(verdict.quote ?? '')) return verdict ?? noSignal(object);
  return pending('Interrupted', 'its controller was interrupted, and will try again', verdict.quote);
}

/** Every convention has a say, and the worst verdict stands. */
function judgeStatus(object: KubeObject, finite: boolean): Health | undefined {
  const status = statusOf(object);
  const judge = (report: JsonObject, replicas?: number) =>
    worstOf([
      judgeConditions(conditionsOf({ status: report }), generationOf(object)),
      judgeFields(report, finite),
      judgeReplicas(report, replicas),
    ]);

  const whole = worstOf([
    judgeByOperator(object),
    judge(status, replicasSpecifiedIn(specOf(object))),
    conditionsOf(object).some(isTrue) ? undefined : judgePartFlags(status),
  ]);
  if (whole && whole.healthy !== 'True') return whole;
  // Parts hold all sorts of things, so they speak freely only where the object has no conditions and no verdict.
  const judgePart = whole || conditionsOf(object).length > 0 ? (part: JsonObject) => objectionOf(part, finite) : judge;
  const parts = worstOf(partsOf(status).map((part) => judgePart(part)));
  const inPart = parts && { ...parts, message: `in a part of its status, ${parts.message}` };
  return worstOf([whole, inPart]);
}

function judgeFaintSigns(object: KubeObject, finite: boolean): Health | undefined {
  const steps = judgeSteps(conditionsOf(object), finite);
  if (steps) return steps;
  if (asList(getPath(object, ['status', 'loadBalancer', 'ingress'])).length > 0) {
    return healthy('AddressAssigned', 'its load balancer has an address');
  }
  const { active, lastScheduleTime, lastScheduledTime, nextScheduleTime } = statusOf(object);
  const isScheduled = (lastScheduleTime ?? lastScheduledTime ?? nextScheduleTime) && asList(active).length === 0;
  return isScheduled ? healthy('Scheduled', 'no run is known to have failed') : undefined;
}

/** A part's phase or health, if it is plainly not a healthy one, or its word that it has not been applied. */
function objectionOf({ phase, health, applied }: JsonObject, finite: boolean): Health | undefined {
  const verdict = judgeState(health ? 'health' : 'phase', health ?? phase, { finite });
  if (verdict && verdict.healthy !== 'True' && verdict.reason !== 'Unknown') return verdict;
  return applied === false ? pending('NotApplied', 'its applied field is false') : undefined;
}

/** Components, targets and the like: the objects up to two levels below the status, in an order that holds still. */
function partsOf(status: JsonObject): JsonObject[] {
  return childrenOf(status)
    .flatMap((child) => [child, ...childrenOf(child)])
    .filter(isObject);
}

function childrenOf(parent: Json | undefined): (Json | undefined)[] {
  if (!isObject(parent)) return asList(parent);
  const keys = Object.keys(parent).filter((key) => !NOT_A_PART.test(key));
  return keys.sort().map((key) => parent[key]);
}

function noSignal(object: KubeObject): Health {
  const match = /^[A-Za-z0-9]{1,63}$/.test(kindOf(object)) ? `{kind: ${kindOf(object)}}` : '{name: NAME}';
  const types = conditionsOf(object)
    .filter(isTrue)
    .map(({ type }) => safeWord(type, ''));
  const [type] = types.filter(Boolean).sort();
  const rule = `{match: ${match}, ${type ? `singleConditionType: ${type}` : 'alwaysHealthy: true'}}`;
  return pending(NO_SIGNAL, `its status does not tell its health; if that lasts, add a rule such as health: [${rule}]`);
}
