import {
  conditionOf,
  isPaused,
  type KubeObject,
  kindOf,
  labelsOf,
  machineryOf,
  metadataOf,
  nameOf,
  namespaceOf,
  uidOf,
} from '../../kube/object.ts';
import { assess } from '../assess/assess.ts';
import { type Assessment, type Blocker, firstBlockerOf, type State } from '../assess/assessment.ts';
import { detailOf } from '../assess/marks.ts';
import { claimRefOf } from '../assess/pair.ts';
import type { Revision, Revisions } from '../assess/revisions.ts';
import { compositionNameOf, noRevisionYet, selects, underRevisions, wouldTake } from '../assess/rollout.ts';
import type { ObjectKey } from '../cluster/object-key.ts';
import { notFound } from '../cluster/targets.ts';
import type { Compositions } from '../live/compositions.ts';
import type { LiveCluster } from '../live/live-cluster.ts';
import { plural } from '../terminal.ts';
import { type Follower, type Judgement, judge } from './follower.ts';
import { overallExitCode, type Terms } from './outcome.ts';

const WORST_FIRST: State[] = ['Failed', 'Misconfigured', 'Paused', 'Progressing', 'Pending', 'Unverified'];

const UNDECIDED: Assessment = {
  state: 'Pending',
  reason: 'NoCompositionYet',
  message: 'Crossplane has not chosen a Composition for it yet',
};

/** Users know an XR by its Claim. */
function labelFor(xr: KubeObject): string {
  const { kind, name, namespace } = claimRefOf(xr) ?? {
    kind: kindOf(xr),
    name: nameOf(xr),
    namespace: namespaceOf(xr),
  };
  return `${String(kind).toLowerCase()}/${name}${namespace ? ` in ${namespace}` : ''}`;
}

/** A new XR counts until it has chosen, unless it cannot choose this Composition, or any. */
function follows(xr: KubeObject, composition: KubeObject): boolean {
  if (metadataOf(xr).deletionTimestamp) return false;
  if (compositionNameOf(xr)) return true;
  const isStuck = isPaused(xr) || conditionOf(xr, 'Synced')?.status === 'False';
  return !isStuck && selects(machineryOf(xr).compositionSelector, labelsOf(composition));
}

function assessMember(xr: KubeObject, revisions: Revisions): Assessment {
  if (!compositionNameOf(xr)) return UNDECIDED;
  return underRevisions(assess({ object: xr }, {}, new Date()), { object: xr }, revisions);
}

function blockerOf(xr: KubeObject, { assessment, exitCode }: Judgement): Blocker {
  const { state, reason, hints } = assessment;
  // Of a routine stage, the report's own message gives only the resource's name.
  const resource = state === 'Progressing' && firstBlockerOf(assessment);
  const message = resource ? `${resource.name}: ${detailOf(resource)}` : assessment.message;
  return { label: labelFor(xr), state, reason, message, hints: exitCode ? hints : undefined };
}

/** Follows a Composition until every XR that takes its newest revision is applied on it. */
export class RolloutFollower implements Follower {
  object?: KubeObject;
  details?: object;
  /** By the XR's uid. */
  private judgements = new Map<string | undefined, Judgement>();

  constructor(
    readonly key: ObjectKey,
    private readonly live: LiveCluster,
    private readonly compositions: Compositions,
    private readonly terms: Terms,
  ) {}

  judge(elapsed: number, previous: Judgement | undefined): Judgement {
    const judged = (assessment: Assessment) => judge(assessment, elapsed, previous, this.terms);
    const composition = this.live.get(this.key);
    if (!composition && !this.object) throw notFound(this.key);
    if (!composition) return judged({ state: 'Deleted', reason: 'Deleted', message: 'was deleted' });
    this.object = composition;
    const revisions = this.compositions.revisionsOf(this.key.name);
    if (!revisions) throw new Error('the cluster has no kind CompositionRevision.');
    const xrs = this.compositions.xrsOf(composition).filter((xr) => follows(xr, composition));
    const [newest] = revisions.newestFirst;
    if (!newest || revisions.upcoming) return judged(noRevisionYet(revisions));

    const members = xrs.filter((xr) => wouldTake(xr, newest.labels));
    const judgements = members.map((xr) => {
      const judgement = judge(assessMember(xr, revisions), elapsed, this.judgements.get(uidOf(xr)), this.terms);
      return { xr, judgement };
    });
    this.judgements = new Map(judgements.map(({ xr, judgement }) => [uidOf(xr), judgement]));
    const blockers = judgements
      .filter(({ judgement }) => judgement.assessment.state !== 'Applied')
      .map(({ xr, judgement }) => blockerOf(xr, judgement))
      .sort((a, b) => WORST_FIRST.indexOf(a.state) - WORST_FIRST.indexOf(b.state));
    const counts = {
      total: members.length,
      applied: members.length - blockers.length,
      pinned: xrs.length - members.length,
    };
    this.details = { revision: newest.name, ...counts };
    const exitCode = overallExitCode(judgements.map(({ judgement }) => judgement.exitCode));
    return { ...judged(summaryOf(newest, counts, blockers)), exitCode };
  }
}

function summaryOf(
  newest: Revision,
  counts: Record<'total' | 'applied' | 'pinned', number>,
  blockers: Blocker[],
): Assessment {
  const { total, applied, pinned } = counts;
  const revision = `revision ${newest.number} (${newest.name})`;
  const count = total > 0 ? `${applied}/${plural(total, 'XR')} applied on ${revision}` : `no XR follows ${revision}`;
  const message = pinned > 0 ? `${count}, and ${pinned} pinned` : count;
  const [worst] = blockers;
  if (!worst) return { state: 'Applied', reason: 'Applied', message, blockers };
  const isUnderWay = worst.state === 'Pending' || worst.state === 'Paused';
  return { state: isUnderWay ? 'Progressing' : worst.state, reason: worst.reason, message, blockers };
}
