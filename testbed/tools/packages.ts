import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE, complete, onPath } from './shell.ts';

/** One prefix for each package. A prefix cannot be moved into place, so a marker tells a finished one. */
export async function fromConda(name: string, version: string, program = name): Promise<string> {
  const prefix = join(CACHE, 'conda', `${name}-${version}`);
  const marker = join(prefix, '.installed');
  if (!existsSync(marker)) {
    const installer = onPath('micromamba') ?? onPath('mamba') ?? onPath('conda');
    if (!installer) throw new Error('it comes from conda-forge, and none of micromamba, mamba and conda is on PATH');
    console.error(`Installing ${name} ${version} from conda-forge`);
    rmSync(prefix, { recursive: true, force: true });
    mkdirSync(join(CACHE, 'conda'), { recursive: true });
    const channel = ['--override-channels', '--channel', 'conda-forge'];
    await complete(installer, ['create', '--yes', '--quiet', '--prefix', prefix, ...channel, `${name}=${version}`]);
    writeFileSync(marker, '');
  }
  return join(prefix, 'bin', program);
}

export async function fromDebian(name: string): Promise<string> {
  if (!onPath(name) && process.getuid?.() === 0 && onPath('apt-get')) {
    console.error(`Installing ${name} with apt-get`);
    await complete('apt-get', ['update']);
    await complete('apt-get', ['install', '--yes', '--no-install-recommends', name], {
      env: { DEBIAN_FRONTEND: 'noninteractive' },
    });
  }
  const path = onPath(name);
  if (!path) throw new Error(`it is not on PATH (on Debian: sudo apt-get install ${name})`);
  return path;
}
