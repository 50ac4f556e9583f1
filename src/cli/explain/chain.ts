import type { Feedback, ResourceReport } from '../../api/feedback.ts';
import { conditionOf, generationOf, type KubeObject, namespaceOf, uidOf } from '../../kube/object.ts';
import { asString, type JsonObject } from '../../util/json.ts';
import { asReported, assess } from '../assess/assess.ts';
import { type Assessment, hintOf } from '../assess/assessment.ts';
import { claimRefOf, feedbackOf, partnerRefOf, refTo, xrRefOf } from '../assess/pair.ts';

/** Where related objects are looked up: a cluster, or the documents that were piped in. */
export interface Source {
  partnerOf(object: KubeObject): Promise<KubeObject | undefined>;
  /** The object, if it is an XR; a string says why it is out of reach. */
  nestedXr(ref: JsonObject, namespace: string | undefined): Promise<KubeObject | string | undefined>;
}

export interface Link {
  apiVersion?: string;
  kind?: string;
  namespace?: string;
  name?: string;
  generation?: number;
}

export type ExplainedResource = ResourceReport & { nested?: Chain; note?: string };

/** One Claim or XR, all the way down. This is also what `-o json` prints. */
export type Chain = Pick<Assessment, 'state' | 'reason' | 'message' | 'hints' | 'times'> &
  Pick<Feedback, 'observed' | 'applied' | 'awaiting'> & {
    hint?: string;
    /** What Pods and Events add, for this object and all below it. */
    causes?: string[];
    claim?: Link;
    composite?: Link;
    summary?: string;
    /** True if the resources are as reported for an earlier edit. */
    outdated: boolean;
    /** What FeedbackConfigured complains of. */
    problem?: string;
    resources: ExplainedResource[];
  };

const linkOf = (object: KubeObject): Link => ({ ...refTo(object), generation: generationOf(object) });

const identityOf = (object: KubeObject): string => JSON.stringify(linkOf(object));

function linksOf(object: KubeObject, partner: KubeObject | undefined): Pick<Chain, 'claim' | 'composite'> {
  const ref = partnerRefOf(object);
  const other = partner ? linkOf(partner) : ref && linkOf({ ...ref, metadata: ref });
  if (xrRefOf(object)) return { claim: linkOf(object), composite: other };
  // Render prints an XR without its spec, so only the report tells of a Claim.
  const unnamed = !claimRefOf(object) && feedbackOf(object)?.observed?.claimGeneration !== undefined;
  return { claim: unnamed ? {} : other, composite: linkOf(object) };
}

/** Render's output has no spec to compare the report with, and its one call is always about the edit that it was given. */
const isRendered = (object: KubeObject): boolean => !uidOf(object) || !generationOf(object);

async function explainResource(resource: ResourceReport, source: Source, above: KubeObject[]) {
  const parent = above.at(-1) ?? {};
  const namespace = xrRefOf(parent) ? undefined : namespaceOf(parent);
  const nested = resource.ref && (await source.nestedXr(resource.ref, namespace));
  if (typeof nested === 'string') return { ...resource, note: nested };
  if (!nested || above.map(identityOf).includes(identityOf(nested))) return resource;
  return { ...resource, nested: await chainOf(nested, source, above) };
}

export async function chainOf(object: KubeObject, source: Source, above: KubeObject[] = []): Promise<Chain> {
  const partner = await source.partnerOf(object);
  const feedback = feedbackOf(object);
  const assessment =
    feedback && isRendered(object) ? asReported(feedback) : assess({ object, partner }, {}, new Date());
  const configured = conditionOf(object, 'FeedbackConfigured');
  const outdated = feedback !== undefined && !assessment.resources;
  const resources = (feedback?.resources ?? [])
    .map((entry) => (outdated ? { ...entry, changed: undefined } : entry))
    .map((entry) => explainResource(entry, source, [...above, object]));
  return {
    ...linksOf(object, partner),
    state: assessment.state,
    reason: assessment.reason,
    message: assessment.message,
    hints: assessment.hints,
    hint: hintOf(assessment),
    times: assessment.times,
    problem: feedback && configured?.status === 'False' ? asString(configured.message) : undefined,
    observed: feedback?.observed,
    applied: feedback?.applied,
    summary: feedback?.summary,
    awaiting: feedback?.awaiting,
    outdated,
    resources: await Promise.all(resources),
  };
}
