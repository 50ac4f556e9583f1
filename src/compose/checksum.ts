import { createHmac } from 'node:crypto';
import { Unavailable } from '../cel/run.ts';
import { Mistake } from '../cel/values.ts';
import { isLive, isSecret, isWrapper, type KubeObject, uidOf } from '../kube/object.ts';
import { storedDataOf, wrappedManifestOf } from '../kube/secrets.ts';
import { canonicalJson } from '../util/digest.ts';
import { asObject, type Json } from '../util/json.ts';
import { type Draft, desiredOf } from './draft.ts';

const LENGTH = 32;

const NEEDS_DATA = new Mistake('checksum() takes desired.NAME, where NAME is a ConfigMap or a Secret');

/**
 * What `checksum(desired.NAME)` gives. Its key is the uid of that resource: it is random, lasts as long as the resource,
 * and whoever may read it there may read the data too. So the checksum waits until the resource exists, where any
 * stand-in would roll the pods a second time.
 */
export function checksumOf(draft: Draft, name: string | undefined): string {
  if (name === undefined) throw NEEDS_DATA;
  const { request, checksums } = draft;
  const known = checksums.get(name);
  if (known !== undefined) return known;
  const data = finalDataOf(draft, name);
  const uid = uidOf(request.observed.resources.get(name)?.object ?? {});
  // Render creates nothing, and prints the data itself.
  if (!uid && isLive(request.observed.composite.object)) throw new Unavailable(`the creation of ${name}`);
  const checksum = createHmac('sha256', uid ?? '')
    .update(canonicalJson(data))
    .digest('hex')
    .slice(0, LENGTH);
  checksums.set(name, checksum);
  return checksum;
}

/** As it will be written, so with the patches that have yet to be applied. */
function finalDataOf(draft: Draft, name: string): Json {
  const { previews, unpatched, frozen, checksums } = draft;
  let object = (previews.get(name)?.() ?? desiredOf(draft, name))?.object;
  if (object && !frozen.has(name)) {
    // A patch that adds this checksum to every resource reaches its source too.
    checksums.set(name, '');
    object = draft.previewPatches(draft, name, unpatched.get(name) ?? object);
    checksums.delete(name);
  }
  if (!object) throw new Unavailable(`the resource ${name}, which is held`);
  return dataOf((isWrapper(object) && wrappedManifestOf(object)) || object);
}

function dataOf(object: KubeObject): Json {
  if (isSecret(object)) return storedDataOf(object);
  if (object.kind !== 'ConfigMap' || object.apiVersion !== 'v1') throw NEEDS_DATA;
  return [asObject(object.data) ?? {}, asObject(object.binaryData) ?? {}];
}
