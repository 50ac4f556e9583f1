import * as z from 'zod';
import { parsePath } from '../kube/field-path.ts';
import { canonicalJson } from '../util/digest.ts';
import { parseJson } from '../util/json.ts';

const flag = z.literal(true).optional();
const hash = z.string().optional();
const path = z.string().refine((text) => parsePath(text) !== undefined);

/** The witnesses that are not judged by comparing the spec with atProvider, and the flag that each is stored as. */
const FLAGS = {
  /** Changed while the resource was being created, when nobody knew what atProvider would have. */
  Creation: 'unborn',
  /** Secret data, which is compared directly. */
  SecretData: 'secret',
  /** The new value is not known, as it is in a Secret or a ConfigMap: a move is all that can be seen. */
  Move: 'moves',
  /** `path` holds a reference, so the value to expect is the one that the provider resolves it to. */
  Reference: 'resolved',
} as const;
const SORTS = Object.keys(FLAGS) as (keyof typeof FLAGS)[];

/** One changed path that the world has yet to show. It holds hashes, never values. */
const witnessSchema = z.object({
  /** Below spec.forProvider. A one-item list is stepped through like the block that it stands for. */
  path,
  /** Below status.atProvider, where that differs. */
  at: path.optional(),
  /** What atProvider showed when it was last looked at. */
  was: hash,
  /** Values of overtaken edits, oldest first, which the provider may still be applying. */
  earlier: z.array(z.string()).optional(),
  /** The overtaken edits failed, so the value that is still showing counts. */
  stalled: flag,
  /** The old value resembles the new one, so they are told apart in this way. */
  by: z.enum(['spelling', 'keys']).optional(),
  /** It may never show, so it is not worth a wait: the edit is Unverified unless it does. */
  doubtful: flag,
  /** Nothing says that it will show. It counts if it does, and an acknowledgement is enough if not. */
  optional: flag,
  /** From an earlier edit, so it proves nothing about this one. */
  carried: flag,
  /** It came with the values that this edit overtakes. If it shows without them, they never will. */
  twin: flag,
  /** The cloud respelled the old value, so it may respell the new one: any move counts. */
  loose: flag,
  /** It differed from the spec at a deadline, or at adoption. It is not waited for, but no edit is Applied while it does. */
  differs: flag,
  /** The connection detail that moves, in place of a path of atProvider. */
  detail: z.string().optional(),
  /** The hashes are salted with the resource's uid, which the XR's status does not show. */
  salted: flag,
});

export type Witness = z.infer<typeof witnessSchema> & { is?: keyof typeof FLAGS };

const storedWitnessSchema = witnessSchema
  .extend({ unborn: flag, secret: flag, moves: flag, resolved: flag })
  .transform((stored): Witness => {
    const is = SORTS.find((sort) => stored[FLAGS[sort]]);
    return is ? { ...stored, is, [FLAGS[is]]: undefined } : stored;
  });

const toStored = (witness: Witness) =>
  witness.is ? { ...witness, is: undefined, [FLAGS[witness.is]]: true } : witness;

export const RACING = {
  /** No failure stands. */
  NoFailure: '',
  /** A failure stands, but is from before the change that may be running, which could fail in any words. */
  AnyCause: 'any',
  /** The same, and one failure that the cache hid has been passed over. */
  OnceMore: 'once-more',
};

/** The `witness` annotation: what is known about a resource's last change. */
const recordSchema = z.object({
  /** The key of the edit that made the change. */
  edit: hash,
  since: z.iso.datetime().optional(),
  paths: z.array(storedWitnessSchema).min(1).optional(),
  /** Nothing has shown yet that the change was seen. */
  unproven: flag,
  confirmed: flag,
  /** It asks nothing of the cloud, so an acknowledgement is all that there is to wait for. */
  local: flag,
  /** It includes a change to a Secret or ConfigMap that the resource reads, which no generation counts. */
  read: flag,
  /** The resource has been seen at work on it. */
  reacted: flag,
  /** An earlier change may still be running. It is the cause that this would fail for again, or one of `RACING`. */
  racing: hash,
  /** Why part of the change can never be shown to be in effect. */
  inert: z
    .enum([
      'NoUpdatePolicy',
      'InitProviderChanged',
      'ReferenceAlreadyResolved',
      'NameIgnored',
      'WrappedIsSilent',
      'RolloutLeftToUser',
      'ExternalNameChanged',
      'RecordDamaged',
    ])
    .optional(),
  /** The failure that was already standing, and so is not this change's. */
  failure: hash,
  /** From when on the provider has been trying this change, and no earlier one, beside that failure. */
  tried: z.iso.datetime().optional(),
  /** Set when an earlier write was never seen: the resource's generation, if that write was not made. */
  generation: z.number().optional(),
  /** How often in a row the content changed within one edit. */
  rewrites: z.number().optional(),
});

export type ChangeRecord = z.infer<typeof recordSchema>;

export const NO_CHANGE: ChangeRecord = Object.freeze({});
export const CONFIRMED: ChangeRecord = Object.freeze({ confirmed: true });
export const DAMAGED: ChangeRecord = Object.freeze({ inert: 'RecordDamaged' });

export function readRecord(text: string | undefined): ChangeRecord {
  if (text === undefined) return NO_CHANGE;
  const record = recordSchema.safeParse(parseJson(text)).data;
  return record && Object.keys(record).length > 0 ? record : DAMAGED;
}

/** Undefined if there is nothing to remember. */
export function writeRecord(record: ChangeRecord): string | undefined {
  const { confirmed, edit, rewrites } = record;
  if (isPending(record)) return canonicalJson({ ...record, paths: record.paths?.map(toStored) });
  if (rewrites) return canonicalJson({ confirmed, edit, rewrites });
  return confirmed && canonicalJson({ confirmed });
}

/** Whether there is more to the last change than that it is over. */
export const isPending = (record: ChangeRecord): boolean =>
  isOpen(record) || !!(record.inert ?? record.generation ?? (!record.confirmed && record.failure));

export const isOpen = ({ paths, unproven }: ChangeRecord): boolean => paths !== undefined || unproven === true;
