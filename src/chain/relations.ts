import { matchesGlob } from '../api/match.ts';
import { EXTERNAL_NAME } from '../kube/crossplane-keys.ts';
import { annotationsOf, conditionOf, kindOf, labelsOf, nameOf, namespaceOf, specOf } from '../kube/object.ts';
import { wrappedManifestOf } from '../kube/secrets.ts';
import { timeOf, timestampOf } from '../util/duration.ts';
import { asString, getKey, getPath } from '../util/json.ts';
import type { Call } from './call.ts';
import { LONG_AGO } from './change.ts';
import type { Followed } from './follow.ts';
import { type Mention, mentionsIn } from './mentions.ts';
import { stop, waitFor } from './reasons.ts';
import { withDeadline } from './verdict/deadline.ts';

// Which composed resources name which. It is worked out only while one of them is failing.

/** A provider backs off for up to a minute, so a failure can outlast its cause for this long. */
const RETRY_MS = 120_000;

/**
 * A resource often fails for as long as something that it needs is being built: a Release without its cluster, an
 * autoscaler without its Deployment. While it leads to one that is held, missing or starting, its failure is only a wait.
 */
export function withWaitsForOthers(resources: readonly Followed[], call: Call): readonly Followed[] {
  const isFailing = ({ outcome, health }: Followed) => outcome.phase === 'Failed' && health.healthy === 'False';
  if (!resources.some(isFailing)) return resources;
  const causes = causesAmong(resources, call);
  return resources.map((resource) => {
    const cause = isFailing(resource) ? causes.get(resource) : undefined;
    if (!cause || !(isStarting(cause) || failedBefore(resource, readySince(cause), call.now))) return resource;
    // It needs no deadline of its own, as it ends with the wait for the other.
    const wait = waitFor('AwaitingDependency', cause.name, stop('StillBusy'), { since: timestampOf(call.now) });
    const outcome = {
      ...withDeadline({ ...wait, quote: resource.outcome.quote }, Infinity, LONG_AGO, call),
      evidence: resource.outcome.evidence,
    };
    return { ...resource, outcome, health: { ...resource.health, healthy: 'Unknown' } };
  });
}

const isStarting = ({ outcome, health }: Followed): boolean =>
  outcome.phase === 'Progressing' && health.healthy === 'Unknown' && outcome.reason !== 'Removing';

/** Times have whole seconds, so a failure within that second may have come first. */
function failedBefore({ health, observed = {} }: Followed, time: number, now: Date): boolean {
  const failed = health.at ?? timeOf(conditionOf(observed, 'Synced')?.lastTransitionTime);
  return failed < time || (failed === time && time < now.getTime());
}

function readySince({ observed = {} }: Followed): number {
  const ready = conditionOf(observed, 'Ready');
  return ready?.status === 'True' ? timeOf(ready.lastTransitionTime) : Number.NaN;
}

/** For each resource that leads to one which is starting, or has only just become ready: the nearest such. */
function causesAmong(resources: readonly Followed[], call: Call): Map<Followed, Followed> {
  const namers = namersAmong(resources, call);
  const causes = new Map<Followed, Followed>();
  const isNew = (it: Followed) => call.isLive && call.now.getTime() - readySince(it) < RETRY_MS;
  for (const roots of [resources.filter(isStarting), resources.filter(isNew)]) {
    const queue = roots.map((root) => ({ at: root, root }));
    for (const { at, root } of queue) {
      for (const namer of namers(at).filter((it) => it !== root && !causes.has(it))) {
        causes.set(namer, root);
        queue.push({ at: namer, root });
      }
    }
  }
  return causes;
}

/** Gives the resources that name one. Each mention is looked at once, and found again by a key. */
function namersAmong(resources: readonly Followed[], call: Call): (resource: Followed) => Followed[] {
  const index = new Map<string, { namer: Followed; mention: Mention }[]>();
  const names = new Set(resources.flatMap((resource) => identitiesOf(resource).map(({ name }) => name)));
  for (const namer of resources) {
    for (const mention of mentionsIn(namer.desired ?? namer.observed ?? {})) {
      for (const key of keysOf(mention, names))
        if (!index.get(key)?.push({ namer, mention })) index.set(key, [{ namer, mention }]);
    }
  }
  const take = (key: string, fits: (mention: Mention) => boolean) => {
    const all = index.get(key) ?? [];
    const found = all.filter(({ mention }) => fits(mention));
    if (found.length > 0)
      index.set(
        key,
        all.filter(({ mention }) => !fits(mention)),
      );
    return found.map(({ namer }) => namer);
  };

  return (resource) => {
    const object = resource.desired ?? resource.observed;
    const kind = (object ? kindOf(object) : heldKindOf(resource.name, call)).toLowerCase();
    const isOfKind = (mention: Mention) => kind !== '' && mention.kind.replace(/(id|arn|name)s?$/, '').endsWith(kind);
    const identities = identitiesOf(resource);
    const labels = labelsOf(object ?? {});
    const selects = (it: Mention) =>
      isOfKind(it) && Object.entries(it.labels ?? {}).every(([key, value]) => getKey(labels, key) === value);
    return [
      ...identities.flatMap((it) => take(`name ${it.name}`, (mention) => mayBe(mention, it))),
      ...identities.flatMap(({ name }) => take(`maker ${name}`, () => true)),
      // What has no name yet may be the one that a mention finds nothing for.
      ...(identities.length === 0 ? take('unknown', isOfKind) : []),
      ...['', ...Object.entries(labels).map((label) => label.join('='))].flatMap((label) =>
        take(`label ${label}`, selects),
      ),
    ];
  };
}

function keysOf({ kind, name, labels, isLoose }: Mention, known: ReadonlySet<string | undefined>): string[] {
  if (name === undefined) return [`label ${Object.entries(labels ?? {})[0]?.join('=') ?? ''}`];
  if (known.has(name)) return [`name ${name}`];
  if (isLoose) return [];
  // Operators name the Secrets that they make after their object, as in `orders-app`.
  const stems = kind === 'secret' ? [...name.matchAll(/-/g)].map(({ index }) => name.slice(0, index)) : [];
  return ['unknown', ...stems.filter((stem) => known.has(stem)).map((stem) => `maker ${stem}`)];
}

const isPlainKind = (kind: string): boolean => /^(namespace|providerconfig|serviceaccount)$/.test(kind);

/** Resources of one XR often share a name, so a mention that says its kind counts for that kind alone. */
function mayBe(mention: Mention, identity: Mention): boolean {
  if (mention.namespace && identity.namespace && mention.namespace !== identity.namespace) return false;
  if ((!mention.isLoose && identity.kind.endsWith(mention.kind)) || mention.kind.includes(identity.kind)) return true;
  return !isPlainKind(mention.kind) && !isPlainKind(identity.kind) && !mention.isLoose && mention.kind !== 'configmap';
}

/** The objects that a resource is, wraps or writes, and its name in the real world. */
function identitiesOf({ desired = {}, observed = desired }: Followed): Mention[] {
  const spec = specOf(observed);
  const own = [observed, wrappedManifestOf(observed) ?? {}].map((it) => ({
    kind: kindOf(it).toLowerCase(),
    name: nameOf(it),
    namespace: namespaceOf(it),
  }));
  const written = [spec.writeConnectionSecretToRef, spec.target, { name: spec.secretName }].map((it) => ({
    kind: 'secret',
    name: asString(getPath(it, ['name'])),
    namespace: asString(getPath(it, ['namespace'])),
  }));
  const outside = [spec.name, getPath(spec, ['forProvider', 'name']), annotationsOf(observed)[EXTERNAL_NAME]].map(
    (name) => ({
      kind: kindOf(observed).toLowerCase(),
      name: asString(name),
    }),
  );
  return [...own, ...outside, ...written].filter(({ name }) => name !== undefined);
}

/** The kind that the Input's template gives a resource which it has not made yet. */
const heldKindOf = (name: string, { input, request }: Call): string =>
  kindOf(request.desired.resources.get(name)?.object ?? {}) ||
  (input.program.resources.find(({ glob }) => matchesGlob(glob, name))?.kind ?? '');
