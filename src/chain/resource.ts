import type { ConnectionDetails, Requirements } from '../api/call.ts';
import type { Health, Hold } from '../api/feedback.ts';
import { judgeResource } from '../health/judge.ts';
import { formatPath } from '../kube/field-path.ts';
import { isSameKind, type KubeObject, uidOf } from '../kube/object.ts';
import { withoutSecretData } from '../kube/secrets.ts';
import { type Content, contentOf } from '../memory/digest.ts';
import { type ChangeRecord, NO_RECORD, readProofNote, readRecord } from '../memory/record.ts';
import { type Stamps, stampsOn } from '../memory/stamps.ts';
import { type SchemaSource, schemaOf } from '../schema/source.ts';
import type { Schema } from '../schema/structure.ts';
import { timestampOf } from '../util/duration.ts';
import { once } from '../util/once.ts';
import type { Call } from './call.ts';
import { type Change, changeOf, IDLE, unprovable } from './change.ts';
import type { Kind } from './kinds/kind.ts';
import { failedUpdateOf } from './kinds/managed.ts';
import { kindFor } from './kinds/table.ts';
import { NO_READING, type Reading, readingsOf } from './readers.ts';
import { Rules } from './rules.ts';
import type { Mirror } from './witness/mirror.ts';

/** A desired resource that exists. */
export interface Existing extends Omit<Content, 'object'> {
  /** In the Composition. */
  name: string;
  kind: Kind;
  desired: KubeObject;
  observed: KubeObject;
  details: ConnectionDetails;
  /** Those on the observed copy. */
  stamps: Stamps;
  /** What the stamps and the XR's notes hold of its last change. */
  record: ChangeRecord;
  /** Its last change, as far as it has been followed in this call. */
  change: Change;
  reading: Reading;
  health: Health;
  rules: Rules;
  mirror(): Mirror;
  /** The schema of its kind, if Crossplane has handed it over. */
  schema(): Schema | undefined;
  /** What to ask Crossplane for, if that schema has been needed. */
  requirements(): Requirements | undefined;
}

/** A resource that is desired, observed, or held back by the Input. */
export type Resource = Omit<Existing, 'desired' | 'observed' | keyof Content> & Partial<Existing> & { hold?: Hold };

export const exists = (resource: Resource): resource is Existing => !!resource.desired && !!resource.observed;

/** The paths at which the real world has left the spec of a resource that is at rest. */
export function driftOf(resource: Existing): string[] | undefined {
  // Nothing tells when its last change is over, so each update would look like drift.
  const diffs = resource.rules.accepts('Written') ? undefined : resource.kind.differencesOf?.(resource);
  return diffs?.length ? diffs.map(({ path }) => formatPath(path)).sort() : undefined;
}

const NO_DETAILS = new Map<string, Uint8Array>();

/** All that is known of each resource before it is followed, sorted by name. */
export function resourcesOf(call: Call): Resource[] {
  const { request, composed } = call;
  const names = new Set([...composed.resources.keys(), ...composed.holds.keys(), ...request.observed.resources.keys()]);
  const resources = [...names].sort().map((name) => resourceOf(name, NO_READING, call));
  const readings = readingsOf(resources);
  if (readings.size === 0) return resources;
  return resources.map((it) =>
    readings.has(it.name) ? resourceOf(it.name, readings.get(it.name) ?? NO_READING, call) : it,
  );
}

function resourceOf(name: string, reading: Reading, call: Call): Resource {
  const { request, input, composed } = call;
  const wanted = composed.resources.get(name)?.object;
  const seen = request.observed.resources.get(name);
  // A new kind under the same name is a new resource.
  const observed = wanted && seen && !isSameKind(wanted, seen.object) ? undefined : seen?.object;
  const stamps = stampsOn(observed ?? {});
  const content =
    wanted &&
    contentOf(wanted, {
      stamped: stamps.digest,
      reads: reading.reads,
      salts: [observed && uidOf(observed), uidOf(call.xr)].filter((salt) => salt !== undefined),
      holdsSecret: () => composed.secretPathsOf(name).length > 0 || composed.secrets.foundIn(withoutSecretData(wanted)),
    });
  const record = recordOf(name, observed ?? {}, stamps, call);
  const kind = kindFor(observed ?? wanted ?? {});
  const rules = new Rules(input.settings.applied, { name, object: wanted ?? observed ?? {} });
  const health = judgeResource(name, observed, input.health, composed.test, call.now);
  const isFollowed = observed && (record.change.is === 'Open' || !call.memory.wasApplied(name));
  let source: SchemaSource | undefined;

  const resource: Resource = {
    name,
    kind,
    desired: content?.object,
    digest: content?.digest,
    hasSameBody: content?.hasSameBody,
    isSalted: content?.isSalted,
    observed,
    details: seen?.connectionDetails ?? NO_DETAILS,
    hold: composed.holds.get(name),
    stamps,
    record,
    change: record.change,
    reading,
    health: (isFollowed && !rules.accepts('Written') && kind.troubleOf?.(observed, health, record.change)) || health,
    rules,
    mirror: once(() => resource.kind.mirrorOf(resource as Existing)),
    schema() {
      source ??= schemaOf(request, wanted ?? {});
      return source.schema;
    },
    requirements: () => source?.requirements,
  };
  return resource;
}

function recordOf(name: string, observed: KubeObject, { witness }: Stamps, { memory, edit, now }: Call): ChangeRecord {
  if (witness === undefined) return NO_RECORD;
  const by = readProofNote(memory.notes.recall('confirmed', name).value, witness);
  const record = by
    ? { change: { is: 'Proven', by } as const, isNoted: true }
    : readRecord(witness, memory.wasFailed(name) ? failedUpdateOf(observed) : undefined);
  if (record) return record;
  const origin = { edit: edit.generation, since: timestampOf(now) };
  return { change: changeOf(origin, { needs: [unprovable('RecordDamaged')], earlier: IDLE }), isDamaged: true };
}
