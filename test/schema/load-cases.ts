import { readFileSync } from 'node:fs';
import { parse } from 'yaml';

export const cases = parse(readFileSync(new URL('cases.yaml', import.meta.url), 'utf8'));

/** A case's values, each with whether the API server takes it. */
export const trialsOf = ({ takes, refuses }) => [
  ...takes.map((value) => ({ value, isTaken: true })),
  ...refuses.map((value) => ({ value, isTaken: false })),
];
