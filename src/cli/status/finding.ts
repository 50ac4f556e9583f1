import { conditionOf, generationOf, type KubeObject, nameOf } from '../../kube/object.ts';
import { asString } from '../../util/json.ts';
import { listOf } from '../../util/words.ts';
import { assess } from '../assess/assess.ts';
import { type Assessment, hintOf } from '../assess/assessment.ts';
import { blockerOf } from '../assess/marks.ts';
import { feedbackOf, type Pair, refTo } from '../assess/pair.ts';
import { type Revision, type Revisions, revisionOf, revisionsOf } from '../assess/revisions.ts';
import { compositionNameOf, revisionHolderOf, underRevisions } from '../assess/rollout.ts';
import { sinceOf } from '../assess/times.ts';
import { type Suspect, suspectOf } from '../causes/causes.ts';
import type { Cluster } from '../cluster/cluster.ts';
import { isForbidden } from '../cluster/errors.ts';
import { collectionPath, withoutFieldSets } from '../cluster/object-key.ts';

/** One Claim or XR. But for `suspect`, this is what `-o json` prints. */
export interface Finding extends Pick<Assessment, 'state' | 'reason' | 'message'> {
  apiVersion?: string;
  kind?: string;
  namespace?: string;
  name?: string;
  generation?: number;
  since?: string;
  hint?: string;
  drifted: boolean;
  drift?: { resource: string; paths: string[] }[];
  suspect?: Suspect;
}

/** The revisions of every Composition, by its name. Undefined for a user who may not list them. */
export async function readRevisions({ api, discovery }: Cluster): Promise<Map<string, Revisions> | undefined> {
  const listed = async (kind: string, take: (object: KubeObject) => void) => {
    const type = await discovery.byKind('apiextensions.crossplane.io/v1', kind);
    if (type) await api.list(collectionPath({ type }), {}, take);
    return true;
  };
  const ifAllowed = (error: unknown) => (isForbidden(error) ? false : Promise.reject(error));
  const all: Revision[] = [];
  const compositions = new Map<string | undefined, KubeObject>();
  if (!(await listed('CompositionRevision', (one) => all.push(revisionOf(one))).catch(ifAllowed))) return undefined;
  await listed('Composition', (one) => compositions.set(nameOf(one), withoutFieldSets(one))).catch(ifAllowed);
  const names = new Set(all.flatMap(({ composition }) => composition ?? []));
  return new Map([...names].map((name) => [name, revisionsOf(name, compositions.get(name), all)]));
}

export function findingOf(pair: Pair, revisions: Map<string, Revisions> | undefined, now: Date): Finding {
  const { object } = pair;
  const due = revisions?.get(compositionNameOf(revisionHolderOf(pair) ?? {}) ?? '');
  const assessment = underRevisions(assess(pair, {}, now), pair, due);
  const { state, reason } = assessment;
  const drift = (feedbackOf(object)?.resources ?? []).flatMap(({ name, drift: paths }) =>
    paths ? [{ resource: name, paths }] : [],
  );
  const condition = conditionOf(object, 'Drifted');
  const drifted = drift.length > 0 || condition?.status === 'True';
  const driftedSince =
    state === 'Applied' && condition?.status === 'True' ? asString(condition.lastTransitionTime) : undefined;
  return {
    ...refTo(object),
    generation: generationOf(object),
    state,
    reason,
    since: driftedSince ?? sinceOf(pair, assessment),
    message: blockerOf(assessment),
    hint: hintOf(assessment),
    drifted,
    drift: drifted ? drift : undefined,
    suspect: state === 'Applied' ? undefined : suspectOf(object, assessment),
  };
}

export const describeDrift = ({ drift = [] }: Finding): string =>
  ['drifted', listOf(drift.map(({ resource, paths }) => `${resource} (${listOf(paths)})`))].filter(Boolean).join(': ');
