import { fieldOf, itemsOf, type Schema } from '../../schema/structure.ts';
import type { Path } from '../../util/json.ts';
import { TRUER_NAMES } from './names.ts';
import { read, type Value } from './reading.ts';

/** What is asked of a resource, beside the place in which it shows the real world. Each kind says where those are. */
export interface Mirror {
  /** As it is desired, and as the API server holds it. For a managed resource, spec.forProvider. */
  want: Value;
  held: Value;
  /** For a managed resource, status.atProvider. */
  shown: Value;
  /** What messages call the two. */
  names: { want: string; shown: string };
  /** The part of `held` that Crossplane applied. Undefined where the object does not say. */
  owned(): Value;
  /** Whether something that Crossplane did not ask for is a default of the API server, and no other owner's doing. */
  isDefault(path: Path): boolean;
  /** The resource's uid. Empty under render. */
  salt: string;
  /** `shown` never loses a key of a map. */
  keepsKeys: boolean;
  /** `shown` has nearly every field that is set. */
  mirrorsAll: boolean;
  ignores(path: Path): boolean;
  requires(path: Path): boolean;
  /** The schemas of `want` and `shown`, if Crossplane has them. Asking costs it time. */
  schemas(): { want?: Schema; shown?: Schema };
  /** Where a path shows, given where its parent does. */
  shownAt(path: Path, parentAt: Path): Path;
}

/** The schema of a field, or false if it is not declared. Undefined if the schema does not tell. */
export function declarationOf(schema: Schema | undefined, [step, ...rest]: Path): Schema | false | undefined {
  if (!schema || step === undefined) return schema;
  const block = schema.type === 'array' ? itemsOf(schema) : schema;
  if (block['x-kubernetes-preserve-unknown-fields']) return undefined;
  const field = fieldOf(block, String(step));
  return field !== undefined && declarationOf(field, rest);
}

/** The path itself, unless the block has a field that tells better what is really running. */
export function truestPlaceOf(field: string, parentAt: Path, shown: Value): Path {
  const block = read(shown, parentAt);
  const truer = TRUER_NAMES.map((rename) => rename(field)).find((name) => read(block, [name]) !== undefined);
  return [...parentAt, truer ?? field];
}
