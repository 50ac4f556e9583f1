import { Violation } from '../invariants.ts';
import { Model } from './model.ts';
import { isOrdinary } from './stories.ts';
import { DEADLINE_SECONDS, isSound } from './truth.ts';

/** How long every call is played after the last progress. Far short of a poll: it is for waking to bring the verdict. */
const PATIENCE_SECONDS = 45;
/** After that Crossplane sleeps for this long at a time, which spares a run some hundreds of calls. */
const NAP_SECONDS = 610;
const PROMPT_SECONDS = { afterTruth: 30, afterProvider: 2 };

function nap({ crossplane, agenda }, seconds) {
  crossplane.stalledUntil.Crossplane = agenda.now + seconds;
  agenda.pass(seconds);
}

/** Plays on until the last edit has a verdict, and nothing more is about to happen. */
function rest(model) {
  const { agenda, times } = model;
  for (let least = agenda.now + 10; ; least = agenda.now + 10) {
    const isBusy = () => model.phase === 'Progressing' || agenda.hasWork;
    while (isBusy() && agenda.step(Math.max(least, times.progress + PATIENCE_SECONDS)));
    if (model.phase !== 'Progressing') return;
    // A wait can begin as late as the call after a nap, and is seen to end only after another.
    if (agenda.now - times.progress > DEADLINE_SECONDS + 2 * NAP_SECONDS)
      throw new Violation('NeverStuck', model.verdict.message);
    nap(model, NAP_SECONDS);
  }
}

/** Lets the cloud finish, the deadline pass and the provider poll, until a while goes by in which nothing is written. */
function settle(model) {
  const { controllers, world, writes } = model;
  model.next = {};
  for (let round = 0; round < 5; round++) {
    const [before, isOver] = [
      writes.total,
      !Object.values(controllers).some((it) => it?.provider.inFlight) && world.deleting.length === 0,
    ];
    nap(model, DEADLINE_SECONDS + 1);
    rest(model);
    if (isOver && writes.total === before) return;
    // What is refused is tried for ever, and each try may rightly be reported.
    if (round > 0 && controllers.main && !isSound(model.edit)) controllers.main.provider.reconcile = () => {};
  }
  throw new Violation('Quiet', 'a settled XR is still written to');
}

/** Whether something in the resource can tell that the change of a field is over. */
function isShown(field, value, { kind, publishes }) {
  if (field === 'password') return kind === 'upjet' && publishes;
  return field === 'note' || (field !== 'script' && value !== undefined && value.length !== 0);
}

/**
 * How the last edit has ended. It is `provable` if it is sound and in effect, and all that was asked since the last
 * Applied is shown and goes back to no earlier value.
 */
function endingOf(model, since) {
  const { edit, truth, fields, setup, phase } = model;
  if (!isSound(edit)) return { phase, edit: 'refused' };
  if (truth.unmet(edit).length > 0) return { phase, edit: 'not in effect' };
  const isProvable = (field) => {
    const values = since.map(({ spec }) => spec[field]).filter((it, i, all) => i === 0 || it !== all[i - 1]);
    return new Set(values).size === values.length && values.slice(1).every((it) => isShown(field, it, setup));
  };
  return { phase, edit: fields.every(isProvable) ? 'provable' : 'hard to prove' };
}

/** An ordinary edit changes what plainly shows, in an XR that is Applied and at rest, and nothing disturbs it. */
function checkPrompt({ edit, phase, times, verdict }) {
  const expected = isSound(edit) ? 'Applied' : 'Failed';
  if (phase !== expected) throw new Violation('Prompt', `it ends ${phase}: ${verdict.message}`);
  const afterTruth = times.phase - times.progress;
  const afterProvider = times.providerWrite > times.progress ? times.phase - times.providerWrite : 0;
  const isLate = afterTruth > PROMPT_SECONDS.afterTruth || afterProvider > PROMPT_SECONDS.afterProvider;
  if (phase === 'Applied' ? isLate : afterTruth > PATIENCE_SECONDS)
    throw new Violation('Prompt', `it is ${phase} ${afterTruth.toFixed(1)} s after the truth`);
}

/**
 * Plays one story, and throws a Violation if the function breaks an invariant. Gives the ending of each edit that was
 * left to come to rest. `run` stands in for the function, and `timeline` is told what happens.
 */
export function play(story, options = {}) {
  const model = new Model(story, options);
  options.timeline?.follow(model);
  const endings = [];
  let [since, mustBePrompt] = [[model.edit], isOrdinary(story.theme)];

  function conclude() {
    rest(model);
    if (mustBePrompt) checkPrompt(model);
    if (since.length > 1) endings[model.edit.number] = endingOf(model, since);
    const isProven = model.phase === 'Applied' && model.truth.unmet(model.edit).length === 0;
    mustBePrompt &&= isProven;
    if (!isProven) return;
    since = [model.edit];
    // A change that was never proven may still be followed, and its record written.
    if (!model.hasDoubted) model.edited.clear();
  }

  for (const event of story.events) {
    if (typeof event.after === 'number') model.agenda.pass(event.after);
    else conclude();
    if (event.after === 'deadline') nap(model, DEADLINE_SECONDS + 1);
    if (event.after === 'deadline') rest(model);
    model.take(event);
    if (event.act === 'edit') since.push(model.edit);
  }
  conclude();
  settle(model);
  return endings.filter(Boolean);
}
