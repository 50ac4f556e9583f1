import type { Health } from '../../api/feedback.ts';
import {
  annotationsOf,
  conditionsOf,
  generationOf,
  type KubeObject,
  kindOf,
  specOf,
  statusOf,
} from '../../kube/object.ts';
import { asString, type Json, type JsonObject } from '../../util/json.ts';
import { isStale, isTrue } from '../condition.ts';
import { observedGenerationOf } from '../generation.ts';
import { hasFailedPart, partsOf } from '../parts.ts';
import { isAboutStarting, passingTroubleIn } from '../transient.ts';
import { failed, isSymptom, pending, STALE, safeWord, worstOf } from '../verdict.ts';
import { judgeAtRest } from './at-rest.ts';
import { isAtWork } from './at-work.ts';
import { judgeConditions } from './conditions.ts';
import { judgeFaintSigns } from './faint-signs.ts';
import { judgeFields, judgePartFlags, judgeState, statesIn } from './fields.ts';
import { awaitedReferenceOf, isOutdatedByOperator, judgeByOperator } from './operators.ts';
import { judgeReplicas, replicasSpecifiedIn } from './replicas.ts';
import { wordsOf } from './vocabulary.ts';

export const NO_SIGNAL = 'NoHealthSignal';

const FAILED_PART = failed('Failed', 'in a part of its status, its state field shows a failure');

const FINITE_KIND =
  /(Analysis|Backup|Build|Experiment|Migration|Restore|Run|Snapshot|Task|Workflow|(?<!Cron|Scaled)Job)$/;
const SCHEDULE_KIND = /^Cron[A-Z]|^Scheduled[A-Z]|CronJob$|Schedule$/;

/** For a kind that has no check of its own. */
export function judgeByConvention(object: KubeObject): Health {
  const finite = FINITE_KIND.test(kindOf(object)) && !SCHEDULE_KIND.test(kindOf(object));
  const verdict =
    awaitedReferenceOf(object) ?? judgeStatus(object, finite) ?? judgeFaintSigns(object, finite) ?? noSignal(object);
  if (verdict.healthy === 'True' || verdict.reason === STALE.reason) return verdict;
  const mayPass = isSymptom(verdict) || isAboutStarting(verdict.quote ?? '');
  if (verdict.healthy === 'False' && !mayPass) return unlessPassing(verdict, object);

  const atRest = judgeAtRest(specOf(object), statusOf(object), annotationsOf(object));
  if (verdict.healthy === 'Unknown') return atRest && !isAtWork(object) ? atRest : verdict;
  if (isAtWork(object)) return pending(verdict.reason, `${verdict.message}, while work goes on`, verdict.quote);
  return atRest ?? unlessPassing(verdict, object);
}

/** A failure is only a wait if it belongs to an earlier spec, or if the request was never judged. */
function unlessPassing(verdict: Health, object: KubeObject): Health {
  const isOld = isStale({ observedGeneration: observedGenerationOf(object) }, generationOf(object));
  if (isOld || isOutdatedByOperator(object)) return STALE;
  if (!passingTroubleIn(verdict.quote ?? '')) return verdict;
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
    conditionsOf(object).some(isTrue) ? undefined : (judgePartFlags(status) ?? judgeFirstStep(object)),
  ]);
  if (whole && whole.healthy !== 'True') return whole;
  // Parts hold all sorts of things, so they speak freely only where the object has no conditions and no verdict.
  const judgePart = whole || conditionsOf(object).length > 0 ? (part: JsonObject) => objectionOf(part, finite) : judge;
  const parts = worstOf(partsOf(status).map((part) => judgePart(part)));
  const inPart = parts && { ...parts, message: `in a part of its status, ${parts.message}` };
  return worstOf([whole, inPart, hasFailedPart(status) ? FAILED_PART : undefined]);
}

/** For what runs an image, to have been created is only a step on the way. */
function judgeFirstStep(object: KubeObject): Health | undefined {
  const isStep = (state: Json | undefined) => wordsOf(state).at(-1) === 'created';
  const state = specOf(object).image ? statesIn(statusOf(object)).filter(isStep).sort()[0] : undefined;
  return state ? pending('Starting', 'its pods have only been created', asString(state)) : undefined;
}

/** A part's phase or health, if it is plainly not a healthy one, or its word that it has not been applied. */
function objectionOf({ phase, health, applied }: JsonObject, finite: boolean): Health | undefined {
  const verdict = judgeState(health ? 'health' : 'phase', health ?? phase, { finite });
  if (verdict && verdict.healthy !== 'True' && verdict.reason !== 'Unknown') return verdict;
  return applied === false ? pending('NotApplied', 'its applied field is false') : undefined;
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
