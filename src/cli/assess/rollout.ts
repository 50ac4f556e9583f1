import { type KubeObject, machineryOf } from '../../kube/object.ts';
import { asObject, asString, getPath, type Json, type JsonObject } from '../../util/json.ts';
import { describeCommand } from '../suggest.ts';
import { type Assessment, withHint } from './assessment.ts';
import { feedbackOf, type Pair, xrOf } from './pair.ts';
import type { Revisions } from './revisions.ts';

export const compositionNameOf = (object: KubeObject): string | undefined =>
  asString(getPath(machineryOf(object), ['compositionRef', 'name']));

export const revisionNameOf = (object: KubeObject): string | undefined =>
  asString(getPath(machineryOf(object), ['compositionRevisionRef', 'name']));

/** Whether the XR has moved on from the revision of the last applied edit. Its Claim can supply the report. */
export function isAppliedOnAnotherRevision(xr: KubeObject, reporter = xr): boolean {
  const [current, applied] = [revisionNameOf(xr), feedbackOf(reporter)?.applied?.compositionRevision];
  return Boolean(current && applied && current !== applied);
}

export const selects = (selector: Json | undefined, labels: JsonObject): boolean =>
  Object.entries(asObject(getPath(selector, ['matchLabels'])) ?? {}).every(([key, value]) => labels[key] === value);

/** Whether Crossplane would move an XR to the newest revision, if that had these labels. */
export function wouldTake(xr: KubeObject, labels: JsonObject): boolean {
  const { compositionUpdatePolicy: policy, compositionRevisionSelector: selector } = machineryOf(xr);
  if (policy === 'Manual') return revisionNameOf(xr) === undefined;
  // Crossplane heeds the selector only where the policy is written out.
  return policy !== 'Automatic' || selects(selector, labels);
}

/**
 * What shows which revisions an object takes: the XR, if the user may read it. Crossplane copies the XR's revision to
 * the Claim only while the policy is Automatic, so a Claim that has one can stand in.
 */
export function revisionHolderOf(pair: Pair): KubeObject | undefined {
  const machinery = machineryOf(pair.object);
  const standIn = { spec: { compositionUpdatePolicy: 'Automatic', ...machinery } };
  const holder = xrOf(pair) ?? (revisionNameOf(pair.object) ? standIn : undefined);
  const isPinned = holder && machineryOf(holder).compositionUpdatePolicy === 'Manual';
  return isPinned ? undefined : holder;
}

export const noRevisionYet = ({ composition, isPartial }: Revisions): Assessment => ({
  state: 'Pending',
  reason: 'NoRevisionYet',
  message: `Crossplane has not ${isPartial ? 'moved the XR to' : 'made'} a revision from the last edit of the Composition ${composition} yet`,
  hints: [`Is Crossplane running? See: ${describeCommand({ kind: 'Composition', name: composition })}`],
});

function awaitedRevision(pair: Pair, holder: KubeObject, revisions: Revisions): Assessment | undefined {
  const current = revisionNameOf(holder);
  // Where the XRD enforces a Composition, the one that a Claim names is not in use.
  if (!xrOf(pair) && !revisions.newestFirst.some(({ name }) => name === current)) return undefined;
  if (revisions.upcoming && wouldTake(holder, revisions.upcoming)) return noRevisionYet(revisions);
  const due = revisions.newestFirst.find(({ labels }) => wouldTake(holder, labels));
  if (!due || !current || due.name === current) return undefined;
  return {
    state: 'Pending',
    reason: 'OldRevision',
    message: `Crossplane has not moved the XR from revision ${current} to ${due.name} yet`,
    hints: ['Crossplane does that when it next reconciles the XR.'],
  };
}

/** A verdict that was reached under an older revision, good or bad, says nothing about the one that is due. */
export function underRevisions(assessment: Assessment, pair: Pair, revisions: Revisions | undefined): Assessment {
  const holder = revisionHolderOf(pair);
  if (!holder || assessment.state === 'Deleted' || assessment.state === 'Paused') return assessment;
  const awaited = revisions && awaitedRevision(pair, holder, revisions);
  if (awaited && assessment.state === 'Applied') return awaited;
  if (awaited) return withHint(awaited, `So far it is ${assessment.state}: ${assessment.message}`);
  if (assessment.state !== 'Applied' || !xrOf(pair) || !isAppliedOnAnotherRevision(holder, pair.object))
    return assessment;
  const message = `Crossplane has not reported on revision ${revisionNameOf(holder)} yet`;
  return { state: 'Pending', reason: 'NotSeen', message };
}
