import { lineOf } from '../../files/manifests.ts';
import { fieldName, needsOf, STATUS_SCHEMA_PATH, versionsOf } from '../needs.ts';
import type { Composition } from '../project.ts';
import type { Finding } from './finding.ts';

/** The status fields that some served version of the XRD does not admit. */
export function statusFindings(composition: Composition): Finding[] {
  const { xrd } = composition;
  if (!xrd) return [];
  const needs = needsOf(composition).filter((need) => !need.optional);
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
