import { isDeepStrictEqual } from 'node:util';
import { timestampOf } from '../../src/util/duration.ts';
import { type ExternalResource, REFUSAL } from './external-resource.ts';
import { revisionOf } from './history.ts';
import { conditionOf, type Kube, type Manifest } from './kube.ts';

const EXTERNAL_NAME = 'crossplane.io/external-name';
const DEFAULT_ZONE = 'eu-west-1a';

export const arnOf = (managed: Manifest) => `arn:aws:${managed.kind.toLowerCase()}:::${managed.metadata.name}`;

/** Writes the status if it differs. As in Crossplane, a condition's time moves when anything else in it does. */
export async function writeStatus(kube: Kube, object: Manifest, atProvider: unknown, conditions: Manifest[]) {
  const dated = conditions.map((condition) => {
    const { lastTransitionTime, ...before } = conditionOf(object, condition.type) ?? {};
    const same = isDeepStrictEqual(before, condition);
    return { ...condition, lastTransitionTime: same ? lastTransitionTime : timestampOf(new Date()) };
  });
  const untouched = object.status?.conditions?.filter((old: Manifest) => !dated.some((c) => c.type === old.type)) ?? [];
  const all = [...untouched, ...dated].sort((a, b) => a.type.localeCompare(b.type));
  const status = { atProvider: atProvider ?? {}, conditions: all };
  return isDeepStrictEqual(status, object.status) ? object : kube.replace({ ...object, status }, 'status');
}

/** Clouds add fields and rewrite others, so `atProvider` never simply equals `forProvider`. */
function observe(managed: Manifest, values: Manifest): Manifest {
  const version = values.engineVersion && { engineVersion: `${values.engineVersion}.3` };
  const address = `${managed.metadata.name}.db.example.org`;
  return { ...values, ...version, availabilityZone: DEFAULT_ZONE, arn: arnOf(managed), address };
}

function conditionsFor(managed: Manifest, external: ExternalResource): Manifest[] {
  const seen = external.behaviour.observedGeneration && { observedGeneration: managed.metadata.generation };
  const ready = external.values ? { status: 'True', reason: 'Available' } : { status: 'False', reason: 'Creating' };
  if (external.refused && !external.pending) {
    const message = `async update failed: ${REFUSAL}`;
    return [
      { type: 'Ready', ...ready },
      { type: 'Synced', status: 'False', reason: 'ReconcileError', message, ...seen },
      { type: 'LastAsyncOperation', status: 'False', reason: 'AsyncUpdateFailure', message },
    ];
  }
  // Synced is True from the start of an operation, and for an edit that arrives during one.
  return [
    { type: 'Ready', ...ready },
    { type: 'Synced', status: 'True', reason: 'ReconcileSuccess', ...seen },
    ...(external.values && !external.pending
      ? [{ type: 'LastAsyncOperation', status: 'True', reason: 'Success' }]
      : []),
  ];
}

async function publishDetails(kube: Kube, managed: Manifest, external: ExternalResource): Promise<void> {
  const reference = managed.spec.writeConnectionSecretToRef;
  if (!reference || !external.values) return;
  await kube.apply({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { namespace: managed.metadata.namespace, ...reference },
    type: 'connection.crossplane.io/v1alpha1',
    data: { username: btoa('app'), password: btoa(external.password) },
  });
}

/** What a provider writes outside the status: the external name, and the late-initialised zone. */
async function writeBack(kube: Kube, managed: Manifest, external: ExternalResource): Promise<Manifest> {
  const next = structuredClone(managed);
  next.metadata.annotations = { [EXTERNAL_NAME]: managed.metadata.name, ...managed.metadata.annotations };
  if (external.values && external.behaviour.lateInitialise) next.spec.forProvider.availabilityZone ??= DEFAULT_ZONE;
  return isDeepStrictEqual(next, managed) ? managed : kube.replace(next);
}

/** One pass of a provider that, like those built with Upjet, works asynchronously. Gives the object as it left it. */
export async function reconcileManaged(kube: Kube, observed: Manifest, external: ExternalResource): Promise<Manifest> {
  if (observed.metadata.annotations?.['crossplane.io/paused'] === 'true') {
    const paused = { type: 'Synced', status: 'False', reason: 'ReconcilePaused' };
    return writeStatus(kube, observed, observed.status?.atProvider, [paused]);
  }
  const managed = await writeBack(kube, observed, external);
  await publishDetails(kube, managed, external);

  const { availabilityZone: _, ...wanted } = managed.spec.forProvider;
  const atProvider = external.values && observe(managed, external.values);
  if (!external.pending) {
    if (isDeepStrictEqual(wanted, external.values)) external.refused = undefined;
    else if (!isDeepStrictEqual(wanted, external.refused)) void external.begin(wanted);
  }
  const unreported = external.timeline.filter((state) => state.revision === undefined);
  const written = await writeStatus(kube, managed, atProvider, conditionsFor(managed, external));
  for (const state of unreported) state.revision = revisionOf(written);
  if (written !== managed) external.lastWrite = { object: written, time: Date.now() };
  return written;
}
