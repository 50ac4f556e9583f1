import type { Health } from '../../api/feedback.ts';
import { asNumber, asString, type JsonObject } from '../../util/json.ts';
import { healthy, pending } from '../verdict.ts';

const WANTED = [
  'desiredReplicas',
  'replicas',
  'desiredNumberScheduled',
  'instances',
  'members',
  'size',
  'expectedNodes',
];
const SERVING = [
  'readyReplicas',
  'availableReplicas',
  'updatedReadyReplicas',
  'numberReady',
  'readyInstances',
  'readyMembers',
  'availableNodes',
  'ready',
];
const UPDATED = ['updatedReplicas', 'updatedNumberScheduled', 'upToDateReplicas'];

const SHORT = pending('ReplicasUnavailable', 'not every replica is up to date and ready yet');
const COMPLETE = healthy('Available', 'every replica is ready');

const countsIn = (status: JsonObject, keys: readonly string[]): number[] =>
  keys.map((key) => asNumber(status[key])).filter((count) => count !== undefined);

/** `specified` is `spec.replicas`. It means nothing without a count in the status: a Kafka topic has replicas too. */
export function judgeReplicas(status: JsonObject, specified?: number): Health | undefined {
  const ratio = /^(\d+)\/(\d+)$/.exec(asString(status.ready ?? status.statusReplicas) ?? '');
  if (ratio) return Number(ratio[1]) < Number(ratio[2]) ? SHORT : COMPLETE;

  const wanted = specified ?? countsIn(status, WANTED)[0];
  const [serving, updated] = [countsIn(status, SERVING), countsIn(status, UPDATED)];
  if (wanted === undefined) return undefined;
  if ([...serving, ...updated].some((count) => count < wanted)) return SHORT;
  if (updated.some((count) => count < (asNumber(status.replicas) ?? 0))) return SHORT;
  // A status that no controller has filled in can be all zeros.
  return serving.length > 0 && (wanted > 0 || specified === 0) ? COMPLETE : undefined;
}

/** With shards, the status counts the replicas of them all. */
export const hasSurplusReplicas = (status: JsonObject, spec: JsonObject): boolean =>
  spec.shards === undefined &&
  ['replicas', 'instances'].some(
    (key) => (asNumber(status[key]) ?? 0) > (asNumber(spec[key]) ?? Number.POSITIVE_INFINITY),
  );
