import type { Hold } from '../api/feedback.ts';
import type { AssertionEntry } from '../input/program.ts';
import { formatPath } from '../kube/field-path.ts';
import { abridged, oneLine } from '../secrets/quote.ts';
import type { Draft } from './draft.ts';
import { Scope, ShownScope } from './scope.ts';
import { gravest, type Shortfalls } from './shortfalls.ts';

const LONGEST_MESSAGE = 600;

/** An assert that cannot be decided stops the edit too, as it may be the one that would refuse it. */
export function checkAssertions(draft: Draft, shortfalls: Shortfalls): void {
  const [scope, shown] = [new Scope(draft), new ShownScope(draft, shortfalls)];
  const holds = draft.program.assertions.flatMap((assertion) => {
    const renderer = scope.renderer();
    const isTrue = renderer.when(assertion.that);
    return (isTrue === false ? refusalBy(assertion, shown, shortfalls) : shortfalls.holdFor(renderer.failures)) ?? [];
  });
  shortfalls.unmet.push(...holds);
  draft.refusal = gravest(holds);
}

function refusalBy({ that, message }: AssertionEntry, scope: Scope, shortfalls: Shortfalls): Hold {
  const renderer = scope.renderer();
  const text = oneLine(renderer.text(message) ?? '') || `${formatPath(that.at)} is false`;
  shortfalls.holdFor(renderer.failures);
  return { cause: 'Broken', reason: 'AssertionFailed', message: abridged(text, LONGEST_MESSAGE) };
}
