import { generationOf } from '../../kube/object.ts';
import { wrappedSnapshotOf } from '../../kube/secrets.ts';
import { NO_CHANGE } from '../../memory/record.ts';
import { applied, weakestOf } from '../reasons.ts';
import { managedEvidence } from './managed.ts';
import type { EvidenceRule } from './rule.ts';

/** An Object has done its part once the manifest is written, which is where the wrapped object's part begins. */
export const objectEvidenceBy =
  (evidenceOfWrapped: EvidenceRule): EvidenceRule =>
  (wrapper, change) => {
    const own = managedEvidence(wrapper, change);
    if (own ? own.phase !== 'Applied' : change.record.unproven) return own;
    const snapshot = wrappedSnapshotOf(wrapper);
    if (!snapshot || generationOf(snapshot) === undefined) return own;
    const inner = evidenceOfWrapped(snapshot, { ...change, record: NO_CHANGE });
    if (!inner || inner.reason === 'Written') return own;
    if (inner.phase !== 'Applied') return { ...inner, message: `what it wraps: ${inner.message}` };
    return applied(weakestOf([own?.evidence ?? 'Written', inner.evidence]) ?? 'Written');
  };
