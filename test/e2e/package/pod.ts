import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { createAuthority, writeIdentity } from '../../../testbed/grpc/certificates.ts';
import { tool } from '../../../testbed/tools/index.ts';
import { complete } from '../../../testbed/tools/shell.ts';

const ENTER = `
root=$1 user=$2
shift 2
ip link set lo up
mount --bind "$root" "$root"
mount -o remount,bind,ro "$root"
exec chroot --userspec="$user" "$root" /usr/bin/env -i "$@"`;

/**
 * Starts an unpacked image as Crossplane's pod does: its own entrypoint and user, no arguments, certificates from the
 * environment and a read-only root. It binds every interface, so it gets a network that has only loopback. Needs root.
 */
export async function startPod(root: string, config: { User: string; Env: string[]; Entrypoint: string[] }) {
  const authority = createAuthority();
  writeIdentity(join(root, 'tls/server'), authority.issue());
  const client = writeIdentity(`${root}-client`, authority.issue('crossplane'));

  const command = [...config.Env, 'TLS_SERVER_CERTS_DIR=/tls/server', ...config.Entrypoint];
  const child = spawn('unshare', ['--net', '--mount', 'sh', '-ec', ENTER, 'sh', root, config.User, ...command], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit').then(([code]) => code);
  await Promise.race([
    once(createInterface(child.stdout), 'line'),
    exited.then((code) => Promise.reject(new Error(`the image's entrypoint exited with code ${code}`))),
  ]);

  const inNetwork = (...args: string[]) => complete('nsenter', [`--target=${child.pid}`, '--net', ...args]);
  const tls = [`-cacert=${client}/ca.crt`, `-cert=${client}/tls.crt`, `-key=${client}/tls.key`];
  return {
    proc: (file: string) => readFileSync(`/proc/${child.pid}/${file}`, 'utf8'),
    /** grpcurl learns the messages by reflection, which also shows that the image has every .proto file. */
    call: async (method: string, request: object) =>
      JSON.parse(
        await inNetwork(await tool('grpcurl'), ...tls, '-d', JSON.stringify(request), '127.0.0.1:9443', method),
      ),
    metrics: () =>
      inNetwork(
        process.execPath,
        '-e',
        'fetch("http://127.0.0.1:8080/metrics").then((r) => r.text()).then(console.log)',
      ),
    stop: () => {
      child.kill('SIGTERM');
      return exited;
    },
  };
}
