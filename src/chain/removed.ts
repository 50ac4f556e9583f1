import type { Requirements, ResourceSelector } from '../api/call.ts';
import { ANNOTATION_PREFIX, type ResourceReport } from '../api/feedback.ts';
import {
  apiVersionOf,
  conditionOf,
  groupOf,
  type KubeObject,
  kindOf,
  metadataOf,
  nameOf,
  namespaceOf,
  uidOf,
} from '../kube/object.ts';
import { isServed, selectorByName } from '../kube/served.ts';
import { MOST_REMOVALS, type Removal, type XrNotes } from '../memory/notes.ts';
import { timestampOf } from '../util/duration.ts';
import { asList, asString } from '../util/json.ts';
import { once } from '../util/once.ts';
import { listOf } from '../util/words.ts';
import type { Call } from './call.ts';
import type { Followed } from './follow.ts';
import { stop, waitFor } from './reasons.ts';
import { Rules } from './rules.ts';
import { withDeadline } from './verdict/deadline.ts';

const DELETING = { healthy: 'Unknown', reason: 'Deleting', message: 'it is being deleted' } as const;

interface Removals {
  /** Those that Crossplane no longer shows, and that still exist. */
  resources: Followed[];
  notes: XrNotes;
  requirements: Requirements;
}

/**
 * Crossplane stops showing a resource once it has asked for its deletion. So its reference is noted, and it is fetched
 * as a required resource until it is gone.
 */
export function followRemoved(shown: readonly Followed[], call: Call): Removals {
  const { memory, edit } = call;
  const requirements = { resources: new Map<string, ResourceSelector>(), schemas: new Map() };
  const since = timestampOf(call.now);
  const names = new Set(shown.map(({ name }) => name));
  // The reports know the references too, should the call that saw a resource go have failed to store its notes.
  const reported = memory.feedback?.resources.filter(({ name }) => !names.has(name)) ?? [];
  const known = [...reported.flatMap((report) => removalOfReported(report, since)), ...(memory.notes.removing ?? [])];
  const noted = new Map(call.isLive ? known.map((removal) => [keyOf(removal.ref), removal]) : []);

  const composedUids = once(() => new Set([...call.request.observed.resources.values()].map((it) => uidOf(it.object))));
  const shownKeys = once(() => new Set(shown.map(({ observed = {} }) => keyOf(refOf(observed)))));
  const hidden = [...noted.values()].flatMap((removal) => {
    const rules = new Rules(call.input.settings.applied, { name: removal.name, object: removal.ref });
    if (shownKeys().has(keyOf(removal.ref)) || rules.accepts('Written')) return [];
    // Another resource of the Composition may have taken its name.
    const object = fetch(removal, requirements, call).find((it) => !composedUids().has(uidOf(it) ?? ''));
    // The Composition may have made a new resource under the same name.
    const name = names.has(removal.name) ? `${removal.name} (${removal.ref.name})` : removal.name;
    return object ? [{ removal, resource: stillThere({ ...removal, name }, object, rules, call) }] : [];
  });
  const leaving = shown.flatMap(({ name, observed, desired, outcome }) =>
    call.isLive && observed && !desired && outcome.reason !== 'ComposedLater'
      ? [{ name, ref: refOf(observed), uid: uidOf(observed), since: noted.get(keyOf(refOf(observed)))?.since ?? since }]
      : [],
  );

  // What a person has accepted is followed no further.
  const open = hidden.filter(({ resource }) => !edit.isAccepted || resource.outcome.phase !== 'Unverified');
  const removing = [...open.map(({ removal }) => removal), ...leaving].sort((a, b) => (a.name < b.name ? -1 : 1));
  const notes: XrNotes = { removing: removing.length > 0 ? removing.slice(0, MOST_REMOVALS) : undefined };
  if (removing.length > MOST_REMOVALS) notes.doubt = { edit: edit.generation, since, reason: 'MemoryOverflowed' };
  return { resources: open.map(({ resource }) => resource), notes, requirements };
}

function stillThere({ name, ref, since }: Removal, object: KubeObject, rules: Rules, call: Call): Followed {
  const finalizers = asList(metadataOf(object).finalizers).flatMap((it) => asString(it) ?? []);
  const how = finalizers.length > 0 ? `held by ${listOf(finalizers)}` : 'being deleted';
  const { apiVersion, kind, ...metadata } = ref;
  return {
    name,
    health: DELETING,
    outcome: withDeadline(waitFor('Removing', how, stop('StillExists'), { since }), rules.deadline, since, call),
    blocks: true,
    stamps: { edit: {} },
    observed: { apiVersion, kind, metadata },
    notes: {},
  };
}

const keyOf = ({ apiVersion, kind, namespace = '', name }: Removal['ref']): string =>
  `${kind}.${groupOf({ apiVersion })}/${namespace}/${name}`;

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
  { ref, uid }: Removal,
  asked: { resources: Map<string, ResourceSelector>; schemas: Map<string, ResourceSelector> },
  { request, xr }: Call,
): KubeObject[] {
  // To ask for a kind that has been uninstalled fails the whole reconcile. Before v2.2, only that failure tells.
  const isThere = !hasNoMatchFor(ref, xr) && isServed(ref, request, asked.schemas, request.required.values());
  if (!isThere) return isThere === undefined ? [{}] : [];
  const selector = selectorByName(ref, request);
  if (!selector) return [];
  const key = `${ANNOTATION_PREFIX}removed-${keyOf(ref)}`;
  asked.resources.set(key, selector);
  const isIt = (object: KubeObject) =>
    nameOf(object) === ref.name && namespaceOf(object) === ref.namespace && (uid ?? uidOf(object)) === uidOf(object);
  return request.required.get(key)?.filter(isIt) ?? [{}];
}

function hasNoMatchFor({ apiVersion, kind }: Removal['ref'], xr: KubeObject): boolean {
  const error = asString(conditionOf(xr, 'Synced')?.message) ?? '';
  return error.includes(`no matches for kind "${kind}"`) || error.includes(`no matches for ${apiVersion},`);
}
