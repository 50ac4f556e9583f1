import { apiVersionOf, generationOf, namespaceOf } from '../../kube/object.ts';
import { connect } from '../cluster/cluster.ts';
import { findTargets, labelOf, type Selection, selectionOf, type TargetOptions } from '../cluster/targets.ts';
import { EXIT } from '../exit.ts';
import { readManifests } from '../files/read.ts';
import type { Goal } from '../standing/goal.ts';
import { feedbackOf } from '../standing/subject.ts';
import { print, printJson } from '../terminal.ts';
import { exitCodeOf, overallExitCode, type Patience } from './outcome.ts';
import { type Progress, progressOn, type Row, verdictOf } from './progress.ts';
import { Tracker } from './tracker.ts';

export type WaitOptions = TargetOptions & Goal & Patience;

const TICK_MS = 250;

interface Entry extends Row {
  tracker: Tracker;
}

const secondsNow = (): number => performance.now() / 1000;

function entriesFor(trackers: Tracker[]): Entry[] {
  const namespaces = new Set(trackers.map(({ object }) => namespaceOf(object)).filter(Boolean));
  return trackers.map((tracker) => {
    const namespace = namespaces.size > 1 && namespaceOf(tracker.object);
    const label = labelOf(tracker.address) + (namespace ? ` in ${namespace}` : '');
    return { tracker, label, standing: tracker.standing(new Date()), since: 0, elapsed: 0 };
  });
}

function judge(entry: Entry, elapsed: number, patience: Patience): void {
  const standing = entry.tracker.standing(new Date());
  if (standing.state !== entry.standing.state) entry.since = elapsed;
  entry.standing = standing;
  entry.summary = feedbackOf(entry.tracker.object)?.summary;
  entry.elapsed = elapsed;
  entry.exitCode = exitCodeOf(standing, { elapsed, lasted: elapsed - entry.since }, patience);
}

/** Judges an object whenever it changes, and all of them at each tick. A verdict, once reached, stays. */
function untilDecided(entries: Entry[], patience: Patience, progress: Progress): Promise<number> {
  const start = secondsNow();
  return new Promise((resolve) => {
    let decided = false;
    const update = (changed: Entry[]) => {
      if (decided) return;
      const elapsed = secondsNow() - start;
      for (const entry of changed) if (entry.exitCode === undefined) judge(entry, elapsed, patience);
      const code = overallExitCode(entries.map(({ exitCode }) => exitCode));
      if (code !== undefined || changed.length === entries.length) progress.show(entries, elapsed);
      if (code === undefined) return;
      decided = true;
      clearInterval(ticker);
      progress.close();
      resolve(code);
    };
    const ticker = setInterval(update, TICK_MS, entries);
    update(entries);
    if (decided) return;
    for (const entry of entries) if (entry.exitCode === undefined) entry.tracker.start(() => update([entry]));
  });
}

function jsonOf({ tracker: { object, address }, standing, exitCode }: Entry) {
  const { state, reason, message, hint, resources } = standing;
  return {
    apiVersion: apiVersionOf(object),
    kind: address.type.kind,
    namespace: namespaceOf(object),
    name: address.name,
    generation: generationOf(object),
    ...{ exitCode, state, reason, message, hint },
    applied: feedbackOf(object)?.applied,
    resources,
  };
}

async function openTrackers(selection: Selection, options: WaitOptions, signal: AbortSignal): Promise<Tracker[]> {
  const cluster = await connect(options, signal);
  const targets = await findTargets(cluster, selection);
  const { generation, resourceVersion } = options;
  if (targets.length > 1 && (generation !== undefined || resourceVersion !== undefined)) {
    throw new Error(`--generation and --resource-version are about one object, and ${targets.length} are selected.`);
  }
  return Promise.all(targets.map((target) => Tracker.open(cluster, target, { generation, resourceVersion })));
}

export async function wait(words: string[], options: WaitOptions): Promise<number> {
  const selection = selectionOf(words, options, await readManifests(options.filename ?? []));
  const requests = new AbortController();
  try {
    const entries = entriesFor(await openTrackers(selection, options, requests.signal));
    for (const { label } of entries.filter(({ tracker }) => tracker.missesClaim)) {
      print(
        [[`note: cannot read the Claim of ${label}, so only what has reached the XR is waited for`]],
        process.stderr,
      );
    }
    const exitCode = await untilDecided(entries, options, progressOn(options.output ? process.stderr : process.stdout));
    if (options.output) printJson({ exitCode, objects: entries.map(jsonOf) });
    else
      for (const entry of entries)
        print(verdictOf(entry), entry.exitCode === EXIT.ok ? process.stdout : process.stderr);
    return exitCode;
  } finally {
    requests.abort();
  }
}
