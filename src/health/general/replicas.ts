import type { Health } from '../../api/feedback.ts';
import { asList, asNumber, asObject, asString, type JsonObject } from '../../util/json.ts';
import { healthy, pending } from '../verdict.ts';

const SPECIFIED = ['replicas', 'instances', 'count'];
const WANTED = [
  'desiredReplicas',
  'replicas',
  'desiredNumberScheduled',
  'instances',
  'members',
  'size',
  'expectedNodes',
  'expectedMachines',
  'desiredNodes',
];
const SERVING = [
  'readyReplicas',
  'availableReplicas',
  'updatedReadyReplicas',
  'numberReady',
  'readyInstances',
  'readyMembers',
  'availableNodes',
  'readyNodes',
  'healthyReplicas',
  'currentHealthy',
  'ready',
];
const EXISTING = ['replicas', 'instances', 'readyReplicas', 'readyInstances', 'availableReplicas', 'availableNodes'];
const UPDATED = ['updatedReplicas', 'updatedNumberScheduled', 'upToDateReplicas'];

const SHORT = pending('ReplicasUnavailable', 'not every replica is up to date and ready yet');
const COMPLETE = healthy('Available', 'every replica is ready');

const countsIn = (status: JsonObject, keys: readonly string[]): number[] =>
  keys.map((key) => asNumber(status[key])).filter((count) => count !== undefined);

/** Elastic's operator counts by the set of nodes. */
export function replicasSpecifiedIn(spec: JsonObject): number | undefined {
  const inSets = asList(spec.nodeSets).flatMap((set) => countsIn(asObject(set) ?? {}, ['count']));
  return inSets.length > 0 ? inSets.reduce((sum, count) => sum + count) : countsIn(spec, SPECIFIED)[0];
}

/** `specified` means nothing without a count in the status: a Kafka topic has replicas too. */
export function judgeReplicas(status: JsonObject, specified?: number): Health | undefined {
  const ratios = Object.keys(status)
    .filter((key) => /^ready|Ready$|[rR]eplicas$/.test(key))
    .map((key) => /^(\d+)\/(\d+)$/.exec(asString(status[key]) ?? ''))
    .filter((ratio) => ratio !== null);
  if (ratios.length > 0) return ratios.some(([, have, want]) => Number(have) < Number(want)) ? SHORT : COMPLETE;
  if (asNumber(status.unavailableReplicas)) return SHORT;

  const wanted = specified ?? countsIn(status, WANTED)[0];
  const [serving, updated] = [countsIn(status, SERVING), countsIn(status, UPDATED)];
  if (wanted === undefined) return undefined;
  if ([...serving, ...updated].some((count) => count < wanted)) return SHORT;
  if ((asNumber(status.replicas) ?? wanted) < wanted) return SHORT;
  if (updated.some((count) => count < (asNumber(status.replicas) ?? 0))) return SHORT;
  // A status that no controller has filled in can be all zeros.
  return serving.length > 0 && (wanted > 0 || specified === 0) ? COMPLETE : undefined;
}

/** Whether some replicas are still to be replaced or removed, however many are ready. */
export function hasOldReplicas(status: JsonObject, spec: JsonObject): boolean {
  const existing = countsIn(status, EXISTING);
  const specified = replicasSpecifiedIn(spec);
  // With shards, the status counts the replicas of them all.
  const limits = [...countsIn(status, UPDATED), ...(specified === undefined || spec.shards ? [] : [specified])];
  return limits.some((limit) => existing.some((count) => count > limit));
}

/** `instances` is left out, as it may count the volumes of a cluster that has no pods. */
export const podsCountedIn = (status: JsonObject): number[] => countsIn(status, ['replicas', ...SERVING]);
