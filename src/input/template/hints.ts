import { LIMITS } from '../../limits.ts';
import { withoutStrings } from './scan.ts';

const RESOURCE_WITH_HYPHEN = /(?<![\w.])(observed|desired|connection|required)\.(\??)(\w+(?:-\w+)+)/;
const KEY_WITH_HYPHEN = /(\w)\.(\??)([A-Za-z_]\w*(?:-\w+)+)/;

function bracketsFor(source: string, pattern: RegExp): string | undefined {
  if (!source.includes('-')) return undefined;
  const code = withoutStrings(source.slice(0, LIMITS.expressionLength));
  const [, parent = '', optional, key] = pattern.exec(code) ?? [];
  if (!key) return undefined;
  return `a hyphen is a minus sign; write ${parent.length > 1 ? parent : ''}[${optional}"${key}"]`;
}

/** `observed.subnet-1` is valid CEL, but subtracting from a resource is never what is meant. */
export const hyphenInResourceName = (source: string): string | undefined => bracketsFor(source, RESOURCE_WITH_HYPHEN);

/** What to write instead of an expression that does not compile. `known` are the names that expressions start from. */
export function hintFor(source: string, known: readonly string[]): string | undefined {
  const names = source.match(/\w+/g) ?? [];
  if (!names.some((name) => known.includes(name)) && !source.includes('('))
    return 'if it is meant as text, write $${ in place of ${';
  return bracketsFor(source, KEY_WITH_HYPHEN);
}
