import type { ConnectionDetails } from '../api/call.ts';
import type { Health } from '../api/feedback.ts';
import type { AppliedRule } from '../input/chain-schema.ts';
import { type KubeObject, metadataOf } from '../kube/object.ts';
import type { Rejections } from '../kube/rejections.ts';
import type { Content } from '../memory/digest.ts';
import type { Memory } from '../memory/memory.ts';
import type { NextNotes } from '../memory/notes.ts';
import type { ChangeRecord } from '../memory/record.ts';
import type { Stamps } from '../memory/stamps.ts';
import { asString } from '../util/json.ts';
import type { CurrentEdit } from './claim/edit.ts';
import type { Clock } from './deadline.ts';
import type { Witnessing } from './witness/choose.ts';

/** What is the same for all resources of one call. */
export interface Call extends Clock {
  xr: KubeObject;
  edit: CurrentEdit;
  memory: Memory;
  next: NextNotes;
  rejections: Rejections;
  restampsAll: boolean;
  /** Whether anything is desired otherwise than at the last call. Known only once the notes have overflowed. */
  desiresAnew(): boolean;
}

/** A desired resource that exists. */
export interface Existing {
  name: string;
  desired: Content;
  observed: KubeObject;
  details: ConnectionDetails;
  /** Those on the observed copy. */
  stamps: Stamps;
  /** The counts that it should have now, as a Secret or ConfigMap that is read, or as the reader of one. */
  counts: Pick<Stamps, 'changes' | 'reads'>;
  /** It reads data that an Object has yet to write, so whatever it does now is done with the old data. */
  readsOldData: boolean;
  /** What is known of its last change. */
  record: ChangeRecord;
  health: Health;
  /** The user's rules that match it. */
  rules: readonly AppliedRule[];
  witnessing(): Witnessing;
}

/** When the wait for a resource began: at its last change, or else when the edit began to wait or it was created. */
export function waitingSince({ record, observed }: Existing, { edit }: Call): string {
  if (record.since) return record.since;
  const [created = '', since] = [asString(metadataOf(observed).creationTimestamp), edit.waitingSince()];
  return Date.parse(created) > Date.parse(since) ? created : since;
}
