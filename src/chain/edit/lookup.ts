import type { FunctionRequest, ResourceSelector } from '../../api/call.ts';
import { ANNOTATION_PREFIX } from '../../api/feedback.ts';
import type { ChainSettings } from '../../input/chain-schema.ts';
import { isLive, type KubeObject, nameOf, namespaceOf, specOf } from '../../kube/object.ts';
import { asObject, asString, isObject, type JsonObject } from '../../util/json.ts';

const BY_NAMESPACE = `${ANNOTATION_PREFIX}claim`;
const BY_CACHE_KEY = `${ANNOTATION_PREFIX}claim-by-key`;

export type ClaimRef = Required<Omit<ResourceSelector, 'labels'>>;

export interface ClaimLookup {
  /** Absent for an XR that has no Claim. */
  ref?: ClaimRef;
  /** False until Crossplane has answered. */
  answered: boolean;
  claim?: KubeObject;
  required?: [string, ResourceSelector];
  context?: JsonObject;
}

/**
 * Crossplane v1 finds a Claim only as "<namespace>/<name>", render only by name and namespace, and v2.4 watches what
 * the last response asks for by name and namespace, which doubles the cost of an edit to its circuit breaker.
 */
export function lookUpClaim(request: FunctionRequest, settings: ChainSettings): ClaimLookup {
  const xr = request.observed.composite.object;
  const ref = claimRefOf(xr);
  if (!ref) return { answered: true };
  const ask = (key: string, selector: ResourceSelector): ClaimLookup => {
    const answer = request.required.get(key);
    const claim = answer?.find((item) => nameOf(item) === ref.name && namespaceOf(item) === ref.namespace);
    return { ref, answered: answer !== undefined, claim, required: [key, selector] };
  };

  const mode = settings.claim?.lookup ?? 'Auto';
  if (mode === 'Watch' || !isLive(xr)) return ask(BY_NAMESPACE, ref);

  const carried = request.context[BY_NAMESPACE];
  if (carried !== undefined) return { ref, answered: true, claim: asObject(carried) };
  const supported = ask(BY_NAMESPACE, ref);
  if (supported.answered) {
    return { ...supported, required: undefined, context: { [BY_NAMESPACE]: supported.claim ?? null } };
  }
  if (mode === 'Namespaced') return supported;

  const { namespace, name, ...type } = ref;
  const byKey = ask(BY_CACHE_KEY, { ...type, name: `${namespace}/${name}` });
  return byKey.answered && !byKey.claim ? { ...supported, answered: true } : byKey;
}

function claimRefOf(xr: KubeObject): ClaimRef | undefined {
  const { claimRef } = specOf(xr);
  if (!isObject(claimRef)) return undefined;
  const text = (key: string) => asString(claimRef[key]) ?? '';
  const ref = { apiVersion: text('apiVersion'), kind: text('kind'), namespace: text('namespace'), name: text('name') };
  // Asking for an unknown kind would fail the reconcile.
  return ref.apiVersion && ref.kind && ref.name ? ref : undefined;
}
