import { deepEqual, isObject } from '../../src/util/json.ts';

/** What the function must never do. `checkCall` holds every simulated call to 1 to 7, and the model knows the rest. */
export const INVARIANTS = {
  Agreed: [1, 'the Applied condition says what status.feedback says'],
  Explained: [2, 'a phase other than Applied comes with a message'],
  Marked: [3, 'Applied records the observed edit as applied, and no other phase moves that record'],
  Whole: [4, 'nothing is Applied while a resource is Progressing, Failed or Paused'],
  Unrefused: [5, 'no resource is Applied while its provider says that its present generation was refused'],
  Awake: [6, 'a wait asks to be called again'],
  Harmless: [7, "with no Input, the earlier steps' resources are handed on with nothing changed but annotations"],
  NeverEarly: [8, 'an edit is Applied only once it is in effect'],
  NoFalseFailure: [9, 'an edit is Failed only for a failure of its own'],
  NeverStuck: [10, 'every wait ends, at the deadline at the latest'],
  Prompt: [11, 'an ordinary edit is Applied, or Failed if it is refused, as soon as its provider shows that'],
  Quiet: [12, 'nothing is written in a loop, to a settled XR, or to a resource that no edit changed'],
  InOrder: [13, 'a resource is left as it is until those ahead of it are in effect'],
  TrueDrift: [14, 'drift is named while the provider shows it, and only then'],
};

export class Violation extends Error {
  constructor(invariant, detail) {
    const [number, rule] = INVARIANTS[invariant];
    super(`Invariant ${number} is broken (${rule}): ${detail}`);
    this.invariant = invariant;
  }
}

const TRUTH = { Applied: 'True', Unverified: 'Unknown' };
const UNFINISHED = ['Progressing', 'Failed', 'Paused'];
const PHASES = [...UNFINISHED, ...Object.keys(TRUTH)];

const counterOf = (edit) => [edit?.claimGeneration ?? edit?.compositeGeneration, edit?.intentDigest];

const isRefused = ({ metadata, status }) =>
  Array.isArray(status?.conditions) &&
  status.conditions.some(
    (it) =>
      it?.type === 'Synced' &&
      /^(create|update) failed/.test(it.message) &&
      it.observedGeneration === (metadata?.generation ?? 0),
  );

/** At any depth, as copies of the stamps are taken out of pod templates too. */
function differsBeyondAnnotations(a, b, key = undefined) {
  if (key === 'annotations' || deepEqual(a, b)) return false;
  if ([a, b].some((it) => it !== undefined && !isObject(it))) return true;
  return Object.keys({ ...a, ...b }).some((child) => differsBeyondAnnotations(a?.[child], b?.[child], child));
}

/** Each gives what is wrong, if anything is. */
const CHECKS = {
  Agreed(_request, { feedback, conditions: { Applied } }) {
    const agrees = Applied?.reason === feedback?.phase && Applied?.status === (TRUTH[feedback?.phase] ?? 'False');
    return (
      feedback?.phase && PHASES.includes(Applied?.reason) && !agrees && `${Applied.reason} beside ${feedback.phase}`
    );
  },
  Explained: (_request, { conditions: { Applied } }) => Applied?.status !== 'True' && !Applied?.message && 'none',
  Marked({ xr }, { feedback }) {
    if (!feedback?.applied && feedback?.phase !== 'Applied') return false;
    const expected = feedback.phase === 'Applied' ? feedback.observed : xr?.status?.feedback?.applied;
    return !deepEqual(counterOf(feedback.applied), counterOf(expected)) && JSON.stringify(feedback.applied);
  },
  Whole: (_request, { feedback }) =>
    feedback?.phase === 'Applied' && feedback.resources.find(({ phase }) => UNFINISHED.includes(phase))?.name,
  Unrefused: ({ observed }, { feedback }) =>
    feedback?.resources?.find(({ name, phase }) => phase === 'Applied' && isRefused(observed?.[name] ?? {}))?.name,
  Awake: (_request, { conditions, ttlSeconds }) =>
    conditions.Applied?.reason === 'Progressing' && !(ttlSeconds > 0) && 'it has no TTL',
  Harmless: ({ input, desired = {} }, response) =>
    !input && Object.keys(desired).find((name) => differsBeyondAnnotations(desired[name], response.desired[name])),
};

/** Throws if one call, as `call` takes and gives it, breaks an invariant that needs no knowledge of the world. */
export function checkCall(request, response) {
  for (const [invariant, check] of Object.entries(CHECKS)) {
    const detail = check(request, response);
    if (detail) throw new Violation(invariant, detail);
  }
}
