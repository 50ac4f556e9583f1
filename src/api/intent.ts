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

/** These make Crossplane look again, and ask for nothing. */
const NO_INTENT = new Set([LAST_APPLIED, 'crossplane.io/reconcile-requested-at', 'crossplane.io/poll-interval']);

/** What the user asked of a Claim or XR: its spec, labels and annotations, less what Crossplane writes back. */
export function intentDigestOf(top: KubeObject): string {
  const spec = specOf(top);
  const modern = asObject(spec.crossplane);
  return digestOf({
    annotations: filterKeys(annotationsOf(top), (key) => !NO_INTENT.has(key) && !key.startsWith(ANNOTATION_PREFIX)),
    labels: filterKeys(labelsOf(top), (key) => key !== 'crossplane.io/composite'),
    spec: modern ? { ...spec, crossplane: withoutWriteBacks(modern) } : withoutWriteBacks(spec),
  });
}

/** The same for the spec alone. It stands for a generation, but holds still when Crossplane raises that by itself. */
export const specDigestOf = (top: KubeObject): string => intentDigestOf({ spec: top.spec });
