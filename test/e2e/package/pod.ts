import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { createAuthority, writeIdentity } from '../../../testbed/grpc/certificates.ts';
import { tool } from '../../../testbed/tools/index.ts';
import { complete } from '../../../testbed/tools/shell.ts';
import { containerCommand, inNetworkOf, metricsOf } from './container.ts';

/**
 * Starts an unpacked image as Crossplane's pod does: its own entrypoint and user, no arguments, certificates from the
 * environment and a read-only root.
 */
export async function startPod(root: string, config: { User: string; Env: string[]; Entrypoint: string[] }) {
  const authority = createAuthority();
  writeIdentity(join(root, 'tls/server'), authority.issue());
  const client = writeIdentity(`${root}-client`, authority.issue('crossplane'));

  const env = [...config.Env, 'TLS_SERVER_CERTS_DIR=/tls/server'];
  const [program, ...args] = containerCommand({
    root,
    user: config.User,
    env,
    command: config.Entrypoint,
    readOnly: true,
  });
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'exit').then(([code]) => code);
  await Promise.race([
    once(createInterface(child.stdout), 'line'),
    exited.then((code) => Promise.reject(new Error(`the image's entrypoint exited with code ${code}`))),
  ]);

  const inNetwork = (...args: string[]) => complete('nsenter', inNetworkOf(child.pid, ...args));
  const tls = [`-cacert=${client}/ca.crt`, `-cert=${client}/tls.crt`, `-key=${client}/tls.key`];
  return {
    proc: (file: string) => readFileSync(`/proc/${child.pid}/${file}`, 'utf8'),
    /** grpcurl learns the messages by reflection, which also shows that the image has every .proto file. */
    call: async (method: string, request: object) =>
      JSON.parse(
        await inNetwork(await tool('grpcurl'), ...tls, '-d', JSON.stringify(request), '127.0.0.1:9443', method),
      ),
    metrics: () => metricsOf(child.pid),
    stop: () => {
      child.kill('SIGTERM');
      return exited;
    },
  };
}
