import { ANNOTATION_PREFIX } from '../../../src/api/feedback.ts';
import { compositionNameOf } from '../../../testbed/cluster/cloud.ts';
import { type Manifest, markedGeneration, type Write } from '../../../testbed/cluster/index.ts';
import type { Story } from './story.ts';

/** These only repeat the edit. */
const STAMP = /\/(claim|composite)-/;

const brief = (value: unknown) => JSON.stringify(value)?.replaceAll(/\\?"/g, '').slice(0, 400);

function ofReport({ status }: Manifest): Manifest {
  const { phase, reason, message, observed, applied, memory } = status?.feedback ?? {};
  const verdict = phase && `${phase}@${markedGeneration(observed)} ${reason}: ${message}`;
  return { verdict, applied: applied && `${markedGeneration(applied)} ${applied.evidence}`, memory };
}

function ofResource({ metadata, spec, status }: Manifest): Manifest {
  const { conditions = [], atProvider, ...rest } = status ?? {};
  const wrapped = atProvider?.manifest;
  const annotations = Object.entries(metadata.annotations ?? {})
    .filter(([key]) => key.startsWith(ANNOTATION_PREFIX) && !STAMP.test(key))
    .map(([key, value]) => [key.replace(ANNOTATION_PREFIX, '@'), value]);
  const described = conditions.map(({ type, status, observedGeneration, reason, message }: Manifest) => [
    type,
    [status + (observedGeneration ? `@${observedGeneration}` : ''), reason, message].filter(Boolean).join(' '),
  ]);
  return {
    generation: metadata.generation,
    deleting: metadata.deletionTimestamp && true,
    forProvider: spec?.forProvider?.manifest ? undefined : spec?.forProvider,
    ...Object.fromEntries([...described, ...annotations]),
    atProvider: wrapped
      ? { generation: wrapped.metadata.generation, data: wrapped.data, ...wrapped.status }
      : atProvider,
    ...rest,
  };
}

/** Says of each write only what it changed. */
function lines(writes: Write[], labelOf: (object: Manifest) => string, describe: (object: Manifest) => Manifest) {
  const previous = new Map<string, Manifest>();
  return writes.flatMap(({ object, time, deleted }) => {
    const [before = {}, now] = [previous.get(object.metadata.uid), describe(object)];
    previous.set(object.metadata.uid, now);
    const changed = Object.keys({ ...before, ...now }).filter((key) => brief(before[key]) !== brief(now[key]));
    const text = deleted ? 'gone' : changed.map((key) => `${key}=${brief(now[key]) ?? '-'}`).join('  ');
    return text ? { time, label: labelOf(object), text } : [];
  });
}

/** The edits, the truth, the composed resources and the XR's verdict, in seconds from the creation. */
export function timelineOf(story: Story): string {
  const composites = story.reports.filter(({ object }) => object.kind === story.api.compositeKind);
  const composed = story.ownWrites.filter(({ object }) => compositionNameOf(object));
  const start = story.edits[0]?.time ?? 0;
  return [
    ...story.edits.map(({ time, generation }, index) => ({ time, label: 'EDIT', text: `${index} @${generation}` })),
    ...story.truth.map(({ time, state }) => ({ time, label: 'TRUTH', text: brief(state) })),
    ...lines(composed, (object) => compositionNameOf(object) ?? '', ofResource),
    ...lines(composites, () => 'XR', ofReport),
  ]
    .sort((a, b) => a.time - b.time)
    .map(({ time, label, text }) => `${((time - start) / 1000).toFixed(1).padStart(6)} ${label.padEnd(8)} ${text}`)
    .join('\n');
}
