import { nameOf } from '../../kube/object.ts';
import { type Misfit, propertiesFor } from '../../report/xrd-lines.ts';
import { yamlLines } from '../../schema/yaml-lines.ts';
import { oneLine } from '../../secrets/quote.ts';
import { getPath, type Json, type JsonObject } from '../../util/json.ts';
import { listOf } from '../../util/words.ts';
import { EXIT } from '../exit.ts';
import { type Addition, insertInto } from '../files/insert.ts';
import { errorAt, lineAt, lineOf, type Manifest } from '../files/manifests.ts';
import { STDIN_NAME } from '../files/read.ts';
import { refuseReadOnly, replaceFile, type TextFile } from '../files/text-file.ts';
import { print, printVerbatim, styled } from '../terminal.ts';
import { printClusterRoles } from './cluster-role.ts';
import { missingColumns } from './columns.ts';
import {
  fieldName,
  helmNeed,
  type Need,
  needsOf,
  ownNeeds,
  type Shortfall,
  shortfallsIn,
  type Version,
  versionsOf,
} from './needs.ts';
import { compositeTypeOf, type Project, readProject, textAt } from './project.ts';

interface Options {
  write?: boolean;
  columns?: boolean;
  observedGeneration?: boolean;
  clusterRole?: boolean;
}

/** What to add to one version of an XRD. */
interface Amendment extends Version {
  xrd: Manifest;
  columns: JsonObject[];
}

const UNDER = 'schema.openAPIV3Schema.properties.status.properties';

const addable = (shortfalls: Shortfall[]): Shortfall[] => shortfalls.filter(({ conflict }) => !conflict);
const described = ({ need: { description }, misfit }: Shortfall): Misfit =>
  description ? { path: misfit.path, needs: { ...misfit.needs, description } } : misfit;
const propertiesOf = (shortfalls: Shortfall[]) => propertiesFor(addable(shortfalls).map(described));
const addsFields = ({ shortfalls }: Amendment): boolean => addable(shortfalls).length > 0;
const addsAnything = (amendment: Amendment): boolean => addsFields(amendment) || amendment.columns.length > 0;
const columnsFor = ({ columns = true }: Options, xrd?: Manifest, version?: Json) =>
  columns ? missingColumns(xrd?.object, version) : [];
const requested = ({ observedGeneration }: Options, manifest: Manifest): Need[] =>
  observedGeneration ? [helmNeed({ manifest, path: [] })] : [];

/** XRDs that are given with no Composition at all get the function's own fields. */
function amendmentsFor({ compositions, otherCompositions, xrds }: Project, options: Options): Amendment[] {
  const alone = compositions.length + otherCompositions.length === 0;
  return xrds.flatMap((xrd) => {
    const needs: Need[] = alone
      ? ownNeeds({ manifest: xrd, path: [] }, xrd)
      : compositions.filter((composition) => composition.xrd === xrd).flatMap(needsOf);
    if (needs.length === 0) return [];
    const versions = versionsOf(xrd, [...needs, ...requested(options, xrd)]);
    if (versions.length === 0) throw errorAt(xrd, 'this XRD has no spec.versions.');
    return versions.map((version) => ({
      ...version,
      xrd,
      columns: columnsFor(options, xrd, getPath(xrd.object, version.path)),
    }));
  });
}

/** The columns are comments, so that the output can be pasted whole under the status's properties. */
function blockOf(where: string, shortfalls: Shortfall[], columns: JsonObject[]): string[] {
  const fields = yamlLines(propertiesOf(shortfalls));
  const offer = [
    `${oneLine(where)}, beside schema, to show the verdict in kubectl get:`,
    ...yamlLines({ additionalPrinterColumns: columns }),
  ];
  return [
    ...(fields.length > 0 ? [`# ${oneLine(where)}, under ${UNDER}`, ...fields] : []),
    ...(columns.length > 0 ? offer.map((line) => `# ${line}`) : []),
  ];
}

function printLines(amendments: Amendment[], { compositions }: Project, options: Options): void {
  const forXrds = amendments
    .filter(addsAnything)
    .map(({ xrd, name, shortfalls, columns }) =>
      blockOf(`${xrd.file.name}: add to version ${name}`, shortfalls, columns),
    );
  const forOthers = compositions
    .filter(({ xrd }) => !xrd)
    .map((one) =>
      blockOf(
        `In the XRD of ${textAt(compositeTypeOf(one.manifest), 'kind')}`,
        shortfallsIn([...needsOf(one), ...requested(options, one.manifest)]),
        columnsFor(options),
      ),
    );
  const blocks = [...forXrds, ...forOthers];
  printVerbatim(blocks.map((block) => `${block.join('\n')}\n`).join('---\n'));
}

function additionOf(amendment: Amendment): Addition {
  const status = { type: 'object', properties: propertiesOf(amendment.shortfalls) };
  const content = {
    ...(addsFields(amendment) && { schema: { openAPIV3Schema: { type: 'object', properties: { status } } } }),
    ...(amendment.columns.length > 0 && { additionalPrinterColumns: amendment.columns }),
  };
  return { manifest: amendment.xrd, path: amendment.path, content };
}

function edited(file: TextFile, amendments: Amendment[]): TextFile {
  if (!file.isReadWhole) {
    const line = lineAt(file.text, file.text.indexOf('\ufffd'));
    throw new Error(
      `${file.name}:${line}: this line is not UTF-8, and would be garbled. Nothing was written. Save the file as UTF-8.`,
    );
  }
  const result = insertInto(file, amendments.filter(({ xrd }) => xrd.file === file).map(additionOf));
  if (result) return result;
  throw new Error(
    `cannot add the lines to ${file.name} without changing something else, such as another use of an anchor. ` +
      'Nothing was written. Run this without --write, and add them by hand.',
  );
}

/** Every file is prepared before the first is written, so that a refusal leaves them all as they were. */
async function writeLines(amendments: Amendment[]): Promise<void> {
  const files = [...new Set(amendments.map(({ xrd }) => xrd.file))].map((file) => edited(file, amendments));
  for (const file of files) await refuseReadOnly(file);
  for (const file of files) await replaceFile(file);
  for (const { xrd, name, shortfalls, columns } of amendments) {
    const fields = [...new Set(addable(shortfalls).map(({ need }) => fieldName(need.path)))].sort();
    const gains = [
      ...(fields.length > 0 ? [`declares ${fields.join(', ')}`] : []),
      ...(columns.length > 0
        ? [
            `shows ${listOf(
              columns.map((column) => `${column.name}`),
              Infinity,
            )} in kubectl get`,
          ]
        : []),
    ];
    print([[styled('green', '✓ '), `${xrd.file.name}: version ${name} now ${gains.join(', and ')}`]]);
  }
}

const conflictsIn = ({ xrd, name, path, shortfalls }: Amendment): string[] =>
  shortfalls.flatMap(({ conflict }) =>
    conflict ? `${xrd.file.name}:${lineOf(xrd, path)}: in version ${name}, ${conflict}` : [],
  );

const note = (lines: string[]) =>
  print(
    lines.map((line) => [line]),
    process.stderr,
  );

export async function schema(paths: string[], options: Options): Promise<number> {
  const project = await readProject(paths);
  const named = project.broken.find(({ file }) => file.isNamed);
  if (named) throw named.error;
  note(project.broken.map(({ error }) => `note: passed over ${error.message}`));

  const amendments = amendmentsFor(project, options);
  const orphan = project.compositions.find(({ xrd }) => !xrd);
  if (amendments.length === 0 && !orphan)
    throw new Error(`no Composition in ${paths.join(', ')} uses function-feedback.`);
  if (options.clusterRole) return printClusterRoles(project);
  if (options.write && orphan) {
    throw new Error(`the XRD of ${nameOf(orphan.manifest.object)} is not among the files. Name its file too.`);
  }
  if (options.write && amendments.some(({ xrd }) => xrd.file.name === STDIN_NAME)) {
    throw new Error('--write needs the XRD in a file, not on standard input.');
  }

  if (options.write) await writeLines(amendments.filter(addsAnything));
  else printLines(amendments, project, options);

  const lacking = new Set(amendments.filter(({ shortfalls }) => shortfalls.length > 0).map(({ xrd }) => xrd));
  const complete = [...new Set(amendments.map(({ xrd }) => xrd))].filter((xrd) => !lacking.has(xrd));
  const conflicts = [...new Set(amendments.flatMap(conflictsIn))];
  note([...complete.map((xrd) => `${xrd.file.name}: ${nameOf(xrd.object)} declares all that is needed`), ...conflicts]);
  return conflicts.length > 0 ? EXIT.failed : EXIT.ok;
}
