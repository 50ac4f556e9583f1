import { checkInput } from '../../../input/check.ts';
import { nestedTooDeeply } from '../../../input/validate.ts';
import { formatPath, startsWith } from '../../../kube/field-path.ts';
import { isObject, type Path } from '../../../util/json.ts';
import { type Composition, compositeTypeOf, type Step } from '../project.ts';
import { isPatchAndTransform, templatesOf } from './composed.ts';
import type { Finding } from './finding.ts';
import { InputCheck } from './input.ts';
import { type Kinds, scopeOf } from './kinds.ts';
import { baseFindings } from './objects.ts';
import { pipelineFindings } from './pipeline.ts';
import { releaseFindings } from './releases.ts';
import { namespacedFindings } from './scope.ts';
import { statusFindings } from './status.ts';

/** Leaves out those of `findings` that are on, above or below a place that is already reported. */
const besides = (reported: readonly Finding[], findings: readonly Finding[]): Finding[] =>
  findings.filter(
    ({ path }) => !reported.some((other) => startsWith(path, other.path) || startsWith(other.path, path)),
  );

const below = (parent: Path, findings: readonly Finding[]): Finding[] =>
  findings.map((finding) => ({ ...finding, path: [...parent, ...finding.path] }));

function inputFindings(composition: Composition, step: Step, kinds: Kinds): Finding[] {
  const { input } = step;
  const invalid = checkInput(input).map((violation): Finding => ({ ...violation, reason: 'InvalidInput' }));
  const others =
    isObject(input) && !nestedTooDeeply(input) ? new InputCheck(composition, step, input, kinds).findings() : [];
  return below([...step.path, 'input'], [...invalid, ...besides(invalid, others)]);
}

/** The findings that need no expression to be followed, which the bases of function-patch-and-transform get too. */
function templateFindings({ steps, xrd }: Composition, kinds: Kinds): Finding[] {
  const namespaced = xrd && scopeOf(xrd.object) === 'Namespaced' ? steps.flatMap(templatesOf) : [];
  const bases = steps.filter(isPatchAndTransform).flatMap(templatesOf);
  return [
    ...namespaced.flatMap(({ object, path }) => below(path, namespacedFindings(object, kinds))),
    ...bases.flatMap((base) => baseFindings(base, kinds)),
    ...releaseFindings(steps),
  ];
}

/** The message starts with the place, from the step's `input` on. */
const withPlace = (finding: Finding): Finding => ({
  ...finding,
  message: `${formatPath(finding.path.slice(finding.path.indexOf('input')))}: ${finding.message}`,
});

/** All that can be found wrong with a Composition that uses this function. Paths start at the Composition. */
export function findingsOn(composition: Composition, kinds: Kinds): Finding[] {
  const { manifest, steps } = composition;
  const status = statusFindings(composition);
  const inputs = steps
    .filter((step) => step.isOurs && step.input !== undefined)
    .flatMap((step) => inputFindings(composition, step, kinds))
    .filter((finding) => !repeats(finding, status));
  return [
    ...below(['spec', 'compositeTypeRef'], kinds.findingsOn(compositeTypeOf(manifest))),
    ...[...inputs, ...templateFindings(composition, kinds)].map(withPlace),
    ...status,
    ...pipelineFindings(composition),
  ];
}

/** A status field that the XRD lacks or gives another type is reported once, with the XRD's version and line. */
const repeats = ({ reason, words, path }: Finding, status: readonly Finding[]): boolean =>
  (reason === 'RefusedValue' || (reason === 'UnknownField' && words === undefined)) &&
  status.some((other) => startsWith(other.path, path));
