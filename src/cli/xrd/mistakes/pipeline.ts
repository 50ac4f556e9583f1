import { apiVersionOf, specOf } from '../../../kube/object.ts';
import { asList, getPath } from '../../../util/json.ts';
import type { Manifest } from '../../files/manifests.ts';
import { type Composition, type Step, textAt } from '../project.ts';
import { isSequencer, leavesResourcesAlone } from './composed.ts';
import type { Finding } from './finding.ts';

/** A Composition with no step of ours, which cannot be given one. */
export function legacyFindings({ object }: Manifest): Finding[] {
  const { mode, resources } = specOf(object);
  if (mode === 'Pipeline' || asList(resources).length === 0) return [];
  const message =
    'this Composition is not a pipeline, so it can run no function. `crossplane beta convert pipeline-composition` converts it.';
  return [{ path: ['spec', 'resources'], reason: 'NotAPipeline', message, isWarning: true }];
}

function modeFindings({ manifest, xrd }: Composition): Finding[] {
  const { mode, resources } = specOf(manifest.object);
  const isOnlyForV2 = xrd !== undefined && apiVersionOf(xrd.object).endsWith('/v2');
  if (mode === 'Pipeline' || (!mode && isOnlyForV2)) return [];
  const message = mode
    ? `the mode is ${mode}, so Crossplane ignores the pipeline. Write mode: Pipeline.`
    : 'no mode is given, so Crossplane v1 ignores the pipeline. Write mode: Pipeline.';
  return [
    { path: ['spec', mode ? 'mode' : 'pipeline'], reason: 'NotAPipeline', message, isWarning: !mode && !resources },
  ];
}

export const stepsAfter = (step: Step | undefined, steps: readonly Step[]): Step[] =>
  steps.slice(steps.indexOf(step as Step) + 1).filter((later) => !leavesResourcesAlone(later));

function orderFindings({ steps }: Composition): Finding[] {
  return stepsAfter(
    steps.findLast((step) => step.isOurs),
    steps,
  ).map((step) => ({
    path: step.path,
    reason: 'LaterStep',
    message: `step "${step.name}" runs after function-feedback, which cannot see what it changes. Make function-feedback the last step.`,
  }));
}

/** False only where that is certain. Templates mark a resource ready with an annotation that ends in `/ready`. */
function mayDecideReadiness(step: Step): boolean {
  const { input, functionName } = step;
  if (step.isOurs) return Boolean(getPath(input, ['readiness']) ?? getPath(input, ['resources']));
  if (isSequencer(step) || leavesResourcesAlone(step)) return functionName.endsWith('auto-ready');
  const group = textAt(input, 'apiVersion').split('/')[0];
  const isInline =
    (group === 'gotemplating.fn.crossplane.io' && textAt(input, 'source') === 'Inline') ||
    (group === 'krm.kcl.dev' &&
      textAt(input, 'spec', 'source').includes('\n') &&
      !getPath(input, ['spec', 'dependencies']));
  return !isInline || /\/ready\b/.test(JSON.stringify(input));
}

/** function-sequencer goes by the readiness that earlier steps of the same run have decided. */
function sequencerFindings({ steps }: Composition): Finding[] {
  return steps
    .filter((step, index) => isSequencer(step) && !steps.slice(0, index).some(mayDecideReadiness))
    .map(({ name, path }) => ({
      path,
      reason: 'NoReadiness',
      message: `step "${name}" waits for resources to be ready, but no step before it decides readiness, so those that wait are never created. Put function-auto-ready before it.`,
    }));
}

export const pipelineFindings = (composition: Composition): Finding[] =>
  [modeFindings, orderFindings, sequencerFindings].flatMap((find) => find(composition));
