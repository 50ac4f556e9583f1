import { specOf } from '../kube/object.ts';
import { mayBeV1 } from '../kube/served.ts';
import { lookUpXrd } from '../schema/source.ts';
import type { Draft } from './draft.ts';

/**
 * Tells v1 from v2.0 by the XRD, to which only v2 gives a `scope`. Undefined until the answer has come; Crossplane calls
 * again with it before it acts on a response.
 */
export function askWhetherV1({ request, requirements }: Draft): boolean | undefined {
  if (!mayBeV1(request)) return false;
  const { xrd, selectors } = lookUpXrd(request);
  for (const [key, selector] of selectors) requirements.set(key, selector);
  if (xrd) return !('scope' in specOf(xrd));
  return [...selectors.keys()].every((key) => request.required.has(key)) ? false : undefined;
}
