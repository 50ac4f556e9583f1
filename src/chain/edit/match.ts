import { ownersOf } from '../../kube/applied-fields.ts';
import { CROSSPLANE_LABELS, EXTERNAL_NAME } from '../../kube/crossplane-keys.ts';
import { annotationsOf, type KubeObject, labelsOf, nameOf, specOf } from '../../kube/object.ts';
import { deepEqual, getKey, getPath, isObject, type Json, type Path } from '../../util/json.ts';

const APPLYING_SYNCER = 'apiextensions.crossplane.io/claim';
const MERGING_SYNCER = 'crossplane';

const NEVER_PROPAGATED = new Set([
  'resourceRef',
  'compositeDeletePolicy',
  'writeConnectionSecretToRef',
  'publishConnectionDetailsTo',
  'claimRef',
  'resourceRefs',
  'environmentConfigRefs',
  'crossplane',
]);

/** The XR may have these without the Claim: Crossplane chooses or defaults them. */
const CHOSEN_BY_CROSSPLANE = new Set([
  'compositionRef',
  'compositionSelector',
  'compositionRevisionRef',
  'compositionRevisionSelector',
  'compositionUpdatePolicy',
]);

/** The first field in which the XR does not carry what Crossplane propagates from this Claim. */
export function claimDifference(claim: KubeObject, xr: KubeObject): Path | undefined {
  const boundTo = getPath(claim, ['spec', 'resourceRef', 'name']);
  if (boundTo !== undefined && boundTo !== nameOf(xr)) return ['spec', 'resourceRef'];
  return specDifference(claim, xr) ?? mapDifference(claim, xr, 'labels') ?? mapDifference(claim, xr, 'annotations');
}

function specDifference(claim: KubeObject, xr: KubeObject): Path | undefined {
  const [wanted, carried] = [specOf(claim), specOf(xr)];
  for (const key of new Set([...Object.keys(wanted), ...Object.keys(carried)])) {
    if (NEVER_PROPAGATED.has(key)) continue;
    if (key === 'compositionRevisionRef' && carried.compositionUpdatePolicy !== 'Manual') continue;
    const value = getKey(wanted, key);
    if (value === undefined && CHOSEN_BY_CROSSPLANE.has(key)) continue;
    const difference = valueDifference(value, xr, ['spec', key]);
    if (difference) return difference;
  }
  return undefined;
}

function valueDifference(wanted: Json | undefined, xr: KubeObject, path: Path): Path | undefined {
  const carried = getPath(xr, path);
  if (deepEqual(wanted ?? null, carried ?? null)) return undefined;
  if (wanted === undefined) return wasSetOnXr(xr, path) ? undefined : path;
  if (!isObject(wanted) || !isObject(carried)) return path;
  for (const key of new Set([...Object.keys(wanted), ...Object.keys(carried)])) {
    const difference = valueDifference(getKey(wanted, key), xr, [...path, key]);
    if (difference) return difference;
  }
  return undefined;
}

/** Someone else put the field there, so no sync will ever remove it. What a webhook adds has no owner. */
function wasSetOnXr(xr: KubeObject, path: Path): boolean {
  const owners = ownersOf(xr, path);
  if (owners.length === 0) return ownersOf(xr, ['spec', 'claimRef']).includes(APPLYING_SYNCER);
  return !owners.includes(APPLYING_SYNCER) && !owners.includes(MERGING_SYNCER);
}

function mapDifference(claim: KubeObject, xr: KubeObject, map: 'labels' | 'annotations'): Path | undefined {
  const read = map === 'labels' ? labelsOf : annotationsOf;
  const [wanted, carried] = [read(claim), read(xr)];
  const differs = (key: string): boolean => {
    // The XR keeps its own external name, and Crossplane overwrites its own labels.
    if (isReserved(key) || CROSSPLANE_LABELS.has(key) || (key === EXTERNAL_NAME && key in carried)) return false;
    if (Object.hasOwn(wanted, key)) return wanted[key] !== getKey(carried, key);
    // A merging syncer leaves a removed key for good, so only an applying one is waited for.
    return ownersOf(xr, ['metadata', map, key]).includes(APPLYING_SYNCER);
  };
  const key = [...Object.keys(wanted), ...Object.keys(carried)].find(differs);
  return key === undefined ? undefined : ['metadata', map, key];
}

const isReserved = (key: string): boolean => /^[^/]*(kubernetes|k8s)\.io(\/|$)/.test(key);

/** Crossplane will still write to the Claim, which moves its generation or intent without waking the XR. */
export function isOwedWriteBack(claim: KubeObject, xr: KubeObject): boolean {
  const [theirs, ours] = [specOf(claim), specOf(xr)];
  const lags = (key: string) => ours[key] !== undefined && !deepEqual(ours[key], theirs[key]);
  const externalName = annotationsOf(xr)[EXTERNAL_NAME];
  return (
    theirs.resourceRef === undefined ||
    lags('compositionRef') ||
    (ours.compositionUpdatePolicy !== 'Manual' && lags('compositionRevisionRef')) ||
    (externalName !== undefined && externalName !== annotationsOf(claim)[EXTERNAL_NAME])
  );
}
