import type { Health } from '../../api/feedback.ts';
import { workInProgressOf } from '../../health/busy.ts';
import { hasWrittenStatus, lastWriteOf } from '../../health/changed.ts';
import { generationOf, isLive, type KubeObject } from '../../kube/object.ts';
import { canonicalJson } from '../../util/digest.ts';
import type { Json, JsonObject } from '../../util/json.ts';
import type { Call } from '../call.ts';
import type { Change, Earlier, Need, OpenChange, Opening, Proof, Time } from '../change.ts';
import { type Finding, type Outcome, type Stop, type StopReason, stop, type Wait, waitFor } from '../reasons.ts';
import type { Existing } from '../resource.ts';
import type { Diff } from '../witness/diff.ts';
import type { Mirror } from '../witness/mirror.ts';
import type { DataMention } from './reads.ts';

/**
 * All that the chain knows of a family of kinds. No code outside this folder asks what kind a resource is.
 * Health is judged apart, and a user's health rule has no say in any of this.
 */
export interface Kind {
  /** Where the resource is asked for something, and where it shows what it has. */
  mirrorOf(resource: Existing): Mirror;
  /** What a change that is about to be written needs. `carried` is what the last one still needs. */
  open(resource: Existing, carried: readonly Need[], call: Call): Opening;
  /** What may be running if the cache has hidden a write, where there is more to say than that something may. */
  afterHiddenWrite?(resource: Existing): Earlier;
  /** What an open change still needs, by what the resource shows now. */
  advance(change: OpenChange, resource: Existing, call: Call): Opening;
  /** What the controller says of the resource as it stands: a proof, or why there is none. */
  conclude(resource: Existing, progress: Progress, call: Call): Proof | Finding;

  /** Trouble that health passes over, as it counts only while a change is followed. */
  troubleOf?(observed: KubeObject, health: Health, change: Change): Health | undefined;
  /** The controller's refusal of the present spec. */
  refusalOf(resource: Existing, now: Date): Health | undefined;
  /** The wait for a failure to pass, if that may be the failure of an earlier change. */
  excuse(failure: Stop, change: OpenChange, resource: Existing, call: Call): Wait | undefined;
  /** Why a need is open, where the kind knows better than `verdict/needs.ts`. */
  whyOpen?(need: Need, resource: Existing, call: Call): Why | undefined;
  /** The wait for the controller's first word on the present spec, if it has said none. */
  silenceOf(resource: Existing): Wait | undefined;
  /** Whether nothing in the object would tell that a change has been seen. */
  isSilent(observed: KubeObject): boolean;

  /** When its controller last looked, if to make it look again would help. */
  lookOf?(outcome: Outcome, resource: Existing, call: Call): Look | undefined;
  /** The paths at which the real world differs from a spec that it should follow. */
  differencesOf?(resource: Existing): Diff[];
  /** What a resource needs that is taken over as it stands, if it is one of those. */
  adopt?(resource: Existing, call: Call): Need[];
  /** The data in Secrets and ConfigMaps that it reads, and would have to act on. */
  readsOf(desired: KubeObject): DataMention[];
  /** The Secret or ConfigMap that it is, or writes. */
  dataOf?(object: KubeObject): Data | undefined;
  /** No controller acts on it, so no write to it can do harm unseen. */
  isPassive?: boolean;
  /** Without stamps its changes cannot be followed, and to stamp it does no harm. */
  wantsStamps?: boolean;
}

/** How far the last change has got. */
export interface Progress {
  /** Absent if it is open, or there is none. */
  proof?: Proof;
  /** It has been Applied, so whatever moves now is not its doing. */
  isOver: boolean;
}

/** Why a need is open. `about` is the path that the message names. */
export interface Why {
  reason: 'Awaited' | StopReason;
  about?: string;
  quote?: string;
  /** The reason counts only after a short grace, as the need may well be met by then. */
  isBrief?: boolean;
  /** The need is known to be unmet, and not only in doubt. */
  isUnmet?: boolean;
  /** What the message adds. */
  fix?: string;
}

export interface Look {
  last: Time;
  /** Set for the retry of a failed update: the pauses then grow with the time since this. */
  failingSince?: Time;
}

export interface Data {
  /** Those by which others may name it. */
  names: { kind: string; name?: string; namespace?: string }[];
  /** In base64 for a Secret. */
  entries: JsonObject;
  /** What has really been written, where that can lag behind. */
  written?: JsonObject;
  /** The digest leaves the entries out. */
  isSecret: boolean;
}

/** The wait for a controller that has yet to report on the object's latest write. */
export const controllerWait = (object: KubeObject): Wait =>
  waitFor('AwaitingController', '', stop('ControllerSilent'), { notBefore: () => lastWriteOf(object) });

/** A new object can have a status that nobody wrote, from its schema's defaults. */
export const lacksReport = (object: KubeObject): boolean => isLive(object) && !hasWrittenStatus(object);

/** A need of the new change makes one of the same sort unnecessary. */
export function withCarried(own: readonly Need[], carried: readonly Need[]): Need[] {
  const sortOf = (need: Need) =>
    'was' in need || need.is === 'Creation'
      ? need
      : canonicalJson({ ...need, from: null, since: null, hasBegun: null } as Json);
  return [...new Map([...carried, ...own].map((need) => [sortOf(need), need])).values()];
}

/** Work that a resource does by itself, or that undoes a change, is no sign that the change has begun. */
export const isOtherWork = (observed: KubeObject): boolean =>
  /back(ing)?.?up|snapshot|maintenance|heal|recover|repair|fail(ing)?.?over|roll(ing)?.?back|revert/i.test(
    workInProgressOf(observed)?.quote ?? '',
  );

/** Work that began after a change, while nothing earlier was running, is work on that change. */
export const withWorkBegun = (needs: readonly Need[]): Need[] =>
  needs.map((need) => (need.is === 'Update' ? { ...need, hasBegun: true } : need));

/** A write that the cache may have hidden was never made if the generation is no higher than expected. */
export const proofOfGeneration = (expected: number, observed: KubeObject): Proof | undefined =>
  (generationOf(observed) ?? 0) <= expected ? 'Written' : undefined;
