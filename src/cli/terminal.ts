import { fstatSync, writeFileSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { REDACTED } from '../secrets/finder.ts';
import { quote } from '../secrets/quote.ts';
import { isObject } from '../util/json.ts';
import { EXIT } from './exit.ts';

// All output goes through this file, which quotes every text that it is given. So no caller has to know which of its
// texts came from a cluster. A caller that wants several lines gives several, and never splits a text itself.

const LONGEST_TEXT = 4000;
/** A shorter credential could be an ordinary word. */
const SHORTEST_CREDENTIAL = 8;
/** CI systems obey `::error::` at the start of a line, and `##[error]` or `##vso[…]` anywhere in it. */
const CI_COMMAND = /(?<=^ *:)(?=:)|(?<=##)(?=\w*\[)/g;

const ownCredentials = new Set<string>();

/** For a credential that this command sends, which a gateway's error may repeat. */
export function neverPrint(credential: string): void {
  if (credential.length >= SHORTEST_CREDENTIAL) ownCredentials.add(credential);
}

function safe(text: string): string {
  const unknown = [...ownCredentials].reduce((rest, credential) => rest.replaceAll(credential, REDACTED), text);
  return quote(unknown, LONGEST_TEXT);
}

/** The spaces at either end are layout. */
function safeSpan(text: string): string {
  const start = text.length - text.trimStart().length;
  const end = Math.max(start, text.trimEnd().length);
  return ' '.repeat(start) + safe(text.slice(start, end)) + ' '.repeat(text.length - end);
}

const defused = (line: string): string => line.replace(CI_COMMAND, ' ');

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

/** Node's stream says nothing when a file has room for only a part of the text. */
function write(text: string, output: Output = process.stdout): void {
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

function render(line: Line, output: Output): string {
  const coloured = isTerminal(output) && !process.env.NO_COLOR;
  const spans = line.map((span) => {
    const text = safeSpan(typeof span === 'string' ? span : span.text);
    return coloured && typeof span !== 'string' ? `\x1b[${STYLES[span.style]}m${text}\x1b[0m` : text;
  });
  return `${defused(spans.join('').trimEnd())}\n`;
}

export function print(lines: readonly Line[], output: Output = process.stdout): void {
  write(lines.map((line) => render(line, output)).join(''), output);
}

/** Draws on a terminal over the last `height` lines. Long lines are cut off, so that each takes one row. */
export function printOver(height: number, lines: readonly Line[], output: Output): void {
  const up = height > 0 ? `\x1b[${height}F` : '';
  write(`${up}\x1b[J\x1b[?7l${lines.map((line) => render(line, output)).join('')}\x1b[?7h`, output);
}

function safeJson(_key: string, value: unknown): unknown {
  if (typeof value === 'string') return defused(safe(value));
  if (!isObject(value) || Object.keys(value).every((key) => /^[a-z]+$/i.test(key))) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [defused(safe(key)), item]));
}

export function printJson(value: unknown): void {
  write(`${JSON.stringify(value, safeJson, 2)}\n`);
}

/** The one exception, for the help and for YAML that this program has written. No command that reads a cluster uses it. */
export const printVerbatim = write;

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
