import { LRUCache } from 'lru-cache';
import { type Matcher, RE2JS } from 're2js';
import { detached } from '../../util/detached.ts';
import { LIMITS } from '../limits.ts';
import type { Run } from './run.ts';
import { Mistake } from './values.ts';

const MAX_PROGRAM_SIZE = 5_000;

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

/** Compiling is charged for once in each call, cached or not, so that the cache cannot change an answer. */
function programFor(run: Run, pattern: string): RE2JS {
  if (pattern.length > LIMITS.patternLength) throw TOO_LARGE;
  const { patterns } = run.world.budget;
  const unicodeClasses = pattern.split(/\\p/i).length - 1;
  const isNew = !patterns.has(pattern);
  if (isNew) run.spend(3_000 + 100 * pattern.length + 20_000 * unicodeClasses);
  patterns.add(pattern);
  const program = programs.memo(detached(pattern));
  if (isNew) run.spend(50 * (program instanceof Mistake ? MAX_PROGRAM_SIZE : program.programSize()));
  if (program instanceof Mistake) throw program;
  return program;
}

/** Each match in turn. RE2 takes time linear in the text for one search, so each search is charged for. */
function* matchesOf(run: Run, text: string, pattern: string): Generator<Matcher> {
  const program = programFor(run, pattern);
  run.spend(10 + (text.length * program.programSize()) / 4);
  const matcher = program.matcher(text);
  while (matcher.find()) {
    yield matcher;
    run.spend(10 + (text.length - matcher.end()) / 4);
  }
}

export const matches = (run: Run, text: string, pattern: string): boolean => !matchesOf(run, text, pattern).next().done;

/** `$1` to `$9` in the replacement are groups, `$0` is the match and `$$` a dollar sign. */
export function regexReplace(run: Run, text: string, pattern: string, replacement: string): string {
  let result = '';
  let from = 0;
  for (const match of matchesOf(run, text, pattern)) {
    run.spend((replacement.length * (1 + match.end() - match.start())) / 16);
    result += text.slice(from, match.start());
    result += replacement.replace(/\$([\d$])/g, (_, group) => (group === '$' ? '$' : groupOf(match, Number(group))));
    from = match.end();
  }
  return result + text.slice(from);
}

function groupOf(match: Matcher, group: number): string {
  if (group > match.groupCount()) throw new Mistake('the replacement names a group that the pattern does not have');
  return match.group(group) ?? '';
}
