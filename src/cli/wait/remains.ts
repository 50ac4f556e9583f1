import { RESOURCE_NAME } from '../../kube/crossplane-keys.ts';
import { annotationsOf, type KubeObject, labelsOf, namespaceOf, uidOf } from '../../kube/object.ts';
import { asString } from '../../util/json.ts';
import { isBeingDeleted } from '../assess/deletion.ts';
import { claimRefOf, controllerOf } from '../assess/pair.ts';
import { isClaimType } from '../cluster/discovery.ts';
import type { ObjectKey } from '../cluster/object-key.ts';
import { type Search, search } from '../cluster/search.ts';
import type { LiveCluster } from '../live/live-cluster.ts';
import { OutOfReach } from '../live/mirror.ts';

const COMPOSITE = 'crossplane.io/composite';

/** The labels that Crossplane puts on all that is below an object, at any depth. A key with no name stands for any. */
function labelsBelow(key: ObjectKey, last: KubeObject | undefined): Record<string, string | undefined> {
  const name = key.name || undefined;
  if (!isClaimType(key.type)) return { [COMPOSITE]: (last && asString(labelsOf(last)[COMPOSITE])) ?? name };
  return { 'crossplane.io/claim-namespace': key.namespace, 'crossplane.io/claim-name': name };
}

type Found = Search['found'];

/** What a search has found, by the values of some labels. */
function groupedBy(labels: string[], found: Found): Map<string, Found> {
  const groups = new Map<string, Found>();
  for (const one of found) {
    const values = labels.map((label) => labelsOf(one.object)[label]).join('/');
    const group = groups.get(values) ?? [];
    groups.set(values, group);
    group.push(one);
  }
  return groups;
}

/**
 * Finds what is left of an object whose references can no longer be followed, as it or an XR below it has gone unseen.
 * With background deletion that takes a moment, while the cloud's resources can stay for many minutes.
 */
export class Remains {
  private readonly groups = new Map<string, Map<string, Found>>();

  /** With `sharesSearch`, one search serves many objects. */
  constructor(
    private readonly live: LiveCluster,
    private readonly sharesSearch: boolean,
  ) {}

  /** `last` is the object as it was last seen, if it ever was. */
  of(key: ObjectKey, last: KubeObject | undefined): Omit<Search, 'found'> & { keys: ObjectKey[] } {
    const labels = Object.entries(labelsBelow(key, last));
    const terms = labels.map(([label, value]) => (value === undefined ? label : `${label}=${value}`));
    const selector = this.sharesSearch ? COMPOSITE : terms.join(',');
    const namespace = key.type.namespaced && !isClaimType(key.type) ? key.namespace : undefined;
    const ask = () => search(this.live.cluster, selector, namespace);
    const question = `search ${selector} ${namespace}`;
    const { found, closed, skipped } = this.live.answer(question, ask);
    const known = labels.filter(([, value]) => value !== undefined);
    const names = known.map(([label]) => label);
    const groups = this.groups.get(`${question} ${names}`) ?? groupedBy(names, found);
    this.groups.set(`${question} ${names}`, groups);
    const labelled = groups.get(known.map(([, value]) => value).join('/')) ?? [];
    return { closed, skipped, keys: labelled.filter((one) => this.isLeftOf(key, one)).map((one) => one.key) };
  }

  /** The labels do not name a kind, so what belongs to a living namesake of another kind has them too. */
  private isLeftOf(top: ObjectKey, { key, object }: Found[number]): boolean {
    try {
      const owner = controllerOf(object);
      if (owner) return this.isGone(owner, namespaceOf(object));
      // What was orphaned on purpose stays for good, so it holds up only a wait that names its object.
      const isOrphan = top.name !== '' && RESOURCE_NAME in annotationsOf(object);
      if (!key.type.categories.includes('composite')) return isBeingDeleted(object) || isOrphan;
      const claim = claimRefOf(this.live.get(key) ?? {});
      return claim ? claim.kind === top.type.kind && this.isGone(claim) : isBeingDeleted(object);
    } catch (error) {
      if (error instanceof OutOfReach) return true;
      throw error;
    }
  }

  private isGone(ref: KubeObject, home?: string): boolean {
    const key = this.live.locate(ref, home);
    const object = key && this.live.get(key);
    return !object || (ref.uid ?? uidOf(object)) !== uidOf(object);
  }
}
