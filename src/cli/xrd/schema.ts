import { parse } from 'yaml';
import { nameOf } from '../../kube/object.ts';
import { linesFor } from '../../report/xrd-lines.ts';
import type { JsonObject } from '../../util/json.ts';
import { EXIT } from '../exit.ts';
import { type Addition, insertInto } from '../files/insert.ts';
import { errorAt, lineOf, type Manifest } from '../files/manifests.ts';
import { readManifests, STDIN_NAME } from '../files/read.ts';
import { replaceFile, type TextFile } from '../files/text-file.ts';
import { print, styled } from '../terminal.ts';
import {
  fieldName,
  type Need,
  needsOf,
  ownNeeds,
  type Shortfall,
  shortfallsIn,
  type Version,
  versionsOf,
} from './needs.ts';
import { type Project, projectOf, textAt } from './project.ts';

interface Plan {
  xrd: Manifest;
  versions: Version[];
}

const UNDER = 'schema.openAPIV3Schema.properties.status.properties';

const addable = (shortfalls: Shortfall[]): Shortfall[] => shortfalls.filter(({ conflict }) => !conflict);
const linesOf = (shortfalls: Shortfall[]): string[] => linesFor(addable(shortfalls).map(({ misfit }) => misfit));
const isLacking = ({ shortfalls }: Version): boolean => addable(shortfalls).length > 0;

/** XRDs that are given with no Composition at all get the function's own fields. */
function plansFor({ compositions, otherCompositions, xrds }: Project): Plan[] {
  const alone = compositions.length + otherCompositions === 0;
  return xrds.flatMap((xrd) => {
    const needs: Need[] = alone
      ? ownNeeds({ manifest: xrd, path: [] }, xrd)
      : compositions.filter((composition) => composition.xrd === xrd).flatMap(needsOf);
    if (needs.length === 0) return [];
    const versions = versionsOf(xrd, needs);
    if (versions.length === 0) throw errorAt(xrd, 'this XRD has no spec.versions.');
    return [{ xrd, versions }];
  });
}

function printLines(plans: Plan[], { compositions }: Project): void {
  const forXrds = plans.flatMap(({ xrd, versions }) =>
    versions
      .filter(isLacking)
      .map(({ name, shortfalls }) => [
        `# ${xrd.file.name}: add to version ${name}, under ${UNDER}`,
        ...linesOf(shortfalls),
      ]),
  );
  const forOthers = compositions
    .filter(({ xrd }) => !xrd)
    .map((composition) => [
      `# In the XRD of ${textAt(composition.manifest.object, 'spec', 'compositeTypeRef', 'kind')}, under ${UNDER}`,
      ...linesOf(shortfallsIn(needsOf(composition))),
    ]);
  const blocks = [...forXrds, ...forOthers];
  print(blocks.flatMap((block, index) => (index > 0 ? ['---', ...block] : block)).map((line) => [line]));
}

function additionsOf({ xrd, versions }: Plan): Addition[] {
  return versions.filter(isLacking).map(({ path, shortfalls }) => {
    const properties: JsonObject = parse(linesOf(shortfalls).join('\n'));
    const openAPIV3Schema = { type: 'object', properties: { status: { type: 'object', properties } } };
    return { manifest: xrd, path, content: { schema: { openAPIV3Schema } } };
  });
}

/** Every file is prepared before the first is written, so that a refusal leaves them all as they were. */
async function writeLines(plans: Plan[], manifests: Manifest[]): Promise<void> {
  const additions = plans.flatMap(additionsOf);
  const edited = [...new Set(additions.map(({ manifest }) => manifest.file))].map((file): TextFile => {
    const own = additions.filter(({ manifest }) => manifest.file === file);
    const result = insertInto(
      file,
      manifests.filter((manifest) => manifest.file === file),
      own,
    );
    if (result) return result;
    throw new Error(
      `cannot add the lines to ${file.name} without changing something else, such as another use of an anchor, ` +
        'or the encoding. Nothing was written. Run this without --write, and add them by hand.',
    );
  });
  for (const file of edited) await replaceFile(file);
  for (const { xrd, versions } of plans) {
    for (const { name, shortfalls } of versions.filter(isLacking)) {
      const fields = new Set(addable(shortfalls).map(({ need }) => fieldName(need.path)));
      print([[styled('green', '✓ '), `${xrd.file.name}: version ${name} now declares ${[...fields].join(', ')}`]]);
    }
  }
}

function conflictsIn({ xrd, versions }: Plan): string[] {
  return versions.flatMap(({ name, path, shortfalls }) =>
    shortfalls.flatMap(({ conflict }) =>
      conflict ? `${xrd.file.name}:${lineOf(xrd, path)}: in version ${name}, ${conflict}` : [],
    ),
  );
}

export async function schema(paths: string[], options: { write?: boolean }): Promise<number> {
  const manifests = await readManifests(paths);
  const project = projectOf(manifests);
  const plans = plansFor(project);
  const orphan = project.compositions.find(({ xrd }) => !xrd);
  if (plans.length === 0 && !orphan) throw new Error(`no Composition in ${paths.join(', ')} uses function-feedback.`);
  if (options.write && orphan) {
    throw new Error(`the XRD of ${nameOf(orphan.manifest.object)} is not among the files. Name its file too.`);
  }
  if (options.write && plans.some(({ xrd }) => xrd.file.name === STDIN_NAME)) {
    throw new Error('--write needs the XRD in a file, not on standard input.');
  }

  if (options.write) await writeLines(plans, manifests);
  else printLines(plans, project);

  const complete = plans.filter(({ versions }) => versions.every(({ shortfalls }) => shortfalls.length === 0));
  const conflicts = [...new Set(plans.flatMap(conflictsIn))];
  const notes = complete.map(({ xrd }) => `${xrd.file.name}: ${nameOf(xrd.object)} declares all that is needed`);
  print(
    [...notes, ...conflicts].map((line) => [line]),
    process.stderr,
  );
  return conflicts.length > 0 ? EXIT.failed : EXIT.ok;
}
