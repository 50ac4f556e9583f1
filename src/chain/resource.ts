import type { ConnectionDetails } from '../api/call.ts';
import type { Health, Hold } from '../api/feedback.ts';
import { type KubeObject, metadataOf } from '../kube/object.ts';
import type { Content } from '../memory/digest.ts';
import type { ChangeRecord } from '../memory/record.ts';
import type { Stamps } from '../memory/stamps.ts';
import { asString } from '../util/json.ts';
import type { AppliedRules } from './applied-rules.ts';
import type { Call } from './call.ts';
import type { Outcome } from './reasons.ts';
import type { Witnessing } from './witness/rules.ts';

/** What a resource has to do with the data in Secrets and ConfigMaps. */
export interface Reading extends Pick<Stamps, 'changes' | 'reads'> {
  /** It reads data that an Object has yet to write, so whatever it does now is done with the old data. */
  readsOldData?: boolean;
}

/** A desired resource that exists. */
export interface Existing extends Omit<Content, 'object'> {
  name: string;
  desired: KubeObject;
  observed: KubeObject;
  details: ConnectionDetails;
  /** Those on the observed copy. */
  stamps: Stamps;
  /** Has the counts that it should be stamped with now. */
  reading: Reading;
  /** What is known of its last change. */
  record: ChangeRecord;
  health: Health;
  rules: AppliedRules;
  witnessing(): Witnessing;
}

/** A resource that is desired, observed, or held back by the Input. */
export type Candidate = Omit<Existing, 'desired' | 'observed' | keyof Content> & Partial<Existing> & { hold?: Hold };

export const exists = (resource: Candidate): resource is Existing => !!resource.desired && !!resource.observed;

/** How far a resource has got. */
export interface Followed {
  outcome: Outcome;
  /** Whether it keeps the present edit from being Applied. */
  blocks: boolean;
  /** Those to send. */
  stamps: Stamps;
  /** Set while making its provider look again would help. */
  awaitsLookSince?: string;
}

export interface FollowedResource extends Followed {
  name: string;
  health: Health;
  /** Absent for a resource that is on its way out, or held back. */
  desired?: KubeObject;
  observed?: KubeObject;
}

/** When the wait for a resource began: at its last change, or else when the edit began to wait or it was created. */
export function waitingSince({ record, observed }: Existing, { edit }: Call): string {
  if (record.since) return record.since;
  const [created = '', since] = [asString(metadataOf(observed).creationTimestamp), edit.waitingSince()];
  return Date.parse(created) > Date.parse(since) ? created : since;
}
