import { spawnSync } from 'node:child_process';

const LOOPBACK_UP = ['sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];

/**
 * A command line that runs `command` in a network of its own, with loopback alone, where the system allows that.
 * Crossplane binds its metrics and probe ports on every interface, and has no flag against it.
 */
export function isolated(command: string[]): [string, ...string[]] {
  for (const flags of [['--net'], ['--net', '--map-root-user']]) {
    const prefix = [...flags, ...LOOPBACK_UP];
    if (spawnSync('unshare', [...prefix, 'true']).status === 0) return ['unshare', ...prefix, ...command];
  }
  console.error("No network namespace is available: Crossplane's metrics and probe ports will be open on this host.");
  return command as [string, ...string[]];
}

/** Runs a command on this terminal and gives its exit code. */
export function runInForeground([program, ...args]: [string, ...string[]], env: object = {}): number {
  const { status, error } = spawnSync(program, args, { stdio: 'inherit', env: { ...process.env, ...env } });
  if (error) throw error;
  return status ?? 130;
}
