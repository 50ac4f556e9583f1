import { INPUT_GROUP } from '../../input/schema.ts';
import { groupOf, type KubeObject, kindOf, nameOf, specOf } from '../../kube/object.ts';
import { defines } from '../../schema/definitions.ts';
import { asList, asObject, asString, getPath, type Json, type JsonObject, type Path } from '../../util/json.ts';
import { type BrokenFile, errorAt, type Manifest } from '../files/manifests.ts';
import { readFiles } from '../files/read.ts';
import { ProjectFiles } from './project-files.ts';

export interface Step {
  name: string;
  /** Where it is in the Composition. */
  path: Path;
  input?: Json;
  /** The last part of the package's name if the Function is among the files, else the Function's name. */
  functionName: string;
  isOurs: boolean;
}

export interface Composition {
  manifest: Manifest;
  steps: Step[];
  xrd?: Manifest;
}

/** The CRDs and XRDs that may define a kind, however its letters are cased. */
export type Definitions = (type: KubeObject) => KubeObject[];

/** The Crossplane objects among some files, and how they belong together. */
export interface Project {
  /** Those that use this function. */
  compositions: Composition[];
  otherCompositions: Manifest[];
  xrds: Manifest[];
  definitionsOf: Definitions;
  clusterRoles: KubeObject[];
  /** These two grow when a CRD that is asked for turns out to be faulty. */
  broken: ProjectFiles['broken'];
  repeatedKeys: BrokenFile[];
}

const CROSSPLANE = 'apiextensions.crossplane.io';
const OUR_NAME = /(^|-)function-feedback$/;

const isOfKind = ({ object }: Manifest, group: string, kind: string): boolean =>
  object.kind === kind && groupOf(object) === group;

export const isXrd = (object: KubeObject): boolean => object.kind === 'CompositeResourceDefinition';

export const compositeTypeOf = ({ object }: Manifest): KubeObject => asObject(specOf(object).compositeTypeRef) ?? {};

export const textAt = (root: unknown, ...path: Path): string => asString(getPath(root, path)) ?? '';

const packageNameOf = (fn: JsonObject): string =>
  (textAt(fn, 'spec', 'package').split('/').at(-1) ?? '').replace(/[:@].*/, '');

function stepsOf({ object }: Manifest, packages: Map<string | undefined, string>): Step[] {
  return asList(getPath(object, ['spec', 'pipeline'])).map((step, index) => {
    const reference = textAt(step, 'functionRef', 'name');
    const functionName = packages.get(reference) || reference;
    const input = getPath(step, ['input']) ?? undefined;
    const hasOurInput = textAt(input, 'apiVersion').split('/')[0] === INPUT_GROUP;
    const isOurs = hasOurInput || OUR_NAME.test(functionName) || OUR_NAME.test(reference);
    return { name: textAt(step, 'step'), path: ['spec', 'pipeline', index], input, functionName, isOurs };
  });
}

/** Overlays can hold several copies of one XRD. A Composition belongs to the one that is nearest in the tree. */
function nearest(xrds: Manifest[], composition: Manifest): Manifest | undefined {
  const own = composition.file.name.split(/[/\\]/);
  const shared = ({ file }: Manifest) => [...file.name.split(/[/\\]/), ''].findIndex((part, i) => part !== own[i]);
  return xrds.toSorted((a, b) => shared(b) - shared(a))[0];
}

/** A Composition with a slip in its kind would otherwise be passed over as some other object. */
function refuseMisnamed(manifest: Manifest): void {
  const { object } = manifest;
  const isKnown = groupOf(object) === CROSSPLANE && ['Composition', 'CompositionRevision'].includes(kindOf(object));
  if (isKnown || !specOf(object).compositeTypeRef || !specOf(object).pipeline) return;
  throw errorAt(manifest, `this looks like a Composition, but is not of kind Composition in ${CROSSPLANE}.`);
}

export async function readProject(paths: readonly string[]): Promise<Project> {
  const files = new ProjectFiles(await readFiles(paths));
  const { manifests, broken, repeatedKeys } = files;
  manifests.forEach(refuseMisnamed);
  const ofKind = (group: string, kind: string) => manifests.filter((manifest) => isOfKind(manifest, group, kind));
  const functions = ofKind('pkg.crossplane.io', 'Function');
  const packages = new Map(functions.map(({ object }) => [nameOf(object), packageNameOf(object)]));
  const xrds = ofKind(CROSSPLANE, 'CompositeResourceDefinition');
  const all = ofKind(CROSSPLANE, 'Composition').map((manifest) => {
    const candidates = xrds.filter((xrd) => defines(xrd.object, compositeTypeOf(manifest)));
    return { manifest, steps: stepsOf(manifest, packages), xrd: nearest(candidates, manifest) };
  });
  const usesUs = ({ steps }: Composition) => steps.some((step) => step.isOurs);
  return {
    compositions: all.filter(usesUs),
    otherCompositions: all.filter((one) => !usesUs(one)).map(({ manifest }) => manifest),
    xrds,
    definitionsOf: (type) => [...files.crdsFor(type), ...xrds.map(({ object }) => object)],
    clusterRoles: ofKind('rbac.authorization.k8s.io', 'ClusterRole').map(({ object }) => object),
    broken,
    repeatedKeys,
  };
}
