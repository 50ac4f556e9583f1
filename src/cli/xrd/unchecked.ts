import { isWrapper, type KubeObject, nameOf } from '../../kube/object.ts';
import { wrappedManifestOf } from '../../kube/secrets.ts';
import { asObject, getPath, isObject } from '../../util/json.ts';
import { listOf } from '../../util/words.ts';
import { isOpaque, patternOf, templatesOf, typeNameOf } from './mistakes/composed.ts';
import type { Kinds } from './mistakes/kinds.ts';
import type { Composition, Step } from './project.ts';
import type { MissingRight } from './rights.ts';

/** A Composition with what is known of its kinds. */
export interface Subject {
  composition: Composition;
  kinds: Kinds;
  rights: MissingRight[];
}

function typesIn(step: Step): KubeObject[] {
  const objects = templatesOf(step).map(({ object }) => object);
  const wrapped = objects.filter(isWrapper).map((object) => wrappedManifestOf(object) ?? {});
  const required = step.isOurs ? Object.values(asObject(getPath(step.input, ['required'])) ?? {}) : [];
  return [...objects, ...wrapped, ...required.filter(isObject)];
}

function isComputed(type: KubeObject): boolean {
  const { apiVersion, kind } = patternOf(type);
  return `${apiVersion}${kind}`.includes('*');
}

/** Says what could not be checked, so that "no problems" claims no more than is known. */
export function notesOn(subjects: readonly Subject[]): string[] {
  const note = (pick: (subject: Subject) => string[], say: (names: string) => string): string[] => {
    const names = [...new Set(subjects.flatMap(pick))];
    return names.length > 0 ? [say(listOf(names, names.length))] : [];
  };
  const types = ({ composition }: Subject) => composition.steps.flatMap(typesIn);
  const nameIf = (isTrue: boolean, { composition }: Subject) =>
    isTrue ? [nameOf(composition.manifest.object) || composition.manifest.file.name] : [];
  const isUnknown = (type: KubeObject, kinds: Kinds) =>
    !isComputed(type) && !kinds.definitionOf(type) && kinds.findingsOn(type).length === 0;
  return [
    ...note(
      (subject) => nameIf(!subject.composition.xrd, subject),
      (names) => `the XRD of ${names} is not among the files, so the XR's fields are not checked`,
    ),
    ...note(
      (subject) =>
        types(subject)
          .filter((type) => isUnknown(type, subject.kinds))
          .map(typeNameOf),
      (names) => `the files have no CRD for ${names}, whose fields are therefore not checked`,
    ),
    ...note(
      (subject) => nameIf(types(subject).some(isComputed), subject),
      (names) => `in ${names}, an expression gives a resource's kind, so its fields are not checked`,
    ),
    ...note(
      ({ composition }) => composition.steps.filter(isOpaque).map(({ functionName }) => functionName),
      (names) => `the resources of ${names} are not checked`,
    ),
    ...note(
      ({ rights }) => rights.filter(({ isGuess }) => isGuess).map(({ type }) => typeNameOf(type)),
      (names) =>
        `Crossplane needs rights for ${names}, unless an XRD or a provider defines it; \`function-feedback schema --cluster-role\` prints them`,
    ),
  ];
}
