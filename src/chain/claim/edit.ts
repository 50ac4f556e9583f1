import type { Edit, Problem } from '../../api/feedback.ts';
import { intentDigestOf } from '../../api/intent.ts';
import type { ChainSettings } from '../../input/chain-schema.ts';
import { formatPath } from '../../kube/field-path.ts';
import {
  generationOf,
  isLive,
  isPaused,
  type KubeObject,
  machineryOf,
  resourceVersionOf,
  uidOf,
} from '../../kube/object.ts';
import type { Memory } from '../../memory/memory.ts';
import type { NextNotes } from '../../memory/notes.ts';
import { digestOf } from '../../util/digest.ts';
import { timestampOf } from '../../util/duration.ts';
import { asString, getPath } from '../../util/json.ts';
import { once } from '../../util/once.ts';
import { AppliedRules } from '../applied-rules.ts';
import { type Outcome, outcome } from '../reasons.ts';
import type { ClaimLookup, ClaimRef } from './lookup.ts';
import { claimDifference, isOwedWriteBack } from './match.ts';

/** The first link: which edit this XR carries. */
export interface CurrentEdit {
  /** What changed resources are stamped with. While the link is open it has only the XR's side. */
  stamp: Edit;
  /** The edit that the phase is about. It does not advance while the link is open. */
  observed: Edit;
  /** Tells edits apart without any memory, and holds still through Crossplane's write-backs. */
  key: string;
  /** Without a stored status, the resource versions of an edit are whatever is current, and say nothing. */
  hasStableVersions: boolean;
  /** Why the link does not hold. */
  open?: Outcome;
  owedWriteBack: boolean;
  problems: Problem[];
  /** Set in place of `open` once the Claim and the XR have differed for too long to be waited for. */
  mismatch?: Outcome;
  /** Since when the edit has waited for something that has no time of its own. Asking keeps that clock running. */
  waitingSince(): string;
  /** Whether that has been for longer than the deadline. */
  isOverdue(): boolean;
}

type Marks = Pick<CurrentEdit, 'key' | 'observed' | 'stamp' | 'hasStableVersions'>;

/**
 * Whether something stored names this edit, by the best mark that it has: a record has the key, the status has the
 * intent, and stamps have only counters. Crossplane raises generations by itself, so they come last.
 */
export function isSameEdit(stored: string | Edit | undefined, edit: Marks): boolean {
  if (typeof stored !== 'object') return stored === edit.key;
  const { observed, stamp } = edit;
  if (stored.intentDigest !== undefined)
    return stored.intentDigest === observed.intentDigest && stored.compositionRevision === observed.compositionRevision;
  return edit.hasStableVersions
    ? stored.compositeResourceVersion === stamp.compositeResourceVersion
    : stored.compositeGeneration === stamp.compositeGeneration;
}

interface Given {
  memory: Memory;
  next: NextNotes;
  settings: ChainSettings;
  now: Date;
}

export function followEdit(xr: KubeObject, lookup: ClaimLookup, { memory, next, settings, now }: Given): CurrentEdit {
  const { claim, ref } = lookup;
  const last = memory.feedback?.observed;
  const intent = intentDigestOf(xr);
  const identity = digestOf([uidOf(xr) ?? '', intent], 8);
  const compositionRevision = asString(getPath(machineryOf(xr), ['compositionRevisionRef', 'name']));
  const key = digestOf([intent, compositionRevision ?? ''], 8);
  const claimSide = claim && claimSideOf(claim, last);

  const waitingSince = once(() => {
    // An edit of the Claim that has not reached the XR starts the clock again too.
    const edit = digestOf([key, claimSide?.intentDigest ?? ''], 8);
    const waiting = memory.notes.waiting?.edit === edit ? memory.notes.waiting : { edit, since: timestampOf(now) };
    if (isLive(xr)) next.xr.waiting = waiting;
    return waiting.since;
  });
  const forAll = settings.applied?.filter(({ match }) => !match) ?? [];
  const isEditOverdue = () => new AppliedRules(forAll, { isLive: isLive(xr), now }).isOverdue(waitingSince());
  const link = whyOpen(xr, lookup, last, isEditOverdue);
  const [open, mismatch] = link?.phase === 'Unverified' ? [undefined, link] : [link];

  // A live resourceVersion moves with every status write, so the one at which the intent was first seen is kept.
  const [knownIdentity, knownVersion] = memory.notes.composite?.split('@') ?? [];
  let version = resourceVersionOf(xr);
  if (knownIdentity === identity) version = knownVersion || version;
  else if (last?.intentDigest === intent && last.uid === uidOf(xr)) version = last.compositeResourceVersion;
  // Without a Claim, `observed` says the same.
  if (ref) next.xr.composite = `${identity}@${version ?? ''}`;

  const stamp: Edit = {
    compositeGeneration: generationOf(xr),
    compositeResourceVersion: version,
    compositionRevision,
    ...(ref ? !open && claimSide : { uid: uidOf(xr), intentDigest: intent }),
  };
  const hasStableVersions = memory.feedback !== undefined;
  const isAsLast = last && isSameEdit(last, { stamp, observed: stamp, key, hasStableVersions });
  const observedTime = isAsLast ? asString(last.observedTime) : timestampOf(now);
  return {
    stamp,
    observed: (open && last) || { observedTime, ...stamp },
    key,
    hasStableVersions,
    open,
    mismatch,
    waitingSince,
    isOverdue: isEditOverdue,
    owedWriteBack: claim !== undefined && isOwedWriteBack(claim, xr),
    problems: ref && lookup.answered && !claim ? [outOfReach(ref, isLive(xr))] : [],
  };
}

function claimSideOf(claim: KubeObject, last?: Edit): Edit {
  const intentDigest = intentDigestOf(claim);
  const knownVersion = last?.intentDigest === intentDigest ? last.claimResourceVersion : undefined;
  const claimResourceVersion = knownVersion ?? resourceVersionOf(claim);
  return { uid: uidOf(claim), intentDigest, claimGeneration: generationOf(claim), claimResourceVersion };
}

function whyOpen(
  xr: KubeObject,
  { ref, claim }: ClaimLookup,
  last: Edit | undefined,
  isLate: () => boolean,
): Outcome | undefined {
  if (claim && isPaused(claim)) return outcome('Paused', 'the Claim');
  if (isPaused(xr)) return outcome('Paused', 'the XR');
  if (!ref) return undefined;
  if (!claim) return outcome('ClaimNotFound', `${ref.namespace}/${ref.name}`);
  const path = claimDifference(claim, xr);
  if (path) {
    if (isLate()) return outcome('ClaimDiffers', formatPath(path));
    const fix = getPath(claim, path) === undefined ? '; if Crossplane leaves it on the XR, remove it there' : '';
    return outcome('AwaitingClaim', `the Claim and the XR still differ in ${formatPath(path)}${fix}`);
  }
  const isStale = (generationOf(claim) ?? 0) < (last?.claimGeneration ?? 0);
  return isStale ? outcome('AwaitingClaim', 'Crossplane has read an old copy of the Claim') : undefined;
}

function outOfReach({ kind, namespace, name }: ClaimRef, live: boolean): Problem {
  const fix = live
    ? 'If it exists, leave claim.lookup unset; if it is gone, remove spec.claimRef from the XR.'
    : 'Give it to render with --extra-resources (v1) or --required-resources (v2).';
  const message = `Crossplane did not find the Claim, ${kind} ${namespace}/${name}. ${fix}`;
  return { reason: 'ClaimNotFound', message };
}
