import type { Evidence } from '../api/feedback.ts';
import { timeOf } from '../util/duration.ts';

export type Hash = string;
/** In Kubernetes' spelling. */
export type Time = string;

/** Stands in where nobody noted a time, so that every deadline counts as passed. */
export const LONG_AGO: Time = '1970-01-01T00:00:00Z';

/** What Applied rests on: evidence, or the word of a person who has checked. */
export type Proof = Evidence | 'Accepted';

/**
 * The last change of one resource. It is opened by the call that writes it, and stays open until each of its needs has
 * been proven. `None` is a resource that has only been created or adopted, or whose change needed only to be stored.
 */
export type Change = { is: 'None' } | OpenChange | { is: 'Proven'; by: Proof };

export interface OpenChange extends Origin {
  is: 'Open';
  needs: readonly [Need, ...Need[]];
  earlier: Earlier;
}

/** Where a change comes from, which decides how long a doubt about it lasts. */
export interface Origin {
  /** The key of the generation that made it. */
  edit?: Hash;
  since: Time;
}

/** One thing that has to be seen before a change is over. A need holds hashes, never values. */
export type Need = (
  | ValueNeed
  | MoveNeed
  /** The provider fills a field from the reference at `path`, and that field has to show. */
  | (Witness & { is: 'Reference' })
  /** The path changed during creation, when nobody knew what the resource would show. */
  | { is: 'Creation'; path: string; at?: string; overtaken: Hash[]; unsalted?: true }
  /** A connection detail has to hold the new secret. Without `was`, it is compared with the Secret's data. */
  | { is: 'Detail'; path: string; key?: string; was?: Hash; unsalted?: true }
  /** The snapshot of a wrapped Secret has to hold its data. */
  | { is: 'SecretData'; path: string }
  /** The controller has only to say that it has seen the change. */
  | { is: 'Acknowledgement' }
  | UpdateNeed
  /** The status has to look as good as it did before the change. `known` are the oddities that it had then. */
  | { is: 'Rest'; known: Hash[] }
  /** Crossplane's cache may have hidden an earlier write. If it has not, the resource is at this generation. */
  | { is: 'Generation'; generation: number; isMet?: true }
  /**
   * Nothing can ever show it. A later change of `path` or `at` takes its place. If the change was ignored, `inForce` is
   * the value that still holds.
   */
  | { is: 'Unprovable'; why: Unprovable; path?: string; at?: string; inForce?: Hash }
) &
  Carried;

/** Marks a need that a later change has taken over. */
export interface Carried {
  /** Whether it is from the change just before this one, or from further back. */
  from?: 'Last' | 'Older';
  /** When it was opened, if that was by another generation. */
  since?: Time;
}

/** A place that shows something of the real world. */
export interface Witness {
  /** Below spec.forProvider, or the spec. A list of one is stepped through like the block that it stands for. */
  path: string;
  /** Where it shows, if that is another path. */
  at?: string;
  /** What showed there at the last look. */
  was: Hash;
  outlook: Outlook;
  /** Format 1 did not salt its hashes. */
  unsalted?: true;
}

/** The new value has to show. */
export interface ValueNeed extends Witness {
  is: 'Value';
  /** The spec's old value, if something else was showing. The provider may be putting it back. */
  old?: Hash;
  /** The values of overtaken edits, oldest first, which the provider may still be applying. */
  overtaken?: Hash[];
  /** The old value resembles the new one, so they are told apart in this way. */
  by?: 'spelling' | 'keys';
  /**
   * The cloud showed something else than the old value: a drift, or its own spelling. A spelling of the new value would
   * hold these words, which the edit adds or takes away, this many times.
   */
  words?: Record<Hash, number>;
}

/** The new value is in a Secret or ConfigMap, so a move is all that can be seen. */
export interface MoveNeed extends Witness {
  is: 'Move';
}

/** No witness can show this part of the change, so the update that brings it has to be known to be over. */
export interface UpdateNeed {
  is: 'Update';
  /** A field of the spec, a reference to a Secret, or the data in a Secret or ConfigMap. */
  of: 'Spec' | 'Secret' | 'Data';
  /** The resource has been seen at work since the change. */
  hasBegun?: true;
}

/**
 * Whether a witness is worth a wait.
 * - `Sure`: until the deadline.
 * - `Soon`: for a short grace, as nobody may be about to move it.
 * - `Doubtful`: no, since it may never show.
 * - `Unlikely`: no, and it is dropped once the update is known to be over.
 * - `Overdue`: no longer. It should have shown, so no edit is Applied until it does.
 */
export type Outlook = 'Sure' | 'Soon' | 'Doubtful' | 'Unlikely' | 'Overdue';

export const UNPROVABLE = [
  'ChangeIgnored',
  'InitProviderChanged',
  'ReferenceAlreadyResolved',
  'NameIgnored',
  'ExternalNameChanged',
  'WrappedIsSilent',
  'WrappedLeftBehind',
  'RolloutLeftToUser',
  'FailureWithdrawn',
  'RecordDamaged',
] as const;
export type Unprovable = (typeof UNPROVABLE)[number];

/** What the controller may still be doing about an earlier change. */
export type Earlier = Idle | Unfinished;

export interface Idle {
  is: 'Idle';
  /** When the provider last reported success, or LONG_AGO if it has failed since. A later time follows a failure. */
  succeeded?: Time;
}

/** `Running`: an earlier update may yet land. `Failed`: it has come to nothing, as far as can be seen. */
export interface Unfinished extends Omit<Idle, 'is'> {
  is: 'Running' | 'Failed';
  /** The failure that stands, and is not this change's. */
  failure?: Hash;
  /** When the attempt that failed so came to its end, or empty if another was running. */
  ended?: Time;
  /** How many more failures may be an earlier change's. */
  excuses?: number;
  /** When the function last heard of such a failure. */
  heard?: Time;
}

/** What a kind finds that a change needs. With no needs, `proof` is what it has already. */
export interface Opening {
  needs: Need[];
  earlier: Earlier;
  proof?: Proof;
}

export const NO_CHANGE: Change = { is: 'None' };
export const IDLE: Idle = { is: 'Idle' };

export const needsOf = (change: Change): readonly Need[] => (change.is === 'Open' ? change.needs : []);
export const earlierOf = (change: Change): Earlier => (change.is === 'Open' ? change.earlier : IDLE);

/** The only way from one state to the next: a change ends when its last need goes, and then takes a proof. */
export function changeOf({ edit, since }: Origin, { needs: [first, ...rest], earlier, proof }: Opening): Change {
  if (first) return { is: 'Open', edit, since, needs: [first, ...rest], earlier };
  return proof ? { is: 'Proven', by: proof } : NO_CHANGE;
}

export const unprovable = (why: Unprovable, path?: string): Need => ({ is: 'Unprovable', why, path });

/** A need that takes another's place is as old as that one. */
export const inPlaceOf = ({ from, since }: Need, need: Need): Need => ({ from, since, ...need });

export const latestOf = (first: Time, ...others: (Time | undefined)[]): Time =>
  others.reduce<Time>((latest, time) => (time && timeOf(time) > timeOf(latest) ? time : latest), first);
