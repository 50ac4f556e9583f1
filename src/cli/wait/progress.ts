import type { ResourceReport } from '../../api/feedback.ts';
import type { Blocker } from '../assess/assessment.ts';
import { causeLine, detailOf, markOf, PHASE_WIDTH, stateOf } from '../assess/marks.ts';
import { formatSeconds } from '../assess/times.ts';
import { EXIT } from '../exit.ts';
import { isTerminal, type Line, type Output, print, printOver, styled } from '../terminal.ts';
import { isGone, type Row } from './rows.ts';

export interface Progress {
  show(rows: readonly Row[], elapsed: number): void;
  /** Leaves the terminal to another program. The next picture starts below whatever that prints. */
  stepAside(): void;
  close(): void;
}

const HINT_AFTER_SECONDS = 15;
/** Of a fleet, a log follows only the worst few. */
const MOST_BLOCKERS_LOGGED = 10;

const dueHintsOf = ({ assessment: { hints = [] }, since, elapsed }: Row): Line[] =>
  elapsed - since >= HINT_AFTER_SECONDS ? hints.map((hint) => ['  ', hint]) : [];

const causeLinesOf = ({ causes = [] }: Row): Line[] =>
  causes.slice(0, MOST_BLOCKERS_LOGGED).map((cause) => ['  ', ...causeLine(cause)]);

/** The resources' own lines name the blockers, so the heading need not repeat them. */
function headingOf(row: Row): Line {
  const { label, assessment } = row;
  if (isGone(row)) return [markOf('Applied'), styled('bold', label), ' ', assessment.message];
  const named = assessment.resources?.some(({ phase }) => phase === assessment.state);
  const detail = (named && assessment.summary) || assessment.message;
  return [markOf(assessment.state), styled('bold', label), '  ', stateOf(assessment.state, PHASE_WIDTH), '  ', detail];
}

function resourceLine(resource: ResourceReport, name: string): Line {
  return ['  ', markOf(resource.phase), name, '  ', stateOf(resource.phase, PHASE_WIDTH), '  ', detailOf(resource)];
}

function blockerLine({ label, state, message }: Blocker): Line {
  return ['  ', markOf(state), label, '  ', stateOf(state, PHASE_WIDTH), '  ', message];
}

/** Pads a resource's name so that its phase stands below the object's, where the name is short enough. */
const padded = (name: string, { label }: Row): string => name.padEnd(label.length - 2);

/** A line for each change. */
function logTo(output: Output): Progress {
  const said = new Map<string, string>();
  /** By row. A fleet has many resources, and few of their reports change between two looks. */
  const reports: (ResourceReport[] | undefined)[] = [];
  const isNews = (key: string, line: Line) => {
    const before = said.get(key);
    said.set(key, JSON.stringify(line));
    return said.get(key) !== before;
  };

  function changesIn(row: Row, index: number, alone: boolean): Line[] {
    const heading = headingOf(row);
    const lines = row.exitCode === undefined && isNews(`${index}`, heading) ? [heading] : [];
    const resources = reports[index] === row.assessment.resources ? [] : row.assessment.resources;
    reports[index] = row.assessment.resources;
    for (const resource of resources ?? []) {
      const key = `${index}/${resource.name}`;
      // A resource that the edit never held up is no news, and the verdict names those that still hold it up.
      if (resource.phase === 'Applied' ? !said.has(key) : row.exitCode !== undefined) continue;
      const line = resourceLine(resource, alone ? padded(resource.name, row) : `${row.label} › ${resource.name}`);
      if (isNews(key, line)) lines.push(line);
    }
    for (const blocker of row.assessment.blockers?.slice(0, MOST_BLOCKERS_LOGGED) ?? []) {
      const line = blockerLine(blocker);
      if (row.exitCode === undefined && isNews(`${index} ${blocker.label}`, line)) lines.push(line);
    }
    lines.push(...causeLinesOf(row).filter((line) => isNews(`${index} ${line.at(-1)}`, line)));
    const hints = dueHintsOf(row);
    if (hints.length > 0 && row.exitCode === undefined && isNews(`hints ${index}`, hints.flat())) lines.push(...hints);
    return lines;
  }

  return {
    show(rows, elapsed) {
      const lines = rows.flatMap((row, index) => changesIn(row, index, rows.length === 1));
      const time = styled('dim', `${formatSeconds(elapsed).padStart(6)}  `);
      if (lines.length > 0)
        print(
          lines.map((line) => [time, ...line]),
          output,
        );
    },
    stepAside() {},
    close() {},
  };
}

function frameOf(rows: readonly Row[], height: number): Line[] {
  const draw = (all: boolean) =>
    rows.flatMap((row) => {
      const resources = (row.assessment.resources ?? []).filter(({ phase }) => all || phase !== 'Applied');
      if (!all && row.exitCode === EXIT.ok) return [];
      const lines = resources.map((resource) => resourceLine(resource, padded(resource.name, row)));
      const blockers = row.assessment.blockers?.map(blockerLine) ?? [];
      return [headingOf(row), ...lines, ...blockers, ...causeLinesOf(row), ...dueHintsOf(row)];
    });
  const whole = draw(true);
  if (whole.length <= height) return whole;
  const kept = draw(false).slice(0, height - 1);
  return [...kept, [styled('dim', `  and ${whole.length - kept.length} more`)]];
}

/** One picture, redrawn in place. It never wraps or scrolls, as the cursor could not find its top again. */
function drawOn(output: Output): Progress {
  let drawn = 0;
  const draw = (lines: Line[]) => {
    printOver(drawn, lines, output);
    drawn = lines.length;
  };
  let frame: Line[] = [];
  return {
    show(rows, elapsed) {
      frame = frameOf(rows, Math.max(2, (output.rows || 24) - 2));
      draw([...frame, [styled('dim', `Waiting, ${formatSeconds(elapsed)}`)]]);
    },
    stepAside() {
      drawn = 0;
    },
    close: () => draw([...frame, []]),
  };
}

export const progressOn = (output: Output): Progress => (isTerminal(output) ? drawOn(output) : logTo(output));
