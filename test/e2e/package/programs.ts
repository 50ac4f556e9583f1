import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { tool } from '../../../testbed/tools/index.ts';
import { complete, onPath } from '../../../testbed/tools/shell.ts';

/** A PATH with nothing but Node, a shell and the given programs, so that no test can reach a real Docker engine. */
function pathWith(programs: Record<string, string>, scratch: string): string {
  const folder = mkdtempSync(join(scratch, 'bin-'));
  const all = { node: process.execPath, npm: onPath('npm') ?? '', sh: '/bin/sh', ...programs };
  for (const [name, path] of Object.entries(all)) symlinkSync(path, join(folder, name));
  return folder;
}

/** Runs one of a checkout's npm scripts, with only these programs to hand. */
export function runScript(checkout: string, programs: Record<string, string>, script: string, ...args: string[]) {
  const scratch = dirname(checkout);
  const env = { HOME: scratch, PATH: pathWith(programs, scratch), npm_config_update_notifier: 'false' };
  return new Promise<{ code: unknown; output: string }>((resolve) => {
    const options = { cwd: checkout, env, maxBuffer: Number.POSITIVE_INFINITY };
    execFile('npm', ['run', '--silent', script, '--', ...args], options, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, output: stdout + stderr }),
    );
  });
}

/** Builds a checkout's package and pushes it, as docs/install.md says. */
export async function publish(checkout: string, programs: Record<string, string>, base: string, reference: string) {
  for (const [script, argument] of [
    ['xpkg:build', `--base=${base}`],
    ['xpkg:push', reference],
  ]) {
    const { code, output } = await runScript(checkout, programs, script, argument);
    if (code !== 0) throw new Error(`npm run ${script} failed:\n${output}`);
  }
}

/** A `docker` that hands `build` and `save` to buildah, which needs no engine. */
export async function dockerByBuildah(scratch: string): Promise<string> {
  const store = join(scratch, 'buildah');
  mkdirSync(store);
  const buildah = `'${await tool('buildah')}' --root '${store}/root' --runroot '${store}/run' --storage-driver vfs`;
  // `npm ci` in the image is served from the cache that installed this checkout.
  const cache = (await complete('npm', ['config', 'get', 'cache'])).trim();
  const registry = (await complete('npm', ['config', 'get', 'registry'])).trim();
  writeFileSync(join(store, 'npmrc'), `cache=/npm-cache\noffline=true\nregistry=${registry}\n`);
  const mounts = `--volume '${cache}:/npm-cache' --volume '${store}/npmrc:/usr/local/etc/npmrc'`;

  const script = `#!/bin/sh
PATH='${process.env.PATH}'
verb=$1
shift
case $verb in
  build) exec ${buildah} bud --isolation chroot --tls-verify=false --pull-always ${mounts} "$@" ;;
  save) exec ${buildah} push "$3" "docker-archive:$2:$3" ;;
  *) exit 2 ;;
esac
`;
  writeFileSync(join(store, 'docker'), script, { mode: 0o755 });
  return join(store, 'docker');
}
