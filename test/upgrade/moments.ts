import {
  database,
  heldBackStatus,
  helmRelease,
  holdingSecret,
  INVALID,
  observeOnly,
  REFUSED,
  unmirrored,
  withOutputs,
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

/**
 * The moments at which the function is upgraded. `reach` brings the released code there. `stands` is the phase of an
 * XR that is at rest, and `ends` that which an edit in flight must come to.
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

  'being created': { system: database, reach: (stage) => stage.hold(), ends: 'Applied' },
  'edited while being created': {
    system: database,
    reach(stage) {
      stage.hold();
      stage.edit('large').hold();
    },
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
};
