import type { Edit, Feedback, Problem } from '../api/feedback.ts';
import { intentDigestOf } from '../api/intent.ts';
import { formatPath } from '../kube/field-path.ts';
import {
  generationOf,
  isLive,
  isPaused,
  type KubeObject,
  machineryOf,
  resourceVersionOf,
  uidOf,
} from '../kube/object.ts';
import { digestOf } from '../util/digest.ts';
import { asString, getPath, type JsonObject } from '../util/json.ts';
import type { ClaimLookup, ClaimRef } from './claim-lookup.ts';
import { claimDifference, isOwedWriteBack } from './claim-match.ts';
import { type Outcome, outcome } from './outcome.ts';
import { storedFeedbackOf } from './stored.ts';

/** The first link: which edit this XR carries. */
export interface Followed {
  /** What the last call reported, unless that was about another object. */
  previous?: Feedback;
  /** What changed resources are stamped with. While the link is open it has only the XR's side. */
  current: Edit;
  /** The edit that the phase is about. It does not advance while the link is open. */
  observed: Edit;
  /** Tells edits apart without any memory, and holds still through Crossplane's write-backs. */
  key: string;
  /** Why the link does not hold. */
  open?: Outcome;
  owedWriteBack: boolean;
  problems: Problem[];
  memory: JsonObject;
}

export function followEdit(xr: KubeObject, lookup: ClaimLookup): Followed {
  const { claim, ref } = lookup;
  const previous = previousOf(xr, ref ? claim : xr);
  const intent = intentDigestOf(xr);
  const side = compositeSideOf(xr, intent, previous);
  const open = whyOpen(xr, lookup, previous);

  let current = side.edit;
  if (!ref) current = { uid: uidOf(xr), intentDigest: intent, ...current };
  else if (claim && !open) current = { ...claimSideOf(claim, previous), ...current };

  return {
    previous,
    current,
    observed: (open && previous?.observed) || current,
    key: digestOf([intent, current.compositionRevision ?? ''], 8),
    open,
    owedWriteBack: claim !== undefined && isOwedWriteBack(claim, xr),
    problems: ref && lookup.answered && !claim ? [outOfReach(ref, isLive(xr))] : [],
    // Without a Claim, `observed` says the same.
    memory: ref ? { composite: side.memory } : {},
  };
}

/** A restored backup brings the status of an object whose generations mean nothing here. */
function previousOf(xr: KubeObject, top: KubeObject | undefined): Feedback | undefined {
  const stored = storedFeedbackOf(xr);
  const isForeign = (edit?: Edit) => top !== undefined && edit?.uid !== undefined && edit.uid !== uidOf(top);
  return isForeign(stored?.observed) || isForeign(stored?.applied) ? undefined : stored;
}

/** A live resourceVersion moves with every status write, so the one at which the intent was first seen is kept. */
function compositeSideOf(xr: KubeObject, intent: string, previous?: Feedback): { edit: Edit; memory: string } {
  const identity = digestOf([uidOf(xr) ?? '', intent], 8);
  const [knownIdentity, knownVersion] = asString(previous?.memory?.composite)?.split('@') ?? [];
  let version = resourceVersionOf(xr);
  if (knownIdentity === identity) version = knownVersion || version;
  else if (previous?.observed?.intentDigest === intent && previous.observed.uid === uidOf(xr)) {
    version = previous.observed.compositeResourceVersion;
  }
  const edit = {
    compositeGeneration: generationOf(xr),
    compositeResourceVersion: version,
    compositionRevision: asString(getPath(machineryOf(xr), ['compositionRevisionRef', 'name'])),
  };
  return { edit, memory: `${identity}@${version ?? ''}` };
}

function claimSideOf(claim: KubeObject, previous?: Feedback): Edit {
  const intentDigest = intentDigestOf(claim);
  const known = previous?.observed?.intentDigest === intentDigest ? previous.observed : undefined;
  return {
    uid: uidOf(claim),
    intentDigest,
    claimGeneration: generationOf(claim),
    claimResourceVersion: known?.claimResourceVersion ?? resourceVersionOf(claim),
  };
}

function whyOpen(xr: KubeObject, { ref, claim }: ClaimLookup, previous?: Feedback): Outcome | undefined {
  const paused = (what: string) => outcome('Paused', 'Paused', `${what} is paused: remove crossplane.io/paused`);
  if (claim && isPaused(claim)) return paused('the Claim');
  if (isPaused(xr)) return paused('the XR');
  if (!ref) return undefined;
  if (!claim) return outcome('Progressing', 'ClaimNotFound', `the Claim ${ref.namespace}/${ref.name} was not found`);
  const difference = claimDifference(claim, xr);
  if (difference) {
    const fix = getPath(claim, difference) === undefined ? '; if Crossplane leaves it on the XR, remove it there' : '';
    return outcome(
      'Progressing',
      'AwaitingClaim',
      `the Claim and the XR still differ in ${formatPath(difference)}${fix}`,
    );
  }
  const isStale = (generationOf(claim) ?? 0) < (previous?.observed?.claimGeneration ?? 0);
  return isStale ? outcome('Progressing', 'AwaitingClaim', 'Crossplane has read an old copy of the Claim') : undefined;
}

function outOfReach({ kind, namespace, name }: ClaimRef, live: boolean): Problem {
  const fix = live
    ? 'If it exists, leave claim.lookup unset; if it is gone, remove spec.claimRef from the XR.'
    : 'Give it to render with --extra-resources (v1) or --required-resources (v2).';
  return {
    reason: 'ClaimNotFound',
    message: `Crossplane did not find the Claim, ${kind} ${namespace}/${name}. ${fix}`,
  };
}

/** The same intent under the same Composition, whatever Crossplane's write-backs have done to the generations. */
export const carriesSameEdit = (a: Edit | undefined, b: Edit): boolean =>
  a !== undefined && a.intentDigest === b.intentDigest && a.compositionRevision === b.compositionRevision;
