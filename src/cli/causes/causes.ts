import type { ResourceReport } from '../../api/feedback.ts';
import { isWrapper, type KubeObject, uidOf } from '../../kube/object.ts';
import { wrappedSnapshotOf } from '../../kube/secrets.ts';
import { asString, type JsonObject } from '../../util/json.ts';
import { assess } from '../assess/assess.ts';
import type { Assessment } from '../assess/assessment.ts';
import { feedbackOf, refTo, xrRefOf } from '../assess/pair.ts';
import { lastWriteOf } from '../assess/times.ts';
import type { Cluster } from '../cluster/cluster.ts';
import { objectPath } from '../cluster/object-key.ts';
import { pause } from '../cluster/pause.ts';
import { locate } from '../cluster/read.ts';
import { warningsOn } from './events.ts';
import { causeInPods, isWorkload } from './pods.ts';

// Crossplane may read neither Pods nor Events, so the function cannot say what these do. They only ever add words to a
// verdict: whatever cannot be read is left out, and changes no state or exit code.

const LONGEST_LOOK_MS = 3000;
const AT_ONCE = 4;
/** With these, Crossplane has stopped short of the report, and may have said why only in an Event. */
const UNREPORTED = ['NotSeen', 'NotSynced', 'NotInPipeline', 'FatalError'];

/** As much of a Claim or XR as it takes to look for the causes of its trouble. */
export interface Suspect {
  xr: JsonObject;
  /** When the edit in question was made. */
  since?: string;
  troubled: ResourceReport[];
  /** Where there is no report on the edit: what the user is told already. */
  unreported?: string;
  /** Put before each cause, where there are several suspects. */
  label?: string;
}

export function suspectOf(object: KubeObject, { reason, message, resources }: Assessment): Suspect {
  return {
    xr: xrRefOf(object) ?? refTo(object),
    since: resources ? feedbackOf(object)?.observed?.observedTime : lastWriteOf(object),
    troubled: resources?.filter(({ phase, healthy }) => phase !== 'Applied' || healthy === 'False') ?? [],
    unreported: UNREPORTED.includes(reason) ? message : undefined,
  };
}

async function read(cluster: Cluster, ref: JsonObject): Promise<KubeObject | undefined> {
  const key = await locate(cluster, ref);
  return key && cluster.api.get(objectPath(key));
}

/** What an Object wraps may be in another cluster. It is in this one if the uid is the same. */
async function causeInWrapped(cluster: Cluster, ref: JsonObject, since?: string): Promise<string | undefined> {
  const snapshot = wrappedSnapshotOf((await read(cluster, ref)) ?? {}) ?? {};
  const workload = isWorkload(snapshot) ? await read(cluster, refTo(snapshot)) : undefined;
  return workload && uidOf(workload) === uidOf(snapshot)
    ? causeInPods(cluster.api, refTo(workload), workload, since)
    : undefined;
}

/** `above` has the uids of the nested XRs that have led here. */
async function causesIn(
  cluster: Cluster,
  resource: ResourceReport,
  { xr, since }: Suspect,
  above: unknown[],
): Promise<string[]> {
  const { name, reason } = resource;
  const ref: JsonObject = { ...resource.ref, namespace: resource.ref?.namespace ?? asString(xr.namespace) };
  const named = (cause: string | undefined) => (cause ? [`${name}: ${cause}`] : []);
  if (reason === 'ApplyRejected') {
    return named((await warningsOn(cluster.api, xr, since)).find((warning) => warning.includes(`"${name}"`)));
  }
  if (!ref.name) return [];
  if (isWrapper(ref)) return named(await causeInWrapped(cluster, ref, since));
  if (isWorkload(ref)) {
    return named(await causeInPods(cluster.api, ref, await read(cluster, ref).catch(() => undefined), since));
  }
  const isNested = (await locate(cluster, ref))?.type.categories.includes('composite');
  const nested = isNested ? await read(cluster, ref) : undefined;
  if (!nested || above.includes(uidOf(nested))) return [];
  const inner = suspectOf(nested, assess({ object: nested }, {}, new Date()));
  return (await causesOf(cluster, inner, [...above, uidOf(nested)])).map((cause) => `${name} › ${cause}`);
}

async function causesOf(cluster: Cluster, suspect: Suspect, above: unknown[] = []): Promise<string[]> {
  const { xr, since, troubled, unreported } = suspect;
  if (unreported !== undefined) {
    const [warning] = await warningsOn(cluster.api, xr, since).catch(() => []);
    return warning && !unreported.includes(warning) ? [`${xr.kind} ${xr.name}: ${warning}`] : [];
  }
  return (await Promise.all(troubled.map((one) => causesIn(cluster, one, suspect, above).catch(() => [])))).flat();
}

/** The causes of each suspect's trouble, in the order given and for a few seconds. A suspect that it did not reach has no entry. */
export async function findCauses(cluster: Cluster, suspects: Suspect[]): Promise<Map<Suspect, string[]>> {
  const found = new Map<Suspect, string[]>();
  const [queue, over] = [suspects.values(), new AbortController()];
  const work = async () => {
    for (const suspect of queue) {
      if (over.signal.aborted) break;
      const causes = await causesOf(cluster, suspect);
      found.set(
        suspect,
        causes.map((cause) => (suspect.label ? `${suspect.label} › ${cause}` : cause)),
      );
    }
  };
  await Promise.race([Promise.all(Array.from({ length: AT_ONCE }, work)), pause(LONGEST_LOOK_MS, over.signal)]);
  over.abort();
  return found;
}
