import { spawnSync } from 'node:child_process';
import { complete } from '../../../testbed/tools/shell.ts';

/** Really root: the root of a user namespace, as which the offline tests can run, cannot become another user. */
export const isRoot = spawnSync('chroot', ['--userspec=2000:2000', '/', 'true']).status === 0;

export interface Container {
  /** An unpacked image. */
  root: string;
  /** `UID:GID` */
  user: string;
  /** `NAME=value` */
  env: string[];
  command: string[];
  readOnly: boolean;
}

const ENTER = `
root=$1 access=$2 user=$3
shift 3
ip link set lo up
mount --bind "$root" "$root"
mount -o "remount,bind,$access" "$root"
exec chroot --userspec="$user" "$root" /usr/bin/env -i "$@"`;

/** The function binds every interface, so each container gets a network that has only loopback. Needs root. */
export function containerCommand({ root, user, env, command, readOnly }: Container): string[] {
  const settings = [root, readOnly ? 'ro' : 'rw', user];
  return ['unshare', '--net', '--mount', 'sh', '-ec', ENTER, 'sh', ...settings, ...env, ...command];
}

/** The arguments of `nsenter` that run a command in a container's network. */
export const inNetworkOf = (pid: number, ...command: string[]) => [`--target=${pid}`, '--net', ...command];

export function metricsOf(pid: number): Promise<string> {
  const script = 'fetch("http://127.0.0.1:8080/metrics").then((response) => response.text()).then(console.log)';
  return complete('nsenter', inNetworkOf(pid, process.execPath, '--eval', script));
}
