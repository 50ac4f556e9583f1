import { formatPath, parsePath } from '../../kube/field-path.ts';
import { conditionOf, metadataOf, statusOf } from '../../kube/object.ts';
import { timeOf } from '../../util/duration.ts';
import {
  asList,
  asNumber,
  asObject,
  asString,
  deepEqual,
  getPath,
  isObject,
  type Json,
  type JsonObject,
  type Path,
} from '../../util/json.ts';
import { once } from '../../util/once.ts';
import type { Need, OpenChange } from '../change.ts';
import type { Existing } from '../resource.ts';
import { witnessOf } from '../witness/choose.ts';
import { read, type Value } from '../witness/reading.ts';
import { isOfData, valuesOf } from '../witness/values.ts';
import type { Kind } from './kind.ts';
import { acknowledgementOf, lookAtOthersWork, managed, openManaged, parametersOf, proveManaged } from './managed.ts';

// A provider-helm Release. Nothing of its chart or values shows in atProvider, but each upgrade raises its revision.

const RAISE_THE_REVISION = /^(chart\.(name|url|version|digest)|values|set|valuesFrom|patchesFrom)$/;
const SURE_TO_UPGRADE = /^(values|set|chart\.(name|version))$/;
/** v1.4 does not compare these, so it says that it is synced and upgrades nothing. */
const NOT_COMPARED = /^chart\.(url|digest)$/;

/** Times have whole seconds, and Crossplane writes a little after the function has noted one. */
const SURELY_LATER_MS = 2000;

export const release: Kind = {
  ...managed,

  mirrorOf(resource) {
    const mirror = parametersOf(resource);
    const shownAt = (path: Path, parentAt: Path): Path => {
      const text = formatPath(path);
      // A rollback raises the revision too, so the version is better where it is given.
      const places = [text === 'chart.version' && 'version', RAISE_THE_REVISION.test(text) && 'revision'];
      const place = places.find((it) => it && read(mirror.shown, [it]) !== undefined);
      return place && !resource.rules.mappingOf(path, mirror.shown) ? [place] : mirror.shownAt(path, parentAt);
    };
    return { ...mirror, shownAt, schemas: () => ({}) };
  },

  open(resource, carried) {
    const [at, mirror] = [['revision'], resource.mirror()];
    return openManaged(resource, carried, {
      forData: (path) => [{ is: 'Move', ...witnessOf({ path, at, shown: read(mirror.shown, at) }, mirror, 'Sure') }],
      forDiff(diff, last) {
        const isIdle =
          !last &&
          /^(values|set)$/.test(`${diff.path[0]}`) &&
          deepEqual(mergedValuesOf(mirror.want), mergedValuesOf(mirror.held));
        return isIdle || (!last && diff.path.at(-1) === 'pullSecretRef') ? [{ is: 'Update', of: 'Spec' }] : undefined;
      },
    });
  },

  advance(change, resource) {
    const isUpToDate = once(() => saysUpToDate(change, resource));
    const isSure =
      change.earlier.is === 'Idle' && change.needs.every((it) => it.is !== 'Value' || SURE_TO_UPGRADE.test(it.path));
    const mayNeedNoUpgrade = (need: Need) =>
      need.is === 'Value' ? !NOT_COMPARED.test(need.path) && !isSure : need.is === 'Update' && need.of !== 'Data';
    return proveManaged(change, resource, {
      // An upgrade that was running already may have read the old data.
      isAtRest: !change.needs.some(isOfData) || statusOf(resource.observed).synced !== false,
      proofOf: (need) => (mayNeedNoUpgrade(need) && isUpToDate() ? 'Confirmed' : undefined),
    });
  },

  /** Without `wait`, Helm calls a release deployed before any of its Pods has started. */
  conclude(resource, progress) {
    const own = managed.conclude(resource, progress);
    return own === 'Confirmed' && getPath(resource.observed, ['spec', 'forProvider', 'wait']) !== true
      ? 'Acknowledged'
      : own;
  },

  whyOpen(need, resource) {
    const { change } = resource;
    const isPassedOver =
      need.is === 'Value' && NOT_COMPARED.test(need.path) && change.is === 'Open' && saysUpToDate(change, resource);
    return isPassedOver
      ? { reason: 'ChangeIgnored', about: need.path, isUnmet: true }
      : managed.whyOpen(need, resource);
  },

  lookOf: lookAtOthersWork,
  differencesOf: () => [],
};

/** Each leaf of the values, by its path, with `set` laid over them. The provider compares nothing else. */
function mergedValuesOf(parameters: Value): JsonObject {
  const { values, set } = asObject(parameters) ?? {};
  const leavesOf = (value: Value, path: Path): [string, Value][] =>
    isObject(value)
      ? Object.keys(value).flatMap((key) => leavesOf(value[key], [...path, key]))
      : [[formatPath(path), value]];
  const overlay = asList(set).map((entry) => {
    const { name, value, valueFrom } = asObject(entry) ?? {};
    return [formatPath(parsePath(asString(name) ?? '') ?? []), valueFrom ?? value];
  });
  return Object.fromEntries([...leavesOf(values ?? {}, []), ...overlay]);
}

/**
 * A revision is a counter, and cannot tell which of several edits it is for, nor that an edit needed none.
 * `status.synced` can, once the provider is known to have seen the present spec.
 */
function saysUpToDate({ needs, earlier, since }: OpenChange, { observed, mirror }: Existing): boolean {
  if (statusOf(observed).synced !== true) return false;
  const acknowledgement = acknowledgementOf(observed);
  if (acknowledgement) return acknowledgement === 'Seen';

  // Before v1.0 there is no observedGeneration. But a status is written only by a reconcile that read the latest spec.
  const isLaterStatus = (entry: Json) =>
    getPath(entry, ['subresource']) === 'status' && timeOf(getPath(entry, ['time'])) >= timeOf(since) + SURELY_LATER_MS;
  const hasRecovered = earlier.is !== 'Idle' && !!earlier.failure && conditionOf(observed, 'Synced')?.status === 'True';
  const hasRisenEnough = (need: Need) => {
    if (need.is !== 'Value') return false;
    const { print, shown } = valuesOf(need, mirror());
    const counts = [1 + (need.overtaken?.length ?? 0), ...(hasRecovered ? [0] : [])];
    return counts.some((count) => print((asNumber(shown) ?? Number.NaN) - count) === need.was);
  };
  return asList(metadataOf(observed).managedFields).some(isLaterStatus) || needs.some(hasRisenEnough);
}
