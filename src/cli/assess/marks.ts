import type { ResourceReport } from '../../api/feedback.ts';
import { type Line, type Span, type Style, styled } from '../terminal.ts';
import { type Assessment, firstBlockerOf } from './assessment.ts';

const MARKS = new Map<string, [string, Style]>([
  ['Applied', ['✓', 'green']],
  ['Failed', ['✗', 'red']],
  ['Misconfigured', ['✗', 'red']],
  ['Deleted', ['✗', 'red']],
  ['Unverified', ['?', 'yellow']],
  ['Paused', ['‖', 'yellow']],
]);

const lookOf = (state: string): [string, Style] => MARKS.get(state) ?? ['…', 'cyan'];

export const markOf = (state: string): Span => styled(lookOf(state)[1], `${lookOf(state)[0]} `);
export const stateOf = (state: string, width = 0): Span => styled(lookOf(state)[1], state.padEnd(width));

/** As the user knows an object, such as `database/orders in shop`. */
export const labelIn = ({ kind, name, namespace }: Partial<Record<'kind' | 'name' | 'namespace', unknown>>): string =>
  `${String(kind).toLowerCase()}/${name}${namespace ? ` in ${namespace}` : ''}`;

export const causeLine = (cause: string): Line => [styled('bold', 'Cause: '), cause];

/** The width of `Progressing`, the longest phase. */
export const PHASE_WIDTH = 11;

const MEANINGS = new Map([
  ['Confirmed', 'the change shows in the real world'],
  ['Acknowledged', 'its controller has seen it'],
  ['Written', 'the API server holds it'],
]);

/** For an applied resource, the evidence, unless it is only kept. For any other, what it is waiting for. */
export function detailOf({ phase, evidence, reason, message }: ResourceReport): string {
  const meaning = evidence && MEANINGS.get(evidence);
  return phase === 'Applied' && (reason === evidence || reason === phase) && meaning
    ? `${evidence}: ${meaning}`
    : message || reason;
}

/** What holds an edit up, in one line. Of a routine stage, the report's own message gives only the resource's name. */
export function blockerOf(assessment: Assessment): string {
  const resource = assessment.state === 'Progressing' && firstBlockerOf(assessment);
  return resource ? `${resource.name}: ${detailOf(resource)}` : assessment.message;
}
