import type { Health } from '../api/feedback.ts';
import type { AppliedRule } from '../input/chain-schema.ts';
import type { KubeObject } from '../kube/object.ts';
import type { Rejections } from '../kube/rejections.ts';
import type { Content } from '../memory/digest.ts';
import type { Memory } from '../memory/memory.ts';
import type { NextNotes } from '../memory/notes.ts';
import type { ChangeRecord } from '../memory/record.ts';
import type { Stamps } from '../memory/stamps.ts';
import { secondsOf } from '../util/duration.ts';
import type { CurrentEdit } from './claim/edit.ts';

const DEFAULT_DEADLINE = '30m';

/** What is the same for all resources of one call. */
export interface Call {
  xr: KubeObject;
  edit: CurrentEdit;
  memory: Memory;
  next: NextNotes;
  rejections: Rejections;
  restampsAll: boolean;
  /** Whether anything is desired otherwise than at the last call. Known only once the notes have overflowed. */
  desiresAnew(): boolean;
  /** False under render, whose files are of any age, so that no deadline passes there. */
  isLive: boolean;
  now: Date;
}

/** A desired resource that exists. */
export interface Existing {
  name: string;
  desired: Content;
  observed: KubeObject;
  /** Those on the observed copy. */
  stamps: Stamps;
  /** What is known of its last change. */
  record: ChangeRecord;
  health: Health;
  /** The user's rules that match it. */
  rules: readonly AppliedRule[];
}

export function isOverdue(since: string | undefined, rules: readonly AppliedRule[], { isLive, now }: Call): boolean {
  if (since === undefined || !isLive) return false;
  const deadline = rules.find((rule) => rule.deadline)?.deadline ?? DEFAULT_DEADLINE;
  return now.getTime() - Date.parse(since) > secondsOf(deadline) * 1000;
}
