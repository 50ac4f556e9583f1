import { isRelease, specOf } from '../../../kube/object.ts';
import { asList, getPath, isObject, type Json } from '../../../util/json.ts';
import { type Step, textAt } from '../project.ts';
import { rulesFor, type Template, templatesOf } from './composed.ts';
import type { Finding } from './finding.ts';

const WITHOUT_WAIT =
  'without wait: true, Helm calls a release deployed before its Pods have started, and the edit is Applied on that word alone. Set spec.forProvider.wait.';

const mentionsWait = (patches: Json | undefined): boolean => /\bwait\b|"PatchSet"/.test(JSON.stringify(patches ?? []));

function neverWaits(template: Template, steps: readonly Step[]): boolean {
  const { forProvider } = specOf(template.object);
  if (!isRelease(template.object) || !isObject(forProvider) || forProvider.wait) return false;
  const isPatched = mentionsWait([asList(getPath(template.entry, ['patches'])), rulesFor(template, 'patches', steps)]);
  return !isPatched && !rulesFor(template, 'applied', steps).some((rule) => textAt(rule, 'accept'));
}

/** Paths start at the Composition. */
export const releaseFindings = (steps: readonly Step[]): Finding[] =>
  steps
    .flatMap(templatesOf)
    .filter((template) => neverWaits(template, steps))
    .map(({ path }) => ({
      path: [...path, 'spec', 'forProvider'],
      reason: 'ReleaseWithoutWait',
      message: WITHOUT_WAIT,
      isWarning: true,
    }));
