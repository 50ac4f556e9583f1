import { isNegation, meaningOf, wordSet } from '../general/vocabulary.ts';

/** What an object says is under way. The message is ours, and the quote is the object's, as in `Health`. */
export interface Activity {
  message: string;
  quote?: string;
  /** It goes on only while a pod mounts the volume. */
  needsMount?: true;
  /** The object will never tell that it has ended. */
  endIsNeverShown?: true;
}

/**
 * Work that ends by itself. It is a list because many words of the same form name a state that lasts, such as Running,
 * Replicating, Streaming and Enforcing.
 */
const WORK = wordSet(`
  activating adding allocating applying assigning associating attaching backfilling backing backtracking binding booting
  bootstrapping build building busy changing cloning committing configuring converting copying creating deactivating
  deallocating decrypting deleting deploying deprovisioning deregistering destroying detaching disabling disassociating
  downgrading draining enabling encrypting expanding failingover finalizing growing healing importing initialising initializing
  initiating inprogress installing issuing launching maintenance migrating modifying moving ongoing patching pausing
  pending preparing processing progressing promoting propagating provisioning queued rebalancing reboot rebooting rebuild
  rebuilding reconciling reconfiguring recovering recreating redeploying registering reimaging reindexing relocating
  removing renaming repairing replacing requested resetting resharding resize resizing resolving restarting restoring
  resuming reverting rolling rotating scaling shrinking snapshotting staging starting stopping suspending swapping
  switching terminating transferring transitioning uninstalling updating upgrading`);

/** A wait for one of these is a wait for someone else, or for the end of the resource's life, and can last for good. */
const NOT_OUR_WORK = wordSet(`
  accept acceptance approval approve confirmation consent deletion dkim import invitation invite owner ownership renewal
  review validation verification`);

/** These turn the name of a piece of work into its outcome or its setting: ProvisioningSucceeded, ScalingDisabled. */
const OVER = wordSet(`
  allowed auto available complete completed disabled done enabled finished idle skipped succeeded success successful
  successfully`);

export const concernsOthers = (words: readonly string[]): boolean => words.some((word) => NOT_OUR_WORK.has(word));

export const isWorkWord = (word: string | undefined): boolean => WORK.has(word ?? '');

/** Whether a state, a reason or a condition's type names work that has not ended. */
export function namesWork(words: readonly string[]): boolean {
  if (!words.some(isWorkWord) || meaningOf(words) === 'failure') return false;
  // As in UPDATE_COMPLETE_CLEANUP_IN_PROGRESS.
  if (words.at(-1) === 'inprogress') return !words.some(isNegation);
  return !concernsOthers(words) && !words.some((word) => OVER.has(word) || isNegation(word));
}
