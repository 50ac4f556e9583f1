import { EXTERNAL_NAME } from '../../kube/crossplane-keys.ts';
import { annotationsOf, conditionOf } from '../../kube/object.ts';
import type { JsonObject } from '../../util/json.ts';
import type { Library } from './library.ts';

export const RESOURCES: Library = {
  'select(string): list': (run, glob: string) => run.world.select(glob, run),
  'checksum(map): string': (run, resource: JsonObject) => run.world.checksum?.(resource) ?? null,
  'externalName(map): string': (_, resource: JsonObject) => annotationsOf(resource)[EXTERNAL_NAME] || null,
  'condition(map, string): map': (run, resource: JsonObject, type: string) => {
    run.spend(10);
    const found = run.read(conditionOf(resource, type)) as JsonObject | undefined;
    return { type, status: 'Unknown', reason: '', message: '', ...found };
  },
};
