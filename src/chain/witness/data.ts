import type { ConnectionDetails } from '../../api/call.ts';
import { isRelease, isWrapper, statusOf } from '../../kube/object.ts';
import type { Path } from '../../util/json.ts';
import type { Existing } from '../resource.ts';
import { type Choice, witnessOf } from './choose.ts';
import { type Print, printerFor } from './fingerprint.ts';
import { read } from './reading.ts';

export const detailOf = (details: ConnectionDetails, key: string): string | undefined =>
  details.has(key) ? Buffer.from(details.get(key) ?? []).toString('base64') : undefined;

/**
 * Whoever can read the resource knows its uid, but not its password. So few digits cannot confirm a guess, and the one
 * change in 4,096 that they miss is only Unverified.
 */
export const detailPrinterFor = (salt?: string): Print => {
  const print = printerFor(undefined, undefined, salt);
  return (detail) => print(detail).slice(0, 3);
};

const squeezed = (name: string | number): string => `${name}`.replace(/[^a-z]/gi, '').toLowerCase();

/**
 * For a path that names data in a Secret or ConfigMap: what moves once the provider has acted on new data. That is a
 * Release's revision, the field that an Object patches, or the connection detail that a provider publishes a secret as.
 */
export function chooseForData(path: Path, { observed, details, witnessing }: Existing): Choice {
  if (isRelease(observed) || isWrapper(observed)) {
    const at = isRelease(observed) ? ['revision'] : path;
    return { ...witnessOf({ path, at, shown: read(statusOf(observed).atProvider, at) }, witnessing()), is: 'Move' };
  }
  const field = squeezed(String(path.at(-1)).replace(/Secret(Key)?Refs?$/, ''));
  const keys = [...details.keys()].sort();
  const detail =
    keys.find((key) => key.startsWith('attribute.') && squeezed(key.split('.').at(-1) ?? '') === field) ??
    keys.find((key) => key === 'password' && field.endsWith(key));
  if (detail === undefined) return 'Unseen';
  const was = detailPrinterFor(witnessing().salt)(detailOf(details, detail));
  return { ...witnessOf({ path, at: path }, witnessing()), is: 'Move', detail, was };
}
