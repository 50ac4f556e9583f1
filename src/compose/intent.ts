import { type Run, Unavailable } from '../cel/run.ts';
import { isMap, Table, type Value } from '../cel/values.ts';
import { getKey } from '../util/json.ts';
import { isRemoved } from './removed.ts';
import { Scope } from './scope.ts';

const OBSERVED = new Unavailable('observed data');

function withheld(): never {
  throw OBSERVED;
}

/**
 * A scope without anything that was observed. An expression that has a value here follows from the user's intent alone,
 * as `ready && xr.spec.backup` does once the backup is switched off.
 */
export class IntentScope extends Scope {
  override lookUp(name: string, run: Run): Value {
    if (name === 'required' || ((name === 'item' || name === 'index') && !(name in run.bindings))) withheld();
    if (name === 'observed') return new Table((key) => (isRemoved(this.draft, key) ? undefined : withheld()), withheld);
    const value = super.lookUp(name, run);
    if (!['xr', 'claim', 'desiredXr'].includes(name) || !isMap(value)) return value;
    return new Table((key) => (key === 'status' ? withheld() : getKey(value, key)), withheld);
  }

  override select(): never {
    withheld();
  }
}
