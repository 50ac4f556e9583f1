import { type KubeObject, metadataOf, statusOf } from '../kube/object.ts';
import { asList, getKey, getPath, isObject, type Json, type JsonObject, setKey } from '../util/json.ts';

/** What etcd takes of one object, unless it is told otherwise. */
const MOST_OBJECT_BYTES = 1.5 * 1024 * 1024;
/** Kept free for the verdict and the conditions to grow. */
const RESERVED_BYTES = 64 * 1024;

/** Go writes each of these as six characters. */
const ESCAPED_BY_GO = /[<>&\u2028\u2029]/g;

function bytesOf(value: Json | undefined): number {
  const text = JSON.stringify(value ?? null);
  return Buffer.byteLength(text) + 5 * (text.length - text.replace(ESCAPED_BY_GO, '').length);
}

/** The API server lists each key again in managedFields, as `"f:KEY":{},`. */
function listedBytesOf(value: Json | undefined): number {
  if (!isObject(value)) return 0;
  return Object.keys(value).reduce((sum, key) => sum + key.length + 8 + listedBytesOf(value[key]), 0);
}

const storedBytesOf = (status: JsonObject): number => bytesOf(status) + listedBytesOf(status);

/** All that the XR holds beside `pipeline`, which is the part of its status that the pipeline wrote. */
function bytesBeside(pipeline: JsonObject, xr: KubeObject): number {
  const metadata = metadataOf(xr);
  const managedFields = asList(metadata.managedFields).filter((it) => getPath(it, ['subresource']) !== 'status');
  const rest = bytesOf({ ...xr, metadata: { ...metadata, managedFields }, status: undefined });
  return rest + storedBytesOf(statusOf(xr)) - storedBytesOf(pipeline);
}

/**
 * As much of `wanted` as etcd has room for, where the XR now holds `stored`. The fields that grow most keep their
 * stored values, and are named in `oversize`.
 */
export function withinEtcd(wanted: JsonObject, stored: JsonObject, xr: KubeObject) {
  const status = { ...wanted };
  const oversize: string[] = [];
  const bytes = storedBytesOf(wanted);
  // A usual status fits in what is reserved, which saves reading the whole XR.
  if (bytes < RESERVED_BYTES / 4) return { status: wanted, oversize };

  let excess = bytes + bytesBeside(stored, xr) + RESERVED_BYTES - MOST_OBJECT_BYTES;
  const bytesAt = (key: string, from: JsonObject) => storedBytesOf({ [key]: getKey(from, key) });
  const growths = Object.keys(wanted).map((key) => ({ key, growth: bytesAt(key, wanted) - bytesAt(key, stored) }));
  for (const { key, growth } of growths.sort((a, b) => b.growth - a.growth)) {
    if (excess <= 0 || growth <= 0) break;
    setKey(status, key, getKey(stored, key));
    oversize.push(key);
    excess -= growth;
  }
  return { status, oversize };
}
