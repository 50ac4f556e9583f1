import * as z from 'zod';
import {
  type Change,
  changeOf,
  type Earlier,
  type Hash,
  type Need,
  NO_CHANGE,
  type Proof,
  UNPROVABLE,
} from '../chain/change.ts';
import { parsePath } from '../kube/field-path.ts';
import { canonicalJson, shortDigestOf } from '../util/digest.ts';
import { asObject, type Json, parseJson } from '../util/json.ts';
import { readOldRecord } from './old-record.ts';

/** The `witness` annotation. */
export interface ChangeRecord {
  change: Change;
  /** How often in a row the content changed within one edit. */
  rewrites?: number;
  /** It is in the spelling of an earlier release. */
  isOld?: boolean;
  /** The annotation still has the change as open, and its proof is in a note on the XR. */
  isNoted?: boolean;
  /** It stands in for one that cannot be read. */
  isDamaged?: boolean;
}

const flag = z.literal(true).optional();
const hash = z.string();
const time = z.iso.datetime({ offset: true });
const path = z.string().refine((text) => parsePath(text) !== undefined);

const carried = { from: z.enum(['Last', 'Older']).optional(), since: time.optional() };
const place = { path, at: path.optional(), unsalted: flag, ...carried };
const witness = { was: hash, outlook: z.enum(['Sure', 'Soon', 'Doubtful', 'Unlikely', 'Overdue']), ...place };

const needSchema: z.ZodType<Need> = z.discriminatedUnion('is', [
  z.object({
    is: z.literal('Value'),
    old: hash.optional(),
    overtaken: z.array(hash).optional(),
    by: z.enum(['spelling', 'keys']).optional(),
    words: z.record(hash, z.number()).optional(),
    ...witness,
  }),
  z.object({ is: z.literal('Move'), ...witness }),
  z.object({ is: z.literal('Reference'), ...witness }),
  z.object({ is: z.literal('Creation'), overtaken: z.array(hash), ...place }),
  z.object({ is: z.literal('Detail'), key: z.string().optional(), was: hash.optional(), ...place }),
  z.object({ is: z.literal('SecretData'), ...place }),
  z.object({ is: z.literal('Acknowledgement'), ...carried }),
  z.object({ is: z.literal('Update'), of: z.enum(['Spec', 'Secret', 'Data']), hasBegun: flag, ...carried }),
  z.object({ is: z.literal('Rest'), known: z.array(hash), ...carried }),
  z.object({ is: z.literal('Generation'), generation: z.number(), isMet: flag, ...carried }),
  z.object({
    is: z.literal('Unprovable'),
    why: z.enum(UNPROVABLE),
    path: path.optional(),
    at: path.optional(),
    inForce: hash.optional(),
    ...carried,
  }),
]);

const earlierSchema: z.ZodType<Earlier> = z.object({
  is: z.enum(['Idle', 'Running', 'Failed']),
  succeeded: z.string().optional(),
  failure: hash.optional(),
  ended: z.string().optional(),
  excuses: z.number().optional(),
  heard: time.optional(),
});

const rewrites = z.number().optional();
const openSchema = z.object({
  edit: hash.optional(),
  since: time,
  needs: z.array(needSchema).min(1),
  earlier: earlierSchema,
  rewrites,
});
const proofSchema = z.enum(['Written', 'Acknowledged', 'Confirmed', 'Accepted']);
const provenSchema = z.object({ proven: proofSchema, rewrites });

export const NO_RECORD: ChangeRecord = { change: NO_CHANGE };

/** Undefined if it is damaged. `blamed` is the failure for which the resource was last called Failed. */
export function readRecord(text: string | undefined, blamed?: Hash): ChangeRecord | undefined {
  if (text === undefined) return NO_RECORD;
  const stored = asObject(parseJson(text));
  if (stored?.needs) {
    const open = openSchema.safeParse(stored).data;
    return open && { change: changeOf(open, open), rewrites: open.rewrites };
  }
  if (!stored?.proven) return readOldRecord(stored, blamed);
  const proven = provenSchema.safeParse(stored).data;
  return proven && { change: { is: 'Proven', by: proven.proven }, rewrites: proven.rewrites };
}

/** Undefined if there is nothing to remember. */
export function writeRecord({ change, rewrites }: ChangeRecord): string | undefined {
  if (change.is === 'Proven') return canonicalJson({ proven: change.by, rewrites });
  if (change.is === 'None') return rewrites ? canonicalJson({ rewrites }) : undefined;
  const { edit, since, needs, earlier } = change;
  return canonicalJson({ earlier, edit, needs, rewrites, since } as unknown as Json);
}

/** The note by which the XR's status says that the change in a `witness` annotation has been proven. */
export const proofNoteOf = (witness: string | undefined, proof: Proof): string =>
  shortDigestOf(witness ?? '') + (proof === 'Confirmed' ? '' : `:${proof}`);

/** Undefined if the note is about another change. */
export function readProofNote(note: string | undefined, witness: string | undefined): Proof | undefined {
  if (note === undefined) return undefined;
  const [about, proof = 'Confirmed'] = note.split(':');
  return about === shortDigestOf(witness ?? '') ? proofSchema.options.find((it) => it === proof) : undefined;
}
