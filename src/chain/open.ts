import { differsPlainly, effectOfApplying, holdsSecretData } from '../kube/apply.ts';
import { EXTERNAL_NAME } from '../kube/crossplane-keys.ts';
import { formatPath } from '../kube/field-path.ts';
import { annotationsOf, conditionOf, generationOf } from '../kube/object.ts';
import { timeOf, timestampOf } from '../util/duration.ts';
import type { Call } from './call.ts';
import { type Change, changeOf, earlierOf, type Need, NO_CHANGE, needsOf, type Origin, unprovable } from './change.ts';
import { isSameEdit } from './edit/edit.ts';
import { CACHE_SECONDS, overtakenAt } from './edit/skipped.ts';
import { withCarried } from './kinds/kind.ts';
import { newReadsOf } from './readers.ts';
import type { Existing } from './resource.ts';
import { isOverdue, isOwnGeneration } from './verdict/deadline.ts';
import { isDoubt } from './verdict/needs.ts';
import { isRenamed } from './write.ts';

/** The change to note on a resource that is written with new content. */
export function openChange(resource: Existing, call: Call): Change {
  if (resource.rules.accepts('Written')) return NO_CHANGE;
  const isBodyChange = changesBody(resource) || newReadsOf(resource).length > 0;
  const doubts = doubtsAboutMetadata(resource, call);
  const origin = originOf(resource, call);
  if (!isBodyChange && doubts.length === 0) return withoutOldName(resource.change, resource, call);

  const last = { ...resource, change: lastChangeOf(resource, call) };
  const carried = carriedFrom(last, call).filter((need) => !isReplaced(need, isBodyChange));
  const opening = isBodyChange
    ? resource.kind.open(last, carried, call)
    : { needs: carried, earlier: earlierOf(last.change) };
  return changeOf(origin, { ...opening, needs: withCarried(doubts, opening.needs) });
}

/** While the cache hides the write, each call opens the change again, and has to open it alike. */
function originOf({ name, digest }: Existing, { edit, memory, now }: Call): Origin {
  const isAgain = memory.notes.recall('sent', name).value === digest && isSameEdit(memory.feedback?.observed, edit);
  const first = isAgain ? memory.reportOn(name).value?.changed?.since : undefined;
  return {
    edit: edit.generation,
    since: now.getTime() - timeOf(first) < CACHE_SECONDS * 1000 && first ? first : timestampOf(now),
  };
}

/** Crossplane's cache may have hidden a write, whose update may be running. Only the generation can rule that out. */
export function withHiddenWrite(change: Change, resource: Existing, { edit, now }: Call): Change {
  const generation = (generationOf(resource.observed) ?? 0) + (changesBody(resource) ? 1 : 0);
  const needs = needsOf(change);
  const known = needs.flatMap((need) =>
    need.is === 'Generation' && !need.isMet && need.generation < (generationOf(resource.observed) ?? 0)
      ? need.generation
      : [],
  );
  const own: Need = {
    is: 'Generation',
    generation: Math.min(generation, overtakenAt(edit.skip, resource.name, resource.observed) ?? Infinity, ...known),
  };
  const earlier = resource.kind.afterHiddenWrite?.(resource) ?? { ...earlierOf(change), is: 'Running' };
  return changeOf(
    { edit: edit.generation, since: timestampOf(now) },
    { needs: [own, ...needs.filter(({ is }) => is !== 'Generation')], earlier },
  );
}

/** The last change as far as it has got, measured against what it asked for. */
function lastChangeOf(resource: Existing, call: Call): Change {
  // What a creation was asked for can no longer be told from what has been initialised since.
  if (resource.change.is !== 'Open' || resource.change.needs.some(({ is }) => is === 'Creation'))
    return resource.change;
  const now = resource.mirror();
  const then = { ...now, want: now.owned() ?? now.held };
  const changed = new Set(newReadsOf(resource).map(({ path }) => formatPath(path)));
  const all = resource.reading.all.map((read) =>
    changed.has(formatPath(read.path)) ? { ...read, wanted: undefined } : read,
  );
  return advanceChange({ ...resource, mirror: () => then, reading: { ...resource.reading, all } }, call);
}

/** The last change of a resource that the API server holds, brought up to date with what the resource shows now. */
export function advanceChange(resource: Existing, call: Call): Change {
  const { change, kind } = resource;
  return change.is === 'Open' ? changeOf(change, kind.advance(change, resource, call)) : change;
}

/** What a new change takes over from the last: every need but a doubt that is past its deadline. */
function carriedFrom(resource: Existing, call: Call): Need[] {
  const { change, rules } = resource;
  if (change.is !== 'Open') return [];
  const isOwn = isOwnGeneration(change, call.edit);
  return change.needs.flatMap((need): Need[] => {
    const since = need.since ?? (isOwn ? undefined : change.since);
    const carried: Need = { ...need, from: need.from ? 'Older' : 'Last', since };
    if (!isOverdue(since, rules.deadline, call)) return [carried];
    if (isDoubt(need, resource, call)) return [];
    // Whatever it overtook is long over.
    return [
      carried.is === 'Value' && carried.outlook === 'Sure'
        ? { ...carried, outlook: 'Overdue', overtaken: undefined }
        : carried,
    ];
  });
}

/** Each write finds anew whether the name is ignored. A record that was lost says nothing against a whole new change. */
const isReplaced = (need: Need, isBodyChange: boolean): boolean =>
  need.is === 'Unprovable' && (need.why === 'NameIgnored' || (need.why === 'RecordDamaged' && isBodyChange));

function withoutOldName(change: Change, resource: Existing, call: Call): Change {
  if (change.is !== 'Open') return NO_CHANGE;
  const needs = change.needs.filter((need) => !isReplaced(need, false) || isRenamed(resource, call));
  return changeOf(change, { needs, earlier: change.earlier });
}

function changesBody({ desired, hasSameBody, observed, stamps }: Existing): boolean {
  if (!holdsSecretData(desired, observed)) return true;
  if (hasSameBody) return false;
  if (differsPlainly(desired, observed)) return true;
  const { body, ownersKnown } = effectOfApplying(desired, observed);
  return body === 'Change' || (body === 'Unsure' && (stamps.digest !== undefined || ownersKnown));
}

function doubtsAboutMetadata(resource: Existing, call: Call): Need[] {
  const { desired, observed } = resource;
  const [want, held] = [desired, observed].map((object) => annotationsOf(object)[EXTERNAL_NAME]);
  // A new external name raises no generation.
  const isRepointed =
    !!want &&
    !!held &&
    want !== held &&
    !!resource.kind.wantsStamps &&
    conditionOf(observed, 'Ready')?.status === 'True';
  return [
    ...(isRenamed(resource, call) ? [unprovable('NameIgnored')] : []),
    ...(isRepointed ? [unprovable('ExternalNameChanged')] : []),
  ];
}
