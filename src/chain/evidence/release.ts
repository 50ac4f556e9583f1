import { getPath } from '../../util/json.ts';
import { applied } from '../reasons.ts';
import { managedEvidence } from './managed.ts';
import type { EvidenceRule } from './rule.ts';

/** Without `wait`, Helm calls a release deployed before any of its Pods has started. */
export const releaseEvidence: EvidenceRule = (release, change) => {
  const own = managedEvidence(release, change);
  const waits = getPath(release, ['spec', 'forProvider', 'wait']) === true;
  return own?.reason === 'Confirmed' && !waits ? applied('Acknowledged') : own;
};
