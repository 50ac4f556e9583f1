// Faulty functions, made from the real one by changing what it is sent or what it answers. They show that the model can fail.
import { call, NOW } from '../call.ts';

const mapValues = (map = {}, change) =>
  Object.fromEntries(Object.entries(map).map(([key, it]) => [key, change(it, key)]));

const misinformed = (change) => (request, now) => call({ ...request, ...change(request) }, now);

const withMain = (change) =>
  misinformed(({ observed }) => ({ observed: mapValues(observed, (it, name) => (name === 'main' ? change(it) : it)) }));

/** Gives the phase that `choose` picks, if it picks one. */
const overruled = (choose) => (request, now) => {
  const response = call(request, now);
  const { Applied } = response.conditions;
  const reason = choose(Applied.reason, request) || Applied.reason;
  return { ...response, conditions: { ...response.conditions, Applied: { ...Applied, reason } } };
};

/** Says that the size has drifted if `hasDrifted` does, once the edit is Applied. */
const naming = (hasDrifted) => (request, now) => {
  const response = call(request, now);
  const main = response.feedback?.resources.find(({ name }) => name === 'main');
  if (main)
    main.drift = response.feedback.phase === 'Applied' && hasDrifted(request.observed.main) ? ['size'] : undefined;
  return response;
};

const hasFailure = (object) => object?.status?.conditions?.some(({ reason }) => reason === 'ReconcileError');

/** By what each does wrong: the invariant that it breaks, a theme in which it does, and the function. */
export const SABOTEURS = {
  'does not wait for the Claim to reach the XR': [
    'NeverEarly',
    'overtaking',
    misinformed(({ xr, required }) => {
      const synced = (claim) => ({ ...claim, spec: mapValues(claim.spec, (it, key) => xr.spec[key] ?? it) });
      return { required: mapValues(required, (items) => items.map((it) => (it.kind === 'Thing' ? synced(it) : it))) };
    }),
  ],
  'takes the spec for what the cloud shows': [
    'NeverEarly',
    'overtaking',
    withMain((it) => ({ ...it, status: { ...it.status, atProvider: it.spec.forProvider } })),
  ],
  'does not look into an Object': [
    'NeverEarly',
    'Object',
    withMain((it) => ({ ...it, status: { ...it.status, atProvider: { manifest: it.spec.forProvider.manifest } } })),
  ],
  'takes a removed resource to be gone': [
    'NeverEarly',
    'removal',
    misinformed(({ required }) => ({
      required: mapValues(required, (items) => items.filter(({ kind }) => kind !== 'Replica')),
    })),
  ],
  'drops its doubts': ['NeverEarly', 'unshown', overruled((phase) => phase === 'Unverified' && 'Applied')],
  'blames an edit for any failure that shows': [
    'NoFalseFailure',
    'refusal',
    overruled((_phase, { observed }) => hasFailure(observed.main) && 'Failed'),
  ],
  'has no deadline': ['NeverStuck', 'fields', overruled((phase) => phase === 'Unverified' && 'Progressing')],
  'never wakes a provider': [
    'Prompt',
    'ordinary',
    (request, now) => call({ ...request, input: { applied: [{ wake: false }] } }, now),
  ],
  'proves nothing': ['Prompt', 'ordinary', overruled((phase) => phase === 'Applied' && 'Unverified')],
  'ignores the order': ['InOrder', 'order', misinformed(() => ({ input: undefined }))],
  'takes a respelling for drift': [
    'TrueDrift',
    'respelling',
    naming(({ spec, status }) => status?.atProvider?.size && status.atProvider.size !== spec.forProvider.size),
  ],
  'names no drift': ['TrueDrift', 'drift', naming(() => false)],
  'writes the time into a condition': [
    'Quiet',
    'ordinary',
    (request, now) => {
      const response = call(request, now);
      const message = `${Math.floor((now - NOW) / 1_800_000)}`;
      return { ...response, conditions: { ...response.conditions, Age: { type: 'Age', status: 'True', message } } };
    },
  ],
};
