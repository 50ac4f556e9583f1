import { rolloutOf } from '../../health/kinds/rollout.ts';
import { firstUnheld } from '../../kube/apply.ts';
import { kindOf, specOf } from '../../kube/object.ts';
import { unprovable } from '../change.ts';
import { stop, waitFor, wordsOf } from '../reasons.ts';
import { unruledFailureOf } from './failure.ts';
import { type Kind, withCarried } from './kind.ts';
import { other } from './other.ts';

/** A Deployment, StatefulSet, DaemonSet or ReplicaSet. Old pods keep it healthy, so its rollout is judged apart. */
export const workload: Kind = {
  ...other,

  open(resource, carried, call) {
    const { desired, observed } = resource;
    const opening = other.open(resource, carried, call);
    const keepsPods = /^Replica(Set|tionController)$/.test(kindOf(observed));
    const isLeftToUser = keepsPods && firstUnheld(specOf(desired).template, specOf(observed).template, []);
    return isLeftToUser
      ? { ...opening, needs: withCarried([unprovable('RolloutLeftToUser')], opening.needs) }
      : opening;
  },

  conclude(resource, progress) {
    const seen = other.conclude(resource, { isOver: false });
    if (seen !== 'Acknowledged') return seen;
    const rollout = rolloutOf(resource.observed);
    if (rollout === 'LeftToUser') return stop('RolloutLeftToUser');
    // What an autoscaler does later is no part of the edit.
    if (rollout === 'Done' || progress.isOver) return 'Confirmed';
    return waitFor('AwaitingRollout', '', stop('StillBusy', wordsOf('AwaitingRollout').message));
  },

  refusalOf: (resource, now) =>
    rolloutOf(resource.observed) === 'Rolling' ? unruledFailureOf(resource, now) : undefined,
};
