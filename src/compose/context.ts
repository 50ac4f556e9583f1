import type { Feedback } from '../api/feedback.ts';
import { isOwnKey } from '../input/program.ts';
import type { Failure } from '../input/template/render.ts';
import type { Template } from '../input/template/template.ts';
import { asObject, deepMerge, filterKeys, type JsonObject } from '../util/json.ts';
import type { Draft } from './draft.ts';
import { refuseExposure, textsIn } from './exposure.ts';
import { goesWithRemoved } from './removed.ts';
import { Scope } from './scope.ts';

/**
 * Whole top-level keys, merged with the request's. Later steps put them into resources, so a key is refused, and not
 * redacted, where it holds a secret value.
 */
export function renderContext(
  draft: Draft,
  template: Template | undefined,
  feedback?: Feedback,
): { values?: JsonObject; failures: Failure[] } {
  if (!template) return { failures: [] };
  const renderer = new Scope(draft, feedback).renderer({}, { isGone: (...read) => goesWithRemoved(draft, ...read) });
  const rendered = asObject(renderer.json(template)) ?? {};
  const isSafe = (key: string) =>
    renderer.try(['context'], () => {
      refuseExposure(draft, [key, ...textsIn(rendered[key])]);
      return true;
    });
  const values = filterKeys(rendered, (key) => !isOwnKey(key) && isSafe(key) === true);
  const earlier = filterKeys(draft.request.context, (key) => Object.hasOwn(values, key));
  return { values: deepMerge(earlier, values), failures: renderer.failures };
}
