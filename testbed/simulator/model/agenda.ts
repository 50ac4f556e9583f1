/** What is due to happen, in order of time. Times are seconds since the story began. */
export class Agenda {
  now = 0;
  tasks = [];

  constructor(readonly world) {
    this.start = world.now.getTime();
  }

  /** Of the tasks with one `key`, only the earliest stays, as in a controller's queue. Nobody waits for an idle one. */
  add(due, run, { key = undefined, isIdle = false } = {}) {
    const queued = key && this.tasks.find((task) => task.key === key);
    if (queued && queued.due <= due) {
      queued.isIdle &&= isIdle;
      return;
    }
    if (queued) this.tasks.splice(this.tasks.indexOf(queued), 1);
    const later = this.tasks.findIndex((task) => task.due > due);
    this.tasks.splice(later < 0 ? this.tasks.length : later, 0, { due, run, key, isIdle });
  }

  get hasWork() {
    return this.tasks.some(({ isIdle }) => !isIdle);
  }

  /** Runs the next task if it is due by `limit`, and otherwise moves on to that time. Says whether it ran one. */
  step(limit) {
    const task = this.tasks[0]?.due <= limit ? this.tasks.shift() : undefined;
    this.now = Math.max(this.now, task?.due ?? limit);
    this.world.now = new Date(this.start + Math.round(this.now * 1000));
    task?.run();
    return !!task;
  }

  pass(seconds) {
    const limit = this.now + seconds;
    while (this.step(limit));
  }
}
