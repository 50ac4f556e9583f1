import type { FunctionRequest, Resource, ResourceSelector } from '../api/call.ts';
import type { Hold } from '../api/feedback.ts';
import { matchesGlob } from '../api/match.ts';
import type { Budget } from '../cel/run.ts';
import type { Mistake, Value } from '../cel/values.ts';
import { CONNECTION_SECRET, type Program, type ResourceEntry } from '../input/program.ts';
import { type KubeObject, kindOf } from '../kube/object.ts';
import type { Kind } from '../kube/served.ts';
import { LIMITS } from '../limits.ts';
import { Secrets } from '../secrets/secrets.ts';
import type { Path } from '../util/json.ts';
import type { Selection } from './select.ts';

/** An entry whose names may not be all that it should have. Whatever may be one of its resources is kept. */
export interface Unnamed {
  entry: ResourceEntry;
  /** The hold of those that exist. */
  why: Hold;
  /** No more of them are due, as when its `when` is false. */
  isOff: boolean;
}

/** The work of one call on the desired resources, as far as it has come. */
export class Draft {
  readonly budget: Budget = { steps: LIMITS.stepsPerCall, patterns: new Set() };
  readonly secrets: Secrets;

  /** What to ask Crossplane for, spelt as it takes it. */
  readonly requirements = new Map<string, ResourceSelector>();
  /** The kinds of which Crossplane is asked whether the cluster serves them. */
  readonly schemas = new Map<string, Kind>();
  /** What `required.NAME` gives, or the failure that reading it throws. */
  readonly answers = new Map<string, Value>();
  /** The entries of `required` that fetch nothing, because the user has not given what they select by. */
  readonly unasked = new Set<string>();
  /** What the pipeline's step itself requires, sorted. */
  readonly stepAnswers = new Map<string, KubeObject[]>();

  /** Why the step's resources must keep what they have: an assert that is not true. */
  refusal?: Hold;
  /** How many entries of `resources` have been given their names. */
  planned = 0;
  /** The names composed here, whether written or held. */
  readonly own = new Set<string>();
  readonly unnamed: Unnamed[] = [];
  /** The names that a false `when` rules out. */
  readonly switchedOff = new Set<string>();
  /** Resources that an expression read while they were on their way out, in this call or an earlier one. */
  readonly removed: Set<string>;
  /** While names are worked out, renders the resource of an earlier entry. Undefined if it cannot be rendered. */
  readonly previews = new Map<string, () => Resource | undefined>();

  /** The resources written here. Undefined holds back a resource that does not exist yet. */
  readonly changes = new Map<string, Resource | undefined>();
  /** The least that the changes take up in the response. */
  bytes = 0;
  readonly holds = new Map<string, Hold>();
  /** The held resources that keep their last values, or are not created. */
  readonly frozen = new Set<string>();
  /** The resources that exist though the user no longer asks for them. They wait for no data. */
  readonly unwanted = new Set<string>();
  /** Where resources composed here hold a value that came from a secret. */
  readonly secretPaths = new Map<string, Path[]>();

  /** The names of the objects that `select` has given, for saying which one is awaited. */
  readonly selected = new Map<unknown, string>();
  /** What `select` gives for a resource that does not exist yet. */
  readonly placeholders = new Map<string, KubeObject>();
  selections = { stage: '', byGlob: new Map<string, Selection>() };
  /** Objects less their secrets, each with the secret paths that its template had given by then. */
  readonly openViews = new Map<KubeObject, { name: string; rendered?: Path[]; view: KubeObject }>();
  /** The names of the objects that `desired` has given, for `checksum` to know which one it is handed. */
  readonly desiredNames = new Map<unknown, string>();
  readonly checksums = new Map<string, string>();
  /** The resources that patches have changed, as they were before. */
  readonly unpatched = new Map<string, KubeObject>();
  /** The mistake for each name that no resource has, as finding the nearest is slow. */
  readonly misnamed = new Map<string, Mistake | undefined>();

  constructor(
    readonly request: FunctionRequest,
    readonly program: Program,
    readonly claim: KubeObject | undefined,
    removed: readonly string[],
    /** What the patches will make of a resource. It is handed in, as patches and expressions need each other. */
    readonly previewPatches: (draft: Draft, name: string, object: KubeObject) => KubeObject | undefined,
  ) {
    this.secrets = new Secrets(request, program, this.requirements);
    this.removed = new Set(removed);
  }
}

export const isOurSecret = ({ program }: Draft, name: string): boolean =>
  name === CONNECTION_SECRET && program.connection?.secretRef !== undefined;

export const desiredOf = ({ changes, request }: Draft, name: string): Resource | undefined =>
  changes.has(name) ? changes.get(name) : request.desired.resources.get(name);

export const isTaken = ({ own, request }: Draft, name: string): boolean =>
  own.has(name) || request.desired.resources.has(name);

/** Every name that is desired, or will be once its data has arrived. */
export const namesOf = ({ own, request }: Draft): string[] => [...request.desired.resources.keys(), ...own];

/** Whether an observed resource can have come from an entry. Where that is broken, the name itself may be the fault. */
export const mayBeOf = ({ entry, why }: { entry: ResourceEntry; why?: Hold }, name: string, object: KubeObject) =>
  (entry.kind ?? kindOf(object)) === kindOf(object) && (why?.cause === 'Broken' || matchesGlob(entry.glob, name));

export const resourceOf = (object: KubeObject, ready?: boolean): Resource => ({
  object,
  connectionDetails: new Map(),
  ready,
});
