// The `witness` annotation of formats 1 and 2, which had a flag for each thing that was known of a change.
import * as z from 'zod';
import {
  changeOf,
  type Earlier,
  type Hash,
  LONG_AGO,
  type Need,
  type Outlook,
  UNPROVABLE,
  unprovable,
} from '../chain/change.ts';
import { parsePath } from '../kube/field-path.ts';
import type { Json } from '../util/json.ts';
import type { ChangeRecord } from './record.ts';

const flag = z.literal(true).optional();
const hash = z.string().optional();
const path = z.string().refine((text) => parsePath(text) !== undefined);

const pathSchema = z.object({
  path,
  at: path.optional(),
  was: hash,
  earlier: z.array(z.string()).optional(),
  by: z.enum(['spelling', 'keys']).optional(),
  detail: z.string().optional(),
  stalled: flag,
  doubtful: flag,
  optional: flag,
  differs: flag,
  carried: flag,
  twin: flag,
  loose: flag,
  salted: flag,
  unborn: flag,
  secret: flag,
  moves: flag,
  resolved: flag,
});

const recordSchema = z.object({
  edit: hash,
  since: z.iso.datetime().optional(),
  paths: z.array(pathSchema).min(1).optional(),
  unproven: flag,
  confirmed: flag,
  local: flag,
  read: flag,
  reacted: flag,
  racing: hash,
  inert: z.enum([...UNPROVABLE, 'NoUpdatePolicy']).optional(),
  failure: hash,
  tried: z.iso.datetime().optional(),
  generation: z.number().optional(),
  rewrites: z.number().optional(),
});
type OldRecord = z.infer<typeof recordSchema>;
type OldPath = z.infer<typeof pathSchema>;

/** Undefined if it is damaged. */
export function readOldRecord(stored: Json | undefined, blamed?: Hash): ChangeRecord | undefined {
  const record = recordSchema.safeParse(stored).data;
  if (!record || Object.keys(record).length === 0) return undefined;
  const origin = { edit: record.edit, since: record.since ?? LONG_AGO };
  const needs = [...(record.paths ?? []).map(needOfPath), ...otherNeedsOf(record)];
  const proof = record.confirmed && 'Confirmed';
  const change = changeOf(origin, { needs, earlier: earlierIn(record, blamed), proof });
  return { change, rewrites: record.rewrites, isOld: true };
}

function needOfPath(old: OldPath): Need {
  const { path, at, was = '', earlier: overtaken, by, detail } = old;
  const from = old.carried && (old.twin ? 'Last' : 'Older');
  const unsalted = old.salted ? undefined : true;
  const witness = { path, at, was, outlook: outlookOf(old), from, unsalted } as const;
  if (old.secret) return { is: 'SecretData', path, from };
  if (old.unborn) return { is: 'Creation', path, at, overtaken: overtaken ?? [], from, unsalted };
  if (detail !== undefined) return { is: 'Detail', path, key: detail, was, from, unsalted };
  if (old.moves) return { is: 'Move', ...witness };
  if (old.resolved) return { is: 'Reference', ...witness };
  // Format 1 did not note how the cloud had spelt the old value, and took any move for the new one.
  return { is: 'Value', overtaken, by, words: (old.loose ?? unsalted) && {}, ...witness };
}

function outlookOf({ differs, optional, doubtful }: OldPath): Outlook {
  if (differs) return 'Overdue';
  if (optional) return 'Unlikely';
  return doubtful ? 'Doubtful' : 'Sure';
}

function otherNeedsOf(record: OldRecord): Need[] {
  const { inert, generation, unproven, local, failure, confirmed, paths } = record;
  const needs: Need[] = [];
  // The lack of the Update policy is read from the resource itself.
  if (inert && inert !== 'NoUpdatePolicy') needs.push(unprovable(inert));
  if (generation !== undefined) needs.push({ is: 'Generation', generation });
  if (unproven && local) needs.push({ is: 'Acknowledgement' });
  else if (unproven && !paths?.some(({ carried, optional, moves }) => !carried && (record.read ? moves : !optional)))
    needs.push({ is: 'Update', of: record.read ? 'Data' : 'Spec', hasBegun: record.reacted });
  else if (failure && !confirmed && !paths) needs.push({ is: 'Update', of: 'Spec', hasBegun: true });
  return needs;
}

/** `racing` was set while an earlier update might be running, and `tried` once the provider had begun this one. */
function earlierIn({ racing, failure, tried, since, paths = [] }: OldRecord, blamed?: Hash): Earlier {
  const mayLand = paths.some(({ earlier, stalled }) => earlier && !stalled);
  if (racing === undefined && failure === undefined && !paths.some(({ earlier }) => earlier))
    return { is: 'Idle', succeeded: since };
  return {
    is: mayLand || (racing !== undefined && failure === undefined) ? 'Running' : 'Failed',
    failure,
    // They did not count the failures that they had passed over, but their verdict tells if one was the change's own.
    excuses: tried || (blamed && blamed !== failure) ? 0 : 2,
    heard: tried,
  };
}
