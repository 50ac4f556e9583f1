import { checkInput } from '../../../input/check.ts';
import { nestedTooDeeply } from '../../../input/validate.ts';
import { formatPath, startsWith } from '../../../kube/field-path.ts';
import { isObject } from '../../../util/json.ts';
import { type Composition, compositeTypeOf, type Definitions, type Step } from '../project.ts';
import type { Finding } from './finding.ts';
import { InputCheck } from './input.ts';
import { Kinds } from './kinds.ts';
import { pipelineFindings } from './pipeline.ts';
import { statusFindings } from './status.ts';

/** Leaves out those of `findings` that are on, above or below a place that is already reported. */
const besides = (reported: readonly Finding[], findings: readonly Finding[]): Finding[] =>
  findings.filter(
    ({ path }) => !reported.some((other) => startsWith(path, other.path) || startsWith(other.path, path)),
  );

function inputFindings(composition: Composition, step: Step, kinds: Kinds): Finding[] {
  const { input } = step;
  const invalid = checkInput(input).map((violation): Finding => ({ ...violation, reason: 'InvalidInput' }));
  const others =
    isObject(input) && !nestedTooDeeply(input) ? new InputCheck(composition, step, input, kinds).findings() : [];
  return [...invalid, ...besides(invalid, others)].map((finding) => ({
    ...finding,
    path: [...step.path, 'input', ...finding.path],
    message: `${formatPath(['input', ...finding.path])}: ${finding.message}`,
  }));
}

/** All that can be found wrong with a Composition that uses this function. Paths start at the Composition. */
export function findingsOn(composition: Composition, definitionsOf: Definitions): Finding[] {
  const { manifest, steps, xrd } = composition;
  const kinds = new Kinds((type) => [...(xrd ? [xrd.object] : []), ...definitionsOf(type)]);
  const status = statusFindings(composition);
  const inputs = steps
    .filter((step) => step.isOurs && step.input !== undefined)
    .flatMap((step) => inputFindings(composition, step, kinds));
  const type = kinds.findingsOn(compositeTypeOf(manifest));
  return [
    ...type.map((finding) => ({ ...finding, path: ['spec', 'compositeTypeRef', ...finding.path] })),
    ...inputs.filter((finding) => !repeats(finding, status)),
    ...status,
    ...pipelineFindings(composition),
  ];
}

/** A status field that the XRD lacks or gives another type is reported once, with the XRD's version and line. */
const repeats = ({ reason, words, path }: Finding, status: readonly Finding[]): boolean =>
  (reason === 'RefusedValue' || (reason === 'UnknownField' && words === undefined)) &&
  status.some((other) => startsWith(other.path, path));
