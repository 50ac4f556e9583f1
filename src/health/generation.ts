import { conditionsOf, type KubeObject, statusOf } from '../kube/object.ts';
import { asNumber, asString, getPath, type Json, type Path } from '../util/json.ts';

/**
 * As in lastReconciledGeneration. A name with a noun in it, such as observedWorkloadGeneration, counts the generations
 * of another object.
 */
const OWN_GENERATION =
  /^(last|latest)?(successful(ly)?)?(accepted|applied|completed|current|deployed|evaluated|handled|observed|processed|reconciled?|seen|sync|synced)?(spec)?_?generation$/i;

/** Where operators keep the generation under a name that does not say so. */
const ELSEWHERE: readonly Path[] = [
  // External Secrets adds a dash and a hash of the metadata.
  ['syncedResourceVersion'],
  // Pulumi
  ['lastUpdate', 'generation'],
];

function numberIn(value: Json | undefined): number | undefined {
  const digits = /^(\d{1,15})(-|$)/.exec(asString(value) ?? '')?.[1];
  return digits ? Number(digits) : asNumber(value);
}

function highestOf(values: readonly (Json | undefined)[]): number | undefined {
  const numbers = values.map(numberIn).filter((number) => number !== undefined);
  return numbers.length > 0 ? numbers.reduce((most, next) => Math.max(most, next)) : undefined;
}

/** The latest generation that the object's controller says it has seen, under any name. Undefined if it names none. */
export function seenGenerationOf(object: KubeObject): number | undefined {
  const status = statusOf(object);
  const ownKeys = () => Object.keys(status).filter((key) => key !== 'generation' && OWN_GENERATION.test(key));
  return (
    numberIn(status.observedGeneration) ??
    (highestOf(conditionsOf(object).map((condition) => condition.observedGeneration)) || undefined) ??
    highestOf([...ownKeys().map((key) => status[key]), ...ELSEWHERE.map((path) => getPath(status, path))])
  );
}
