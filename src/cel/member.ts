import { isSecret } from '../kube/object.ts';
import { getKey } from '../util/json.ts';
import { keyTextOf, MadeMap } from './collections.ts';
import type { Run } from './run.ts';
import { amountIn, isNumeric, OPTIONAL_NULL } from './scalars.ts';
import { isMap, Mistake, SECRET_OUT_OF_SCOPE, Table, typeOf, type Value } from './values.ts';

export const isDataKey = (key: Value): boolean => key === 'data' || key === 'stringData';

/** One step of a chain such as `a.b[0]`, not yet read. `holder` is what the step before took `parent` from. */
export function member(run: Run, parent: Value, key: Value, guarded: boolean, holder?: Value): Value {
  if (parent === undefined || parent === null) return undefined;
  if (parent instanceof Table) return parent.get(keyTextOf(key));
  const index = isNumeric(key) ? Number(amountIn(key)) : undefined;
  // Providers spell a block as a list of one in some API versions and as an object in others. Either reads as the other.
  if (Array.isArray(parent)) {
    if (index !== undefined && Number.isInteger(index)) return parent[index];
    if (typeof key !== 'string') throw new Mistake("a list's index must be a whole number");
    if (parent.length <= 1) return member(run, run.read(parent[0]), key, guarded);
  } else if (isMap(parent)) {
    if (!run.seesSecrets && isDataKey(key) && isSecret(parent)) throw SECRET_OUT_OF_SCOPE;
    const value = getKey(parent, keyTextOf(key));
    if (parent instanceof MadeMap) return value === null && guarded ? OPTIONAL_NULL : value;
    return value === undefined && index === 0 ? parent : value;
  }
  // Data can have another shape than was expected, and then lacks the field. What the author wrote cannot.
  if (guarded && !(holder instanceof MadeMap)) return undefined;
  throw new Mistake(
    Array.isArray(parent)
      ? 'a list of several items needs an index'
      : `a value of type ${typeOf(parent)} has no fields`,
  );
}
