import type { KubeObject } from '../../kube/object.ts';
import { storedDataOf, wrappedManifestOf, wrappedSnapshotOf } from '../../kube/secrets.ts';
import { getKey } from '../../util/json.ts';
import type { Existing } from '../resource.ts';
import type { Choice } from './choose.ts';

export function showsSecretData(wrapper: KubeObject): boolean {
  const data = storedDataOf(wrappedManifestOf(wrapper) ?? {});
  const shown = storedDataOf(wrappedSnapshotOf(wrapper) ?? {});
  return Object.keys(data).every((key) => data[key] === getKey(shown, key));
}

/** A snapshot that is redacted, or behind, or already as wanted cannot tell when the new data has landed. */
export function chooseForSecret({ desired, observed, record }: Existing): Choice {
  const shown = storedDataOf(wrappedSnapshotOf(observed) ?? {});
  const isMirrored = showsSecretData(observed) || record.paths?.some(({ is }) => is === 'SecretData');
  const wanted = Object.entries(storedDataOf(wrappedManifestOf(desired) ?? {}));
  const willMove = wanted.some(([key, value]) => shown[key] !== value);
  return isMirrored && willMove && !('redacted' in shown) ? { path: 'manifest.data', is: 'SecretData' } : 'Unseen';
}
