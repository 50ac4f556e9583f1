import type { ConnectionDetails, FunctionRequest, Resource, ResourceSelector } from '../api/call.ts';
import type { Hold, Problem } from '../api/feedback.ts';
import type { Input } from '../input/load.ts';
import type { KubeObject } from '../kube/object.ts';
import type { Secrets } from '../secrets/secrets.ts';
import { valuesInWritten } from '../secrets/sources.ts';
import type { JsonObject, Path } from '../util/json.ts';
import { makeAppliable } from './appliable.ts';
import { checkAssertions } from './assertions.ts';
import { secretPathsOf } from './conceal.ts';
import { composeConnection } from './connection.ts';
import { renderContext } from './context.ts';
import { Draft, isTaken } from './draft.ts';
import { holdForExpected } from './expect.ts';
import { holdBadNames, reportIgnoredNamespaces } from './object-names.ts';
import { applyPatches, previewPatches } from './patches.ts';
import { resolveRequired } from './required.ts';
import { composeResources } from './resources.ts';
import { Scope } from './scope.ts';
import { Shortfalls } from './shortfalls.ts';

export { TooLarge } from './write.ts';

export interface Composed {
  /** All desired resources. An untouched one is the request's own; one that is held back is absent. */
  resources: ReadonlyMap<string, Resource>;
  /** The names composed here. */
  own: ReadonlySet<string>;
  /** By name, or by a glob where the names are unknown. */
  holds: ReadonlyMap<string, Hold>;
  /** The connection keys, context fields and asserts that hold the verdict back. */
  unmet: Hold[];
  problems: Problem[];
  secrets: Secrets;
  /** Where templates and patches put a value that came from a secret. */
  secretPathsOf: (name: string) => readonly Path[];
  /** The removed resources that expressions have read, for the next call to be told of. Filled as they are rendered. */
  removed: ReadonlySet<string>;
  required: ReadonlyMap<string, ResourceSelector>;
  /** Evaluates an expression of a health rule. Undefined if it fails. */
  test: (expression: string, self: KubeObject) => boolean | undefined;

  // For the outputs:
  draft: Draft;
  awaiting: string[];
  connectionDetails?: ConnectionDetails;
  /** Less the fields that read `feedback`. */
  context?: JsonObject;
  /** Filled as `test` is called. */
  healthProblems: Problem[];
}

export function compose(
  request: FunctionRequest,
  { program }: Input,
  claim: KubeObject | undefined,
  removed: readonly string[] = [],
): Composed {
  const draft = new Draft(request, program, claim, removed, previewPatches);
  const shortfalls = new Shortfalls(draft);
  for (const [cause, at] of program.findings) shortfalls.report({ at, cause });

  resolveRequired(draft, shortfalls);
  checkAssertions(draft, shortfalls);
  composeResources(draft, shortfalls);
  const connectionDetails = composeConnection(draft, shortfalls);
  applyPatches(draft, shortfalls);
  holdBadNames(draft, shortfalls);
  reportIgnoredNamespaces(draft, shortfalls);
  makeAppliable(draft);
  holdForExpected(draft, shortfalls);
  for (const name of removed) if (isTaken(draft, name)) draft.removed.delete(name);

  const { own, holds, requirements: required } = draft;
  const { problems, awaiting } = shortfalls;
  const resources = finalResources(draft);
  const { secrets } = draft;
  secrets.learn(() => [...draft.changes.values()].flatMap((it) => (it ? valuesInWritten(it.object) : [])));
  const context = renderContext(draft, program.earlyContext);
  shortfalls.require(context.failures);
  return {
    resources,
    own,
    holds,
    unmet: shortfalls.unmet,
    secrets,
    secretPathsOf: (name) => secretPathsOf(draft, name),
    problems,
    removed: draft.removed,
    required,
    draft,
    awaiting,
    connectionDetails,
    context: context.values,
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
    const template = draft.program.healthTest(expression);
    const renderer = scope.renderer({ self });
    const result = template && renderer.flag(template);
    shortfalls.holdFor(renderer.failures);
    return result;
  };
  return { test, healthProblems: shortfalls.problems };
}
