import { statusFieldsOf } from '../../input/check.ts';
import { formatPath, parsePath } from '../../kube/field-path.ts';
import { knowledgeFrom, withoutMisfits } from '../../report/misfits.ts';
import { type Misfit, OWN_STATUS_SCHEMA } from '../../report/xrd-lines.ts';
import { asList, asObject, getPath, type Json, type JsonObject, type Path } from '../../util/json.ts';
import type { Manifest } from '../files/manifests.ts';
import { type Composition, type Step, textAt } from './project.ts';

/** A field that will be written to the status. */
export interface Need {
  path: Path;
  /** A value of its type; null where only data can tell. */
  sample: Json;
  /** The place that asks for it. */
  source: { manifest: Manifest; path: Path };
  /** Goes into its declaration. */
  description?: string;
}

/** A need that one version of an XRD does not meet. */
export interface Shortfall {
  need: Need;
  misfit: Misfit;
  /** Set if the field is declared otherwise, which added lines cannot mend. */
  conflict?: string;
}

export interface Version {
  name: string;
  served: boolean;
  /** Where it is in the XRD. */
  path: Path;
  shortfalls: Shortfall[];
}

const SAMPLES = { string: '', integer: 0, number: 0.5, boolean: false, array: [], object: {} };

export const STATUS_SCHEMA_PATH = ['schema', 'openAPIV3Schema', 'properties', 'status'];

export const fieldName = (path: Path): string => formatPath(['status', ...path]);

/** With no XRD to say whether there are Claims, the fields for both cases. */
export function ownNeeds(source: Need['source'], xrd: Manifest | undefined, input?: Json): Need[] {
  const hasClaims = xrd && Boolean(getPath(xrd.object, ['spec', 'claimNames']));
  return [
    ...(hasClaims === false ? [] : [{ path: ['claimGeneration'], sample: 0, source }]),
    ...(getPath(input, ['claim', 'observedGeneration']) === true ? [helmNeed(source)] : []),
    { path: ['feedback'], sample: {}, source },
  ];
}

/** Only on request: while this field is behind, Flux runs no health check, so a refused edit blocks its own mend. */
export const helmNeed = (source: Need['source']): Need => ({
  path: ['observedGeneration'],
  sample: 0,
  source,
  description: 'The applied generation. Helm waits for it.',
});

function inputNeeds({ manifest, xrd }: Composition, { path: step, input }: Step): Need[] {
  const fields = statusFieldsOf(input).map(({ path, type }) => ({
    path,
    sample: type ? SAMPLES[type] : null,
    source: { manifest, path: [...step, 'input', 'status', ...path] },
  }));
  return [...ownNeeds({ manifest, path: step }, xrd, input), ...fields];
}

/** Of other functions, only function-patch-and-transform says offline which status fields it writes. */
function patchNeeds({ manifest }: Composition, { path: step, input }: Step): Need[] {
  const patches = ['resources', 'patchSets'].flatMap((key) =>
    asList(getPath(input, [key])).flatMap((owner, i) =>
      asList(getPath(owner, ['patches'])).map((patch, j) => ({ patch, at: [...step, 'input', key, i, 'patches', j] })),
    ),
  );
  return patches.flatMap(({ patch, at }) => {
    const [root, ...path] = parsePath(textAt(patch, 'toFieldPath') || textAt(patch, 'fromFieldPath')) ?? [];
    if (!textAt(patch, 'type').includes('ToComposite') || root !== 'status' || path.length === 0) return [];
    const list = path.findIndex((key) => typeof key === 'number' || key === '*');
    const source = { manifest, path: at };
    return list < 0 ? { path, sample: null, source } : { path: path.slice(0, list), sample: [], source };
  });
}

export const needsOf = (composition: Composition): Need[] =>
  composition.steps.flatMap((step) => (step.isOurs ? inputNeeds : patchNeeds)(composition, step));

const declarationOf = (path: Path): Path => path.flatMap((key) => ['properties', key]);

function shortfallOf(need: Need, status: JsonObject): Shortfall | undefined {
  const value = need.path.reduceRight<Json>((child, key) => ({ [key]: child }), need.sample);
  const [misfit] = withoutMisfits(
    asObject(value) ?? {},
    {},
    { ...knowledgeFrom(status), isNullable: () => true },
  ).misfits;
  if (!misfit) return isClosedFeedback(need, status) ? { need, misfit: OPEN_FEEDBACK } : undefined;
  const parent = asObject(getPath(status, declarationOf(misfit.path.slice(0, -1))));
  const declared = getPath(status, declarationOf(misfit.path)) ?? parent?.additionalProperties;
  if (parent && !declared) return { need, misfit: isClosedFeedback(need, status) ? OPEN_FEEDBACK : misfit };
  const type = textAt(declared, 'type') || 'another type';
  return {
    need,
    misfit,
    conflict: `${fieldName(misfit.path)} is declared as ${type}, and is written as ${misfit.needs.type}`,
  };
}

const OPEN_FEEDBACK: Misfit = { path: ['feedback'], needs: OWN_STATUS_SCHEMA.feedback };

/** Its keys grow with new releases, so listing today's is not enough. */
const isClosedFeedback = ({ path }: Need, status: JsonObject): boolean =>
  path.join() === 'feedback' &&
  getPath(status, ['properties', 'feedback', 'x-kubernetes-preserve-unknown-fields']) !== true;

/** Crossplane takes only `properties` from an XRD's status, so nothing else there can admit a field. */
export function shortfallsIn(needs: Need[], statusSchema?: Json): Shortfall[] {
  const status = { type: 'object', properties: getPath(statusSchema, ['properties']) };
  return needs.flatMap((need) => shortfallOf(need, status) ?? []);
}

/** Every version counts: a field that one of them lacks is pruned for whoever reads or writes through it. */
export function versionsOf({ object }: Manifest, needs: Need[]): Version[] {
  return asList(getPath(object, ['spec', 'versions'])).map((version, index) => ({
    name: textAt(version, 'name'),
    served: getPath(version, ['served']) !== false,
    path: ['spec', 'versions', index],
    shortfalls: shortfallsIn(needs, getPath(version, STATUS_SCHEMA_PATH)),
  }));
}
