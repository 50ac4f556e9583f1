import { annotationsOf, type KubeObject, labelsOf, specOf } from '../kube/object.ts';
import { LAST_APPLIED } from '../kube/secrets.ts';
import { digestOf } from '../util/digest.ts';
import { asObject, filterKeys, type JsonObject } from '../util/json.ts';
import { ANNOTATION_PREFIX } from './feedback.ts';

// Users may set compositionRef too, but that raises the generation, which clients compare as well.
const WRITE_BACKS = new Set(['resourceRef', 'resourceRefs', 'claimRef', 'compositionRef', 'environmentConfigRefs']);
const MANUAL_ONLY = new Set(['compositionUpdatePolicy', 'compositionRevisionRef']);

function withoutWriteBacks(machinery: JsonObject): JsonObject {
  const pinned = machinery.compositionUpdatePolicy === 'Manual';
  return filterKeys(machinery, (key) => (MANUAL_ONLY.has(key) ? pinned : !WRITE_BACKS.has(key)));
}

/** What the user asked of a Claim or XR: its spec, labels and annotations, less what Crossplane writes back. */
export function intentDigestOf(top: KubeObject): string {
  const spec = specOf(top);
  const modern = asObject(spec.crossplane);
  return digestOf({
    annotations: filterKeys(annotationsOf(top), (key) => key !== LAST_APPLIED && !key.startsWith(ANNOTATION_PREFIX)),
    labels: filterKeys(labelsOf(top), (key) => key !== 'crossplane.io/composite'),
    spec: modern ? { ...spec, crossplane: withoutWriteBacks(modern) } : withoutWriteBacks(spec),
  });
}
