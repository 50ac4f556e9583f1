import type { Health } from '../api/feedback.ts';
import { matchesGlob } from '../api/match.ts';
import type { ConditionMatch, FieldMatch, Matchers } from '../input/health-rules.ts';
import { parsePath } from '../kube/field-path.ts';
import { conditionOf, type KubeObject } from '../kube/object.ts';
import { asString, getPath, type Json, type JsonObject } from '../util/json.ts';
import { datedBy, truthOf } from './condition.ts';
import { failed, safeWord } from './verdict.ts';

/** What one matcher found. */
export interface Finding {
  holds: boolean;
  /** The matcher in words. It is built from the rule alone, never from the object. */
  claim: string;
  condition?: JsonObject;
  quote?: Json;
}

export function findingsOf({ matchConditions = [], matchFields = [] }: Matchers = {}, object: KubeObject): Finding[] {
  return [
    ...matchConditions.map((match) => findCondition(match, object)),
    ...matchFields.map((match) => findField(match, object)),
  ];
}

export const failureOf = ({ condition, claim, quote }: Finding): Health =>
  datedBy(condition, failed(safeWord(condition?.reason, 'Unhealthy'), claim, quote));

function findCondition({ type, status, reason }: ConditionMatch, object: KubeObject): Finding {
  const condition = conditionOf(object, type);
  const holds =
    condition !== undefined &&
    truthOf(condition.status) === status &&
    (reason === undefined || matchesGlob(reason, asString(condition.reason) ?? ''));
  const claim = `${type} is ${status}${reason === undefined ? '' : ` with reason ${reason}`}`;
  return { holds, claim, condition, quote: condition?.message };
}

function findField({ path, operator = 'In', values = [], messagePath }: FieldMatch, object: KubeObject): Finding {
  const value = valueAt(object, path);
  const quote = messagePath === undefined ? undefined : valueAt(object, messagePath);
  const present = value !== undefined && value !== null;
  if (operator === 'Exists') return { holds: present, claim: `${path} is set`, quote };
  if (operator === 'DoesNotExist') return { holds: !present, claim: `${path} is not set`, quote };
  // A field that is not there yet satisfies neither In nor NotIn.
  const holds = present && typeof value !== 'object' && values.includes(String(value)) === (operator === 'In');
  return { holds, claim: `${path} is ${operator === 'In' ? '' : 'not '}${values.join(' or ')}`, quote };
}

function valueAt(object: KubeObject, path: string): Json | undefined {
  const steps = parsePath(path);
  return steps && getPath(object, steps);
}
