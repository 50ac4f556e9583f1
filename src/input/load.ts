import { formatPath } from '../model/field-path.ts';
import type { JsonObject, Path } from '../model/json.ts';
import type { ChainSettings } from './chain-schema.ts';
import type { HealthRule } from './health-rules.ts';
import { inputSchema } from './schema.ts';

/** The Input cannot be parsed. Carrying on could drop resources, so this is the one Fatal result. */
export class InputError extends Error {}

export interface Input {
  settings: ChainSettings;
  readiness?: 'Health';
  health: HealthRule[];
  statusReadsFeedback: boolean;
}

export function loadInput(raw: JsonObject = {}): Input {
  const { data, error } = inputSchema.safeParse(raw);
  if (error) throw new InputError(`${formatPath(error.issues[0]?.path as Path)}: ${error.issues[0]?.message}`);
  return { settings: data, readiness: data.readiness, health: data.health ?? [], statusReadsFeedback: false };
}
