import type { Health } from '../../api/feedback.ts';
import { conditionsOf } from '../../kube/object.ts';
import { asString, getPath, type Json, type JsonObject, type Path } from '../../util/json.ts';
import { isTrue } from '../condition.ts';
import { healthy } from '../verdict.ts';
import { replicasCountedIn, replicasSpecifiedIn } from './replicas.ts';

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

const isStoppedIn = (report: JsonObject): boolean =>
  Object.keys(report).some((key) => /(phase|state|status|runStrategy)$/i.test(key) && isStopped(report[key]));

const isStopped = (state: Json | undefined): boolean => STOPPED.test(asString(state) ?? '');

/** What is switched off on purpose never turns ready. It is well once its status agrees with its spec. */
export function judgeAtRest(spec: JsonObject, status: JsonObject): Health | undefined {
  const hasNoReplicas = replicasSpecifiedIn(spec) === 0;
  const isAsked = hasNoReplicas || isStoppedIn(spec) || SWITCHES.some(([path, off]) => getPath(spec, path) === off);
  if (!isAsked) return undefined;
  const counts = replicasCountedIn(status);
  if (counts.some((count) => count > 0)) return undefined;
  const saysSo = (condition: JsonObject) =>
    isStopped(condition.reason) || (isTrue(condition) && isStopped(condition.type));
  const isShown = (hasNoReplicas && counts.length > 0) || isStoppedIn(status) || conditionsOf({ status }).some(saysSo);
  return isShown ? AT_REST : undefined;
}
