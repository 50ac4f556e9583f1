import type { Target } from '../api/call.ts';
import { ANNOTATION_PREFIX } from '../api/feedback.ts';
import type { Match } from '../api/match.ts';
import type { Mistake } from '../cel/values.ts';
import type { Path } from '../util/json.ts';
import type { Template } from './template/template.ts';

export interface ResourceEntry {
  at: Path;
  name: Template;
  /** Fits every name that the entry can give. */
  glob: string;
  /** Where the template writes it out. */
  kind?: string;
  forEach?: Template;
  when?: Template;
  whenFalse?: 'Keep' | 'Remove';
  removes: boolean;
  omitsEmptyMaps: boolean;
  ready?: Template;
  template: Template;
  /** The fields of the template that may take a secret, going by their expressions alone. */
  secretPaths: Path[];
}

export interface PatchEntry {
  at: Path;
  match?: Match;
  when?: Template;
  operations: { at: Path; op: string; path: Template; from?: Template; value?: Template }[];
  /** In place of operations, of which there are then none. */
  merge?: Template;
}

export interface AssertionEntry {
  that: Template;
  message: Template;
}

export interface RequiredEntry {
  at: Path;
  forEach?: Template;
  apiVersion: Template;
  kind: Template;
  name?: Template;
  namespace?: Template;
  matchLabels?: Template;
}

export interface ConditionEntry {
  type: string;
  when?: Template;
  status: Template;
  reason?: Template;
  message?: Template;
  target: Target;
}

export interface EventEntry {
  /** Stays the same when other events are added or moved. */
  id: string;
  when?: Template;
  severity: 'Normal' | 'Warning';
  reason?: Template;
  message: Template;
  target: Target;
}

export interface ConnectionEntry {
  secretRef?: { name: Template; namespace?: Template };
  data?: Template;
}

/** The templates of an Input, compiled. */
export interface Program {
  variables: ReadonlyMap<string, Template>;
  required: ReadonlyMap<string, RequiredEntry>;
  assertions: AssertionEntry[];
  resources: ResourceEntry[];
  resourcesWithSecrets: ResourceEntry[];
  connection?: ConnectionEntry;
  patches: PatchEntry[];
  expect: { name: Template; glob: string }[];
  /** The expression of a health rule, by its text. */
  healthTest(source: string): Template | undefined;
  status?: Template;
  /** The fields of `status` that do not read `feedback`. */
  earlyStatus?: Template;
  context?: Template;
  /** The same for `context`. */
  earlyContext?: Template;
  conditions: ConditionEntry[];
  events: EventEntry[];
  /** What is wrong whatever the data, and where. */
  findings: ReadonlyMap<Mistake, Path>;
}

/** The Composition name of the Secret that `secretRef` composes. Changing it would delete those Secrets. */
export const CONNECTION_SECRET = 'connection-secret';

const RESERVED_STATUS = ['feedback', 'claimGeneration', 'conditions', 'connectionDetails', 'claimConditionTypes'];

export const isOwnKey = (key: string): boolean => key.startsWith(ANNOTATION_PREFIX);
export const isReservedStatus = (key: string): boolean => RESERVED_STATUS.includes(key);

/** Parts of a resource that show in status, events and logs. */
export const isPublic = (path: Path): boolean =>
  ['apiVersion', 'kind', 'metadata'].includes(path[0] as string) || path.includes('annotations');

export const duplicate = (name: string): string => `more than one resource is named ${name}; each needs its own name`;
