import { getPath } from '../../../util/json.ts';
import { lineOf, type Manifest } from '../../files/manifests.ts';
import { fieldName, needsOf, STATUS_SCHEMA_PATH, versionsOf } from '../needs.ts';
import { type Composition, textAt } from '../project.ts';
import type { Finding } from './finding.ts';

/** The status fields that some served version of the XRD does not admit. */
export function statusFindings(composition: Composition): Finding[] {
  const { xrd } = composition;
  if (!xrd) return [];
  const needs = needsOf(composition);
  return versionsOf(xrd, needs)
    .filter((version) => version.served)
    .flatMap((version) => {
      const line = lineOf(xrd, [...version.path, ...STATUS_SCHEMA_PATH]);
      const where = `version ${version.name} of the XRD (${xrd.file.name}:${line})`;
      return version.shortfalls.map(({ need, conflict }) => ({
        path: need.source.path,
        reason: conflict ? 'MistypedField' : 'UndeclaredField',
        message: conflict ? `in ${where}, ${conflict}` : `${fieldName(need.path)} is not declared in ${where}`,
      }));
    });
}

const BLOCKS_FLUX =
  'with status.observedGeneration declared, Flux runs no health check until an edit is applied, so a refused edit ' +
  'blocks its own mend. Remove the field. If Helm is to wait for it, keep it and name Helm in its description.';

/** Whether this function fills the field, although nothing in the Composition asks for it. */
function fillsGenerationUnasked(composition: Composition): boolean {
  const isDeclined =
    getPath(composition.xrd?.object, ['spec', 'claimNames']) &&
    composition.steps.some(({ input }) => getPath(input, ['claim', 'observedGeneration']) === false);
  return !isDeclined && !needsOf(composition).some(({ path }) => path.join() === 'observedGeneration');
}

/** Paths start at the XRD. */
export function fluxFindings(xrd: Manifest, compositions: readonly Composition[]): Finding[] {
  if (!compositions.some((one) => one.xrd === xrd && fillsGenerationUnasked(one))) return [];
  return versionsOf(xrd, []).flatMap((version) => {
    const path = [...version.path, ...STATUS_SCHEMA_PATH, 'properties', 'observedGeneration'];
    const isMeant = /\bhelm\b/i.test(textAt(xrd.object, ...path, 'description'));
    const blocks = version.served && getPath(xrd.object, path) && !isMeant;
    return blocks ? { path, reason: 'BlocksFlux', message: BLOCKS_FLUX, isWarning: true } : [];
  });
}
