import { Mistake } from '../cel/values.ts';
import { groupOf, type KubeObject, kindOf, nameOf, namespaceOf } from '../kube/object.ts';
import type { Path } from '../util/json.ts';
import { listOf, shortened } from '../util/words.ts';
import { type Draft, desiredOf, namesOf } from './draft.ts';
import { hold } from './hold.ts';
import type { Shortfalls } from './shortfalls.ts';

const LABEL = /^[a-z\d]([a-z\d-]*[a-z\d])?$/;

/** Holds the resources to which the Input gives a `metadata.name` that would fail the reconcile or that another has. */
export function holdBadNames(draft: Draft, shortfalls: Shortfalls): void {
  const named = [...draft.changes].flatMap(([name, it]) => (it && isNamedHere(draft, name, it.object) ? [name] : []));
  if (named.length === 0) return;
  const sharers = sharersByIdentity(draft);
  for (const name of named) {
    const object = desiredOf(draft, name)?.object as KubeObject;
    const fault = faultOf(object) ?? clashOf(object, sharers.get(identityOf(draft, object)) ?? []);
    const at: Path = [name, 'metadata', 'name'];
    const why = fault && shortfalls.holdFor([{ at, cause: new Mistake(fault, 'InvalidResource') }]);
    if (why) hold(draft, name, why);
  }
}

/** Crossplane keeps a resource in the namespace where it is, and puts all of a namespaced XR's into the XR's own. */
export function reportIgnoredNamespaces({ changes, request }: Draft, shortfalls: Shortfalls): void {
  const home = namespaceOf(request.observed.composite.object);
  for (const [name, resource] of changes) {
    const wanted = resource && namespaceOf(resource.object);
    if (!wanted || wanted === namespaceOf(request.desired.resources.get(name)?.object ?? {})) continue;
    const actual = home ?? namespaceOf(request.observed.resources.get(name)?.object ?? {});
    if (!actual || actual === wanted) continue;
    const fault = home
      ? `Crossplane puts it into the XR's namespace, ${actual}, and not into ${wanted}; leave the namespace out`
      : `Crossplane does not move it from ${actual} to ${wanted}; to replace it, give it a new name in the Composition`;
    shortfalls.report({ at: [name, 'metadata', 'namespace'], cause: new Mistake(fault, 'InvalidResource') });
  }
}

/** A name that the resource has already is proven, and one that an earlier step gave is that step's affair. */
function isNamedHere({ request, frozen }: Draft, name: string, object: KubeObject): boolean {
  const others = [request.observed, request.desired].map(({ resources }) => nameOf(resources.get(name)?.object ?? {}));
  return !frozen.has(name) && Boolean(nameOf(object)) && !others.includes(nameOf(object));
}

function faultOf(object: KubeObject): string | undefined {
  const name = nameOf(object) ?? '';
  const checked = groupOf(object) === 'rbac.authorization.k8s.io' ? name.replaceAll(':', '') : name;
  if (checked.length <= 253 && checked.split('.').every((label) => LABEL.test(label))) return undefined;
  const rule = 'up to 253 lower-case letters, digits, "-" and ".", with a letter or digit at each end';
  return `${JSON.stringify(shortened(name, 100))} is not a valid name; it must be ${rule}`;
}

function clashOf(object: KubeObject, sharers: string[]): string | undefined {
  if (sharers.length < 2) return undefined;
  return `${listOf(sharers)} would all be the ${kindOf(object)} ${nameOf(object)}; give each its own metadata.name`;
}

function sharersByIdentity(draft: Draft): Map<string, string[]> {
  const sharers = new Map<string, string[]>();
  for (const name of namesOf(draft).sort()) {
    const identity = identityOf(draft, desiredOf(draft, name)?.object ?? {});
    if (!sharers.get(identity)?.push(name)) sharers.set(identity, [name]);
  }
  return sharers;
}

/** A namespaced XR puts all that it composes into its own namespace. */
function identityOf({ request }: Draft, object: KubeObject): string {
  const namespace = namespaceOf(request.observed.composite.object) ?? namespaceOf(object);
  return `${groupOf(object)} ${kindOf(object)} ${namespace} ${nameOf(object)}`;
}
