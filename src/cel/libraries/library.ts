import type { Run } from '../run.ts';
import { Mistake, type Value } from '../values.ts';

/**
 * Functions by their signatures, such as `split(string, string, int?): list`. A parameter lists its types apart by
 * `|`, or is `any`; `?` lets it be left out, and `...` repeats it. One name may have several signatures.
 *
 * The caller checks the types, and charges for the length of each argument and of the result. A function charges for
 * any further work before it does it. It gives null for data that is not there yet.
 */
// biome-ignore lint/suspicious/noExplicitAny: the arguments are checked against the signature before the call
export type Library = Record<`${string}(${string}): ${string}`, (run: Run, ...args: any[]) => Value>;

export type Implementation = Library[keyof Library];

/** For a parser's result. The message says what is needed, as it cannot quote what was given. */
export function parsed<T>(result: T | undefined, needs: string): T {
  if (result === undefined) throw new Mistake(needs);
  return result;
}
