import { deepEqual } from '../../../src/util/json.ts';
import { Violation } from '../invariants.ts';
import { resourceOf } from './kinds.ts';

export const ORDERED = { order: [{ match: { kind: 'NodeGroup' }, after: ['main'] }] };

/** Holds each write of `nodes` to the truth about `main`, as the XR that the call was sent asks for it. */
export class OrderCheck {
  /** The user's edit at each generation of the XR. */
  edits = new Map();
  /** The spec of the nodes after the last reconcile, and whether that called them ready. */
  last = {};

  constructor(readonly model) {
    this.noteXr();
  }

  /** Where a reconcile raises the XR's generation, no edit comes with that. */
  noteXr() {
    const { world, crossplane, edit } = this.model;
    const { generation } = world.xr.live.metadata;
    if (!this.edits.has(generation))
      this.edits.set(generation, crossplane.isReconciling ? this.edits.get(generation - 1) : edit);
  }

  check(seen) {
    const { last, model } = this;
    const edit = this.edits.get(seen.xr.metadata.generation);
    const spec = model.world.resources.nodes?.live.spec;
    this.last = { spec, isReady: model.world.response.ready.nodes };

    if (spec?.forProvider?.image !== edit.spec.nodes) {
      // The function has only the cache to tell it what was last applied. If that is stale, it can keep nothing newer.
      if (!deepEqual(spec, seen.nodes?.spec))
        throw new Violation('InOrder', `the nodes wait as ${JSON.stringify(spec)}`);
      if (last.isReady && !this.last.isReady) throw new Violation('InOrder', 'waiting makes the nodes unready');
    } else if (!deepEqual(spec, last.spec) && !deepEqual(spec, seen.nodes?.spec)) {
      const ahead = model.truth.outstanding(edit).find(({ field }) => resourceOf(field) === 'main');
      if (ahead) throw new Violation('InOrder', `the nodes are written while ${ahead.why}`);
    }
  }
}
