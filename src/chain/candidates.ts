import { matches } from '../api/match.ts';
import { judgeResource } from '../health/judge.ts';
import { isManaged, isSameKind, type KubeObject, uidOf } from '../kube/object.ts';
import { withoutSecretData } from '../kube/secrets.ts';
import { contentOf } from '../memory/digest.ts';
import { CONFIRMED, isPending, NO_CHANGE, readRecord } from '../memory/record.ts';
import { stampsOn } from '../memory/stamps.ts';
import { schemaOf } from '../schema/source.ts';
import { shortDigestOf } from '../util/digest.ts';
import { once } from '../util/once.ts';
import { isAsynchronous } from './evidence/provider.ts';
import { countChanges, type Reading } from './readers.ts';
import type { Work } from './resources.ts';
import type { Candidate } from './state/state.ts';
import { isImported, recordOfAdopted } from './witness/adopted.ts';
import { mayUpdate } from './witness/inert.ts';
import { pathRulesFor } from './witness/rules.ts';

const NO_COUNTS = {};
const NO_DETAILS = new Map<string, Uint8Array>();

/** All that is known of each resource that is desired, observed or held back, sorted by name. */
export function candidatesOf(work: Work): Candidate[] {
  const { request, composed } = work;
  const names = new Set([...composed.resources.keys(), ...composed.holds.keys(), ...request.observed.resources.keys()]);
  const candidates = [...names].sort().map((name) => candidateOf(name, work, NO_COUNTS));
  const counts = countChanges(candidates);
  return candidates.map((it) => (counts.has(it.name) ? candidateOf(it.name, work, counts.get(it.name) ?? {}) : it));
}

function candidateOf(name: string, work: Work, { readsOldData = false, ...counts }: Reading): Candidate {
  const { request, input, composed, memory } = work;
  const wanted = composed.resources.get(name)?.object;
  const seen = request.observed.resources.get(name);
  // A new kind under the same name is a new resource.
  const observed = wanted && seen && !isSameKind(wanted, seen.object) ? undefined : seen?.object;
  const stamps = stampsOn(observed ?? {});
  const uid = observed && uidOf(observed);
  const rules = (wanted && input.settings.applied?.filter(({ match }) => matches(match, name, wanted))) ?? [];
  const witnessing = once(() => ({
    rules: pathRulesFor(name, wanted ?? {}, rules, (object) => askForSchema(object, work)),
    salt: uid ?? '',
    keepsKeys: isAsynchronous(observed ?? {}),
  }));

  const desired =
    wanted &&
    contentOf(wanted, {
      stamped: stamps.digest,
      reads: counts.reads,
      salts: [uid, uidOf(request.observed.composite.object)].filter((salt) => salt !== undefined),
      holdsSecret: () => composed.secretPathsOf(name).length > 0 || composed.secrets.foundIn(withoutSecretData(wanted)),
    });
  const confirmed = memory.notes.recall('confirmed', name);
  const isConfirmed = confirmed.is === 'Known' && confirmed.value === shortDigestOf(stamps.witness ?? '');
  let record = isConfirmed ? CONFIRMED : readRecord(stamps.witness);
  if (desired && observed && !isPending(record)) {
    const isNew =
      !memory.wasApplied(name) &&
      (stamps.digest === undefined || (record === NO_CHANGE && isImported(desired.object, observed)));
    const isTakenOver = !desired.hasSameBody && !mayUpdate(observed);
    if ((isNew || isTakenOver) && isManaged(observed)) record = recordOfAdopted(desired.object, observed, witnessing());
  }
  const health = judgeResource(name, observed, input.health, composed.test, work.now);
  const details = seen?.connectionDetails ?? NO_DETAILS;
  return {
    name,
    desired,
    observed,
    details,
    hold: composed.holds.get(name),
    stamps,
    counts,
    readsOldData,
    record,
    health,
    rules,
    witnessing,
  };
}

function askForSchema(object: KubeObject, { request, asked }: Work) {
  const { schema, requirements } = schemaOf(request, object);
  for (const [key, selector] of requirements.resources) asked.resources.set(key, selector);
  for (const [key, selector] of requirements.schemas) asked.schemas.set(key, selector);
  return schema;
}
