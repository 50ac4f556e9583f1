import { fstatSync, writeFileSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { EXIT } from './exit.ts';

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what is to be removed
const CONTROL_CODES = /\x1b\[[0-?]*[ -/]*[@-~]|[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\p{Bidi_Control}]/gu;

/** Text that can do nothing to a terminal but show. Line feeds stay. */
export const clean = (text: string): string => text.replace(CONTROL_CODES, (code) => (code === '\t' ? ' ' : ''));

const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };
export type Style = keyof typeof STYLES;

/** Styles are kept apart from text until it is printed, so that no escape code is ever trusted. */
export type Span = string | { text: string; style: Style };
export type Line = readonly Span[];

export const styled = (style: Style, text: string): Span => ({ text, style });

export type Output = Pick<NodeJS.WriteStream, 'write'> & { isTTY?: boolean; rows?: number; fd?: number };

let failedWrite: Error | undefined;

/** A reader that leaves early, such as `head`, has had all that it wants. */
function noteFailure(error: NodeJS.ErrnoException): void {
  if (error.code !== 'EPIPE') failedWrite ??= error;
}

for (const output of [process.stdout, process.stderr]) output.on('error', noteFailure);

/** Writes text as it is. Node's stream says nothing when a file has room for only a part of it. */
export function write(text: string, output: Output = process.stdout): void {
  try {
    if (output.fd !== undefined && fstatSync(output.fd).isFile()) writeFileSync(output.fd, text);
    else output.write(text);
  } catch (error) {
    noteFailure(error as Error);
  }
}

/** The exit code to end with: the one given, unless some output is lost. */
export async function unlessOutputIsLost(exitCode: number): Promise<number> {
  // A stream reports its error after the write has returned.
  await nextTurn();
  if (!failedWrite) return exitCode;
  print([[`error: cannot write the output: ${failedWrite.message}`]], process.stderr);
  return EXIT.error;
}

export const isTerminal = (output: Output): boolean => output.isTTY === true && process.env.TERM !== 'dumb';

export function render(line: Line, output: Output): string {
  const coloured = isTerminal(output) && !process.env.NO_COLOR;
  const spans = line.map((span) => {
    const text = clean(typeof span === 'string' ? span : span.text).replaceAll('\n', ' ');
    return coloured && typeof span !== 'string' ? `\x1b[${STYLES[span.style]}m${text}\x1b[0m` : text;
  });
  return spans.join('').trimEnd();
}

export function print(lines: readonly Line[], output: Output = process.stdout): void {
  write(lines.map((line) => `${render(line, output)}\n`).join(''), output);
}

export const linesOf = (text: string, indent = ''): Line[] =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => [indent, line]);

export function printJson(value: unknown): void {
  const text = JSON.stringify(value, (_, item) => (typeof item === 'string' ? clean(item) : item), 2);
  write(`${clean(text)}\n`);
}

/** The one exception, for the help and for YAML that this program has written. No command that reads a cluster uses it. */
export const printVerbatim = write;

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
