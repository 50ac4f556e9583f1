import { stepsFor } from '../run.ts';
import type { Value } from '../values.ts';
import type { Library } from './library.ts';
import { yaml } from './on-demand.cjs';

export const YAML: Library = {
  'toYaml(any): string': (run, value: Value) => {
    const json = run.toJson(value);
    run.spend(40 * stepsFor(JSON.stringify(json)));
    // What either version of YAML would take for something else, such as `no` or `0o17`, is quoted.
    return yaml().stringify(json, { compat: 'yaml-1.1', lineWidth: 0, sortMapEntries: true, indentSeq: false });
  },
};
