import { judgeResource } from '../health/judge.ts';
import { isManaged, isSameKind, type KubeObject, uidOf } from '../kube/object.ts';
import { withoutSecretData } from '../kube/secrets.ts';
import { contentOf } from '../memory/digest.ts';
import { CONFIRMED, isPending, NO_CHANGE, readRecord } from '../memory/record.ts';
import { stampsOn } from '../memory/stamps.ts';
import { schemaOf } from '../schema/source.ts';
import { shortDigestOf } from '../util/digest.ts';
import { once } from '../util/once.ts';
import { type Call, rulesFor } from './call.ts';
import { mayUpdate } from './provider/updates.ts';
import { countChanges } from './readers.ts';
import { isImported, recordOfAdopted } from './record/adopted.ts';
import type { Candidate, Reading } from './resource.ts';
import { witnessingFor } from './witness/rules.ts';

const NO_READING = {};
const NO_DETAILS = new Map<string, Uint8Array>();

/** All that is known of each resource that is desired, observed or held back, sorted by name. */
export function candidatesOf(call: Call): Candidate[] {
  const { request, composed } = call;
  const names = new Set([...composed.resources.keys(), ...composed.holds.keys(), ...request.observed.resources.keys()]);
  const candidates = [...names].sort().map((name) => candidateOf(name, call, NO_READING));
  const readings = countChanges(candidates);
  return candidates.map((it) => (readings.has(it.name) ? candidateOf(it.name, call, readings.get(it.name) ?? {}) : it));
}

function candidateOf(name: string, call: Call, reading: Reading): Candidate {
  const { request, input, composed, memory } = call;
  const wanted = composed.resources.get(name)?.object;
  const seen = request.observed.resources.get(name);
  // A new kind under the same name is a new resource.
  const observed = wanted && seen && !isSameKind(wanted, seen.object) ? undefined : seen?.object;
  const stamps = stampsOn(observed ?? {});
  const uid = observed && uidOf(observed);
  const rules = rulesFor(name, wanted ?? {}, call);
  const witnessing = once(() =>
    witnessingFor(name, wanted ?? {}, observed ?? {}, rules.matching, (object) => askForSchema(object, call)),
  );

  const content =
    wanted &&
    contentOf(wanted, {
      stamped: stamps.digest,
      reads: reading.reads,
      salts: [uid, uidOf(call.xr)].filter((salt) => salt !== undefined),
      holdsSecret: () => composed.secretPathsOf(name).length > 0 || composed.secrets.foundIn(withoutSecretData(wanted)),
    });
  const { object: desired, digest, hasSameBody, isSalted } = content ?? {};
  const confirmed = memory.notes.recall('confirmed', name);
  const isConfirmed = confirmed.is === 'Known' && confirmed.value === shortDigestOf(stamps.witness ?? '');
  let record = isConfirmed ? CONFIRMED : readRecord(stamps.witness);
  if (desired && observed && !isPending(record)) {
    const isNew =
      !memory.wasApplied(name) &&
      (stamps.digest === undefined || (record === NO_CHANGE && isImported(desired, observed)));
    const isTakenOver = !hasSameBody && !mayUpdate(observed);
    if ((isNew || isTakenOver) && isManaged(observed)) record = recordOfAdopted(desired, observed, witnessing());
  }
  const health = judgeResource(name, observed, input.health, composed.test, call.now);
  const details = seen?.connectionDetails ?? NO_DETAILS;
  const hold = composed.holds.get(name);
  return {
    name,
    desired,
    digest,
    hasSameBody,
    isSalted,
    observed,
    details,
    hold,
    stamps,
    reading,
    record,
    health,
    rules,
    witnessing,
  };
}

function askForSchema(object: KubeObject, { request, asked }: Call) {
  const { schema, requirements } = schemaOf(request, object);
  for (const [key, selector] of requirements.resources) asked.resources.set(key, selector);
  for (const [key, selector] of requirements.schemas) asked.schemas.set(key, selector);
  return schema;
}
