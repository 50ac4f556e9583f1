import { conditionOf, isPaused, type KubeObject, labelsOf, machineryOf, metadataOf, uidOf } from '../../kube/object.ts';
import { assess } from '../assess/assess.ts';
import { type Assessment, type Blocker, worstFirst } from '../assess/assessment.ts';
import { awaitedInstallOf, recentUpgradeOf, underUpgrade } from '../assess/functions.ts';
import { blockerOf, labelIn } from '../assess/marks.ts';
import { claimRefOf, refTo } from '../assess/pair.ts';
import type { Revision, Revisions } from '../assess/revisions.ts';
import { compositionNameOf, noRevisionYet, selects, underRevisions, wouldTake } from '../assess/rollout.ts';
import { type Suspect, suspectOf } from '../causes/causes.ts';
import type { ObjectKey } from '../cluster/object-key.ts';
import { notFound } from '../cluster/targets.ts';
import type { Compositions } from '../live/compositions.ts';
import type { LiveCluster } from '../live/live-cluster.ts';
import { ifAllowed } from '../live/mirror.ts';
import { plural } from '../terminal.ts';
import type { Arrival } from './arrival.ts';
import { type Follower, type Judgement, judge } from './follower.ts';
import { overallExitCode, type Terms } from './outcome.ts';

const FUNCTIONS_UNCHECKED = 'An upgrade of a Function is not checked for, as you may not read Functions.';

const UNDECIDED: Assessment = {
  state: 'Pending',
  reason: 'NoCompositionYet',
  message: 'Crossplane has not chosen a Composition for it yet',
};

/** Users know an XR by its Claim. */
const labelFor = (xr: KubeObject): string => labelIn(claimRefOf(xr) ?? refTo(xr));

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

function asBlocker(xr: KubeObject, { assessment, exitCode }: Judgement): Blocker {
  const { state, reason, hints } = assessment;
  return { label: labelFor(xr), state, reason, message: blockerOf(assessment), hints: exitCode ? hints : undefined };
}

/** Follows a Composition until every XR that takes its newest revision is applied on it. */
export class RolloutFollower implements Follower {
  object?: KubeObject;
  details?: object;
  /** By the XR's uid. */
  private judgements = new Map<string | undefined, Judgement>();
  private unapplied: { xr: KubeObject; judgement: Judgement }[] = [];

  constructor(
    readonly key: ObjectKey,
    private readonly arrival: Arrival,
    private readonly live: LiveCluster,
    private readonly compositions: Compositions,
    private readonly terms: Terms,
  ) {}

  judge(elapsed: number, previous: Judgement | undefined): Judgement {
    const judged = (assessment: Assessment) => judge(assessment, elapsed, previous, this.terms);
    const awaited = this.arrival.awaited();
    if (awaited) return judged(awaited);
    const composition = this.live.get(this.key);
    if (!composition && !this.object) throw notFound(this.key);
    if (!composition) return judged({ state: 'Deleted', reason: 'Deleted', message: 'was deleted' });
    this.object = composition;
    const revisions = this.compositions.revisionsOf(this.key.name);
    if (!revisions) throw new Error('the cluster has no kind CompositionRevision.');
    const xrs = this.compositions.xrsOf(composition).filter((xr) => follows(xr, composition));
    const [newest] = revisions.newestFirst;
    if (!newest || revisions.upcoming) return judged(noRevisionYet(revisions));

    const functions = ifAllowed(() => this.compositions.functionsOf(composition));
    const installing = functions?.map(awaitedInstallOf).find(Boolean);
    if (installing) return judged(installing);
    const upgrade = recentUpgradeOf(functions ?? [], new Date());

    const members = xrs.filter((xr) => wouldTake(xr, newest.labels));
    const judgements = members.map((xr) => {
      const judgement = judge(
        underUpgrade(assessMember(xr, revisions), xr, upgrade),
        elapsed,
        this.judgements.get(uidOf(xr)),
        this.terms,
      );
      return { xr, judgement };
    });
    this.judgements = new Map(judgements.map(({ xr, judgement }) => [uidOf(xr), judgement]));
    this.unapplied = judgements
      .filter(({ judgement }) => judgement.assessment.state !== 'Applied')
      .sort((a, b) => worstFirst(a.judgement.assessment, b.judgement.assessment));
    const blockers = this.unapplied.map(({ xr, judgement }) => asBlocker(xr, judgement));
    const counts = {
      total: members.length,
      applied: members.length - blockers.length,
      pinned: xrs.length - members.length,
    };
    this.details = { revision: newest.name, ...counts };
    const exitCode = overallExitCode(judgements.map(({ judgement }) => judgement.exitCode));
    const hints = functions ? undefined : [FUNCTIONS_UNCHECKED];
    return { ...judged({ ...summaryOf(newest, counts, blockers), hints }), exitCode };
  }

  suspectsIn(): Suspect[] {
    return this.unapplied.map(({ xr, judgement }) => ({ ...suspectOf(xr, judgement.assessment), label: labelFor(xr) }));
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
