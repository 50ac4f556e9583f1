import { conditionOf, type Manifest } from '../../../testbed/cluster/index.ts';
import type { Story } from '../harness/story.ts';
import { changesIn, type Moment } from '../harness/truth.ts';
import { tagOf } from './controllers.ts';

function rolloutOf(workload: Manifest): 'done' | 'failed' | 'running' {
  const { kind, metadata, spec, status = {} } = workload;
  if (kind === 'Job') {
    if (conditionOf(workload, 'Failed')?.status === 'True') return 'failed';
    return status.succeeded ? 'done' : 'running';
  }
  if (status.observedGeneration !== metadata.generation) return 'running';
  if (conditionOf(workload, 'Progressing')?.reason === 'ProgressDeadlineExceeded') return 'failed';
  const counts = [status.replicas, status.updatedReplicas, status.readyReplicas];
  return counts.every((count) => (count ?? 0) === spec.replicas) ? 'done' : 'running';
}

function ofWorkload(workload: Manifest): Manifest {
  const { replicas, revisionHistoryLimit, template } = workload.spec;
  const [{ env, resources }] = template.spec.containers;
  const [tag, cpu] = [tagOf(template.spec), resources?.requests?.cpu];
  return { tag, rollout: rolloutOf(workload), replicas, revisionHistoryLimit, env: env?.length, cpu };
}

/** What an object adds to the state. A ConfigMap or Secret is there by the end of its name, as `data` if it has none. */
function stateOf(story: Story, object: Manifest, deleted: boolean, before: Manifest): Manifest {
  const { name, labels } = object.metadata;
  if (labels?.owner === 'helm') {
    const revision = Number(labels.version);
    return revision < before.revision ? {} : { revision, release: labels.status };
  }
  if (['ConfigMap', 'Secret'].includes(object.kind)) {
    return { [name.slice(story.name.length + 1) || 'data']: deleted ? undefined : object.data };
  }
  return object.spec?.template ? ofWorkload(object) : {};
}

/** What the story's objects in the cluster really were, write by write. */
export function clusterTruth(story: Story): Moment[] {
  const moments: Moment[] = [{ time: story.edits[0]?.time ?? 0, revision: 1, state: {} }];
  for (const { object, deleted, time, revision } of story.writes) {
    const before = moments.at(-1)?.state ?? {};
    const changes = stateOf(story, object, deleted, before);
    if (Object.keys(changes).length > 0) moments.push({ time, revision, state: { ...before, ...changes } });
  }
  return changesIn(moments);
}
