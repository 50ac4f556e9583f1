import { conditionsOf, generationOf, isManaged, type KubeObject, statusOf } from '../kube/object.ts';
import { asNumber, asString, getPath, type Json, type JsonObject, type Path } from '../util/json.ts';
import { partsOf } from './parts.ts';

/**
 * As in lastReconciledGeneration. A name with a noun in it, such as observedWorkloadGeneration, counts the generations
 * of another object.
 */
const OWN_GENERATION =
  /^(last|latest)?(successful(ly)?)?(accepted|applied|attempted|completed|current|deployed|evaluated|handled|observed|processed|reconciled?|seen|sync|synced)?(spec)?_?generation$/i;

/** Where operators keep the generation under a name that does not say so. */
const ELSEWHERE: readonly Path[] = [
  // External Secrets adds a dash and a hash of the metadata.
  ['syncedResourceVersion'],
  // Pulumi
  ['lastUpdate', 'generation'],
  ['lastSync', 'observedGeneration'],
  ['lastOperation', 'observedGeneration'],
];

function numbersIn(values: readonly (Json | undefined)[]): number[] {
  return values.flatMap((value) => {
    const digits = /^(\d{1,15})(-|$)/.exec(asString(value) ?? '')?.[1];
    return digits ? Number(digits) : (asNumber(value) ?? []);
  });
}

const highestOf = (numbers: readonly number[]): number | undefined => numbers.toSorted((a, b) => b - a)[0];

const inConditionsOf = (status: JsonObject): number[] =>
  numbersIn(conditionsOf({ status }).map((condition) => condition.observedGeneration)).filter(Boolean);

/** A bare `generation` is a cloud's own counter, or that of another object. */
export const isGenerationKey = (key: string): boolean => key !== 'generation' && OWN_GENERATION.test(key);

const inFieldsOf = (report: JsonObject): number[] =>
  numbersIn(Object.keys(report).flatMap((key) => (isGenerationKey(key) ? [report[key]] : [])));

/** The generation that the controller looked at last, whatever came of it. Other names may move only on success. */
export function observedGenerationOf(object: KubeObject): number | undefined {
  const status = statusOf(object);
  return numbersIn([status.observedGeneration])[0] ?? highestOf(inConditionsOf(status));
}

/** The latest generation that the object's controller says it has seen, under any name. Undefined if it names none. */
export function seenGenerationOf(object: KubeObject): number | undefined {
  const status = statusOf(object);
  return (
    observedGenerationOf(object) ??
    highestOf([...inFieldsOf(status), ...numbersIn(ELSEWHERE.map((path) => getPath(status, path)))]) ??
    seenByParts(object)
  );
}

/** As in `ancestors[].conditions` of a policy, or `byPod[].observedGeneration` of a Gatekeeper constraint. */
function seenByParts(object: KubeObject): number | undefined {
  if (isManaged(object)) return undefined;
  const parts = partsOf(statusOf(object));
  const inConditions = parts.flatMap(inConditionsOf);
  // A part that names a kind reports on another object.
  const inFields = parts.flatMap((part) => (part.kind ? [] : (highestOf(inFieldsOf(part)) ?? [])));
  const isOfAnother = (seen: number) => seen > (generationOf(object) ?? seen);
  if (inConditions.some(isOfAnother) || inFields.some(isOfAnother)) return undefined;
  // The conditions of a parent that is no longer named stay behind for good, but every replica has to catch up.
  return highestOf(inConditions) ?? inFields.toSorted((a, b) => a - b)[0];
}
