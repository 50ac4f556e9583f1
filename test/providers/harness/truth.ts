import { isDeepStrictEqual } from 'node:util';
import type { Manifest } from '../../../testbed/cluster/index.ts';

export interface Instant {
  time: number;
  /** For what happened in the cluster. It gives the true order, however late a watch delivers. */
  revision?: number;
}

/** What was really so, from this instant until the next moment. */
export interface Moment extends Instant {
  state: Manifest;
}

export const isBefore = (a: Instant, b: Instant) =>
  a.revision && b.revision ? a.revision < b.revision : a.time <= b.time;

/** A fact is some fields of a state. One that is undefined must be missing. */
export const holds = (fact: Manifest, { state }: Moment) =>
  Object.entries(fact).every(([key, value]) => isDeepStrictEqual(state[key], value));

/** The moments that lasted into the span from one instant to another, or else to the present. */
export const during = (moments: Moment[], from: Instant, to?: Instant) =>
  moments.filter((moment, index) => {
    const next = moments[index + 1];
    return (!to || isBefore(moment, to)) && (!next || !isBefore(next, from));
  });

/** Leaves out the moments at which nothing changed. */
export const changesIn = (moments: Moment[]) =>
  moments.filter(({ state }, index) => !isDeepStrictEqual(state, moments[index - 1]?.state));
