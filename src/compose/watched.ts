import type { Run, Watcher } from '../cel/run.ts';
import type { Gap, Value } from '../cel/values.ts';
import { isRemoved } from './removed.ts';
import { Scope } from './scope.ts';
import { selectionOf } from './select.ts';

/** For `forEach` and `name`. It notes the observed blanks that they meet, as no deletion may rest on one. */
export class WatchedScope extends Scope {
  readonly watcher: Watcher = { isObserved: (root, key) => this.isObserved(root, `${key}`) };

  /** The first blank since this was last called. */
  takeBlank(): Gap | undefined {
    const { blank } = this.watcher;
    this.watcher.blank = undefined;
    return blank;
  }

  override select(glob: string, run: Run): Value[] {
    if (!selectionOf(this.draft, glob, run).isEmptyOnPurpose) run.observedReads++;
    return super.select(glob, run);
  }

  /** What has been removed or left out on purpose is the user's intent. */
  private isObserved(root: string, key: string): boolean {
    if (root === 'observed') return !isRemoved(this.draft, key);
    if (root === 'required') return !this.draft.unasked.has(key);
    return root === 'context' || root === 'item' || (root !== 'variables' && key === 'status');
  }
}
