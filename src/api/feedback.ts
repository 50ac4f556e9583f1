import type { JsonObject } from '../util/json.ts';
import type { Truth } from './call.ts';
import type { HoldReason, ProblemReason } from './reasons.ts';

export const ANNOTATION_PREFIX = 'feedback.fn.crossplane.io/';

/** On a Claim or XR, with a generation as its value: a person has checked, so that its Unverified becomes Applied. */
export const ACCEPT_UNVERIFIED = `${ANNOTATION_PREFIX}accept-unverified`;

export type Phase = 'Applied' | 'Progressing' | 'Failed' | 'Paused' | 'Unverified';
export type Evidence = 'Written' | 'Acknowledged' | 'Confirmed';

export interface Health {
  healthy: Truth;
  reason: string;
  /** Our own words, stable while the cause is. */
  message: string;
  /** The object's words, which may hold secrets. The report cleans and shortens them, or leaves them out. */
  quote?: string;
  /** For a failure that names no generation: when its controller last reported it, in milliseconds since 1970. */
  at?: number;
}

/** One edit of the top object: the Claim, else the XR. */
export type Edit = {
  uid?: string;
  intentDigest?: string;
  claimGeneration?: number;
  claimResourceVersion?: string;
  compositeGeneration?: number;
  compositeResourceVersion?: string;
  compositionRevision?: string;
  /** When the function first saw it. */
  observedTime?: string;
};

export type ResourceReport = {
  name: string;
  ref?: { apiVersion: string; kind: string; name?: string; namespace?: string };
  phase: Phase;
  evidence?: Evidence;
  healthy: Truth;
  reason: string;
  message: string;
  lastTransitionTime: string;
  /** Only on a resource that the present edit changed. `took` is in seconds, and comes once it is Applied. */
  changed?: { paths: string[]; since: string; took?: number };
  /** The paths below `forProvider` at which the cloud differs from the spec. */
  drift?: string[];
};

export type PublishedDetails = { lastPublishedTime: string; keys: string[]; digest?: string };

/** `status.feedback` of the XR, which Crossplane copies to the Claim. */
export type Feedback = {
  phase: Phase;
  /** The first blocker's reason, or else Applied, and the message of the Applied condition. */
  reason?: string;
  message?: string;
  /** The phase has been Failed for long enough that the error is no passing one. */
  failing?: boolean;
  /** When the details of a wait were last written. */
  refreshedTime?: string;
  observed?: Edit;
  applied?: Edit & { evidence?: Evidence; appliedTime?: string };
  summary: string;
  resources: ResourceReport[];
  /** Output of the Input that is left out until its data arrives. */
  awaiting?: string[];
  connectionDetails?: PublishedDetails;
  /** What one call must tell the next. Not for clients. */
  memory?: JsonObject;
};

/** Part of the Input that did not take effect. It shows on the FeedbackConfigured condition. */
export interface Problem {
  reason: ProblemReason;
  /** Names the place and the fix, and is the same on every call while the cause is. */
  message: string;
}

/** Why a resource, a status field or a connection key is not as the Input asks. */
export interface Hold {
  /**
   * - `Awaited`: its data has yet to arrive.
   * - `Broken`: the Input is at fault.
   * - `NotYet`: its `when` reads observed data and is false, and it does not exist.
   * - `NotWanted`: its `when` reads only the user's intent and is false, and nothing says what becomes of it.
   * - `Kept`: its `when` is false, and it stays on purpose.
   */
  cause: 'Awaited' | 'Broken' | 'NotYet' | 'NotWanted' | 'Kept';
  reason: HoldReason | ProblemReason;
  message: string;
}
