import type { FunctionRequest, ResourceSelector } from '../api/call.ts';
import { matches } from '../api/match.ts';
import type { Composed } from '../compose/compose.ts';
import type { Input } from '../input/load.ts';
import type { KubeObject } from '../kube/object.ts';
import type { Memory } from '../memory/memory.ts';
import type { NextNotes } from '../memory/notes.ts';
import { AppliedRules } from './applied-rules.ts';
import type { CurrentEdit } from './claim/edit.ts';

/** What is the same for all resources of one call. */
export interface Call {
  request: FunctionRequest;
  input: Input;
  composed: Composed;
  xr: KubeObject;
  /** False under render. */
  isLive: boolean;
  now: Date;
  edit: CurrentEdit;
  memory: Memory;
  next: NextNotes;
  /** What the chain needs Crossplane to fetch. */
  asked: { resources: Map<string, ResourceSelector>; schemas: Map<string, ResourceSelector> };
}

export const rulesFor = (name: string, object: KubeObject, call: Call): AppliedRules =>
  new AppliedRules(call.input.settings.applied?.filter(({ match }) => matches(match, name, object)) ?? [], call);
