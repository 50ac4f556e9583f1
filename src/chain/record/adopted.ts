import { EXTERNAL_NAME } from '../../kube/crossplane-keys.ts';
import { annotationsOf, type KubeObject, specOf, statusOf } from '../../kube/object.ts';
import { withoutSecretData } from '../../kube/secrets.ts';
import { type ChangeRecord, NO_CHANGE, type Witness } from '../../memory/record.ts';
import { deepEqual } from '../../util/json.ts';
import { mayUpdate } from '../provider/updates.ts';
import { NORMALISED } from '../witness/built-in-rules.ts';
import { type Change, changesBetween } from '../witness/changes.ts';
import { isMasked, witnessOf } from '../witness/choose.ts';
import { isAtLeast } from '../witness/compare.ts';
import { decoded, read } from '../witness/reading.ts';
import type { Witnessing } from '../witness/rules.ts';
import { isOtherValue } from '../witness/values.ts';

/** The Composition names an external resource that the provider has found, and not created. */
export const isImported = (desired: KubeObject, observed: KubeObject): boolean =>
  EXTERNAL_NAME in annotationsOf(desired) && !('crossplane.io/external-create-pending' in annotationsOf(observed));

/**
 * Nobody noted the last change of a managed resource that is adopted, imported or newly allowed to update. So its record
 * is made from the fields in which atProvider plainly differs from the spec. There is no old value to learn the cloud's
 * spelling from, so documents, blocks in lists and fields that clouds rewrite are left out.
 */
export function recordOfAdopted(desired: KubeObject, observed: KubeObject, witnessing: Witnessing): ChangeRecord {
  const clean = withoutSecretData(observed);
  const { atProvider } = statusOf(clean);
  if (atProvider === undefined || !mayUpdate(desired)) return NO_CHANGE;
  const sides = { old: atProvider, want: specOf(desired).forProvider, owned: () => ({}), atProvider };
  const paths = changesBetween(sides, witnessing, [])
    .filter((change) => plainlyDiffers(change) && deepEqual(change.want, read(specOf(clean).forProvider, change.path)))
    .map((change): Witness => ({ ...witnessOf(change, witnessing), differs: true, doubtful: true, carried: true }));
  return paths.length > 0 ? { paths } : NO_CHANGE;
}

function plainlyDiffers({ path, want, shown, isBlock }: Change): boolean {
  const isPlain = isBlock || [want].flat().every((item) => typeof decoded(item) !== 'object');
  const isOutgrown = typeof want === 'string' && /version$/i.test(String(path.at(-1))) && isAtLeast(shown, want);
  const isRewritten = typeof want === 'string' && NORMALISED.test(String(path.at(-1)));
  return (
    isPlain &&
    want !== '' &&
    !isOutgrown &&
    !isRewritten &&
    !isMasked({ old: want, shown }) &&
    isOtherValue(want, shown)
  );
}
