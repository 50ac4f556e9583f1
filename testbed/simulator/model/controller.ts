const POLL_SECONDS = 600;
const LONGEST_BACKOFF_SECONDS = 60;
const REACTION_SECONDS = 0.02;
/** A story does not wait for a retry or an operation that is further off than this. */
const SOON_SECONDS = 8;

/**
 * Runs a provider as controller-runtime does: on news, after a back-off, and at its poll. A reconcile takes time, so
 * whoever writes the resource meanwhile, the function included, makes the provider's own write fail.
 *
 * `cloud` says how long an operation takes and whether it meets a trouble, and is told when one starts and ends.
 */
export class Controller {
  isReconciling = false;
  isWanted = false;
  backoff = 0;
  stalledUntil = 0;

  constructor(provider, agenda, cloud) {
    Object.assign(this, { provider, agenda, cloud, object: provider.object });
    this.request();
  }

  get isGone() {
    return this.provider.object !== this.object;
  }

  notice() {
    if (!this.isReconciling && this.provider.hasNews) this.request();
  }

  request(seconds = REACTION_SECONDS) {
    if (this.isReconciling) this.isWanted = true;
    else this.agenda.add(this.agenda.now + seconds, () => this.begin(), { key: this, isIdle: seconds >= SOON_SECONDS });
  }

  begin() {
    const { agenda, provider } = this;
    if (this.isGone) return;
    if (agenda.now < this.stalledUntil) return agenda.add(this.stalledUntil, () => this.begin(), { key: this });
    [this.isReconciling, this.isWanted] = [true, false];
    const seen = this.object.live;
    agenda.add(agenda.now + (provider.inFlight ? REACTION_SECONDS : this.cloud.readSeconds), () => this.end(seen));
  }

  end(seen) {
    const { agenda, provider } = this;
    if (this.isGone) return;
    const running = provider.inFlight;
    provider.reconcile(seen);
    const operation = provider.inFlight;
    if (operation !== running) {
      const seconds = this.cloud.start(provider);
      agenda.add(agenda.now + seconds, () => this.finish(operation), { isIdle: seconds > SOON_SECONDS });
    }
    if (!provider.waiting) this.requeue();
  }

  finish(operation) {
    const { provider } = this;
    if (this.isGone || provider.inFlight !== operation) return;
    const { waiting } = provider;
    provider.isRequeued = false;
    this.cloud.finish(provider);
    if (waiting) return this.requeue();
    if (!provider.isRequeued) return;
    // A provider that has just reported the end of an operation is not stalled. If it could be, "it found nothing to
    // do" and "it has not looked yet" would read the same for ever, and no edit that takes a refusal back could be proven.
    this.stalledUntil = 0;
    this.request();
  }

  requeue() {
    this.isReconciling = false;
    this.backoff = this.provider.isRequeued ? Math.min(this.backoff * 2 || 1, LONGEST_BACKOFF_SECONDS) : 0;
    this.request(this.backoff || POLL_SECONDS);
    if (this.isWanted || this.provider.hasNews) this.request();
  }
}
