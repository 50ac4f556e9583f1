import type { HealthRule } from '../input/health-rules.ts';
import type { Health } from '../model/feedback.ts';
import { asString } from '../model/json.ts';
import { conditionOf, type KubeObject } from '../model/kube.ts';
import { existingIsEnough } from './passive-kinds.ts';

export type Test = (expression: string, self: KubeObject) => boolean | undefined;

export function judgeResource(
  _name: string,
  observed: KubeObject | undefined,
  _rules: readonly HealthRule[] = [],
  _test?: Test,
): Health {
  if (!observed) return { healthy: 'Unknown', reason: 'Missing', message: 'does not exist yet' };
  if (existingIsEnough(observed)) return { healthy: 'True', reason: 'Exists', message: 'exists' };
  const synced = conditionOf(observed, 'Synced');
  if (synced?.status === 'False' && synced.reason !== 'ReconcilePaused')
    return { healthy: 'False', reason: 'ReconcileError', message: 'Synced is False', quote: asString(synced.message) };
  if (conditionOf(observed, 'Ready')?.status === 'True')
    return { healthy: 'True', reason: 'Available', message: 'Ready is True' };
  return { healthy: 'Unknown', reason: 'NotReady', message: 'Ready is not True yet' };
}
