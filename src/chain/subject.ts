import type { Health } from '../api/feedback.ts';
import type { AppliedRule } from '../input/chain-schema.ts';
import type { KubeObject } from '../kube/object.ts';
import type { Content } from './content.ts';
import type { Followed } from './edit.ts';
import type { Outcome } from './outcome.ts';
import type { ResourceMemory } from './resource-memory.ts';
import type { Stamps } from './stamps.ts';
import type { ChangeRecord } from './witness/record.ts';

/** A desired resource that exists. */
export interface Subject {
  name: string;
  content: Content;
  observed: KubeObject;
  /** The stamps on the observed copy. */
  seen: Stamps;
  /** What is known of its last change. */
  noted: ChangeRecord;
  health: Health;
  /** The user's rules that match it. */
  rules: readonly AppliedRule[];
}

/** What is the same for all resources of one call. */
export interface Round {
  xr: KubeObject;
  edit: Followed;
  /** What a changed resource is stamped with. */
  stamps: Stamps;
  restampsAll: boolean;
  memory: ResourceMemory;
  /** Undefined under render, whose files are of any age. */
  clock: Date | undefined;
  now: Date;
}

/** What a resource is to be stamped with, and where it stands. */
export interface Step {
  stamps: Stamps;
  outcome: Outcome;
  /** An Unverified that belongs to an earlier edit. */
  isPast?: boolean;
}
