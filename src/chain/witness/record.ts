import { parsePath } from '../../kube/field-path.ts';
import { canonicalJson } from '../../util/digest.ts';
import { asList, isObject, type Json, parseJson } from '../../util/json.ts';
import type { Comparison } from './fingerprint.ts';

/** One changed path that the world has yet to show. It holds hashes, never values. */
export type Witness = {
  /** Below spec.forProvider. A one-item list is stepped through like the block that it stands for. */
  path: string;
  /** Below status.atProvider, where that differs. */
  at?: string;
  /** What atProvider showed when it was last looked at. */
  was?: string;
  /** Values of overtaken edits, oldest first, which the provider may still be applying. */
  earlier?: string[];
  /** The overtaken edits failed, so the value that is still showing counts. */
  stalled?: true;
  /** Tolerance cannot tell the old value from the new one, so it is compared in this way. */
  by?: Comparison;
  /** It may never show, so it is not worth a wait: the edit is Unverified unless it does. */
  doubtful?: true;
  /** Nothing says that it will show. It counts if it does, and an acknowledgement is enough if not. */
  optional?: true;
  /** For a number, the sign of the change: one that is still short of the new value is on its way. */
  heading?: number;
  /** From an earlier edit, so it proves nothing about this one. */
  carried?: true;
  /** Changed before the resource was first ready, when nobody knew what atProvider would have. */
  unborn?: true;
  /** Secret data, which is compared directly. */
  secret?: true;
};

export type Inert =
  'NoUpdatePolicy' | 'InitProviderChanged' | 'ReferenceAlreadyResolved' | 'NameIgnored' | 'WrappedIsSilent';

/** The `witness` annotation: what is known about a resource's last change. It is stored in clusters. */
export type ChangeRecord = {
  /** The key of the edit that made the change. */
  edit?: string;
  since?: string;
  paths?: Witness[];
  /** Nothing has shown yet that the change was seen. */
  unproven?: true;
  confirmed?: true;
  /** Why part of the change can never be shown to be in effect. */
  inert?: Inert;
  /** The failure that was already standing, and so is not this change's. */
  failure?: string;
  /** Set when an earlier write was never seen: the resource's generation, if that write was not made. */
  generation?: number;
  /** How often in a row the content changed within one edit. */
  rewrites?: number;
};

export const CONFIRMED: ChangeRecord = Object.freeze({ confirmed: true });
const NONE: ChangeRecord = Object.freeze({});

export const readRecord = (text: string | undefined): ChangeRecord => (text === undefined ? NONE : parseRecord(text));

function parseRecord(text: string): ChangeRecord {
  const stored = parseJson(text);
  // Something was awaited, and nobody knows what.
  if (!isObject(stored)) return { unproven: true };
  const paths = asList(stored.paths).filter(isWitness);
  return Object.freeze({ ...(stored as ChangeRecord), paths: paths.length > 0 ? paths : undefined });
}

function isWitness(item: Json): item is Witness {
  if (!isObject(item) || !Array.isArray(item.earlier ?? [])) return false;
  if (item.by !== undefined && item.by !== 'spelling' && item.by !== 'keys') return false;
  return isPath(item.path) && isPath(item.at ?? item.path);
}

const isPath = (text: Json | undefined): boolean => typeof text === 'string' && parsePath(text) !== undefined;

/** Undefined if there is nothing to remember. */
export function writeRecord(record: ChangeRecord): string | undefined {
  // In the order of canonical JSON, which then has nothing to sort.
  const { confirmed, edit, failure, generation, inert, rewrites, since, unproven } = record;
  const paths = record.paths?.length ? record.paths : undefined;
  const whole = { confirmed, edit, failure, generation, inert, paths, rewrites, since, unproven };
  if (paths || unproven || inert || generation)
    return canonicalJson(whole satisfies Record<keyof ChangeRecord, unknown>);
  if (rewrites) return canonicalJson({ confirmed, edit, rewrites });
  return confirmed ? canonicalJson({ confirmed }) : undefined;
}

export const isOpen = ({ paths, unproven }: ChangeRecord): boolean => paths !== undefined || unproven === true;
