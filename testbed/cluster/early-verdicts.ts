import { markedGeneration, type Subject } from './index.ts';
import type { Manifest } from './kube.ts';

const asAsked = (values: Manifest | undefined, spec: Manifest) =>
  values !== undefined &&
  values.size === spec.size &&
  values.storage === (spec.storage ?? 20) &&
  values.description === spec.description;

/**
 * The verdicts, on the Claim or its XR, that the cloud's own record does not bear out. An edit may be called applied
 * only if, at some time between the edit and the verdict, the cloud had its values and no update in flight.
 */
export function earlyVerdicts(subject: Subject): string[] {
  const { timeline } = subject.external();
  const reporters = [subject.api.options.kind, subject.api.compositeKind];
  return subject.allWrites.flatMap(({ object, revision }) => {
    const feedback = reporters.includes(object.kind) ? object.status?.feedback : undefined;
    const markers = [feedback?.applied, feedback?.phase === 'Applied' && feedback.observed].filter(Boolean);
    return [...new Set(markers.map(markedGeneration))].flatMap((generation) => {
      const edit = subject.writes.find((write) => write.object.metadata.generation === generation);
      const borneOut = timeline.some((state, index) => {
        const [from, to] = [state.revision ?? Infinity, timeline[index + 1]?.revision ?? Infinity];
        return (
          edit && !state.updating && asAsked(state.values, edit.object.spec) && from < revision && to > edit.revision
        );
      });
      return borneOut ? [] : `${object.kind}/${object.metadata.name} at ${revision}: generation ${generation} applied`;
    });
  });
}
