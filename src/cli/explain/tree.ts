import { listOf } from '../../util/words.ts';
import { ACCEPTED } from '../assess/acceptance.ts';
import { causeLine, detailOf, markOf, PHASE_WIDTH, stateOf } from '../assess/marks.ts';
import { formatSeconds } from '../assess/times.ts';
import { type Line, styled } from '../terminal.ts';
import type { Chain, ExplainedResource, Link } from './chain.ts';

const MOST_NAMES = 10;

interface Node {
  heading: Line;
  details: Line[];
  children: Node[];
}

const titleOf = ({ kind, namespace, name }: Link): string =>
  [kind, namespace && name ? `${namespace}/${name}` : name].filter(Boolean).join(' ');

const facts = (...parts: (string | undefined | false)[]): Line => [styled('dim', parts.filter(Boolean).join(' · '))];

function counters(now: number | undefined, applied: number | undefined): string | undefined {
  if (now === undefined) return undefined;
  return applied === undefined || applied === now ? `generation ${now}` : `generation ${now}, last applied ${applied}`;
}

function changeOf({ paths, since, took }: NonNullable<ExplainedResource['changed']>): string {
  const time = typeof took === 'number' ? `, which took ${formatSeconds(took)}` : since ? `, at ${since}` : '';
  return `this edit changed ${listOf(paths, paths.length) || 'it'}${time}`;
}

/** Tells the resources that the edit changed from the rest, if it changed any. */
function scopeOf(resources: ExplainedResource[]): string | undefined {
  const namesOf = (isChanged: boolean) =>
    resources.filter(({ changed }) => Boolean(changed) === isChanged).map(({ name }) => name);
  const [changed, others] = [listOf(namesOf(true), MOST_NAMES), listOf(namesOf(false), MOST_NAMES)];
  return changed ? `This edit changed ${changed}${others && `, and left ${others} alone`}.` : undefined;
}

function resourceNode(resource: ExplainedResource, width: number): Node {
  const { name, phase, evidence, ref, nested, note, changed, drift } = resource;
  const soFar = phase !== 'Applied' && phase !== 'Failed' && evidence ? ` (so far: ${evidence})` : '';
  const title = styled('dim', titleOf(ref ?? {}));
  // A nested XR speaks for itself only where it adds to its parent's word.
  const nestedNotes = nested && nested.state !== phase && nested.state !== 'Misconfigured' ? notesOn(nested) : [];
  return {
    heading: [markOf(phase), styled('bold', name.padEnd(width)), '  ', stateOf(phase, PHASE_WIDTH), '  ', title],
    details: [
      [detailOf(resource), soFar],
      ...(changed ? [[changeOf(changed)]] : []),
      ...(drift
        ? [[styled('yellow', 'drifted: '), `the cloud differs from the spec at ${listOf(drift, drift.length)}`]]
        : []),
      ...(note ? [[styled('dim', note)]] : []),
      ...nestedNotes,
    ],
    children: resourceNodes(nested?.resources ?? []),
  };
}

function resourceNodes(resources: ExplainedResource[]): Node[] {
  const width = Math.max(0, ...resources.map(({ name }) => name.length));
  const changedFirst = resources.toSorted((a, b) => Number(!a.changed) - Number(!b.changed));
  return changedFirst.map((resource) => resourceNode(resource, width));
}

function notesOn({
  state,
  reason,
  message,
  hints = [],
  times,
  problem,
  awaiting = [],
  outdated,
  applied,
  resources,
  causes = [],
}: Chain): Line[] {
  const resourcesSayIt = !outdated && resources.some(({ phase }) => phase === state);
  const evidence = applied?.evidence ? `evidence for what this edit changed: ${applied.evidence}` : '';
  const notes = [
    state === 'Applied' ? (reason === 'Accepted' ? ACCEPTED : evidence) : !resourcesSayIt && message,
    times,
    scopeOf(resources),
    ...hints,
    problem && reason !== 'InvalidInput' && reason !== 'ResponseTooLarge' && `FeedbackConfigured is False: ${problem}`,
    ...awaiting,
    outdated && 'What follows is the last report, and may be out of date.',
  ];
  return [...causes.map(causeLine), ...notes.flatMap((note) => (note ? [[note]] : []))];
}

function chainNode(chain: Chain): Node {
  const { claim, composite, observed, applied, state } = chain;
  const xrFacts = facts(
    counters(composite?.generation ?? observed?.compositeGeneration, applied?.compositeGeneration),
    observed?.compositionRevision && `revision ${observed.compositionRevision}`,
    chain.summary,
  );
  const headingOf = (role: string, link: Link): Line => [`${role} `, styled('bold', titleOf(link))];
  const withVerdict = (role: string, link: Link): Line => [
    markOf(state),
    ...(link.name ? headingOf(role, link) : [role]),
    '  ',
    stateOf(state),
    chain.resources.some(({ drift }) => drift) ? styled('yellow', ', and drifted') : '',
  ];
  const children = resourceNodes(chain.resources);
  if (!claim) return { heading: withVerdict('XR', composite ?? {}), details: [xrFacts, ...notesOn(chain)], children };
  const claimFacts = facts(counters(claim.generation ?? observed?.claimGeneration, applied?.claimGeneration));
  return {
    heading: withVerdict('Claim', claim),
    details: [claimFacts, ...notesOn(chain)],
    children: composite ? [{ heading: headingOf('XR', composite), details: [xrFacts], children }] : children,
  };
}

const isBlank = (line: Line): boolean => line.every((span) => !(typeof span === 'string' ? span : span.text));

function draw({ heading, details, children }: Node): Line[] {
  const gutter = styled('dim', children.length > 0 ? '│ ' : '  ');
  const below = children.flatMap((child, index) => {
    const [first, rest] = index === children.length - 1 ? ['└─ ', '   '] : ['├─ ', '│  '];
    return draw(child).map((line, row) => [styled('dim', row === 0 ? first : rest), ...line]);
  });
  return [heading, ...details.filter((line) => !isBlank(line)).map((line) => [gutter, ...line]), ...below];
}

export const treeOf = (chain: Chain): Line[] => draw(chainNode(chain));
