import { apiVersionOf, generationOf } from '../../kube/object.ts';
import { hintOf } from '../assess/assessment.ts';
import type { Goal } from '../assess/goal.ts';
import { feedbackOf } from '../assess/pair.ts';
import { connect, persist } from '../cluster/cluster.ts';
import { pause } from '../cluster/pause.ts';
import { selectionOf, type TargetOptions } from '../cluster/selection.ts';
import { EXIT, ExitError } from '../exit.ts';
import { readManifests, STDIN } from '../files/read.ts';
import { LiveCluster } from '../live/live-cluster.ts';
import { print, printJson } from '../terminal.ts';
import { RowCauses } from './causes.ts';
import type { Follower } from './follower.ts';
import { followersFor } from './followers.ts';
import { overallExitCode, type Terms } from './outcome.ts';
import { type Progress, progressOn } from './progress.ts';
import { firstLookBy, type Row, Rows } from './rows.ts';
import { verdictOf } from './verdict.ts';

export type WaitOptions = TargetOptions & Goal & Terms;

const TICK_MS = 250;
/** A fleet changes without a break, and judging it should take no more than a fifth of a core. */
const REST_PER_WORK = 4;

/** Judges all objects whenever something changes, and at each tick. */
async function untilDecided(
  rows: Rows,
  live: LiveCluster,
  causes: RowCauses,
  progress: Progress,
  elapsed: () => number,
) {
  for (;;) {
    const start = elapsed();
    const judged = rows.at(start);
    const exitCode = judged && overallExitCode(judged.map((row) => row.exitCode));
    if (judged && exitCode !== undefined) {
      progress.show(judged, start);
      progress.close();
      return { judged: await causes.atTheEnd(judged), exitCode };
    }
    if (live.cluster.api.isLoggingIn) progress.stepAside();
    else if (judged) progress.show(causes.soFar(judged), start);
    await pause(Math.min((elapsed() - start) * 1000 * REST_PER_WORK, 1000));
    await live.nextChange(TICK_MS);
  }
}

function jsonOf({ key, object, details }: Follower, { assessment, exitCode, causes }: Row) {
  const { state, reason, message, resources } = assessment;
  const blockers = assessment.blockers?.map(({ hints, ...blocker }) => ({ ...blocker, hint: hintOf({ hints }) }));
  return {
    apiVersion: object ? apiVersionOf(object) : key.type.apiVersion,
    kind: key.type.kind,
    namespace: key.type.namespaced ? key.namespace : undefined,
    name: key.name,
    generation: object && generationOf(object),
    ...{ exitCode, state, reason, message, causes, hint: hintOf(assessment) },
    observed: object && feedbackOf(object)?.observed,
    applied: object && feedbackOf(object)?.applied,
    ...{ resources, blockers, rollout: details },
  };
}

const timedOut = (why: string): Error => new ExitError(EXIT.timedOut, `timed out before the wait began: ${why}`);

async function waitUntil(signal: AbortSignal, words: string[], options: WaitOptions): Promise<number> {
  const start = performance.now();
  const elapsed = () => (performance.now() - start) / 1000;
  /** Undefined if the work is not done by then. */
  const by = <T>(seconds: number, work: Promise<T>) =>
    Promise.race([work, pause((seconds - elapsed()) * 1000, signal).then(() => undefined)]);

  const { filename = [] } = options;
  const manifests = await by(options.timeout === 0 ? Infinity : firstLookBy(options, 0), readManifests(filename));
  if (!manifests) {
    if (filename.includes(STDIN)) process.stdin.destroy();
    throw timedOut('the files have not been read');
  }
  const selection = selectionOf(words, options, manifests);
  const live = new LiveCluster(await connect(options, signal));
  const limit = firstLookBy(options, elapsed());
  const finding = persist(live.cluster, options.timeout === 0 ? 0 : Infinity, () =>
    followersFor(live, selection, options),
  );
  const followers = await by(limit, finding);
  if (!followers) {
    throw timedOut(
      live.cluster.api.isLoggingIn ? 'the credential plugin has not finished' : 'the cluster has not answered',
    );
  }

  const progress = progressOn(options.output ? process.stderr : process.stdout);
  const [rows, causes] = [new Rows(followers, options, limit), new RowCauses(live.cluster, followers, elapsed)];
  const { judged, exitCode } = await untilDecided(rows, live, causes, progress, elapsed);
  // Beside the objects that a selector has found, the row for those that had gone matters only if they left something.
  const hasNames = followers.some(({ key }) => key.name);
  const results = judged
    .map((row, index) => ({ row, follower: followers[index] as Follower }))
    .filter(({ row, follower }) => follower.key.name || !hasNames || row.exitCode !== EXIT.ok);
  if (options.output) printJson({ exitCode, objects: results.map(({ follower, row }) => jsonOf(follower, row)) });
  else for (const { row } of results) print(verdictOf(row), row.exitCode === EXIT.ok ? process.stdout : process.stderr);
  return exitCode;
}

export async function wait(words: string[], options: WaitOptions): Promise<number> {
  const requests = new AbortController();
  try {
    return await waitUntil(requests.signal, words, options);
  } finally {
    requests.abort();
  }
}
