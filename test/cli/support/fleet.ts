import { API_VERSION, claim, editOf, reporting, xr } from './objects.ts';

const apiVersion = 'apiextensions.crossplane.io/v1';

const specOf = (engine) => ({
  compositeTypeRef: { apiVersion: API_VERSION, kind: 'XDatabase' },
  pipeline: [{ step: 'compose', input: { engine } }],
});

export const composition = (engine, metadata = {}) => ({
  apiVersion,
  kind: 'Composition',
  metadata: { name: 'databases', uid: 'composition-uid', ...metadata },
  spec: specOf(engine),
});

/** The revision `databases-ENGINE`. */
export const revision = (engine, number, { labels, ...metadata } = {}) => ({
  apiVersion,
  kind: 'CompositionRevision',
  metadata: {
    name: `databases-${engine}`,
    labels: { 'crossplane.io/composition-name': 'databases', ...labels },
    ownerReferences: [{ controller: true, uid: 'composition-uid' }],
    ...metadata,
  },
  spec: { ...specOf(engine), revision: number },
});

/**
 * A Claim and its XR on the revision for an engine, which is also their generation. The report has the phase, and is
 * about the engine `seen`.
 */
export function member(name, engine, phase = 'Applied', { seen = engine, namespace = 'shop', spec = {} } = {}) {
  const machinery = {
    compositionRef: { name: 'databases' },
    compositionRevisionRef: { name: `databases-${engine}` },
    compositionUpdatePolicy: 'Automatic',
    ...spec,
  };
  const claimRef = { apiVersion: API_VERSION, kind: 'Database', namespace, name };
  const resourceRef = { apiVersion: API_VERSION, kind: 'XDatabase', name: `${name}-x7` };
  const metadata = { name, namespace, uid: `${name}-uid`, generation: engine, labels: { team: 'shop' } };
  const top = claim(metadata, { ...machinery, resourceRef });
  const counters = { claimGeneration: seen, compositeGeneration: seen, compositionRevision: `databases-${seen}` };
  const observed = { ...editOf(top), ...counters };
  const { feedback } = reporting(top, phase).status;
  const status = { feedback: { ...feedback, observed, applied: phase === 'Applied' ? observed : undefined } };
  const composite = xr(
    { name: resourceRef.name, uid: `${name}-xr-uid`, generation: engine },
    { ...machinery, claimRef },
  );
  return [top, composite].map((object) => ({ ...object, status }));
}
