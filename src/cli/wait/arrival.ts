import { type KubeObject, resourceVersionOf } from '../../kube/object.ts';
import type { Assessment } from '../assess/assessment.ts';
import { differenceOf } from '../assess/file.ts';
import { labelOf, type ObjectKey } from '../cluster/object-key.ts';
import type { LiveCluster } from '../live/live-cluster.ts';
import { ifAllowed, NOT_READ_YET } from '../live/mirror.ts';

const HINT = 'Has the file been applied? If a tool changes it on the way, give wait what that tool applies.';

const notArrived = (message: string): Assessment => ({
  state: 'Pending',
  reason: 'NotArrived',
  message,
  hints: [HINT],
});

/** Whether what a file says of an object has reached the cluster. Once it has, a later edit does not undo that. */
export class Arrival {
  /** With no file, there is nothing to wait for. `compositions` are in the same files, and may be all that changed. */
  constructor(
    private readonly key: ObjectKey,
    private readonly live: LiveCluster,
    private file: KubeObject | undefined,
    private readonly compositions: Arrival[] = [],
  ) {}

  /** Undefined once it has arrived. */
  awaited(): Assessment | undefined {
    const own = this.contentAwaited();
    if (own) return own;
    for (const composition of this.compositions) {
      const awaited = ifAllowed(() => composition.awaited());
      if (awaited) return { ...awaited, message: `${labelOf(composition.key)}: ${awaited.message}` };
    }
    return undefined;
  }

  private contentAwaited(): Assessment | undefined {
    if (!this.file) return undefined;
    const object = this.live.get(this.key);
    if (!object) return notArrived('the file has not reached the cluster: there is no such object yet');
    const difference = differenceOf(this.file, object);
    if (difference) return notArrived(`the cluster does not hold what the file says: ${difference}`);
    // The verdict may be read in another API version, whose watch can be a moment behind.
    if (resourceVersionOf(this.live.getReconciled(this.key) ?? {}) !== resourceVersionOf(object)) throw NOT_READ_YET;
    this.file = undefined;
    return undefined;
  }
}
