import { ANNOTATION_PREFIX, type Hold } from '../api/feedback.ts';
import { appliedFieldsOf } from '../kube/applied-fields.ts';
import { CROSSPLANE_LABELS, RESOURCE_NAME } from '../kube/crossplane-keys.ts';
import { annotationsOf, isSecret, type KubeObject, labelsOf, metadataOf, nameOf, namespaceOf } from '../kube/object.ts';
import { asList, asObject, asString, filterKeys, getPath, type JsonObject } from '../util/json.ts';
import { type Draft, resourceOf } from './draft.ts';
import { write } from './write.ts';

/** A resource that exists keeps its last values. One that does not is held back. */
export function hold(draft: Draft, name: string, why: Hold): void {
  const observed = draft.request.observed.resources.get(name)?.object;
  const earlier = draft.request.desired.resources.get(name);
  if (why.cause !== 'Awaited' || !draft.unwanted.has(name)) draft.holds.set(name, why);
  draft.frozen.add(name);
  write(draft, name, observed && { ...(earlier ?? resourceOf({})), object: lastValuesOf(observed) });
}

/** Whether a hold keeps its resource, and with it the XR, from being Ready. */
export const blocksReadiness = ({ cause }: Hold): boolean => cause === 'Awaited' || cause === 'Broken';

/** What to desire so that applying it changes nothing. Crossplane and the stamps add the rest of it again. */
export function lastValuesOf(observed: KubeObject): KubeObject {
  const applied = appliedFieldsOf(isSecret(observed) ? withStringData(observed) : observed);
  const source = applied ?? observed;
  const metadata: JsonObject = {
    name: nameOf(observed),
    namespace: namespaceOf(observed),
    labels: filterKeys(labelsOf(source), (key) => !CROSSPLANE_LABELS.has(key)),
    annotations: filterKeys(
      annotationsOf(source),
      (key) => key !== RESOURCE_NAME && !key.startsWith(ANNOTATION_PREFIX),
    ),
    finalizers: applied && metadataOf(applied).finalizers,
    ownerReferences: asList(applied && metadataOf(applied).ownerReferences).filter(
      (owner) => getPath(owner, ['controller']) !== true,
    ),
  };
  return {
    ...filterKeys(source, (key) => key !== 'status'),
    metadata: filterKeys(metadata, (key) => Object.keys(metadata[key] ?? {}).length > 0),
  };
}

/** `managedFields` lists the `stringData` that was applied, though the API server has folded it into `data`. */
function withStringData(secret: KubeObject): KubeObject {
  const entries = Object.entries(asObject(secret.data) ?? {});
  const texts = entries.map(([key, value]) => [key, Buffer.from(asString(value) ?? '', 'base64').toString()]);
  return { ...secret, stringData: Object.fromEntries(texts) };
}
