import {
  ALSO_REFUSED,
  database,
  described,
  hashed,
  heldBackStatus,
  helmRelease,
  holdingSecret,
  INVALID,
  observeOnly,
  REFUSED,
  shedding,
  shownAsClauses,
  tagged,
  unmirrored,
  withOutputs,
  withPassword,
  wrappedDeployment,
} from './systems.ts';

const created = (stage) => stage.finish();

/** Makes each edit on a finished XR, and lets it run to its end. */
const finished =
  (...sizes) =>
  (stage) => {
    stage.finish();
    for (const size of sizes) stage.edit(size).finish();
  };

/** Makes each edit while the cloud is still busy with the first. */
const held =
  (...sizes) =>
  (stage) => {
    stage.finish();
    for (const size of sizes) stage.edit(size).hold();
  };

/** Makes each edit while the provider tries a refused one again. */
const retried =
  (...sizes) =>
  (stage) => {
    finished(REFUSED)(stage);
    stage.hold();
    for (const size of sizes) stage.edit(size).hold();
  };

function editedWhileCreated(stage) {
  stage.hold();
  stage.edit('large').hold();
}

/**
 * The moments at which the function is upgraded. `reach` brings the released code there. `stands` is the phase of an
 * XR that is at rest, and `ends` that which an edit in flight must come to. A moment is `from` the first format
 * whose release followed such an edit at all.
 */
export const MOMENTS = {
  created: { system: database, reach: created, stands: 'Applied' },
  edited: { system: database, reach: finished('large'), stands: 'Applied' },
  adopted: {
    system: database,
    reach(stage) {
      for (const installed of [false, true]) {
        stage.world.installed = installed;
        stage.finish();
      }
    },
    stands: 'Applied',
  },
  'refused by the cloud': { system: database, reach: finished(REFUSED), stands: 'Failed' },
  'rejected by the API server': { system: database, reach: finished(INVALID), stands: 'Failed' },
  'unverified for want of evidence': { system: unmirrored, reach: finished('large'), stands: 'Unverified' },
  'unverified for want of the Update policy': { system: observeOnly, reach: finished('large'), stands: 'Unverified' },
  'an Object that has rolled out': { system: wrappedDeployment, reach: finished('large'), stands: 'Applied' },
  'a Release that is upgraded': { system: helmRelease, reach: finished('large'), stands: 'Applied' },
  'a template that holds a secret': { system: holdingSecret, reach: finished('large'), stands: 'Applied' },
  'a status field that is held back': { system: heldBackStatus, reach: finished('large'), stands: 'Applied' },
  'conditions, events and connection details': { system: withOutputs, reach: created, stands: 'Applied' },
  'a value that shows as a hash': { system: hashed, reach: finished('large'), stands: 'Applied' },
  'a password that is changed': { system: withPassword(true), reach: finished('large'), stands: 'Applied', from: 2 },
  'a password that nothing shows': {
    system: withPassword(false),
    reach: finished('large'),
    stands: 'Unverified',
    from: 2,
  },
  'a field that came back': { system: described, reach: finished('large'), stands: 'Unverified', from: 2 },
  'a resource that is gone': { system: shedding, reach: finished('large'), stands: 'Applied', from: 2 },

  'being created': { system: database, reach: (stage) => stage.hold(), ends: 'Applied' },
  'edited while being created': { system: database, reach: editedWhileCreated, ends: 'Applied' },
  'a tag that is added during creation': {
    system: { ...tagged, controller: (world) => Object.assign(tagged.controller(world), { lateInit: undefined }) },
    reach: editedWhileCreated,
    ends: 'Applied',
  },
  'an edit that is sent and not yet read back': {
    system: database,
    reach(stage) {
      stage.finish();
      stage.edit('large').world.reconcile();
    },
    ends: 'Applied',
  },
  'in mid-edit': { system: database, reach: held('large'), ends: 'Applied' },
  overtaken: { system: database, reach: held('medium', 'large'), ends: 'Applied' },
  'taken back': { system: database, reach: held('large', 'small'), ends: 'Applied' },
  'about to be refused': { system: database, reach: held(REFUSED), ends: 'Failed' },
  'a refusal that is being mended': {
    system: database,
    reach(stage) {
      finished(REFUSED)(stage);
      stage.edit('large').hold();
    },
    ends: 'Applied',
  },
  'an Object in mid-rollout': { system: wrappedDeployment, reach: held('large'), ends: 'Applied' },
  'a Release in mid-upgrade': { system: helmRelease, reach: held('large'), ends: 'Applied' },
  'a secret in mid-change': { system: holdingSecret, reach: held('large'), ends: 'Applied' },
  'in mid-edit of a value that shows as a hash': { system: hashed, reach: held('large'), ends: 'Applied' },
  'in mid-edit of a value that shows as clauses': { system: shownAsClauses, reach: held('large'), ends: 'Applied' },
  'a tag in mid-change': { system: tagged, reach: held('large'), ends: 'Applied', from: 2 },
  'a password in mid-change': { system: withPassword(true), reach: held('large'), ends: 'Applied', from: 2 },
  'a resource that is being removed': {
    system: shedding,
    reach(stage) {
      stage.finish();
      stage.edit('large').world.settle(stage.provider.work);
    },
    ends: 'Applied',
    from: 2,
  },
  'an edit that meets a correction of drift': {
    system: database,
    reach(stage) {
      stage.finish();
      stage.provider.cloud = { ...stage.provider.cloud, size: 'by-hand' };
      stage.hold();
      stage.edit('large').hold();
    },
    ends: 'Applied',
    from: 2,
  },
  'a provider that has been woken': {
    system: database,
    reach(stage) {
      held('large')(stage);
      stage.wait(10);
    },
    ends: 'Applied',
    from: 2,
  },
  'a mend during a retry': { system: database, reach: retried('large'), ends: 'Applied' },
  'a refusal that is taken back during a retry': { system: database, reach: retried('small'), ends: 'Applied' },
  'a mend that overtakes a second refusal': {
    system: database,
    reach: retried(ALSO_REFUSED, 'large'),
    ends: 'Applied',
  },
  'a mend that the provider has yet to answer': {
    system: database,
    reach(stage) {
      finished(REFUSED)(stage);
      stage.edit('large').wait(8);
    },
    ends: 'Applied',
    from: 2,
  },
};

export const momentsOf = (format) => Object.entries(MOMENTS).filter(([, { from = 1 }]) => from <= format);
