import type { Health } from '../../api/feedback.ts';
import { conditionsOf } from '../../kube/object.ts';
import { asString, getPath, type Json, type JsonObject, type Path } from '../../util/json.ts';
import { isTrue } from '../condition.ts';
import { healthy } from '../verdict.ts';
import { statesIn } from './fields.ts';
import { podsCountedIn, replicasSpecifiedIn } from './replicas.ts';

const AT_REST = healthy('Stopped', 'it is stopped, as its spec asks');

const STOPPED =
  /^(deallocated|disabled|halted|hibernated|off|paused|scaled.?(down|to.?zero)|shut.?(down|off)|stopped|suspended)$/i;

/** `paused` and `suspend` are not here: they stop the controller, and leave the workload as it is. */
const SWITCHES: readonly [Path, off: boolean][] = [
  [['running'], false],
  [['enabled'], false],
  [['disabled'], true],
  [['stopped'], true],
  [['shutdown'], true],
  [['pause'], true],
  [['hibernation', 'enabled'], true],
];

/** CloudNativePG and KEDA are switched off by an annotation. */
const isOffByAnnotation = (annotations: JsonObject): boolean =>
  annotations['cnpg.io/hibernation'] === 'on' || 'autoscaling.keda.sh/paused-replicas' in annotations;

const asksToStop = (spec: JsonObject): boolean =>
  SWITCHES.some(([path, off]) => getPath(spec, path) === off) ||
  [spec.state, spec.desiredState, spec.desiredStatus, spec.runStrategy, getPath(spec, ['job', 'state'])].some(
    isStopped,
  );

const isStopped = (state: Json | undefined): boolean => STOPPED.test(asString(state) ?? '');

/** What is switched off on purpose never turns ready. It is well once its status agrees with its spec. */
export function judgeAtRest(spec: JsonObject, status: JsonObject, annotations: JsonObject = {}): Health | undefined {
  const hasNoReplicas = replicasSpecifiedIn(spec) === 0;
  if (!hasNoReplicas && !asksToStop(spec) && !isOffByAnnotation(annotations)) return undefined;
  const counts = podsCountedIn(status);
  if (counts.some((count) => count > 0)) return undefined;
  const saysSo = (condition: JsonObject) =>
    isStopped(condition.type) ? isTrue(condition) : isStopped(condition.reason);
  const isShown =
    (hasNoReplicas && counts.length > 0) || statesIn(status).some(isStopped) || conditionsOf({ status }).some(saysSo);
  return isShown ? AT_REST : undefined;
}
