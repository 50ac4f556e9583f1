import type { FunctionRequest, Resource, ResourceSelector } from '../api/call.ts';
import type { Hold } from '../api/feedback.ts';
import type { Budget } from '../input/cel/run.ts';
import type { Program } from '../input/program.ts';
import { type KubeObject, namespaceOf, specOf } from '../kube/object.ts';
import type { Secrets } from '../secrets/secrets.ts';
import type { Path } from '../util/json.ts';

/** The work of one call on the desired resources, as far as it has come. */
export interface Draft {
  readonly request: FunctionRequest;
  readonly program: Program;
  readonly claim: KubeObject | undefined;
  readonly budget: Budget;
  readonly secrets: Secrets;
  /** The resources written here. Undefined holds back an earlier step's resource that does not exist yet. */
  readonly changes: Map<string, Resource | undefined>;
  /** The names composed here, whether written or held. */
  readonly own: Set<string>;
  readonly holds: Map<string, Hold>;
  /** Globs of the entries whose names could not all be worked out. */
  readonly unnamed: string[];
  /** How many entries of `resources` have been given their names. */
  planned: number;
  /** Where resources composed here hold a value that came from a secret. */
  readonly secretPaths: Map<string, Path[]>;
  /** The names of the objects that `select` has given, for saying which one is awaited. */
  readonly selected: Map<unknown, string>;
  /** The Input's selectors whose data has arrived. */
  readonly selectors: Map<string, ResourceSelector>;
  /** What to ask Crossplane for, spelt as it takes it. */
  readonly requirements: Map<string, ResourceSelector>;
}

/** The Composition name of the Secret that `secretRef` composes. Changing it would delete those Secrets. */
export const CONNECTION_SECRET = 'connection-secret';

export const desiredOf = ({ changes, request }: Draft, name: string): Resource | undefined =>
  changes.has(name) ? changes.get(name) : request.desired.resources.get(name);

export const isTaken = ({ own, request }: Draft, name: string): boolean =>
  own.has(name) || request.desired.resources.has(name);

/** Every name that is desired, or will be once its data has arrived. */
export const namesOf = ({ own, request }: Draft): string[] => [...request.desired.resources.keys(), ...own];

/** An XR of a kind that only Crossplane v2 has. */
export const isModern = (xr: KubeObject): boolean => 'crossplane' in specOf(xr) || namespaceOf(xr) !== undefined;

export const resourceOf = (object: KubeObject, ready?: boolean): Resource => ({
  object,
  connectionDetails: new Map(),
  ready,
});
