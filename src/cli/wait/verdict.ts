import { type Assessment, type Blocker, firstBlockerOf } from '../assess/assessment.ts';
import { causeLine, detailOf, markOf } from '../assess/marks.ts';
import { formatSeconds } from '../assess/times.ts';
import { EXIT } from '../exit.ts';
import { type Line, styled } from '../terminal.ts';
import { isGone, type Row } from './rows.ts';

const MOST_BLOCKERS = 20;

function blockerLines(blockers: Blocker[]): Line[] {
  const lines = blockers
    .slice(0, MOST_BLOCKERS)
    .flatMap(({ label, state, message, hints = [] }): Line[] => [
      ['  ', markOf(state), `${label}: ${state}: `, message],
      ...hints.map((hint) => ['    ', hint]),
    ]);
  const more = blockers.length - MOST_BLOCKERS;
  return more > 0 ? [...lines, [`  and ${more} more, which -o json lists`]] : lines;
}

/** Names each thing that holds the edit up once. */
function obstaclesOf(assessment: Assessment): Line[] {
  const { state, message, resources = [] } = assessment;
  const first = firstBlockerOf(assessment);
  // At a routine stage the message only lists names. Otherwise it explains its first blocker, and often the others.
  const isList = first && state === 'Progressing';
  const others = resources
    .filter((one) => one.phase !== 'Applied')
    .filter((one) => isList || (one !== first && !(message.includes(one.name) && message.includes(detailOf(one)))));
  return [...(isList ? [] : [['  ', message]]), ...others.map((one) => ['  ', `${one.name}: `, detailOf(one)])];
}

/** The last word on an object. It is whole, where the live picture cuts long messages off. */
export function verdictOf(row: Row): Line[] {
  const { label, assessment, elapsed, exitCode, causes = [] } = row;
  const { state, message, hints = [], times } = assessment;
  const after = `after ${formatSeconds(elapsed)}`;
  const name = styled('bold', label);
  const notes = [times, ...hints].flatMap((note) => (note ? [['  ', note]] : []));
  if (state === 'Applied') return [[markOf(state), name, `: ${message} ${after}`], ...notes];
  if (isGone(row)) return [[markOf('Applied'), name, ` ${message}, ${after}`], ...notes];
  if (state === 'Deleted') return [[markOf(state), name, ` ${message}`]];
  if (exitCode === undefined) return [[markOf(state), name, ` is still ${state}: ${message}`]];
  const timedOut = exitCode === EXIT.timedOut;
  const what = timedOut ? `timed out ${after}, still ${state}` : `${state} ${after}`;
  return [
    [markOf(timedOut ? 'Failed' : state), name, `: ${what}`],
    ...obstaclesOf(assessment),
    ...blockerLines(assessment.blockers ?? []),
    ...causes.slice(0, MOST_BLOCKERS).map((cause) => ['  ', ...causeLine(cause)]),
    ...notes,
  ];
}
