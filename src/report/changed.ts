import type { ResourceReport } from '../api/feedback.ts';
import type { Call } from '../chain/call.ts';
import { isSameEdit } from '../chain/edit/edit.ts';
import type { Followed } from '../chain/follow.ts';
import { composerFieldsOf } from '../kube/applied-fields.ts';
import { bodyOf, firstUnheld } from '../kube/apply.ts';
import { formatPath } from '../kube/field-path.ts';
import { annotationsOf, isSecret, type KubeObject, labelsOf, metadataOf } from '../kube/object.ts';
import { storedDataOf } from '../kube/secrets.ts';
import { timeOf, timestampOf } from '../util/duration.ts';
import { asList, asObject, asString, getKey, getPath, isObject, type Json, type Path } from '../util/json.ts';

const MOST_PATHS = 10;

type Changed = ResourceReport['changed'];
type Moment = Pick<Call, 'edit' | 'memory' | 'now'>;

/** What the present edit changed of a resource. It is found by the call that writes, and then handed on in the report. */
export function changedOf(resource: Followed, reported: Changed, moment: Moment): Changed {
  const { desired = {}, observed, isChanging, outcome } = resource;
  const { now } = moment;
  const last = reported ?? unreportedCreationOf(resource, moment);
  if (isChanging && outcome.phase === 'Progressing') {
    const paths = new Set([...(last?.paths ?? []), ...(observed ? changedPathsOf(desired, observed) : [])]);
    return { paths: [...paths].sort().slice(0, MOST_PATHS), since: last?.since ?? timestampOf(now) };
  }
  if (!last || last.took !== undefined || outcome.phase !== 'Applied') return last;
  // The report may have been put off, so the last write to the resource tells better when it was over.
  const writes = asList(metadataOf(observed ?? {}).managedFields).map((entry) => timeOf(getPath(entry, ['time'])) || 0);
  const end = Math.min(now.getTime(), Math.max(...writes) || Infinity);
  return { ...last, took: Math.max(0, Math.round((end - timeOf(last.since)) / 1000)) };
}

/** The report of the call that creates a resource late in an edit may have been put off. */
function unreportedCreationOf({ observed, stamps }: Followed, { edit, memory }: Moment): Changed {
  if (!observed || memory.feedback?.phase !== 'Progressing' || !isSameEdit(stamps.edit, edit)) return undefined;
  const since = asString(metadataOf(observed).creationTimestamp);
  return since && timeOf(since) >= timeOf(edit.observed.observedTime) ? { paths: [], since } : undefined;
}

function changedPathsOf(desired: KubeObject, observed: KubeObject): string[] {
  const contentOf = (object: KubeObject) => (isSecret(object) ? { data: storedDataOf(object) } : bodyOf(object));
  const marksOf = (object: KubeObject) => ({ labels: labelsOf(object), annotations: annotationsOf(object) });
  const paths: string[] = [];

  /** A list is one path. Only managedFields tell a field that is removed from one that someone else has set. */
  function visit(want: Json | undefined, held: Json | undefined, fields: Json | undefined, path: Path): void {
    if (!isObject(want) || !isObject(held)) {
      if (firstUnheld(want, held, path)) paths.push(formatPath(path));
      return;
    }
    const own = asObject(fields) ?? {};
    for (const key in want) {
      const [wanted, stored] = [want[key], getKey(held, key)];
      if (wanted !== stored) visit(wanted, stored, own[`f:${key}`], [...path, key]);
    }
    for (const key in held) if (want[key] === undefined && `f:${key}` in own) paths.push(formatPath([...path, key]));
  }
  visit(contentOf(desired), contentOf(observed), composerFieldsOf(observed), []);
  visit(marksOf(desired), marksOf(observed), undefined, ['metadata']);
  return paths;
}
