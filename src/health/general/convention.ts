import type { Health } from '../../model/feedback.ts';
import { asNumber, isObject, type Json, type JsonObject } from '../../model/json.ts';
import { conditionsOf, generationOf, type KubeObject, kindOf, specOf, statusOf } from '../../model/kube.ts';
import { pending, worstOf } from '../verdict.ts';
import { judgeConditions } from './conditions.ts';
import { judgeFields, judgeState } from './fields.ts';
import { judgeByOperator } from './operators.ts';
import { judgeReplicas } from './replicas.ts';

export const NO_SIGNAL = 'NoHealthSignal';

const FINITE_KIND =
  /(Analysis|Backup|Build|Experiment|Migration|Restore|Run|Snapshot|Task|Workflow|(?<!Cron|Scaled)Job)$/;
const NOT_A_PART = /^conditions$|^last|^previous|[hH]istory|[tT]ransition|[eE]vents$/;

/** For a kind that has no check of its own. Every convention has a say, and the worst verdict stands. */
export function judgeByConvention(object: KubeObject): Health {
  const status = statusOf(object);
  const kind = kindOf(object);
  const finite = FINITE_KIND.test(kind) && !kind.startsWith('Scheduled');
  const judge = (report: JsonObject, replicas?: number) =>
    worstOf([
      judgeConditions(conditionsOf({ status: report }), generationOf(object)),
      judgeFields(report, finite),
      judgeReplicas(report, replicas),
    ]);

  const whole = worstOf([judgeByOperator(object), judge(status, asNumber(specOf(object).replicas))]);
  if (whole && whole.healthy !== 'True') return whole;
  // Parts hold all sorts of things, so they speak freely only where the object has no conditions and no verdict.
  const judgePart = whole || conditionsOf(object).length > 0 ? (part: JsonObject) => objectionOf(part, finite) : judge;
  const parts = worstOf(partsOf(status).map((part) => judgePart(part)));
  const inPart = parts && { ...parts, message: `in a part of its status, ${parts.message}` };
  return worstOf([whole, inPart]) ?? noSignal(kind);
}

/** A part's phase or health, if it is plainly not a healthy one. */
function objectionOf({ phase, health }: JsonObject, finite: boolean): Health | undefined {
  const verdict = judgeState(health ? 'health' : 'phase', health ?? phase, { finite });
  return verdict?.healthy === 'True' || verdict?.reason === 'Unknown' ? undefined : verdict;
}

/** Components, targets and the like: the objects up to two levels below the status. */
function partsOf(status: JsonObject): JsonObject[] {
  const children = (parent: JsonObject | Json[]) =>
    Object.entries(parent).flatMap(([key, value]) =>
      typeof value === 'object' && value !== null && !NOT_A_PART.test(key) ? [value] : [],
    );
  return children(status)
    .flatMap((child) => [child, ...children(child)])
    .filter(isObject);
}

function noSignal(kind: string): Health {
  const match = /^[A-Za-z0-9]{1,63}$/.test(kind) ? `{kind: ${kind}}` : '{name: NAME}';
  return pending(
    NO_SIGNAL,
    `nothing in its status tells its health yet; if that stays so, add to the Input: health: [{match: ${match}, alwaysHealthy: true}]`,
  );
}
