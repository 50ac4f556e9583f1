import { setFlagsFromString } from 'node:v8';
import { timeOf } from '../../util/duration.ts';
import { worstFirst } from '../assess/assessment.ts';
import { labelIn, markOf, stateOf } from '../assess/marks.ts';
import { formatSeconds } from '../assess/times.ts';
import { findCauses } from '../causes/causes.ts';
import { type Cluster, lookOnce } from '../cluster/cluster.ts';
import { isCompositionType, isCrossplaneType } from '../cluster/discovery.ts';
import type { TargetOptions } from '../cluster/selection.ts';
import { typesNamed } from '../cluster/targets.ts';
import { EXIT } from '../exit.ts';
import { type Line, plural, print, printJson, styled } from '../terminal.ts';
import { describeDrift, type Finding, findingOf, readRevisions } from './finding.ts';
import { type Scope, Survey, type Unread } from './survey.ts';

export type StatusOptions = Omit<TargetOptions, 'filename'> & { all?: boolean };

/**
 * A survey keeps little, but V8 lets the pages that it has dropped pile up: 10,000 Claims then take about 300 MB, which
 * is more than a small pod has. An npm command has no portable way to pass these flags to Node.
 */
const SMALL_HEAP = ['--heap-growing-percent=30', '--semi-space-growth-factor=1'];

/** This is what `-o json` prints. */
interface Report {
  checked: number;
  objects: (Omit<Finding, 'suspect'> & { causes?: string[] })[];
  unread: Unread[];
  notes: string[];
}

async function scopeOf(
  cluster: Cluster,
  words: string | undefined,
  options: StatusOptions,
): Promise<Scope & { unread: Unread[] }> {
  const { namespace, allNamespaces, selector } = options;
  if (words?.includes('/')) throw new Error('status takes a TYPE and no name. For one object, use explain.');
  const named = words
    ? (await Promise.all(words.split(',').map((word) => typesNamed(cluster, word)))).flat()
    : undefined;
  if (named?.some(isCompositionType)) throw new Error('status takes a kind of Claim or XR.');
  const { types, failed } = named ? { types: [...new Set(named)], failed: [] } : await cluster.discovery.all();
  // As in kubectl, the context's namespace does not narrow a cluster-scoped type.
  const isClusterWide = allNamespaces || named?.every(({ namespaced }) => !namespaced);
  return {
    types: named ? types : types.filter(isCrossplaneType),
    selector,
    namespace: namespace || (isClusterWide ? undefined : cluster.defaultNamespace),
    hasClusterScoped: !namespace || Boolean(named),
    unread: failed.map((type) => ({ type, message: 'its kinds cannot be discovered' })),
  };
}

const isFine = ({ state, drifted }: Pick<Finding, 'state' | 'drifted'>): boolean => state === 'Applied' && !drifted;

/** Objects that never had the step come after all real trouble. */
const inOrder = (a: Finding, b: Finding): number =>
  Number(a.reason === 'NotInPipeline') - Number(b.reason === 'NotInPipeline') ||
  worstFirst(a, b) ||
  Number(b.drifted) - Number(a.drifted) ||
  labelIn(a).localeCompare(labelIn(b));

async function reportOn(cluster: Cluster, words: string | undefined, options: StatusOptions): Promise<Report> {
  const [scope, revisions] = await Promise.all([scopeOf(cluster, words, options), readRevisions(cluster)]);
  const findings: Finding[] = [];
  let checked = 0;
  const survey = new Survey(cluster, scope, (pair) => {
    const finding = findingOf(pair, revisions, new Date());
    checked++;
    if (options.all || !isFine(finding)) findings.push(finding);
  });
  await survey.run();
  const suspects = findings.sort(inOrder).flatMap(({ suspect }) => suspect ?? []);
  const causes = await findCauses(cluster, suspects);
  const objects = findings.map(({ suspect, ...finding }) => {
    const found = suspect && causes.get(suspect);
    return found?.length ? { ...finding, causes: found } : finding;
  });
  const notes = [
    !revisions && 'New Composition revisions are not checked for, as you may not list CompositionRevisions.',
    causes.size < suspects.length &&
      `Pods and Events were read for only ${causes.size} of these objects. Use explain for the others.`,
  ];
  return { checked, objects, unread: [...scope.unread, ...survey.unread], notes: notes.flatMap((note) => note || []) };
}

const widthOf = (texts: string[]): number => texts.reduce((width, text) => Math.max(width, text.length), 0);

function detailsOf(finding: Report['objects'][number]): string[] {
  const { state, message, drifted, causes = [], hint } = finding;
  const drift = drifted ? [describeDrift(finding)] : [];
  if (state === 'Applied') return drifted ? drift : [message];
  // Where there is no report, the hint says why.
  const cause = causes[0] ?? (state === 'Pending' || state === 'Misconfigured' ? hint : undefined);
  return [message, ...(cause ? [cause] : []), ...drift];
}

function linesOf({ objects, unread }: Report): Line[] {
  const labels = objects.map(labelIn);
  const ages = objects.map(({ since }) =>
    timeOf(since) ? `for ${formatSeconds(Math.max(0, Date.now() - timeOf(since)) / 1000)}` : '',
  );
  const [labelWidth = 0, stateWidth, ageWidth = 0] = [labels, objects.map(({ state }) => state), ages].map(widthOf);
  const lines = objects.map((finding, index): Line => {
    const { state, drifted } = finding;
    const details = detailsOf(finding);
    return [
      state === 'Applied' && drifted ? styled('yellow', '≠ ') : markOf(state),
      styled('bold', `${labels[index]}`.padEnd(labelWidth + 2)),
      stateOf(state, stateWidth),
      styled('dim', `  ${ages[index]}`.padEnd(ageWidth + 4)),
      ...details.flatMap((detail, at) => (at > 0 ? [' · ', detail] : [detail])),
    ];
  });
  return [
    ...lines,
    ...unread.map(({ type, message }) => [markOf('Unverified'), styled('bold', type), ' was not checked: ', message]),
  ];
}

export async function status(words: string | undefined, options: StatusOptions): Promise<number> {
  for (const flag of SMALL_HEAP) setFlagsFromString(flag);
  const report = await lookOnce(options, (cluster) => reportOn(cluster, words, options));
  if (options.output) printJson(report);
  else {
    const { checked, objects, unread, notes } = report;
    const fine = checked - objects.filter((one) => !isFine(one)).length;
    const gaps = unread.length > 0 ? `, and ${plural(unread.length, 'kind')} could not be read` : '';
    print(linesOf(report));
    print(
      [`${fine} of ${plural(checked, 'object')} applied with no drift${gaps}.`, ...notes].map((note) => [note]),
      process.stderr,
    );
  }
  return EXIT.ok;
}
