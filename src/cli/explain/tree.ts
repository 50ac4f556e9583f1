import { ACCEPTED } from '../assess/acceptance.ts';
import { detailOf, markOf, PHASE_WIDTH, stateOf } from '../assess/marks.ts';
import { type Line, styled } from '../terminal.ts';
import type { Chain, ExplainedResource, Link } from './chain.ts';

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

function resourceNode(resource: ExplainedResource, width: number): Node {
  const { name, phase, evidence, ref, nested, note } = resource;
  const soFar = phase !== 'Applied' && phase !== 'Failed' && evidence ? ` (so far: ${evidence})` : '';
  const title = styled('dim', titleOf(ref ?? {}));
  // A nested XR speaks for itself only where it adds to its parent's word.
  const nestedNotes = nested && nested.state !== phase && nested.state !== 'Misconfigured' ? notesOn(nested) : [];
  return {
    heading: [markOf(phase), styled('bold', name.padEnd(width)), '  ', stateOf(phase, PHASE_WIDTH), '  ', title],
    details: [[detailOf(resource), soFar], ...(note ? [[styled('dim', note)]] : []), ...nestedNotes],
    children: resourceNodes(nested?.resources ?? []),
  };
}

function resourceNodes(resources: ExplainedResource[]): Node[] {
  const width = Math.max(0, ...resources.map(({ name }) => name.length));
  return resources.map((resource) => resourceNode(resource, width));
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
}: Chain): Line[] {
  const resourcesSayIt = !outdated && resources.some(({ phase }) => phase === state);
  const evidence = applied?.evidence ? `evidence for what this edit changed: ${applied.evidence}` : '';
  const notes = [
    state === 'Applied' ? (reason === 'Accepted' ? ACCEPTED : evidence) : !resourcesSayIt && message,
    times,
    ...hints,
    problem && reason !== 'InvalidInput' && reason !== 'ResponseTooLarge' && `FeedbackConfigured is False: ${problem}`,
    ...awaiting,
    outdated && 'What follows is the last report, and may be out of date.',
  ];
  return notes.flatMap((note) => (note ? [[note]] : []));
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
