import type { Truth } from '../api/call.ts';
import type { Health } from '../api/feedback.ts';
import { timeOf } from '../util/duration.ts';
import { asString, type Json, type JsonObject } from '../util/json.ts';
import { failed, pending, safeWord } from './verdict.ts';

/** Also reads booleans, which is what an unquoted True in a YAML file becomes. */
export function truthOf(value: Json | undefined): Truth {
  if (value === 'True' || value === true || value === 'true') return 'True';
  return value === 'False' || value === false || value === 'false' ? 'False' : 'Unknown';
}

export const isTrue = (condition: JsonObject | undefined): condition is JsonObject & { status: true | string } =>
  truthOf(condition?.status) === 'True';

export const isFalse = (condition: JsonObject | undefined): condition is JsonObject & { status: false | string } =>
  truthOf(condition?.status) === 'False';

/** Whether a status or a condition speaks of an earlier generation. One that names none does not. */
export function isStale(report: JsonObject | undefined, generation: number | undefined): boolean {
  const seen = report?.observedGeneration;
  // Argo Rollouts writes the number as a string.
  const number = typeof seen === 'string' && /^\d+$/.test(seen) ? Number(seen) : seen;
  return typeof number === 'number' && generation !== undefined && number < generation;
}

/** Some controllers reorder their conditions, which must not change the message. */
export const byType = (a: JsonObject, b: JsonObject): number =>
  (asString(a.type) ?? '') < (asString(b.type) ?? '') ? -1 : 1;

/** Deployments, and all that copy them, keep Progressing True for good, with a reason like NewReplicaSetAvailable. */
export const hasEnded = ({ reason }: JsonObject): boolean =>
  /^(?!A?[Ww]ait).*(?<!Not)(Available|Completed?|Done|Finished|Reconciled|Succeeded|Success(ful)?)$/.test(
    asString(reason) ?? '',
  );

const STATE_IN_A_LOG = /^([a-z]+|Error|Initializing|Ready)$/;

/**
 * Some operators append a condition at each change of state and take none back, so that only the newest holds.
 * Such a log repeats a type, or names only states that exclude each other, as Percona's does.
 */
export function withoutHistory(conditions: readonly JsonObject[]): readonly JsonObject[] {
  const types = conditions.map(({ type }) => asString(type) ?? '');
  const namesStates = conditions.every(isTrue) && types.every((type) => STATE_IN_A_LOG.test(type));
  // Ready beside Error alone may well be two conditions that both hold.
  const isLog = new Set(types).size < types.length || (namesStates && types.some((type) => /^[a-zI]/.test(type)));
  if (!isLog) return conditions;
  const times = conditions.map(({ lastTransitionTime }) => timeOf(lastTransitionTime) || 0);
  const newest = times.reduce((latest, time) => Math.max(latest, time), 0);
  const latest = conditions.filter((_, index) => times[index] === newest);
  // Several states can fall in one second.
  return namesStates ? latest.slice(-1) : latest;
}

export const describe = (condition: JsonObject): string =>
  `${safeWord(condition.type, 'a condition')} is ${truthOf(condition.status)}`;

export const failedBy = (condition: JsonObject, message = describe(condition)): Health =>
  datedBy(condition, failed(safeWord(condition.reason, 'Unhealthy'), message, condition.message));

/** A failure that recurs keeps its first time, so a condition that names its generation is known by that instead. */
export function datedBy(condition: JsonObject | undefined, failure: Health): Health {
  if (!condition || condition.observedGeneration) return failure;
  const { lastUpdateTime, lastTransitionTime, finishedAt } = condition;
  const at = Math.max(...[lastUpdateTime, lastTransitionTime, finishedAt].map((time) => timeOf(time) || 0));
  return at > 0 ? { at, ...failure } : failure;
}

export const pendingOn = (condition: JsonObject, message = describe(condition)): Health =>
  pending(safeWord(condition.reason, 'NotReady'), message, condition.message);

/** As in Strimzi's ReconciliationPaused. */
export const saysPaused = (condition: JsonObject): boolean =>
  isTrue(condition) && /^(Reconcile|Reconciliation)?(Paused|Suspended)$/.test(asString(condition.type) ?? '');
