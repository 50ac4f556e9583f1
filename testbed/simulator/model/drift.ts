import { Violation } from '../invariants.ts';

/** A drift that is put right sooner may go unnamed. */
const PATIENCE_SECONDS = 60;

/** Holds `status.feedback.resources[].drift` and the condition Drifted to what the provider has shown. */
export class DriftCheck {
  /** The sizes that someone has given the cloud by hand. */
  byHand = new Set();
  /** Since when calls have been sent one of those, and whether any call has had cause to name a drift. */
  shownSince;
  hadCause = false;

  constructor(readonly model) {}

  check({ main, stale }) {
    const { world, agenda, verdict, truth, edit, hasDoubted } = this.model;
    const shown = main?.status?.atProvider?.size?.toLowerCase();
    const differs = shown !== undefined && shown !== main.spec.forProvider.size;
    const isShown = differs && this.byHand.has(shown);
    // What lands after its edit was given up as Unverified cannot be told from a change by hand.
    const mayBeLate = hasDoubted && (differs || truth.unmet(edit).length > 0);
    this.shownSince = isShown ? (this.shownSince ?? agenda.now) : undefined;
    this.hadCause ||= isShown || mayBeLate;

    const named = (world.feedback?.resources ?? []).flatMap(({ name, drift = [] }) =>
      drift.map((it) => `${name}.${it}`),
    );
    const condition = world.xr.condition('Drifted');
    const alarm = named.join(', ') || (condition?.status === 'True' && condition.message);
    if ((alarm || condition) && !this.hadCause) throw new Violation('TrueDrift', `nothing has drifted: ${alarm}`);
    // The report may hold still while an edit is Progressing, and a stale XR may not show what there is to clear.
    if (verdict.phase === 'Progressing' || stale.length > 0) return;
    if (alarm && !mayBeLate && (!isShown || named.some((it) => it !== 'main.size')))
      throw new Violation('TrueDrift', `the provider shows no such drift: ${alarm}`);
    if (isShown && !this.model.edited.has('main')) this.checkNamed(named, condition);
  }

  /** For a resource that was settled when it drifted. */
  checkNamed(named, condition) {
    const { world, agenda, verdict, edited } = this.model;
    if (verdict.phase === 'Unverified' && edited.size === 0)
      throw new Violation('TrueDrift', 'the edit does not stay Applied');
    const isNamed = condition?.status === 'True' && (!world.feedback || named.length > 0);
    if (verdict.phase === 'Applied' && !isNamed && agenda.now - this.shownSince >= PATIENCE_SECONDS)
      throw new Violation('TrueDrift', 'the size differs, and is not named');
  }
}
