import { workInProgressOf } from '../../health/busy.ts';
import { seenGenerationOf } from '../../health/generation.ts';
import { judgeResource } from '../../health/judge.ts';
import { type Oddity, odditiesOf } from '../../health/oddities.ts';
import { STALE } from '../../health/verdict.ts';
import { appliedFieldsOf } from '../../kube/applied-fields.ts';
import {
  annotationsOf,
  conditionOf,
  generationOf,
  isBuiltIn,
  type KubeObject,
  statusOf,
  uidOf,
} from '../../kube/object.ts';
import { shortDigestOf } from '../../util/digest.ts';
import { once } from '../../util/once.ts';
import type { Call } from '../call.ts';
import { earlierOf, type Hash, IDLE, type Need, type Opening, type Outlook, type Proof } from '../change.ts';
import { isSameEdit } from '../edit/edit.ts';
import { newReadsOf } from '../readers.ts';
import type { Finding, Wait } from '../reasons.ts';
import type { Existing } from '../resource.ts';
import { witnessOf } from '../witness/choose.ts';
import { chooseEchoes } from '../witness/echo.ts';
import type { Mirror } from '../witness/mirror.ts';
import { prove } from '../witness/prove.ts';
import { read } from '../witness/reading.ts';
import { isAwaited, isOfData, isWitness } from '../witness/values.ts';
import { UNSEEN_DATA } from './details.ts';
import { failureNamesOf, showsEarlierFailure, unruledFailureOf, waitForClearing, waitForRetry } from './failure.ts';
import {
  controllerWait,
  isOtherWork,
  type Kind,
  lacksReport,
  proofOfGeneration,
  type Why,
  withCarried,
  withWorkBegun,
} from './kind.ts';
import { dataMentionsInSpec } from './reads.ts';

// Any kind that has no family of its own: an operator's, or one of Kubernetes' that runs no pods.

/** Conditions by which a controller says that it will not do what the spec asks, with the status that says so. */
const REFUSALS = { Stalled: 'True', 'ACK.Terminal': 'True', Synced: 'False', Accepted: 'False' };

/** An operator that names no generation has failed anew, or begun to recover, by then. */
const RETRY_SECONDS = 120;

/** A status with more is not compared, as the record would grow too large. */
const MOST_ODDITIES = 64;

export const other = {
  readsOf: dataMentionsInSpec,

  /** Kubernetes' own kinds that report no generation have nothing to report. */
  isSilent: (observed) =>
    seenGenerationOf(observed) === undefined && !isBuiltIn(observed) && observed.status !== undefined,

  mirrorOf: ({ desired, observed, rules }): Mirror => ({
    want: desired.spec,
    held: observed.spec,
    shown: observed,
    names: { want: 'spec', shown: '' },
    owned: once(() => appliedFieldsOf(observed)?.spec),
    isDefault: () => false,
    salt: uidOf(observed) ?? '',
    keepsKeys: false,
    mirrorsAll: false,
    ignores: (path) => rules.ignores(path),
    requires: () => false,
    schemas: () => ({}),
    shownAt: (path) => ['spec', ...path],
  }),

  open(resource, carried, call): Opening {
    const { kind, observed } = resource;
    const isSilent = kind.isSilent(observed);
    const echoes = isBuiltIn(observed) ? [] : chooseEchoes(resource.mirror(), carried, isSilent);
    const failure = failureNamesOf(resource)[0];
    const own = [...echoes, ...needsOfReads(resource)];
    if (isSilent && echoes.length === 0) own.push(...needsOfSilent(resource, carried, call));
    if (!isBuiltIn(observed) && !carried.some(({ is }) => is === 'Rest')) own.push(...needsOfRest(resource));
    // The record is then needed to tell a failure of this change from one of the last.
    if (own.length === 0 && failure) own.push({ is: 'Acknowledgement' });

    const paths = new Set(own.flatMap((need) => (isWitness(need) ? need.path : [])));
    const needs = withCarried(
      own,
      carried.filter((need) => !isWitness(need) || !paths.has(need.path)),
    );
    if (failure) return { needs, earlier: { is: 'Failed', failure } };
    const isRunning = needs.length > 0 && (carried.some(isAwaited) || isAtWork(resource));
    return { needs, earlier: isRunning ? { is: 'Running' } : IDLE };
  },

  advance(change, resource): Opening {
    const { kind, observed } = resource;
    const isSilent = kind.isSilent(observed);
    const isBehind = !isSilent && generationSeen(observed) === 'Behind';
    const isBusy = isAtWork(resource);
    const { readsOldData } = resource.reading;
    const proven = prove(change, resource.mirror(), {
      isAtRest: !isBusy && !isBehind,
      isFresh: true,
      readsOldData,
      proofOf: (need) => proofByController(need, isSilent, resource),
    });
    const { earlier } = proven;
    // It is the last need to go, as the work may not have begun before the others have.
    const isRested = (need: Need) => need.is === 'Rest' && !isBusy && !isBehind && !newOddityOf(need, resource);
    const needs = proven.needs.every(isRested) ? [] : proven.needs;
    // Work that was running already proves nothing, but the next after it does.
    const waitsForRest = earlier.is === 'Running' && needs.some(({ is }) => is === 'Update');
    if (waitsForRest) return { needs, earlier: isBusy ? earlier : IDLE };
    const hasBegun = isBusy && !isBehind && !readsOldData && earlier.is === 'Idle' && !isOtherWork(observed);
    // What a controller repeats in its status is its own word, like a generation.
    return { needs: hasBegun ? withWorkBegun(needs) : needs, earlier, proof: 'Acknowledged' };
  },

  conclude({ observed }, { proof }): Proof | Finding {
    const seen = generationSeen(observed);
    if (seen === 'Behind') return controllerWait(observed);
    return seen === 'Seen' ? 'Acknowledged' : (proof ?? 'Written');
  },

  /** Many operators name a generation only once it has succeeded, so their refusal comes under the one before. */
  troubleOf(observed, health, change) {
    if (health.reason !== STALE.reason || isBuiltIn(observed) || earlierOf(change).is === 'Running') return undefined;
    const status = { ...statusOf(observed), observedGeneration: generationOf(observed) };
    const asIfSeen = judgeResource('', { ...observed, status });
    return asIfSeen.healthy === 'False' ? asIfSeen : undefined;
  },

  refusalOf(resource, now) {
    const { observed } = resource;
    const isRefused = Object.entries(REFUSALS).some(([type, status]) => conditionOf(observed, type)?.status === status);
    return isRefused ? unruledFailureOf(resource, now) : undefined;
  },

  excuse(failure, change, resource): Wait | undefined {
    const { observed, kind, health } = resource;
    if (!showsEarlierFailure(change, failureNamesOf(resource))) return undefined;
    if (kind.isSilent(observed))
      return waitForRetry(failure, { since: change.since, grace: health.at && RETRY_SECONDS });
    if (generationSeen(observed) === 'Behind') return waitForRetry(failure, { since: change.since });
    // A condition that names the present generation has no time of its own here, and is about this change.
    return health.at === undefined ? undefined : waitForClearing(failure, change);
  },

  /** An operator starts a moment after the write, and Unverified would end `wait` before that. */
  whyOpen(need, resource): Why | undefined {
    if (need.is === 'Update' && need.of === 'Spec') return { reason: 'NoEvidence', isBrief: true };
    const oddity = need.is === 'Rest' && newOddityOf(need, resource);
    return oddity ? { reason: 'StatusUnfamiliar', about: oddity.place, quote: oddity.value, isBrief: true } : undefined;
  },

  silenceOf: ({ observed, health }) =>
    health.reason === STALE.reason || lacksReport(observed) ? controllerWait(observed) : undefined,
} satisfies Kind;

/** For a resource that is at rest, and whose controller has seen the present generation if it names any. */
function proofByController(need: Need, isSilent: boolean, { observed, rules }: Existing): Proof | undefined {
  // A controller that names a generation does so only once it has acted on all before it.
  if (need.is === 'Generation') return isSilent ? proofOfGeneration(need.generation, observed) : 'Written';
  const isOver =
    need.is === 'Acknowledgement' || (need.is === 'Update' && (need.hasBegun || (need.of === 'Spec' && !isSilent)));
  return isOver || (isOfData(need) && rules.accepts('Acknowledged')) ? 'Acknowledged' : undefined;
}

function generationSeen(object: KubeObject): 'Seen' | 'Behind' | undefined {
  const seen = seenGenerationOf(object);
  if (seen === undefined) return undefined;
  return seen > 0 && seen >= (generationOf(object) ?? 0) ? 'Seen' : 'Behind';
}

const isAtWork = ({ observed, health }: Existing): boolean => health.healthy !== 'True' || !!workInProgressOf(observed);

/** With neither a generation nor an echo, a change shows only as work that begins after it and comes to an end. */
function needsOfSilent({ health, stamps, observed }: Existing, carried: readonly Need[], { edit }: Call): Need[] {
  const hasBegun = carried.every((need) => need.is !== 'Update' || need.hasBegun);
  // The end of a failure is such work, and so is that of a creation which this same edit began.
  const isStarting = health.healthy === 'Unknown' && (observed.status === undefined || isSameEdit(stamps.edit, edit));
  return [
    { is: 'Update', of: 'Spec', hasBegun: (hasBegun && (health.healthy === 'False' || isStarting)) || undefined },
  ];
}

/** Tools such as Reloader roll the pods of a workload that asks them to, a moment after its data has changed. */
export const outlookOfPods = (workload: KubeObject): Outlook =>
  Object.keys(annotationsOf(workload)).some((key) => /reload|update-on-config-change/.test(key)) ? 'Soon' : 'Doubtful';

/** Pods keep the data that they started with, so their template has to move. Any other reader has to be seen at work. */
function needsOfReads(resource: Existing): Need[] {
  const mirror = resource.mirror();
  const [path, at] = [['template'], ['spec', 'template']];
  return newReadsOf(resource).map((it) =>
    it.path[0] === 'template'
      ? {
          is: 'Move',
          ...witnessOf({ path, at, shown: read(mirror.shown, at) }, mirror, outlookOfPods(resource.desired)),
        }
      : UNSEEN_DATA,
  );
}

/** No list of words knows every operator's way to say "not done", so the status is compared with what it was. */
function needsOfRest({ observed }: Existing): Need[] {
  const known = [...new Set(odditiesOf(observed).map(hashOf))];
  return observed.status === undefined || known.length > MOST_ODDITIES ? [] : [{ is: 'Rest', known }];
}

const hashOf = ({ place, value }: Oddity): Hash => shortDigestOf(`${place}=${value}`);

function newOddityOf(
  { known }: Extract<Need, { is: 'Rest' }>,
  { observed, health, rules }: Existing,
): Oddity | undefined {
  if (health.reason === 'Stopped' || rules.accepts('Acknowledged')) return undefined;
  return odditiesOf(observed).find((oddity) => !known.includes(hashOf(oddity)));
}
