import { expect, it } from 'vitest';
import { outcomeOf, xrWith } from '../input/stages.ts';

const given = { xr: xrWith({ two: 2, blank: '', nothing: null, ports: { 80: 'http' } }) };

export const resultOf = (source, more = {}) => outcomeOf(`\${${source}}`, { ...given, ...more });

/** A test for each `[expression, value]`. */
export function gives(cases) {
  it.each(cases)('%s gives %j', (source, expected) => {
    const { value, awaiting, problems } = resultOf(source);
    expect({ value, awaiting, problems }).toEqual({ value: expected, awaiting: [], problems: [] });
  });
}

/** A test for each `[expression, words of its message]`. */
export function refuses(cases) {
  it.each(cases)('%s is refused: %s', (source, words) => {
    const { value, problems } = resultOf(source);
    expect(value).toBeUndefined();
    expect(problems).toEqual([expect.stringContaining(words)]);
  });
}
