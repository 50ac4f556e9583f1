import { type KubeObject, nameOf, resourceVersionOf, uidOf } from '../../kube/object.ts';
import { type Address, type Cluster, collectionPath, itemsOf } from '../cluster/cluster.ts';
import { byName, follow } from '../cluster/follow.ts';
import { readPartner } from '../cluster/partner.ts';
import type { Target } from '../cluster/targets.ts';
import { type Goal, recordedGoalOf } from '../standing/goal.ts';
import { type Standing, standingOf } from '../standing/standing.ts';
import { claimRefOf } from '../standing/subject.ts';

const LOOK_AT_XR_EVERY_MS = 3000;

/** The API server keeps old versions for some minutes. Without one, the goal stands as given, which is never early. */
async function refine(goal: Goal, { api }: Cluster, { address, object }: Target): Promise<Goal> {
  const { resourceVersion } = goal;
  if (!resourceVersion) return goal;
  if (resourceVersion === resourceVersionOf(object)) return recordedGoalOf(object) ?? goal;
  const query = { ...byName(address), resourceVersion, resourceVersionMatch: 'Exact' };
  const list = await api.get(collectionPath(address), query).catch(() => ({}));
  const then = itemsOf(list).find((item) => nameOf(item) === address.name && uidOf(item) === uidOf(object));
  return (then && resourceVersionOf(then) === resourceVersion && recordedGoalOf(then)) || goal;
}

/** Keeps the standing of one object up to date. */
export class Tracker {
  readonly address: Address;
  object: KubeObject;
  private partner?: KubeObject;
  private claim?: Address;
  private gone = false;
  private readonly troubles = new Map<Address, string>();

  private constructor(
    private readonly cluster: Cluster,
    target: Target,
    private readonly goal: Goal,
  ) {
    this.address = target.address;
    this.object = target.object;
  }

  static async open(cluster: Cluster, target: Target, goal: Goal): Promise<Tracker> {
    const tracker = new Tracker(cluster, target, await refine(goal, cluster, target));
    // An XR's intent is its Claim's, so the Claim is needed before any verdict.
    const claim = claimRefOf(target.object) && (await readPartner(cluster, target.object));
    tracker.claim = claim?.address;
    tracker.partner = claim?.object;
    return tracker;
  }

  /** True for an XR whose Claim is out of reach: an edit that is still on its way from there cannot be seen. */
  get missesClaim(): boolean {
    return claimRefOf(this.object) !== undefined && !this.claim;
  }

  standing(now: Date): Standing {
    if (this.gone) return { state: 'Deleted', reason: 'Deleted', message: 'was deleted' };
    const standing = standingOf({ object: this.object, partner: this.partner }, this.goal, now);
    const [trouble] = this.troubles.values();
    if (!trouble) return standing;
    const hint = `Last seen as ${standing.state}: ${standing.message}`;
    return { state: 'Pending', reason: 'Disconnected', message: `${trouble}; trying again`, hint };
  }

  start(onChange: () => void): void {
    const keepUp = (address: Address, take: (object: KubeObject | undefined) => void) =>
      follow(this.cluster.api, address, {
        onObject: (object) => {
          this.troubles.delete(address);
          take(object);
          onChange();
        },
        onTrouble: (message) => {
          this.troubles.set(address, message);
          onChange();
        },
      });
    void keepUp(this.address, (object) => {
      if (object && uidOf(object) === uidOf(this.object)) this.object = object;
      else this.gone = true;
    });
    if (this.claim) {
      void keepUp(this.claim, (claim) => {
        this.partner = claim;
      });
    } else if (!claimRefOf(this.object)) this.lookAtXr(onChange);
  }

  /** A Claim does not show that its XR is paused or failing, which can happen halfway through an edit too. */
  private lookAtXr(onChange: () => void): void {
    const look = async () => {
      if (this.standing(new Date()).state === 'Applied') return;
      const xr = await readPartner(this.cluster, this.object).catch(() => undefined);
      if (this.cluster.api.signal.aborted) return;
      this.partner = xr?.object;
      onChange();
      setTimeout(look, LOOK_AT_XR_EVERY_MS).unref();
    };
    void look();
  }
}
