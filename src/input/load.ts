import { formatPath } from '../kube/field-path.ts';
import { CompiledCache } from '../util/compiled-cache.ts';
import type { JsonObject } from '../util/json.ts';
import { shortened } from '../util/words.ts';
import type { ChainSettings } from './chain-schema.ts';
import { compileProgram } from './compile-program.ts';
import type { HealthRule } from './health-rules.ts';
import type { Program } from './program.ts';
import type { InputDocument } from './schema.ts';
import { leavesOf } from './template/template.ts';
import { nestedTooDeeply, TOO_DEEP, type Violation, violationsOf, withoutEmptySections } from './validate.ts';

/** The Input cannot be parsed. Carrying on could drop resources, so this is the one Fatal result. */
export class InputError extends Error {
  constructor({ path, message }: Violation) {
    super(`Invalid Input: ${shortened(formatPath(path), 200) || 'it'} ${message}`);
  }
}

export interface Input {
  settings: ChainSettings;
  readiness?: 'Health';
  health: HealthRule[];
  statusReadsFeedback: boolean;
  program: Program;
}

/** A small Input takes more memory than its text suggests, so their number is bounded too. */
const inputs = new CompiledCache(48_000_000, parse, 1000);

const NO_INPUT = fromDocument({});

export function loadInput(raw?: JsonObject): Input {
  return raw ? inputs.get(JSON.stringify(raw)) : NO_INPUT;
}

/** Starting from the text keeps the request's bytes out of the cache. */
function parse(text: string): Input {
  const document = withoutEmptySections(JSON.parse(text));
  const [violation] = nestedTooDeeply(document) ? [TOO_DEEP] : violationsOf(document);
  if (violation) throw new InputError(violation);
  // Not zod's copy, which leaves out keys named __proto__.
  return fromDocument(document as InputDocument);
}

function fromDocument(document: InputDocument): Input {
  const program = compileProgram(document);
  const statusLeaves = program.status ? leavesOf(program.status) : [];
  return {
    settings: document,
    readiness: document.readiness,
    health: document.health ?? [],
    statusReadsFeedback: statusLeaves.some(({ reads }) => reads.has('feedback')),
    program,
  };
}
