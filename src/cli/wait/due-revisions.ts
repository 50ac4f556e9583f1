import { isBuiltIn, type KubeObject, machineryOf, namespaceOf, statusOf, uidOf } from '../../kube/object.ts';
import { assess } from '../assess/assess.ts';
import { type Assessment, withHint } from '../assess/assessment.ts';
import { isBeingDeleted, refsBelow } from '../assess/deletion.ts';
import { type Pair, xrOf } from '../assess/pair.ts';
import {
  compositionNameOf,
  isAppliedOnAnotherRevision,
  revisionHolderOf,
  revisionNameOf,
  underRevisions,
} from '../assess/rollout.ts';
import { labelOf } from '../cluster/object-key.ts';
import type { Compositions } from '../live/compositions.ts';
import type { LiveCluster } from '../live/live-cluster.ts';
import { ifAllowed } from '../live/mirror.ts';

const UNCHECKED = 'A new Composition revision is not checked for, as you may not list CompositionRevisions.';

function nestedXrsOf(pair: Pair, live: LiveCluster): { label: string; xr: KubeObject }[] {
  // Where the XR is out of reach, the Claim's report names its resources.
  const parent = xrOf(pair) ?? { status: statusOf(pair.object) };
  return refsBelow(parent).flatMap((ref) => {
    const key = isBuiltIn(ref) ? undefined : ifAllowed(() => live.locate(ref, namespaceOf(parent)));
    if (!key?.type.categories.includes('composite')) return [];
    const xr = ifAllowed(() => live.getReconciled(key));
    return xr && !isBeingDeleted(xr) ? [{ label: labelOf(key), xr }] : [];
  });
}

/** Undefined if the user may not read enough to tell whether a new revision is due. */
function readRevisions(holder: KubeObject | undefined, compositions: Compositions) {
  const [name, current] = holder ? [compositionNameOf(holder), revisionNameOf(holder)] : [];
  if (!holder || !name) return { revisions: undefined };
  const listed = ifAllowed(() => ({ revisions: compositions.revisionsOf(name) }));
  // Which revision a selector chooses, only the list can tell.
  if (listed || !current || machineryOf(holder).compositionRevisionSelector) return listed;
  const revisions = ifAllowed(() => compositions.onlyRevision(name, current));
  return revisions && { revisions };
}

/**
 * Holds a verdict back while a Composition has an edit that the object, or an XR nested in it, has yet to apply. A
 * report cannot show that, as the function hears of a revision only once Crossplane has moved the XR to it.
 */
export function underDueRevisions(
  assessment: Assessment,
  pair: Pair,
  live: LiveCluster,
  compositions: Compositions,
  above: (string | undefined)[] = [],
): Assessment {
  const read = readRevisions(revisionHolderOf(pair), compositions);
  const own = underRevisions(assessment, pair, read?.revisions);
  if (own.state !== 'Applied') return own;

  const path = [...above, uidOf(pair.object)];
  for (const { label, xr } of nestedXrsOf(pair, live)) {
    if (path.includes(uidOf(xr))) continue;
    // But for a new revision, the parent's verdict has the last word on a nested XR.
    const soFar = isAppliedOnAnotherRevision(xr) ? assess({ object: xr }, {}, new Date()) : own;
    const nested = underDueRevisions(soFar, { object: xr }, live, compositions, path);
    if (nested.state !== 'Applied') return { ...nested, message: `${label}: ${nested.message}`, resources: undefined };
  }
  return read ? own : withHint(own, UNCHECKED);
}
