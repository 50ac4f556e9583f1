import type { FunctionRequest } from '../api/call.ts';
import type { Composed } from '../compose/compose.ts';
import type { Input } from '../input/load.ts';
import type { KubeObject } from '../kube/object.ts';
import type { Memory } from '../memory/memory.ts';
import type { CurrentEdit } from './edit/edit.ts';

export interface Clock {
  now: Date;
  /** False under render, whose files are of any age: no deadline passes there, and nothing is woken. */
  isLive: boolean;
}

/** What is the same for all resources of one call. */
export interface Call extends Clock {
  request: FunctionRequest;
  input: Input;
  composed: Composed;
  xr: KubeObject;
  edit: CurrentEdit;
  memory: Memory;
  /** Whether status.feedback can be stored. */
  remembers: boolean;
}
