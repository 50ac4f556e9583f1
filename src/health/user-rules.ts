import type { Health } from '../api/feedback.ts';
import type { HealthRule } from '../input/health-rules.ts';
import { generationOf, type KubeObject } from '../kube/object.ts';
import { withoutSecretData } from '../kube/secrets.ts';
import { isStale } from './condition.ts';
import { failureOf, findingsOf } from './matchers.ts';
import { failed, healthy, pending, STALE, safeWord } from './verdict.ts';

/** Evaluates an expression. Undefined if its data is missing, or if it is broken. */
export type Test = (expression: string, self: KubeObject) => boolean | undefined;

/** Undefined if the rule only says what is unhealthy and that does not hold: the built-in rules then decide. */
export function judgeByRule(rule: HealthRule, observed: KubeObject, test: Test): Health | undefined {
  if (rule.alwaysHealthy) return healthy('Exists', 'it exists, which is enough by its health rule');
  const self = withoutSecretData(observed);
  if (rule.multiMatch) return judgeByMatchers(rule.multiMatch, self);
  if (rule.singleConditionType) return judgeByMatchers(matchersFor(rule.singleConditionType), self);

  if (rule.unhealthyWhen && test(rule.unhealthyWhen, self)) return failed('Unhealthy', 'unhealthyWhen is true');
  if (!rule.healthyWhen) return undefined;
  return test(rule.healthyWhen, self)
    ? healthy('Healthy', 'healthyWhen is true')
    : pending('NotReady', 'waiting until healthyWhen is true');
}

type MultiMatch = NonNullable<HealthRule['multiMatch']>;

const matchersFor = (type: string): MultiMatch => ({
  healthy: { matchConditions: [{ type, status: 'True' }] },
  unhealthy: { matchConditions: [{ type, status: 'False' }] },
});

function judgeByMatchers(matchers: MultiMatch, self: KubeObject): Health | undefined {
  const faults = findingsOf(matchers.unhealthy, self).filter(({ holds }) => holds);
  const fault = faults.find(({ condition }) => !isStale(condition, generationOf(self)));
  if (fault) return failureOf(fault);
  if (faults.length > 0) return STALE;
  if (!matchers.healthy) return undefined;

  const needs = findingsOf(matchers.healthy, self);
  const unmet = needs.find(({ holds }) => !holds);
  if (unmet) return pending(safeWord(unmet.condition?.reason, 'NotReady'), `waiting until ${unmet.claim}`, unmet.quote);
  return healthy(safeWord(needs[0]?.condition?.reason, 'Healthy'), needs.map(({ claim }) => claim).join(' and '));
}
