import type { ConnectionDetails, FunctionRequest, Resource, ResourceSelector } from '../api/call.ts';
import type { Hold, Problem } from '../api/feedback.ts';
import { LIMITS } from '../input/limits.ts';
import type { Input } from '../input/load.ts';
import type { KubeObject } from '../kube/object.ts';
import { Secrets } from '../secrets/secrets.ts';
import { valuesInSecrets } from '../secrets/sources.ts';
import type { Path } from '../util/json.ts';
import { secretPathsOf } from './conceal.ts';
import { composeConnection } from './connection.ts';
import type { Draft } from './draft.ts';
import { holdForExpected } from './expect.ts';
import { applyPatches } from './patches.ts';
import { resolveRequired } from './required.ts';
import { composeResources } from './resources.ts';
import { Scope } from './scope.ts';
import { Shortfalls } from './shortfalls.ts';

export interface Composed {
  /** All desired resources. An untouched one is the request's own; one that is held back is absent. */
  resources: ReadonlyMap<string, Resource>;
  /** The names composed here. */
  own: ReadonlySet<string>;
  /** By name, or by a glob where the names are unknown. */
  holds: ReadonlyMap<string, Hold>;
  /** The connection keys and asserts that hold the verdict back. */
  unmet: Hold[];
  problems: Problem[];
  secrets: Secrets;
  /** Where templates and patches put a value that came from a secret. */
  secretPathsOf: (name: string) => readonly Path[];
  /** The removed resources that outputs still read, for the next call to be told of. Filled as they are rendered. */
  removed: ReadonlySet<string>;
  required: ReadonlyMap<string, ResourceSelector>;
  /** Evaluates an expression of a health rule. Undefined if it fails. */
  test: (expression: string, self: KubeObject) => boolean | undefined;

  // For the outputs:
  draft: Draft;
  awaiting: string[];
  connectionDetails?: ConnectionDetails;
  /** Filled as `test` is called. */
  healthProblems: Problem[];
}

/** The resources that the Input composes could not fit into a response. */
export class TooLarge extends Error {}

export function compose(
  request: FunctionRequest,
  { program }: Input,
  claim: KubeObject | undefined,
  removed: readonly string[] = [],
): Composed {
  const draft: Draft = {
    request,
    program,
    claim,
    budget: { steps: LIMITS.stepsPerCall, patterns: new Set() },
    secrets: new Secrets(request),
    changes: new Map(),
    own: new Set(),
    holds: new Map(),
    unnamed: [],
    planned: 0,
    secretPaths: new Map(),
    selected: new Map(),
    selectors: new Map(),
    requirements: new Map(),
  };
  const shortfalls = new Shortfalls(draft);
  for (const [cause, at] of program.findings) shortfalls.report({ at, cause });

  resolveRequired(draft, shortfalls);
  composeResources(draft, shortfalls);
  const connectionDetails = composeConnection(draft, shortfalls);
  applyPatches(draft, shortfalls);
  holdForExpected(draft, shortfalls);

  const { own, holds, requirements: required } = draft;
  const { problems, awaiting } = shortfalls;
  const resources = finalResources(draft);
  const { secrets } = draft;
  secrets.learn(() => [...draft.changes.values()].flatMap((it) => (it ? valuesInSecrets(it.object) : [])));
  return {
    resources,
    own,
    holds,
    unmet: shortfalls.unmet,
    secrets,
    secretPathsOf: (name) => secretPathsOf(draft, name),
    problems,
    removed: new Set(removed),
    required,
    draft,
    awaiting,
    connectionDetails,
    ...healthTests(draft),
  };
}

function finalResources({ request, changes }: Draft): ReadonlyMap<string, Resource> {
  if (changes.size === 0) return request.desired.resources;
  const resources = new Map(request.desired.resources);
  for (const [name, resource] of changes) {
    if (resource) resources.set(name, resource);
    else resources.delete(name);
  }
  return resources;
}

function healthTests(draft: Draft): Pick<Composed, 'test' | 'healthProblems'> {
  const [scope, shortfalls] = [new Scope(draft), new Shortfalls(draft)];
  const test: Composed['test'] = (expression, self) => {
    const template = draft.program.health.get(expression);
    const renderer = scope.renderer({ self });
    const result = template && renderer.flag(template);
    shortfalls.holdFor(renderer.failures);
    return result;
  };
  return { test, healthProblems: shortfalls.problems };
}
