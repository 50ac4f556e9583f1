import { formatPath } from '../../kube/field-path.ts';
import { conditionOf } from '../../kube/object.ts';
import { isSealOf, sealOf } from '../../memory/seal.ts';
import type { Path } from '../../util/json.ts';
import { type Hash, inPlaceOf, type Need, unprovable } from '../change.ts';
import type { Read } from '../readers.ts';
import type { Existing } from '../resource.ts';
import { unseen } from '../witness/choose.ts';
import type { Diff } from '../witness/diff.ts';
import { printerFor } from '../witness/fingerprint.ts';
import type { Signs } from '../witness/prove.ts';

// A secret never shows in atProvider, but a provider publishes it as a connection detail once the cloud has it.

export const UNSEEN_DATA: Need = { is: 'Update', of: 'Data' };

const squeezed = (name: string | number): string => `${name}`.replace(/[^a-z]/gi, '').toLowerCase();

const detailOf = ({ details }: Existing, key: string): string => Buffer.from(details.get(key) ?? []).toString('base64');

/** Upjet names a detail after the whole path of its field, as in `attribute.user.0.password`. A list has one for each item. */
function keysOfDetail(steps: Path, { details, rules, mirror }: Existing): string[] {
  // The detail would move at once, and the secret only in the maintenance window.
  if (rules.deferralOf(steps, mirror())) return [];
  const field = String(steps.at(-1)).replace(/Secret(Key)?Refs?$/, '');
  const keys = [...details.keys()].sort();
  const attributes = keys.filter((key) => key.startsWith('attribute.'));
  const bestFirst = [
    attributes.filter((key) => squeezed(key) === squeezed(['attribute', ...steps.slice(0, -1), field].join())),
    attributes.filter((key) => squeezed(key.split('.').at(-1) ?? '') === squeezed(field)).slice(0, 1),
    keys.filter((key) => key === 'password' && squeezed(field).endsWith(key)),
  ];
  return bestFirst.find((found) => found.length > 0) ?? [];
}

/** The new data of a composed Secret is at hand, so the detail is compared with it, and nothing of it is stored. */
export function chooseForRead({ path, steps, wanted }: Read, resource: Existing): Need[] {
  const need: Need = { is: 'Detail', path: formatPath(path) };
  if (typeof wanted !== 'string') return [UNSEEN_DATA];
  if (conditionOf(resource.observed, 'Ready')?.status !== 'True' && resource.details.size === 0) return [need];
  return keysOfDetail(steps, resource).length > 0 ? [need] : [UNSEEN_DATA];
}

/** The function cannot read the Secret that a reference now names, so the detail has to move. */
export function chooseForRepointed(diff: Diff, resource: Existing): Need[] {
  const [key] = keysOfDetail(diff.path, resource);
  if (key === undefined) return unseen(diff);
  return [
    { is: 'Detail', path: formatPath(diff.path), key, was: sealOf(detailOf(resource, key), resource.mirror().salt) },
  ];
}

/** What is left of a need, if it is for a connection detail. */
export function afterDetail(need: Need, resource: Existing, signs: Pick<Signs, 'isAtRest' | 'mayEcho'>): Need[] {
  if (need.is !== 'Detail' || !signs.isAtRest) return [need];
  const shows = need.was === undefined ? holdsData(need.path, resource) : hasMoved(need.key ?? '', need.was, resource);
  if (shows === undefined)
    return [inPlaceOf(need, need.was === undefined ? UNSEEN_DATA : { is: 'Update', of: 'Secret' })];
  // A provider that restarts publishes a refused password as if the cloud had taken it.
  if (shows && signs.mayEcho) return [inPlaceOf(need, unprovable('FailureWithdrawn', need.path))];
  return shows ? [] : [need];
}

/** Undefined if no detail can tell. */
function holdsData(path: string, resource: Existing): boolean | undefined {
  const reads = resource.reading.all.filter((read) => formatPath(read.path) === path);
  const keys = reads.map(({ steps }) => keysOfDetail(steps, resource));
  if (reads.length === 0 || keys.some((it) => it.length === 0)) return undefined;
  return reads.every(({ wanted }, i) => keys[i]?.some((key) => detailOf(resource, key) === wanted));
}

/** Undefined if the seal is that of a server with another key. */
function hasMoved(key: string, was: Hash, resource: Existing): boolean | undefined {
  const [detail, { salt }] = [detailOf(resource, key), resource.mirror()];
  // Format 2 stored three digits of a plain hash.
  const isSame =
    was.length === 3 ? printerFor(undefined, undefined, salt)(detail).startsWith(was) : isSealOf(was, detail, salt);
  return isSame === undefined ? undefined : !isSame && detail !== '';
}

/** The detail that a message names. */
export function detailNameOf({ path, key }: Extract<Need, { is: 'Detail' }>, resource: Existing): string | undefined {
  const read = resource.reading.all.find((it) => formatPath(it.path) === path);
  return key ?? (read && keysOfDetail(read.steps, resource).join(' or '));
}
