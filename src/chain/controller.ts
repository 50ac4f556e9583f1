import { isPresentEdit } from '../api/present-edit.ts';
import { existingIsEnough } from '../health/passive-kinds.ts';
import {
  conditionOf,
  conditionsOf,
  generationOf,
  isBuiltIn,
  isComposite,
  isManaged,
  type KubeObject,
  kindOf,
  statusOf,
} from '../kube/object.ts';
import { asNumber, asString, type Json } from '../util/json.ts';
import { APPLIED, type Outcome, outcome } from './outcome.ts';
import { hasFeedback, storedFeedbackOf } from './stored.ts';

const WORKLOADS = new Set(['Deployment', 'StatefulSet', 'DaemonSet', 'ReplicaSet']);

const BEHIND = outcome('Progressing', 'AwaitingController', 'its controller has not seen the change yet', 'Written');

/**
 * The third link: what the object's controller says of its present generation. Undefined if the controller says
 * nothing although it has work to do. A workload's rollout is left to its health.
 */
export function acknowledgementOf(object: KubeObject): Outcome | undefined {
  if (isManaged(object)) {
    // Providers leave status.observedGeneration at zero, and Ready keeps the generation of its last transition.
    const seen = [conditionOf(object, 'Synced')?.observedGeneration, statusOf(object).observedGeneration];
    return reached(object, seen);
  }
  if (existingIsEnough(object)) return APPLIED.Written;
  if (hasFeedback(object)) return nestedVerdictOf(object);
  // Synced on an XR only says that its pipeline ran.
  if (isComposite(object)) return undefined;

  const { observedGeneration } = statusOf(object);
  if (observedGeneration === 0) return BEHIND;
  const fromConditions = () => conditionsOf(object).map((condition) => condition.observedGeneration);
  const answer = reached(object, [observedGeneration]) ?? reached(object, fromConditions());
  if (!isBuiltIn(object)) return answer ?? (object.status === undefined ? APPLIED.Written : undefined);
  return answer === APPLIED.Acknowledged && WORKLOADS.has(kindOf(object))
    ? APPLIED.Confirmed
    : (answer ?? APPLIED.Written);
}

function reached(object: KubeObject, reports: (Json | undefined)[]): Outcome | undefined {
  const seen = reports.reduce<number>(
    (most, report) => Math.max(most, Number(asNumber(report) ?? asString(report)) || 0),
    0,
  );
  if (seen === 0) return undefined;
  return seen >= (generationOf(object) ?? 0) ? APPLIED.Acknowledged : BEHIND;
}

/** An XR or Claim that runs this function too speaks for all that it composes. */
function nestedVerdictOf(nested: KubeObject): Outcome {
  const { phase, observed, applied, message } = storedFeedbackOf(nested) ?? {};
  if (phase === 'Applied' && isPresentEdit(applied, nested))
    return APPLIED[applied?.evidence ?? 'Acknowledged'] ?? BEHIND;
  const waiting = outcome('Progressing', 'AwaitingNested', 'it has not applied the change yet', 'Written');
  if (phase !== 'Failed' && phase !== 'Paused' && phase !== 'Unverified') return waiting;
  if (!isPresentEdit(observed, nested)) return waiting;
  const quote = typeof message === 'string' ? message : undefined;
  return { ...outcome(phase, `Nested${phase}`, `its own edit is ${phase}`, 'Acknowledged'), quote };
}
