import { type KubeObject, nameOf, namespaceOf, resourceVersionOf, uidOf } from '../../kube/object.ts';
import { assess } from '../assess/assess.ts';
import type { Assessment } from '../assess/assessment.ts';
import { type Goal, namesAnEdit, recordedGoalOf } from '../assess/goal.ts';
import { claimRefOf, partnerRefOf } from '../assess/pair.ts';
import { type Suspect, suspectOf } from '../causes/causes.ts';
import type { Api } from '../cluster/api.ts';
import { byName, collectionPath, labelOf, type ObjectKey } from '../cluster/object-key.ts';
import { notFound } from '../cluster/targets.ts';
import type { Compositions } from '../live/compositions.ts';
import type { LiveCluster } from '../live/live-cluster.ts';
import { ifAllowed } from '../live/mirror.ts';
import { print } from '../terminal.ts';
import type { Arrival } from './arrival.ts';
import { underDueRevisions } from './due-revisions.ts';
import { type Follower, type Judgement, judge } from './follower.ts';
import type { Terms } from './outcome.ts';

/** The API server keeps old versions for some minutes. Without one, the goal stands as given, which is never early. */
async function refine(goal: Goal, api: Api, key: ObjectKey, object: KubeObject): Promise<Goal> {
  const { resourceVersion = '' } = goal;
  if (resourceVersion === resourceVersionOf(object)) return recordedGoalOf(object) ?? goal;
  const items: KubeObject[] = [];
  const query = { ...byName(key), resourceVersion, resourceVersionMatch: 'Exact' };
  await api.list(collectionPath(key), query, (item) => items.push(item)).catch(() => {});
  const then = items.find((item) => nameOf(item) === key.name && uidOf(item) === uidOf(object));
  return (then && resourceVersionOf(then) === resourceVersion && recordedGoalOf(then)) || goal;
}

/** Follows an edit of one Claim or XR. */
export class EditFollower implements Follower {
  object?: KubeObject;
  private missesClaim = false;

  constructor(
    readonly key: ObjectKey,
    private readonly arrival: Arrival,
    private readonly live: LiveCluster,
    private readonly compositions: Compositions,
    private readonly options: Terms & Goal,
  ) {}

  judge(elapsed: number, previous: Judgement | undefined): Judgement {
    return judge(this.arrival.awaited() ?? this.assess(), elapsed, previous, this.options);
  }

  suspectsIn(assessment: Assessment): Suspect[] {
    return this.object ? [suspectOf(this.object, assessment)] : [];
  }

  private assess(): Assessment {
    const object = this.live.getReconciled(this.key);
    if (!object && !this.object) throw notFound(this.key);
    if (!object || uidOf(object) !== uidOf(this.object ?? object)) {
      return { state: 'Deleted', reason: 'Deleted', message: 'was deleted' };
    }
    this.object = object;
    const goal = this.goalOf(object);
    const pair = { object, partner: this.partnerOf(object) };
    const assessment = assess(pair, goal, new Date());
    // A named edit is applied whatever revisions come after it.
    return namesAnEdit(goal) ? assessment : underDueRevisions(assessment, pair, this.live, this.compositions);
  }

  private goalOf(object: KubeObject): Goal {
    const { generation, resourceVersion } = this.options;
    const goal = { generation, resourceVersion };
    return resourceVersion
      ? this.live.answer('goal', () => refine(goal, this.live.cluster.api, this.key, object))
      : goal;
  }

  /** An XR's intent is its Claim's. A Claim does not show that its XR is paused, failing or on a new revision. */
  private partnerOf(object: KubeObject): KubeObject | undefined {
    const ref = partnerRefOf(object);
    const partner = ifAllowed(() => {
      const key = ref && this.live.locate(ref, namespaceOf(object));
      return key && this.live.getReconciled(key);
    });
    if (!partner && claimRefOf(object) && !this.missesClaim) {
      this.missesClaim = true;
      const note = `note: cannot read the Claim of ${labelOf(this.key)}, so only what has reached the XR is waited for`;
      print([[note]], process.stderr);
    }
    return partner;
  }
}
