import { type Blocker, firstBlockerOf } from '../assess/assessment.ts';
import { detailOf, markOf } from '../assess/marks.ts';
import { formatSeconds } from '../assess/times.ts';
import { EXIT } from '../exit.ts';
import { type Line, linesOf, styled } from '../terminal.ts';
import { isGone, type Row } from './rows.ts';

const MOST_BLOCKERS = 20;

function blockerLines(blockers: Blocker[]): Line[] {
  const lines = blockers.slice(0, MOST_BLOCKERS).flatMap(({ label, state, message }): Line[] => {
    const [first = [], ...rest] = linesOf(message);
    return [['  ', markOf(state), `${label}: ${state}: `, ...first], ...rest.map((line) => ['    ', ...line])];
  });
  const more = blockers.length - MOST_BLOCKERS;
  return more > 0 ? [...lines, [`  and ${more} more, which -o json lists`]] : lines;
}

/** The last word on an object. It is whole, where the live picture cuts long messages off. */
export function verdictOf(row: Row): Line[] {
  const { label, assessment, elapsed, exitCode } = row;
  const { state, message, hint, times } = assessment;
  const after = `after ${formatSeconds(elapsed)}`;
  const name = styled('bold', label);
  const notes = [times, hint].flatMap((note) => (note ? linesOf(note, '  ') : []));
  if (state === 'Applied') return [[markOf(state), name, `: ${message} ${after}`], ...notes];
  if (isGone(row)) return [[markOf('Applied'), name, ` ${message}, ${after}`], ...notes];
  if (state === 'Deleted') return [[markOf(state), name, ` ${message}`]];
  if (exitCode === undefined) return [[markOf(state), name, ` is still ${state}: ${message}`]];
  const timedOut = exitCode === EXIT.timedOut;
  const what = timedOut ? `timed out ${after}, still ${state}` : `${state} ${after}`;
  // The message explains its first blocker, unless that is only at a routine stage.
  const explained = state !== 'Progressing' && firstBlockerOf(assessment);
  const resources = (assessment.resources ?? []).filter((one) => one.phase !== 'Applied' && one !== explained);
  return [
    [markOf(timedOut ? 'Failed' : state), name, `: ${what}`],
    ...linesOf(message, '  '),
    ...blockerLines(assessment.blockers ?? []),
    ...resources.map((resource) => ['  ', `${resource.name}: ${detailOf(resource)}`]),
    ...notes,
  ];
}
