import type { Health } from '../api/feedback.ts';
import { matches } from '../api/match.ts';
import type { HealthRule } from '../input/health-rules.ts';
import {
  conditionsOf,
  generationOf,
  isRelease,
  isWrapper,
  type KubeObject,
  metadataOf,
  specOf,
  statusOf,
} from '../kube/object.ts';
import { isObject } from '../util/json.ts';
import { isStale, isTrue, saysPaused } from './condition.ts';
import { unlessOutOfReach } from './crossplane/interruption.ts';
import { isReconciledByCrossplane, judgeManaged } from './crossplane/managed.ts';
import { judgeRelease } from './crossplane/release.ts';
import { judgeWrapper } from './crossplane/wrapper.ts';
import { judgeConditions } from './general/conditions.ts';
import { judgeByConvention } from './general/convention.ts';
import { checkFor } from './kinds/table.ts';
import { existingIsEnough } from './passive-kinds.ts';
import { judgeByRule, type Test } from './user-rules.ts';
import { type Check, healthy, pending, STALE } from './verdict.ts';

const MISSING = pending('Missing', 'it does not exist yet');
const DELETING = pending('Deleting', 'it is being deleted');
const EXISTS = healthy('Exists', 'it exists, which is enough for its kind');
const MALFORMED = pending('UnexpectedStatus', 'its status has an unexpected shape; add a health rule for it');

/** `name` is the resource's name in the Composition. `test` evaluates the expressions in `rules`. */
export function judgeResource(
  name: string,
  observed: KubeObject | undefined,
  rules: readonly HealthRule[] = [],
  test: Test = () => undefined,
  now?: Date,
): Health {
  if (!observed) return MISSING;
  if (metadataOf(observed).deletionTimestamp) return DELETING;

  const rule = rules.find(({ match }) => matches(match, name, observed));
  const ruled = rule && judgeByRule(rule, observed, test);
  if (ruled) return ruled;

  if (existingIsEnough(observed)) return EXISTS;
  if (isMalformed(observed)) return MALFORMED;
  // Before the check of status.observedGeneration, which on a nested XR lags for as long as an edit is failing.
  const managed = judgeCrossplaneKind(observed, (wrapped) => judgeResource(name, wrapped, rules, test, now));
  if (managed) return now ? unlessOutOfReach(managed, observed, now) : managed;

  const verdict = isStale(statusOf(observed), generationOf(observed)) ? judgeBehind(observed) : judgeByKind(observed);
  return verdict.healthy === 'Unknown' && isSuspended(observed) ? pending('Paused', 'it is paused') : verdict;
}

function judgeCrossplaneKind(object: KubeObject, judgeWrapped: Check): Health | undefined {
  if (isWrapper(object)) return judgeWrapper(object, judgeWrapped);
  if (isRelease(object)) return judgeRelease(object);
  return isReconciledByCrossplane(object) ? judgeManaged(object) : undefined;
}

/** Flux moves status.observedGeneration only on success, and tells of a failure in conditions that have their own. */
function judgeBehind(object: KubeObject): Health {
  const conditions = conditionsOf(object).filter((it) => it.observedGeneration === generationOf(object));
  const verdict = judgeConditions(conditions, undefined);
  return verdict && verdict.healthy !== 'True' ? verdict : STALE;
}

function judgeByKind(object: KubeObject): Health {
  const verdict = checkFor(object)?.(object);
  return !verdict || (verdict.healthy === 'Unknown' && isSketch(object)) ? judgeByConvention(object) : verdict;
}

/** A status as people write it for `crossplane render`: Ready or Available, and nothing else. */
function isSketch(object: KubeObject): boolean {
  const [only, ...others] = conditionsOf(object);
  const saysReady = isTrue(only) && (only.type === 'Ready' || only.type === 'Available');
  return saysReady && others.length === 0 && Object.keys(statusOf(object)).length === 1;
}

function isMalformed({ status }: KubeObject): boolean {
  if (status === undefined || status === null) return false;
  return !isObject(status) || !Array.isArray(status.conditions ?? []);
}

const isSuspended = (object: KubeObject): boolean =>
  specOf(object).paused === true || specOf(object).suspend === true || conditionsOf(object).some(saysPaused);
