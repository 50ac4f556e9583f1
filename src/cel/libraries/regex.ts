import { LRUCache } from 'lru-cache';
import { type Matcher, RE2JS } from 're2js';
import { LIMITS } from '../../limits.ts';
import { detached } from '../../util/detached.ts';
import type { Run } from '../run.ts';
import { Mistake } from '../values.ts';
import type { Library } from './library.ts';
import { estimatedSizeOf, mayReadFarPastMatch } from './pattern-size.ts';

const MAX_PROGRAM_SIZE = 5_000;

/** The estimate is rough, so only what is far over the limit is refused before it is compiled. */
const MAX_ESTIMATED_SIZE = 3 * MAX_PROGRAM_SIZE;

const programs = new LRUCache<string, RE2JS | Mistake>({
  max: 200,
  maxSize: 10 * MAX_PROGRAM_SIZE,
  sizeCalculation: (program) => (program instanceof Mistake ? 1 : program.programSize()),
  memoMethod: compile,
});

function compile(pattern: string): RE2JS | Mistake {
  try {
    const program = RE2JS.compile(pattern);
    return program.programSize() <= MAX_PROGRAM_SIZE ? program : TOO_LARGE;
  } catch {
    return new Mistake('the regular expression is not valid RE2, which has no lookaround or backreferences');
  }
}

const TOO_LARGE = new Mistake(
  `the regular expression is over the limit of ${LIMITS.patternLength} characters, or repeats too much`,
  'LimitExceeded',
);

/** A Unicode class is a long table, and to ignore case in a range beyond ASCII is to visit each of its characters. */
function wideClassesIn(pattern: string): number {
  const ignoresCase = /\(\?[msU]*i/.test(pattern);
  return pattern.split(ignoresCase ? /\\p|-\\x\{|-[\x80-\uffff]/i : /\\p/i).length - 1;
}

/** Compiling is charged for once in each call, cached or not, so that the cache cannot change an answer. */
function programFor(run: Run, pattern: string): RE2JS {
  if (pattern.length > LIMITS.patternLength) throw TOO_LARGE;
  const { patterns } = run.world.budget;
  const isNew = !patterns.has(pattern);
  if (isNew) {
    run.spend(pattern.length);
    if (!(estimatedSizeOf(pattern) <= MAX_ESTIMATED_SIZE)) throw TOO_LARGE;
    run.spend(3_000 + 100 * pattern.length + 20_000 * wideClassesIn(pattern));
  }
  patterns.add(pattern);
  const program = programs.memo(detached(pattern));
  if (isNew) run.spend(50 * (program instanceof Mistake ? MAX_PROGRAM_SIZE : program.programSize()));
  if (program instanceof Mistake) throw program;
  return program;
}

/** Each match in turn. The searches together read the text once, unless each may read the rest of it. */
function* matchesOf(run: Run, text: string, pattern: string): Generator<Matcher> {
  const program = programFor(run, pattern);
  run.spend(10 + (text.length * program.programSize()) / 4);
  const matcher = program.matcher(text);
  let rereads: boolean | undefined;
  for (let from = 0, lastEnd = -1; from <= text.length && matcher.find(from); ) {
    const end = matcher.end();
    // As in Go, an empty match right after another does not count.
    if (end > lastEnd) yield matcher;
    rereads ??= mayReadFarPastMatch(pattern);
    run.spend(10 + (rereads ? (text.length - end) / 4 : 0));
    from = end > matcher.start() ? end : end + ((text.codePointAt(end) ?? 0) > 0xffff ? 2 : 1);
    lastEnd = end;
  }
}

function findAll(run: Run, text: string, pattern: string, limit = -1n): string[] {
  const found: string[] = [];
  for (const match of matchesOf(run, text, pattern)) {
    if (limit !== 0n) found.push(match.group() ?? '');
    if (found.length === Number(limit)) break;
  }
  return found;
}

/** In the replacement, `$1`, `${1}`, `$name` and `${name}` are groups, `$0` is the match and `$$` a dollar sign. */
function regexReplace(run: Run, text: string, pattern: string, replacement: string): string {
  let result = '';
  let from = 0;
  for (const match of matchesOf(run, text, pattern)) {
    run.spend((replacement.length * (1 + match.end() - match.start())) / 16);
    result += text.slice(from, match.start());
    result += replacement.replace(/\$(?:\$|\{(\w+)\}|(\w+))/g, (_, braced?: string, bare?: string) => {
      run.spend(2);
      return braced || bare ? expanded(match, braced ?? bare ?? '', bare !== undefined) : '$';
    });
    from = match.end();
  }
  return result + text.slice(from);
}

function expanded(match: Matcher, name: string, isBare: boolean): string {
  const named = match.pattern().namedGroups();
  const group = /^(?:0|[1-9]\d*)$/.test(name) ? Number(name) : Object.hasOwn(named, name) ? named[name] : undefined;
  if (group !== undefined && group <= match.groupCount()) return match.group(group) ?? '';
  // Go takes `$1_logs` for a group named `1_logs`, and silently gives nothing.
  if (isBare && /^\d./.test(name)) return expanded(match, name.charAt(0), false) + name.slice(1);
  throw new Mistake('the replacement names a group that the pattern does not have; write $$ for a dollar sign');
}

export const REGEX: Library = {
  'matches(string, string): bool': (run, text: string, pattern: string) => !matchesOf(run, text, pattern).next().done,
  'find(string, string): string': (run, text: string, pattern: string) => findAll(run, text, pattern, 1n)[0] ?? '',
  'findAll(string, string, int?): list': findAll,
  'regexReplace(string, string, string): string': regexReplace,
};
