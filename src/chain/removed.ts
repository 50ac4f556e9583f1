import type { ResourceSelector } from '../api/call.ts';
import { ANNOTATION_PREFIX, type ResourceReport } from '../api/feedback.ts';
import { apiVersionOf, type KubeObject, kindOf, metadataOf, nameOf, namespaceOf, uidOf } from '../kube/object.ts';
import { MOST_REMOVALS, type Removal } from '../memory/notes.ts';
import { timestampOf } from '../util/duration.ts';
import { asList, asString } from '../util/json.ts';
import { once } from '../util/once.ts';
import { listOf } from '../util/words.ts';
import { type Call, rulesFor } from './call.ts';
import { outcome } from './reasons.ts';
import type { FollowedResource } from './resource.ts';

const DELETING = { healthy: 'Unknown', reason: 'Deleting', message: 'it is being deleted' } as const;

/**
 * Crossplane stops showing a resource once it has asked for its deletion. So its reference is noted, and it is fetched
 * as a required resource until it is gone. Gives those that Crossplane no longer shows, and that still exist.
 */
export function followRemoved(shown: readonly FollowedResource[], call: Call): FollowedResource[] {
  const { memory, next, edit, now } = call;
  if (!call.isLive) return [];
  const since = timestampOf(now);
  const names = new Set(shown.map(({ name }) => name));
  // The reports know the references too, should the call that saw a resource go have failed to store its notes.
  const reported = memory.feedback?.resources.filter(({ name }) => !names.has(name)) ?? [];
  const known = [...reported.flatMap((report) => removalOfReported(report, since)), ...(memory.notes.removing ?? [])];
  const noted = new Map(known.map((removal) => [removal.name, removal]));

  const composedUids = once(() => new Set([...call.request.observed.resources.values()].map((it) => uidOf(it.object))));
  const hidden = [...noted.values()].flatMap((removal) => {
    if (names.has(removal.name)) return [];
    const rules = rulesFor(removal.name, removal.ref, call);
    if (rules.accepts('Written')) return [];
    // Asking for a kind that has been uninstalled fails every reconcile, so the asking has to end.
    if (!rules.isOverdue(removal.since))
      return fetch(removal, composedUids(), call).map((object) => ({ removal, object }));
    next.xr.doubt = { edit: edit.key, reason: 'StillExists', resource: removal.name };
    return [];
  });
  const leaving = shown.flatMap(({ name, observed, outcome }) =>
    observed && outcome.reason === 'Removing'
      ? [{ name, ref: refOf(observed), uid: uidOf(observed), since: noted.get(name)?.since ?? since }]
      : [],
  );

  const removing = [...hidden.map(({ removal }) => removal), ...leaving].sort((a, b) => (a.name < b.name ? -1 : 1));
  if (removing.length > MOST_REMOVALS) next.xr.doubt = { edit: edit.key, reason: 'MemoryOverflowed' };
  if (removing.length > 0) next.xr.removing = removing.slice(0, MOST_REMOVALS);
  return hidden.map(({ removal: { name, ref }, object }) => {
    const finalizers = asList(metadataOf(object).finalizers).flatMap((it) => asString(it) ?? []);
    const { apiVersion, kind, ...metadata } = ref;
    return {
      name,
      health: DELETING,
      outcome: outcome('Removing', finalizers.length > 0 ? `held by ${listOf(finalizers)}` : 'being deleted'),
      blocks: true,
      stamps: { edit: {} },
      observed: { apiVersion, kind, metadata },
    };
  });
}

const refOf = (object: KubeObject): Removal['ref'] => ({
  apiVersion: apiVersionOf(object),
  kind: kindOf(object),
  name: nameOf(object) ?? '',
  namespace: namespaceOf(object),
});

/** Only a resource that has been written has evidence. The kind of any other may not exist. */
function removalOfReported({ name, ref, evidence }: ResourceReport, since: string): Removal[] {
  const known = refOf({ ...ref, metadata: { name: ref?.name, namespace: ref?.namespace } });
  return evidence && known.apiVersion && known.kind && known.name ? [{ name, ref: known, since }] : [];
}

/** The object if it still exists, or an empty one while Crossplane has yet to answer. */
function fetch(
  { name, ref, uid }: Removal,
  composedUids: Set<string | undefined>,
  { request, asked }: Call,
): KubeObject[] {
  const selectors = new Map<string, ResourceSelector>([[`${ANNOTATION_PREFIX}removed-${name}`, ref]]);
  // Crossplane v1 finds a namespaced object only by the key of its cache.
  if (ref.namespace && !request.capabilities.has('RequiredResources')) {
    const { namespace, ...rest } = ref;
    selectors.set(`${ANNOTATION_PREFIX}key-of-removed-${name}`, { ...rest, name: `${namespace}/${ref.name}` });
  }
  for (const [key, selector] of selectors) asked.resources.set(key, selector);
  const answers = [...selectors.keys()].map((key) => request.required.get(key));
  if (answers.includes(undefined)) return [{}];

  const isIt = (object: KubeObject) =>
    nameOf(object) === ref.name && namespaceOf(object) === ref.namespace && (uid ?? uidOf(object)) === uidOf(object);
  // Another resource of the Composition may have taken its name.
  const found = answers.flatMap((items) => items ?? []).find((it) => isIt(it) && !composedUids.has(uidOf(it)));
  return found ? [found] : [];
}
