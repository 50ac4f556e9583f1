import { ANNOTATION_PREFIX } from '../api/feedback.ts';
import { isLive, nameOf, specOf } from '../kube/object.ts';
import { asList, asString, getPath } from '../util/json.ts';
import { type Draft, isModern } from './draft.ts';

const KEY = `${ANNOTATION_PREFIX}xrd-versions`;
const CRD_OF_XRDS = {
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  name: 'compositeresourcedefinitions.apiextensions.crossplane.io',
};

/** A request from a live v1 cluster looks like that of a legacy XR on v2.0 or v2.1, which state no capabilities either. */
export function mayBeV1({ request }: Draft): boolean {
  const xr = request.observed.composite.object;
  return request.capabilities.size === 0 && isLive(xr) && !isModern(xr);
}

/**
 * Settles that doubt by asking which versions of XRD the cluster serves. Undefined until the answer has come; Crossplane
 * calls again with it before it acts on a response.
 */
export function askWhetherV1(draft: Draft): boolean | undefined {
  if (!mayBeV1(draft)) return false;
  draft.requirements.set(KEY, CRD_OF_XRDS);
  return draft.request.required.get(KEY)?.some((crd) => {
    const versions = asList(specOf(crd).versions).map((version) => asString(getPath(version, ['name'])));
    return nameOf(crd) === CRD_OF_XRDS.name && versions.every((name) => name?.startsWith('v1'));
  });
}
