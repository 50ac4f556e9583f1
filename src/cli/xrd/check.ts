import { checkInput } from '../../input/check.ts';
import { formatPath } from '../../kube/field-path.ts';
import { nameOf } from '../../kube/object.ts';
import type { Path } from '../../util/json.ts';
import { EXIT } from '../exit.ts';
import { BrokenFile, lineOf, type Manifest, parseManifests } from '../files/manifests.ts';
import { readFiles } from '../files/read.ts';
import type { TextFile } from '../files/text-file.ts';
import { type Line, plural, print, printJson, styled } from '../terminal.ts';
import { fieldName, needsOf, STATUS_SCHEMA_PATH, versionsOf } from './needs.ts';
import { type Composition, type Project, projectOf } from './project.ts';

interface Finding {
  file: string;
  line: number;
  reason: 'BrokenFile' | 'InvalidInput' | 'UndeclaredField' | 'MistypedField' | 'LaterStep';
  message: string;
}

/** Functions that write readiness, status or context, and never a composed resource. */
const LEAVES_RESOURCES_ALONE = /function-(auto-ready|status-transformer|environment-configs|extra-resources)$/;

const placeOf = (manifest: Manifest, path: Path) => ({ file: manifest.file.name, line: lineOf(manifest, path) });

function inputFindings({ manifest, steps }: Composition): Finding[] {
  return steps
    .filter((step) => step.isOurs && step.input !== undefined)
    .flatMap((step) =>
      checkInput(step.input).map(({ path, message }) => ({
        ...placeOf(manifest, [...step.path, 'input', ...path]),
        reason: 'InvalidInput',
        message: `${formatPath(['input', ...path])}: ${message}`,
      })),
    );
}

function orderFindings({ manifest, steps }: Composition): Finding[] {
  return steps
    .slice(steps.findLastIndex((step) => step.isOurs) + 1)
    .filter((step) => !LEAVES_RESOURCES_ALONE.test(step.functionName))
    .map((step) => ({
      ...placeOf(manifest, step.path),
      reason: 'LaterStep',
      message: `step "${step.name}" runs after function-feedback, which cannot see what it changes. Make function-feedback the last step.`,
    }));
}

function statusFindings(composition: Composition): Finding[] {
  const { xrd } = composition;
  if (!xrd) return [];
  const needs = needsOf(composition).filter((need) => !need.optional);
  return versionsOf(xrd, needs)
    .filter((version) => version.served)
    .flatMap((version) => {
      const { file, line } = placeOf(xrd, [...version.path, ...STATUS_SCHEMA_PATH]);
      const where = `version ${version.name} of the XRD (${file}:${line})`;
      return version.shortfalls.map(({ need, conflict }) => ({
        ...placeOf(need.source.manifest, need.source.path),
        reason: conflict ? 'MistypedField' : 'UndeclaredField',
        message: conflict ? `in ${where}, ${conflict}` : `${fieldName(need.path)} is not declared in ${where}`,
      }));
    });
}

/** A broken file is a finding like any other, so that it does not hide those in the rest. */
function parseAll(files: TextFile[]): { manifests: Manifest[]; broken: Finding[] } {
  const broken: Finding[] = [];
  const manifests = files.flatMap((file) => {
    try {
      return parseManifests(file);
    } catch (error) {
      if (!(error instanceof BrokenFile)) throw error;
      broken.push({ file: error.file, line: error.line, reason: 'BrokenFile', message: error.problem });
      return [];
    }
  });
  return { manifests, broken };
}

function notesOn({ compositions, otherCompositions }: Project): string[] {
  const notes = compositions
    .filter(({ xrd }) => !xrd)
    .map(
      ({ manifest }) => `the XRD of ${nameOf(manifest.object)} is not among the files, so its status is not checked`,
    );
  if (otherCompositions > 0)
    notes.push(`passed over ${plural(otherCompositions, 'Composition')} without function-feedback`);
  return notes;
}

function reportOf(findings: Finding[], notes: string[], checked: number): Line[] {
  const compositions = plural(checked, 'Composition');
  const mendable = findings.some(({ reason }) => reason === 'UndeclaredField');
  return [
    ...findings.map(({ file, line, message }) => [styled('bold', `${file}:${line}:`), ` ${message}`]),
    ...notes.map((note) => [styled('dim', `note: ${note}`)]),
    ...(mendable ? [[styled('dim', 'note: `function-feedback schema --write` declares the missing fields')]] : []),
    findings.length > 0
      ? [styled('red', '✗ '), `${plural(findings.length, 'problem')}; checked ${compositions}`]
      : [styled('green', '✓ '), `no problems; checked ${compositions}`],
  ];
}

export async function check(paths: string[], options: { output?: 'json' }): Promise<number> {
  const { manifests, broken } = parseAll(await readFiles(paths));
  const project = projectOf(manifests);
  const { compositions, otherCompositions } = project;
  if (compositions.length + otherCompositions + broken.length === 0) {
    throw new Error(`there is no Composition in ${paths.join(', ')}.`);
  }
  const findings = [
    ...broken,
    ...compositions.flatMap((one) => [...inputFindings(one), ...statusFindings(one), ...orderFindings(one)]),
  ].sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line);
  const notes = notesOn(project);
  if (options.output) printJson({ checked: compositions.length, findings, notes });
  else print(reportOf(findings, notes, compositions.length));
  return findings.length > 0 ? EXIT.failed : EXIT.ok;
}
