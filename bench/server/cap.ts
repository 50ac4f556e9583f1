import { existsSync, mkdirSync, readFileSync, rmdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Cap {
  /** Goes before a command, to start it under the cap. Node sizes its heap by the cap that it starts under. */
  prefix: string[];
  /** Once its process has ended. */
  remove(): void;
}

/** A cap on memory such as a pod has: a cgroup within this process's own. Undefined without root and cgroup v1. */
export function newCap(megabytes: number): Cap | undefined {
  const own = /^\d+:memory:(.*)$/m.exec(readFileSync('/proc/self/cgroup', 'utf8'))?.[1];
  if (own === undefined || process.getuid?.() !== 0) return undefined;
  const directory = join('/sys/fs/cgroup/memory', own, `function-feedback-${process.pid}`);
  mkdirSync(directory);
  // The second counts swap too, where the kernel keeps count of it.
  for (const name of ['memory.limit_in_bytes', 'memory.memsw.limit_in_bytes'])
    if (existsSync(join(directory, name))) writeFileSync(join(directory, name), `${megabytes}M`);
  return {
    prefix: ['sh', '-c', 'echo $$ > "$0" && exec "$@"', join(directory, 'cgroup.procs')],
    remove: () => rmdirSync(directory),
  };
}
