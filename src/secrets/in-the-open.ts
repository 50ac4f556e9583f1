import type { FunctionRequest, State } from '../api/call.ts';
import { conditionsOf, type KubeObject, metadataOf, specOf, statusOf } from '../kube/object.ts';
import { secretsIn, wrappedSnapshotOf } from '../kube/secrets.ts';
import { sensitivityOfKey } from './sensitivity.ts';
import { scalarsIn } from './sources.ts';

/** What the user wrote. Whoever reads the status can read that too. */
export function writtenByUser(xr: KubeObject): Set<string> {
  const { name, namespace, labels } = metadataOf(xr);
  const scalars = scalarsIn({ name, namespace, labels, spec: specOf(xr) });
  return new Set(scalars.flatMap(([key, text]) => (sensitivityOfKey(key) === 'Credential' ? [] : [text])));
}

/** The names, ids and addresses that composed resources report. */
export function reportedIdentifiers({ resources }: State): Set<string> {
  return new Set([...resources.values()].flatMap(({ object }) => identifiersOf(object)));
}

/** The messages of the conditions that controllers have set. */
export function reportedMessages({ observed, required }: FunctionRequest): Set<string> {
  const resources = [observed.composite, ...observed.resources.values()];
  const objects = [...resources.map(({ object }) => object), ...[...required.values()].flat()];
  const conditions = objects.flatMap((object) => [object, wrappedSnapshotOf(object) ?? {}].flatMap(conditionsOf));
  return new Set(conditions.flatMap(({ message }) => (typeof message === 'string' ? [message] : [])));
}

function identifiersOf(object: KubeObject): string[] {
  if (secretsIn(object).length > 0) return [];
  // A URL that the resource was given, as a webhook's is, may have come from a secret.
  const given = new Set(scalarsIn(specOf(object)).flatMap(([, text]) => (text.includes('://') ? [text] : [])));
  return scalarsIn({ name: metadataOf(object).name, status: statusOf(object) }).flatMap(([key, text]) =>
    !given.has(text) && sensitivityOfKey(key) === 'Identifier' ? [text] : [],
  );
}
