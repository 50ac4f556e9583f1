import { conditionOf, generationOf, isWrapper, type KubeObject, specOf } from '../../kube/object.ts';
import { wrappedSnapshotOf } from '../../kube/secrets.ts';
import { isZero } from '../../kube/values.ts';
import type { ChangeRecord } from '../../memory/record.ts';
import { deepEqual, getPath, type Path } from '../../util/json.ts';
import { isSilent } from '../evidence/table.ts';
import { mayUpdate } from '../provider/updates.ts';
import type { Existing } from '../resource.ts';
import type { Change } from '../witness/changes.ts';
import type { Choice } from '../witness/choose.ts';
import { isReference, read } from '../witness/reading.ts';
import { isDataReference, targetsOf } from '../witness/references.ts';

/** Why part of a change can never be shown to be in effect. `choices` begins with one for each of `changes`. */
export function whyInert(changes: Change[], choices: Choice[], resource: Existing): ChangeRecord['inert'] {
  const { desired, observed, record } = resource;
  if (changesInitProvider(resource)) return 'InitProviderChanged';
  if (changes.some((change) => changesResolvedReference(change, resource))) return 'ReferenceAlreadyResolved';
  if (changes.some((change) => changesSilentManifest(change, observed))) return 'WrappedIsSilent';
  const needsUpdate = changes.some((_, i) => choices[i] !== 'Showing') || (changes.length === 0 && record.paths);
  return needsUpdate && !mayUpdate(desired) ? 'NoUpdatePolicy' : undefined;
}

function changesInitProvider({ desired, observed }: Existing): boolean {
  const [want, old] = [specOf(desired).initProvider, specOf(observed).initProvider];
  const isHeld = (key: string) => deepEqual(getPath(want, [key]), getPath(old, [key]));
  return !isZero(want) && !Object.keys(want ?? {}).every(isHeld);
}

/** Crossplane resolves a reference once, and from then on reads only the field that it filled. */
export function changesResolvedReference(change: Change, { desired, observed }: Existing): boolean {
  const field = String(change.path.at(-1));
  if (!isReference(field) || isDataReference(field) || change.shown !== undefined) return false;
  const references = [change.want].flat();
  if (isZero(change.want) || references.some((it) => getPath(it, ['policy', 'resolve']) === 'Always')) return false;

  // An apply replaces a list whole, and the resolved value with it.
  if (change.path.some((_, i) => Array.isArray(read(specOf(desired).forProvider, change.path.slice(0, i)))))
    return false;

  const targets: Path[] = targetsOf(field).map((name) => [...change.path.slice(0, -1), name]);
  const has = (object: KubeObject) => targets.some((path) => !isZero(read(specOf(object).forProvider, path)));
  if (has(desired)) return false;
  return has(observed) || (change.old !== undefined && conditionOf(observed, 'Ready')?.status === 'True');
}

/** An Object's snapshot shows that the manifest was written, which is all that some controllers let anyone know. */
function changesSilentManifest({ path, at }: Change, observed: KubeObject): boolean {
  const snapshot = isWrapper(observed) ? wrappedSnapshotOf(observed) : undefined;
  if (!snapshot || generationOf(snapshot) === undefined) return false;
  return path[1] !== 'metadata' && at[1] !== 'status' && isSilent(snapshot);
}
