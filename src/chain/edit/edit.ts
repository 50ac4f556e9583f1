import { ACCEPT_UNVERIFIED, type Edit, type Problem } from '../../api/feedback.ts';
import { intentDigestOf, specDigestOf } from '../../api/intent.ts';
import type { ChainSettings } from '../../input/chain-schema.ts';
import { formatPath } from '../../kube/field-path.ts';
import {
  annotationsOf,
  generationOf,
  isLive,
  isPaused,
  type KubeObject,
  machineryOf,
  resourceVersionOf,
  uidOf,
} from '../../kube/object.ts';
import type { Memory } from '../../memory/memory.ts';
import type { XrNotes } from '../../memory/notes.ts';
import { digestOf } from '../../util/digest.ts';
import { timestampOf } from '../../util/duration.ts';
import { asString, getPath } from '../../util/json.ts';
import type { Clock } from '../call.ts';
import type { Time } from '../change.ts';
import { type Finding, type Outcome, stop, waitFor, waitIn, wordsOf } from '../reasons.ts';
import { Rules } from '../rules.ts';
import { withDeadline } from '../verdict/deadline.ts';
import type { ClaimLookup } from './lookup.ts';
import { claimDifference, isOwedWriteBack } from './match.ts';
import { type Skip, skipOf } from './skipped.ts';

/** The first link: which edit this XR carries. */
export interface CurrentEdit {
  /** What changed resources are stamped with. While the link is open it has only the XR's side. */
  stamp: Edit;
  /** The edit that the phase is about. It does not advance while the link is open. */
  observed: Edit;
  /** Tells edits apart without any memory, and holds still through Crossplane's write-backs. */
  key: string;
  /** The same for the spec alone, so that an edit of labels or annotations leaves it as it is. */
  generation: string;
  /** Set for a while once the XR has skipped a generation. */
  skip?: Skip;
  /** A person has checked this generation. */
  isAccepted: boolean;
  /** Without a stored status, the resource versions of an edit are whatever is current, and say nothing. */
  hasStableVersions: boolean;
  /** Why the link does not hold. */
  open?: Outcome;
  owedWriteBack: boolean;
  problems: Problem[];
  /** Set in place of `open` once the Claim and the XR have differed for too long to be waited for. */
  mismatch?: Outcome;
  /** Since when the edit has waited for whatever has no time of its own: now, if it has not so far. */
  waitingSince: Time;
  /** Gives a wait of the XR itself its deadline. */
  timed(finding: Finding): Outcome;
  /** For the next call. `waiting` is to be kept for as long as anything is timed by it. */
  notes: Pick<XrNotes, 'composite'> & Required<Pick<XrNotes, 'waiting'>>;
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
  settings: ChainSettings;
  now: Date;
}

export function followEdit(xr: KubeObject, lookup: ClaimLookup, { memory, settings, now }: Given): CurrentEdit {
  const { claim, ref } = lookup;
  const clock = { now, isLive: isLive(xr) };
  const last = memory.feedback?.observed;
  const intent = intentDigestOf(xr);
  const compositionRevision = asString(getPath(machineryOf(xr), ['compositionRevisionRef', 'name']));
  const keyOf = (digest: string) => digestOf([digest, compositionRevision ?? ''], 8);
  const key = keyOf(intent);
  const claimSide = claim && claimSideOf(claim, last);

  const waiting = waitingNoteOf(key, claimSide, memory, now);
  const timed = (finding: Finding) => withDeadline(finding, new Rules(settings.applied).deadline, waiting.since, clock);
  const why = whyOpen(xr, lookup, last);
  const link = why && timed(why);
  const [open, mismatch] = link?.reason === 'ClaimDiffers' ? [undefined, link] : [link];

  const { version, note } = firstVersionOf(xr, intent, memory);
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
    generation: keyOf(specDigestOf(xr)),
    skip: skipOf(xr, memory, clock),
    isAccepted: !open && isAccepted(xr, claim),
    hasStableVersions,
    open,
    mismatch,
    waitingSince: waiting.since,
    timed,
    // Without a Claim, `observed` has the resource version.
    notes: { waiting, composite: ref && note },
    owedWriteBack: claim !== undefined && isOwedWriteBack(claim, xr),
    problems: outOfReach(lookup, clock),
  };
}

/** An edit of the Claim that has not reached the XR starts the clock again too. */
function waitingNoteOf(key: string, claimSide: Edit | undefined, { notes: { waiting } }: Memory, now: Date) {
  const edit = digestOf([key, claimSide?.intentDigest ?? ''], 8);
  return waiting?.edit === edit ? waiting : { edit, since: timestampOf(now) };
}

/** A live resourceVersion moves with every status write, so the one at which the intent was first seen is kept. */
function firstVersionOf(xr: KubeObject, intent: string, { feedback, notes }: Memory) {
  const identity = digestOf([uidOf(xr) ?? '', intent], 8);
  const [knownIdentity, knownVersion] = notes.composite?.split('@') ?? [];
  const last = feedback?.observed;
  let version = resourceVersionOf(xr);
  if (knownIdentity === identity) version = knownVersion || version;
  else if (last?.intentDigest === intent && last.uid === uidOf(xr)) version = last.compositeResourceVersion;
  return { version, note: `${identity}@${version ?? ''}` as const };
}

function claimSideOf(claim: KubeObject, last?: Edit): Edit {
  const intentDigest = intentDigestOf(claim);
  const knownVersion = last?.intentDigest === intentDigest ? last.claimResourceVersion : undefined;
  const claimResourceVersion = knownVersion ?? resourceVersionOf(claim);
  return { uid: uidOf(claim), intentDigest, claimGeneration: generationOf(claim), claimResourceVersion };
}

/** Crossplane copies a Claim's annotation to the XR, where it must not be taken for the XR's own generation. */
function isAccepted(xr: KubeObject, claim: KubeObject | undefined): boolean {
  const top = claim && ACCEPT_UNVERIFIED in annotationsOf(claim) ? claim : xr;
  const accepted = asString(annotationsOf(top)[ACCEPT_UNVERIFIED]);
  return accepted !== undefined && accepted.trim() === `${generationOf(top)}`;
}

function whyOpen(xr: KubeObject, { ref, claim }: ClaimLookup, last: Edit | undefined): Finding | undefined {
  if (claim && isPaused(claim)) return stop('Paused', 'the Claim');
  if (isPaused(xr)) return stop('Paused', 'the XR');
  if (!ref) return undefined;
  if (!claim) return waitIn(wordsOf('ClaimNotFound', `${ref.namespace}/${ref.name}`));
  const path = claimDifference(claim, xr);
  if (path) {
    const fix = getPath(claim, path) === undefined ? '; if Crossplane leaves it on the XR, remove it there' : '';
    const what = `the Claim and the XR still differ in ${formatPath(path)}${fix}`;
    return waitFor('AwaitingClaim', what, stop('ClaimDiffers', formatPath(path)));
  }
  const isStale = (generationOf(claim) ?? 0) < (last?.claimGeneration ?? 0);
  return isStale ? waitIn(wordsOf('AwaitingClaim', 'Crossplane has read an old copy of the Claim')) : undefined;
}

function outOfReach({ ref, answered, claim }: ClaimLookup, clock: Clock): Problem[] {
  if (!ref || !answered || claim) return [];
  const { kind, namespace, name } = ref;
  const fix = clock.isLive
    ? 'If it exists, leave claim.lookup unset; if it is gone, remove spec.claimRef from the XR.'
    : 'Give it to render with --extra-resources (v1) or --required-resources (v2).';
  const message = `Crossplane did not find the Claim, ${kind} ${namespace}/${name}. ${fix}`;
  return [{ reason: 'ClaimNotFound', message }];
}
