import { messageOf } from '../../server/log.ts';
import type { Assessment } from '../assess/assessment.ts';
import { isTransient } from '../cluster/errors.ts';
import { labelOf } from '../cluster/object-key.ts';
import { EXIT } from '../exit.ts';
import { NOT_READ_YET } from '../live/mirror.ts';
import { type Follower, type Judgement, judge } from './follower.ts';
import type { Terms } from './outcome.ts';

/** One object, as the user is shown it. */
export interface Row extends Judgement {
  label: string;
  /** What Pods and Events add to the assessment. */
  causes?: string[];
}

/** Whether it is deleted, and that is what the user waits for. */
export const isGone = ({ assessment, exitCode }: Row): boolean =>
  assessment.state === 'Deleted' && exitCode === EXIT.ok;

/** With `--timeout 0`, there is as long for the one look as a single request has. */
const ONE_LOOK_SECONDS = 15;
/** Any other timeout leaves at least this long, once the program has loaded. */
const FIRST_LOOK_SECONDS = 1.5;

export const firstLookBy = ({ timeout }: Terms, loadedAt: number): number =>
  timeout === 0 ? loadedAt + ONE_LOOK_SECONDS : Math.max(timeout, loadedAt + FIRST_LOOK_SECONDS);

const UNREAD: Assessment = { state: 'Pending', reason: 'Disconnected', message: NOT_READ_YET.message };

/** Turns what the followers find, or fail to read, into rows. A verdict, once reached, stays. */
export class Rows {
  private readonly judgements = new Map<Follower, Judgement>();
  /** The last assessment that was made on data from the cluster. */
  private readonly lastSeen = new Map<Follower, Assessment>();
  private readonly labels: string[];

  /** Until `firstLookBy`, an object that has not been read at all does not time out. */
  constructor(
    private readonly followers: Follower[],
    private readonly terms: Terms,
    private readonly firstLookBy: number,
  ) {
    const namespaces = followers.map(({ key }) => (key.type.namespaced ? key.namespace : undefined));
    const areSeveral = new Set(namespaces.filter(Boolean)).size > 1;
    this.labels = followers.map(
      ({ key }, index) =>
        labelOf({ ...key, name: key.name || '*' }) + (areSeveral && namespaces[index] ? ` in ${key.namespace}` : ''),
    );
  }

  /** Undefined until every object has been read once, or has failed to be. */
  at(elapsed: number): Row[] | undefined {
    const rows = this.followers.map((follower, index) => {
      const previous = this.judgements.get(follower);
      const judgement = previous?.exitCode === undefined ? this.judge(follower, elapsed, previous) : previous;
      if (!judgement) return undefined;
      this.judgements.set(follower, judgement);
      return { ...judgement, label: this.labels[index] ?? '' };
    });
    return rows.every((row) => row !== undefined) ? rows : undefined;
  }

  private judge(follower: Follower, elapsed: number, previous: Judgement | undefined): Judgement | undefined {
    try {
      const judgement = follower.judge(elapsed, previous);
      this.lastSeen.set(follower, judgement.assessment);
      return judgement;
    } catch (error) {
      const last = this.lastSeen.get(follower);
      if (error === NOT_READ_YET) {
        if (elapsed >= (last ? this.terms.timeout : this.firstLookBy))
          return judge(previous?.assessment ?? UNREAD, elapsed, previous, this.terms);
        return previous;
      }
      // At the start, a missing object or a refusal is the user's to mend. Later, anything may pass.
      if (!last && (!isTransient(error) || this.terms.timeout === 0)) throw error;
      const hints = last && [`Last seen as ${last.state}: ${last.message}`];
      return judge({ ...UNREAD, message: `${messageOf(error)}; trying again`, hints }, elapsed, previous, this.terms);
    }
  }
}
