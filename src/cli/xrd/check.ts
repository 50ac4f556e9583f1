import { EXIT } from '../exit.ts';
import { lineAt, lineOf, type Manifest } from '../files/manifests.ts';
import { type Line, plural, print, printJson, styled } from '../terminal.ts';
import { loadKubernetes } from './kubernetes.ts';
import { findingsOn } from './mistakes/composition.ts';
import type { Finding, Remark } from './mistakes/finding.ts';
import { Kinds } from './mistakes/kinds.ts';
import { legacyFindings } from './mistakes/pipeline.ts';
import { fluxFindings } from './mistakes/status.ts';
import { type Project, readProject } from './project.ts';
import { missingRights, rightsFinding } from './rights.ts';
import { notesOn, type Subject } from './unchecked.ts';

interface Located extends Remark {
  file: string;
  line: number;
}

const locate = (manifest: Manifest, findings: Finding[]): Located[] =>
  findings.map(({ path, words, ...remark }) => ({
    file: manifest.file.name,
    line: lineOf(manifest, path, words),
    ...remark,
  }));

/** A directory also holds files that are not for kubectl: other tools' settings, and templates of other objects. */
function brokenFindings({ broken }: Project): Located[] {
  return broken.map(({ file: { name, text, isNamed }, error }) => {
    const isForeign = /\.json$/i.test(name)
      ? !text.includes('apiVersion')
      : /(?<!\$)\{\{/.test(text) && !text.includes('apiextensions.');
    return {
      file: name,
      line: error.line,
      reason: 'BrokenFile',
      message: error.problem,
      isWarning: isForeign && !isNamed,
    };
  });
}

/** kubectl takes such a file without a word. In a comment, that does no harm. */
function garbledFindings({ object, file }: Manifest): Located[] {
  const word = /[^"\\ ]*\ufffd/.exec(JSON.stringify(object))?.[0];
  if (!word || file.isReadWhole) return [];
  const message = 'this line is not UTF-8, so the cluster gets other characters. Save the file as UTF-8.';
  return [
    {
      file: file.name,
      line: lineAt(file.text, file.text.indexOf(word)),
      reason: 'BrokenFile',
      message,
      isWarning: true,
    },
  ];
}

function remarksOn(project: Project, subjects: readonly Subject[]): Located[] {
  const { compositions, otherCompositions, xrds } = project;
  // First, as it reads the CRDs, which may turn out to be broken.
  const onCompositions = subjects.flatMap(({ composition, kinds, rights }) =>
    locate(composition.manifest, [
      ...findingsOn(composition, kinds),
      ...rights.filter(({ isGuess }) => !isGuess).map(rightsFinding),
    ]),
  );
  return [
    ...brokenFindings(project),
    ...project.repeatedKeys.map(
      ({ file, line, problem }): Located => ({ file, line, reason: 'BrokenFile', message: problem }),
    ),
    ...[...compositions.map(({ manifest }) => manifest), ...xrds].flatMap(garbledFindings),
    ...onCompositions,
    ...xrds.flatMap((xrd) => locate(xrd, fluxFindings(xrd, compositions))),
    ...otherCompositions.flatMap((manifest) => locate(manifest, legacyFindings(manifest))),
  ].sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line);
}

async function subjectsIn({ compositions, definitionsOf, clusterRoles }: Project): Promise<Subject[]> {
  if (compositions.length === 0) return [];
  const kubernetes = await loadKubernetes();
  return compositions.map((composition) => {
    const kinds = new Kinds(definitionsOf, kubernetes, composition.xrd);
    return { composition, kinds, rights: missingRights(composition, kinds, clusterRoles) };
  });
}

function reportOf(remarks: Located[], notes: string[], checked: number): Line[] {
  const warnings = remarks.filter(({ isWarning }) => isWarning).length;
  const problems = remarks.length - warnings;
  const rest = `${warnings > 0 ? `, ${plural(warnings, 'warning')}` : ''}; checked ${plural(checked, 'Composition')}`;
  const mendable = remarks.some(({ reason }) => reason === 'UndeclaredField');
  return [
    ...remarks.map(({ file, line, message, isWarning }) => [
      styled('bold', `${file}:${line}:`),
      ...(isWarning ? [styled('yellow', ' warning:')] : []),
      ` ${message}`,
    ]),
    ...notes.map((note) => [styled('dim', `note: ${note}`)]),
    ...(mendable ? [[styled('dim', 'note: `function-feedback schema --write` declares the missing fields')]] : []),
    problems > 0
      ? [styled('red', '✗ '), plural(problems, 'problem'), rest]
      : [styled('green', '✓ '), 'no problems', rest],
  ];
}

export async function check(paths: string[], options: { output?: 'json' }): Promise<number> {
  const project = await readProject(paths);
  const subjects = await subjectsIn(project);
  const [notes, remarks, checked] = [notesOn(subjects), remarksOn(project, subjects), subjects.length];
  const others = project.otherCompositions.length;
  if (others > 0) notes.push(`passed over ${plural(others, 'Composition')} without function-feedback`);
  const those = (wanted: boolean) =>
    remarks.flatMap(({ isWarning = false, ...rest }) => (isWarning === wanted ? rest : []));
  const [findings, warnings] = [those(false), those(true)];
  if (checked + others + findings.length === 0) {
    const unread = project.broken.map(({ error }) => ` ${error.message}`).join('');
    throw new Error(`there is no Composition in ${paths.join(', ')}.${unread}`);
  }
  if (options.output) printJson({ checked, findings, warnings, notes });
  else print(reportOf(remarks, notes, checked));
  return findings.length > 0 ? EXIT.failed : EXIT.ok;
}
