import type { Input } from '../input/load.ts';
import type { FunctionRequest, Resource, ResourceSelector } from '../model/call.ts';
import type { Hold, Problem } from '../model/feedback.ts';
import type { KubeObject } from '../model/kube.ts';

export interface Composed {
  resources: ReadonlyMap<string, Resource>;
  own: ReadonlySet<string>;
  holds: ReadonlyMap<string, Hold>;
  problems: Problem[];
  required: ReadonlyMap<string, ResourceSelector>;
  test: (expression: string, self: KubeObject) => boolean | undefined;
}

export function compose(request: FunctionRequest, _input: Input, _claim: KubeObject | undefined): Composed {
  const { resources } = request.desired;
  return { resources, own: new Set(), holds: new Map(), problems: [], required: new Map(), test: () => undefined };
}
