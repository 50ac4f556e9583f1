// What a process has used, from Linux's /proc.

import { readFileSync } from 'node:fs';

const MS_PER_TICK = 10;

/** User and system time of all threads, garbage collectors and compilers included. */
export function cpuMsOf(pid: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)?.split(' ') ?? [];
  return (Number(fields[11]) + Number(fields[12])) * MS_PER_TICK;
}

/** Resident memory now, and its peak. */
type Memory = 'VmRSS' | 'VmHWM';

export const megabytesIn = (status: string, field: Memory): number =>
  Math.round(Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)?.[1]) / 1024);

export const megabytesOf = (pid: number, field: Memory): number =>
  megabytesIn(readFileSync(`/proc/${pid}/status`, 'utf8'), field);

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] as number;

export function printRow(...cells: (string | number)[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

export function printHeader(...titles: string[]): void {
  console.log();
  printRow(...titles);
  console.log(`|${'---|'.repeat(titles.length)}`);
}

export const ms = (value: number): string => `${Number(value.toPrecision(value < 1 ? 2 : 3))} ms`;
