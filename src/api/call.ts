import type { KubeObject } from '../kube/object.ts';
import type { JsonObject } from '../util/json.ts';

export type Truth = 'True' | 'False' | 'Unknown';
export type Target = 'Composite' | 'CompositeAndClaim';
export type Capability = 'Capabilities' | 'RequiredResources' | 'Credentials' | 'Conditions' | 'RequiredSchemas';
export type ConnectionDetails = ReadonlyMap<string, Uint8Array>;

export interface Resource {
  object: KubeObject;
  connectionDetails: ConnectionDetails;
  ready?: boolean;
}

export interface State {
  /** An empty object where Crossplane sent none. */
  composite: Resource;
  resources: ReadonlyMap<string, Resource>;
}

/**
 * One call, as the stages see it. Nothing in it may be changed in place. Large parts of objects are decoded when first
 * read, so testing for a key is free while spreading or walking a whole object is not.
 */
export interface FunctionRequest {
  tag: string;
  capabilities: ReadonlySet<Capability>;
  observed: State;
  desired: State;
  input?: JsonObject;
  context: JsonObject;
  /** The data of the step's credentials. It is read only to be kept out of what we write. */
  credentials?: readonly ConnectionDetails[];
  /** Answers to requirements, from either field. An absent key was not asked yet; an empty list was not found. */
  required: ReadonlyMap<string, readonly KubeObject[]>;
  /** A key that holds undefined was asked for, and Crossplane has no schema. */
  schemas: ReadonlyMap<string, JsonObject | undefined>;
}

export interface ResourceSelector {
  apiVersion: string;
  kind: string;
  namespace?: string;
  /** Without a name, selects by `labels`. */
  name?: string;
  labels?: Record<string, string>;
}

export interface Requirements {
  /** Sent through the field that the calling Crossplane's capabilities say it reads. */
  resources: ReadonlyMap<string, ResourceSelector>;
  schemas: ReadonlyMap<string, { apiVersion: string; kind: string }>;
}

export interface Result {
  severity: 'Fatal' | 'Warning' | 'Normal';
  message: string;
  reason?: string;
  target?: Target;
}

export interface Condition {
  type: string;
  status: Truth;
  reason: string;
  message: string;
  target: Target;
}

/**
 * Changes to the request's desired state. Whatever is not named is handed on as it came, so no stage can drop a
 * resource. Each part that is given (`object`, `connectionDetails`, `ready`) replaces that part whole.
 */
export interface FunctionResponse {
  ttlSeconds: number;
  composite?: Partial<Resource>;
  resources?: ReadonlyMap<string, Partial<Resource>>;
  /** Desired resources that do not exist yet, and must not be created until a patch has its data. */
  withheld?: ReadonlySet<string>;
  /** Top-level keys to set; a key that holds undefined is removed. */
  context?: JsonObject;
  requirements?: Requirements;
  results?: readonly Result[];
  conditions?: readonly Condition[];
  /** What to send instead, should this response be too large. */
  smaller?: () => FunctionResponse;
  /** For the metrics and the debug log. It is not sent. */
  verdict?: { phase: string; reason?: string };
}
