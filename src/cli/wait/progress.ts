import type { ResourceReport } from '../../api/feedback.ts';
import { EXIT } from '../exit.ts';
import { detailOf, markOf, PHASE_WIDTH, stateOf } from '../standing/marks.ts';
import type { Standing } from '../standing/standing.ts';
import { isTerminal, type Line, linesOf, type Output, print, render, styled } from '../terminal.ts';

/** One object, as the user is shown it. */
export interface Row {
  label: string;
  standing: Standing;
  /** The report's count of resources, if it is about this edit. */
  summary?: string;
  /** In seconds: when the state was first seen, and when the row was last judged. */
  since: number;
  elapsed: number;
  exitCode?: number;
}

export interface Progress {
  show(rows: readonly Row[], elapsed: number): void;
  close(): void;
}

const HINT_AFTER_SECONDS = 15;

function formatSeconds(elapsed: number): string {
  const [minutes, seconds] = [Math.floor(elapsed / 60), Math.floor(elapsed % 60)];
  return minutes > 0 ? `${minutes}m${String(seconds).padStart(2, '0')}s` : `${seconds}s`;
}

const dueHintOf = ({ standing, since, elapsed }: Row): string | undefined =>
  elapsed - since >= HINT_AFTER_SECONDS ? standing.hint : undefined;

/** The resources' own lines name the blockers, so the heading need not repeat them. */
function headingOf({ label, standing, summary }: Row): Line {
  const named = standing.resources?.some(({ phase }) => phase === standing.state);
  const detail = (named && summary) || standing.message.replace(/\n.*/s, '');
  return [markOf(standing.state), styled('bold', label), '  ', stateOf(standing.state, PHASE_WIDTH), '  ', detail];
}

function resourceLine(resource: ResourceReport, name: string): Line {
  return ['  ', markOf(resource.phase), name, '  ', stateOf(resource.phase, PHASE_WIDTH), '  ', detailOf(resource)];
}

/** Pads a resource's name so that its phase stands below the object's, where the name is short enough. */
const padded = (name: string, { label }: Row): string => name.padEnd(label.length - 2);

/** A line for each change. */
function logTo(output: Output): Progress {
  const said = new Map<string, string>();
  const isNews = (key: string, line: Line) => {
    const before = said.get(key);
    said.set(key, JSON.stringify(line));
    return said.get(key) !== before;
  };

  function changesIn(row: Row, index: number, alone: boolean): Line[] {
    const heading = headingOf(row);
    const lines = row.exitCode === undefined && isNews(`${index}`, heading) ? [heading] : [];
    for (const resource of row.standing.resources ?? []) {
      const key = `${index}/${resource.name}`;
      // A resource that the edit never held up is no news.
      if (resource.phase === 'Applied' && !said.has(key)) continue;
      const line = resourceLine(resource, alone ? padded(resource.name, row) : `${row.label} › ${resource.name}`);
      if (isNews(key, line)) lines.push(line);
    }
    const hint = dueHintOf(row);
    if (hint && row.exitCode === undefined && isNews(`hint ${index}`, [hint])) lines.push(['  ', hint]);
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
    close() {},
  };
}

function frameOf(rows: readonly Row[], height: number): Line[] {
  const draw = (all: boolean) =>
    rows.flatMap((row) => {
      const resources = (row.standing.resources ?? []).filter(({ phase }) => all || phase !== 'Applied');
      if (!all && row.standing.state === 'Applied') return [];
      const hint = dueHintOf(row);
      const lines = resources.map((resource) => resourceLine(resource, padded(resource.name, row)));
      return [headingOf(row), ...lines, ...(hint ? linesOf(hint, '  ') : [])];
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
    const up = drawn > 0 ? `\x1b[${drawn}F` : '';
    output.write(`${up}\x1b[J\x1b[?7l${lines.map((line) => `${render(line, output)}\n`).join('')}\x1b[?7h`);
    drawn = lines.length;
  };
  let frame: Line[] = [];
  return {
    show(rows, elapsed) {
      frame = frameOf(rows, Math.max(2, (output.rows || 24) - 2));
      draw([...frame, [styled('dim', `Waiting, ${formatSeconds(elapsed)}`)]]);
    },
    close: () => draw([...frame, []]),
  };
}

export const progressOn = (output: Output): Progress => (isTerminal(output) ? drawOn(output) : logTo(output));

/** The last word on an object. It is whole, where the live picture cuts long messages off. */
export function verdictOf({ label, standing, elapsed, exitCode }: Row): Line[] {
  const { state, message, hint } = standing;
  const after = `after ${formatSeconds(elapsed)}`;
  const name = styled('bold', label);
  const hints = hint ? linesOf(hint, '  ') : [];
  if (state === 'Applied') return [[markOf(state), name, `: ${message} ${after}`], ...hints];
  if (state === 'Deleted') return [[markOf(state), name, ` ${message}`]];
  if (exitCode === undefined) return [[markOf(state), name, ` is still ${state}: ${message}`]];
  const timedOut = exitCode === EXIT.timedOut;
  const what = timedOut ? `timed out ${after}, still ${state}` : `${state} ${after}`;
  const blockers = (standing.resources ?? []).filter(
    (resource) =>
      resource.phase !== 'Applied' && !(message.includes(resource.name) && message.includes(resource.message)),
  );
  return [
    [markOf(timedOut ? 'Failed' : state), name, `: ${what}`],
    ...linesOf(message, '  '),
    ...blockers.map((resource) => ['  ', `${resource.name}: ${detailOf(resource)}`]),
    ...hints,
  ];
}
