import { type KubeObject, metadataOf } from '../../kube/object.ts';
import { timeOf } from '../../util/duration.ts';
import { asString, getPath, type JsonObject } from '../../util/json.ts';
import type { Api } from '../cluster/api.ts';
import { fieldSelectorOf } from '../cluster/object-key.ts';

/** Events are timed by other clocks than the function's, and in whole seconds. */
const SLACK_MS = 5000;

/** Unless the words are the kubelet's own, they are what the probe's command printed, which may hold anything. */
const PROBE_OUTPUT = /(?<=^\w+ probe (?:failed|warning)): (?!HTTP probe failed|Get "http|dial tcp ).*/s;

const lastTimeOf = (event: KubeObject): number =>
  timeOf(
    getPath(event, ['series', 'lastObservedTime']) ??
      event.lastTimestamp ??
      event.eventTime ??
      metadataOf(event).creationTimestamp,
  );

/** The messages of an object's warnings, the newest first. Those from before `since` were about another edit. */
export async function warningsOn(api: Api, { kind, name, namespace }: JsonObject, since?: string): Promise<string[]> {
  const fields = { 'involvedObject.kind': `${kind}`, 'involvedObject.name': `${name}`, type: 'Warning' };
  // Kubernetes keeps the Events of a cluster-scoped object in the namespace default.
  const path = `/api/v1/namespaces/${encodeURIComponent(asString(namespace) || 'default')}/events`;
  const events: KubeObject[] = [];
  await api.list(path, fieldSelectorOf(fields), (event) => events.push(event));
  return events
    .filter((event) => !(lastTimeOf(event) < timeOf(since) - SLACK_MS))
    .sort((a, b) => lastTimeOf(b) - lastTimeOf(a))
    .flatMap((event) => asString(event.message)?.replace(PROBE_OUTPUT, '') ?? []);
}
