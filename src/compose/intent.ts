import { type Run, Unavailable } from '../cel/run.ts';
import { isMap, Table, type Value } from '../cel/values.ts';
import { getKey } from '../util/json.ts';
import { isRemoved } from './removed.ts';
import { Scope } from './scope.ts';
import { selectionOf } from './select.ts';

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
    if (name === 'required')
      return new Table((key) => (this.draft.unasked.has(key) ? undefined : withheld()), withheld);
    if (name === 'observed') return new Table((key) => (isRemoved(this.draft, key) ? undefined : withheld()), withheld);
    const value = super.lookUp(name, run);
    if (!['xr', 'claim', 'desiredXr'].includes(name) || !isMap(value)) return value;
    return new Table((key) => (key === 'status' ? withheld() : getKey(value, key)), withheld);
  }

  /** Only that resources have been removed on purpose is known without looking at them. */
  override select(glob: string, run: Run): Value[] {
    return selectionOf(this.draft, glob, run).isEmptyOnPurpose ? [] : withheld();
  }
}

/** For what a deletion may rest on. Other steps fill the context, often with what they have observed. */
export class StrictIntentScope extends IntentScope {
  override lookUp(name: string, run: Run): Value {
    return name === 'context' ? withheld() : super.lookUp(name, run);
  }
}
