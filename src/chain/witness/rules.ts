import { matches } from '../../api/match.ts';
import type { AppliedRule } from '../../input/chain-schema.ts';
import { formatPath, parsePath, startsWith } from '../../kube/field-path.ts';
import { isRelease, isWrapper, type KubeObject, specOf, uidOf } from '../../kube/object.ts';
import { fieldOf, itemsOf, type Schema } from '../../schema/structure.ts';
import { asList, asString, getPath, type Json, type Path } from '../../util/json.ts';
import { isAsynchronous, isUpjet } from '../provider/updates.ts';
import { BUILT_IN_RULES, TRUER_NAMES } from './built-in-rules.ts';
import { read } from './reading.ts';

/** What is known of the resource whose changes are witnessed. */
export interface Witnessing {
  /** Its uid. Empty under render. */
  salt: string;
  /** Its atProvider never loses a key of a map. */
  keepsKeys: boolean;
  /** Its atProvider has nearly every field that is set. */
  mirrorsAll: boolean;
  ignores(path: Path): boolean;
  requires(path: Path): boolean;
  /** Whether the kind's schema has this path below atProvider. Undefined if it does not tell. Asking costs Crossplane time. */
  declares(at: Path): boolean | undefined;
  /** Where atProvider shows a path, given where it shows the path's parent. */
  shownAt(path: Path, parentAt: Path, atProvider: Json | undefined): Path;
}

/** `own` are the user's rules that match the resource. */
export function witnessingFor(
  name: string,
  desired: KubeObject,
  observed: KubeObject,
  own: readonly AppliedRule[],
  schemaOf: (object: KubeObject) => Schema | undefined,
): Witnessing {
  const builtIn = BUILT_IN_RULES.filter(({ match }) => matches(match, name, desired));
  const covers = (texts: string[]) => {
    const prefixes = texts.map(stepsOf);
    return (path: Path) => prefixes.some((prefix) => startsWith(path, prefix));
  };
  const mappings = (rules: readonly Pick<AppliedRule, 'map'>[]) =>
    rules
      .flatMap(({ map }) => Object.entries(map ?? {}))
      .map(([from, to]) => [formatPath(stepsOf(from)), stepsOf(to)] as const);
  const [ownMappings, builtInMappings] = [new Map(mappings(own)), mappings(builtIn)];
  const required = own.flatMap((rule) => rule.require ?? []);

  return {
    salt: uidOf(observed) ?? '',
    keepsKeys: isAsynchronous(observed),
    mirrorsAll: isUpjet(desired),
    ignores: covers([...own.flatMap((rule) => rule.ignore ?? []), ...patchedPathsOf(desired)]),
    requires: covers([...required, ...ownMappings.keys()]),
    declares(at) {
      const schema = isWrapper(desired) || isRelease(desired) ? undefined : schemaOf(desired);
      return schema && hasField(schema, ['status', 'atProvider', ...at]);
    },
    shownAt(path, parentAt, atProvider) {
      const field = String(path.at(-1));
      if (ownMappings.size + builtInMappings.length > 0) {
        const text = formatPath(path);
        const isShown = ([from, to]: readonly [string, Path]) => from === text && read(atProvider, to) !== undefined;
        const mapped = ownMappings.get(text) ?? builtInMappings.find(isShown)?.[1];
        if (mapped) return mapped;
      }
      const block = read(atProvider, parentAt);
      return [
        ...parentAt,
        TRUER_NAMES.map((rename) => rename(field)).find((name) => read(block, [name]) !== undefined) ?? field,
      ];
    },
  };
}

function hasField(schema: Schema, [step, ...rest]: Path): boolean | undefined {
  if (step === undefined) return true;
  const block = schema.type === 'array' ? itemsOf(schema) : schema;
  if (block['x-kubernetes-preserve-unknown-fields']) return undefined;
  const field = fieldOf(block, String(step));
  return field !== undefined && hasField(field, rest);
}

/** Lists are witnessed whole, so a path ends where it would pick any but a block's only item. */
function stepsOf(text: string): Path {
  const steps = (parsePath(text) ?? []).filter((step) => step !== 0);
  const index = steps.findIndex((step) => typeof step === 'number');
  return index < 0 ? steps : steps.slice(0, index);
}

/** provider-kubernetes overwrites these fields of an Object's manifest, so they never match. */
const patchedPathsOf = (desired: KubeObject): string[] =>
  asList(specOf(desired).references).flatMap((reference) => {
    const from = asString(getPath(reference, ['patchesFrom', 'fieldPath']));
    const path = `manifest.${asString(getPath(reference, ['toFieldPath'])) ?? from}`;
    return from && parsePath(path) ? [path] : [];
  });
