import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CACHE, complete } from './tools/shell.ts';

export const RELEASE = { version: '0.1.0', commit: 'b3a5296714a073a33afdfce25d2eaae4a94926ac' };

const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** False in a shallow clone, and outside git. */
export const hasReleaseCommit = (): boolean =>
  spawnSync('git', ['cat-file', '-e', `${RELEASE.commit}^{commit}`], { cwd: ROOT }).status === 0;

export const NO_RELEASE_COMMIT = `this checkout lacks the commit of release ${RELEASE.version}: run git fetch --unshallow`;

/** The directory of the released source, built with the dependencies of its own lockfile. */
export async function buildRelease(): Promise<string> {
  const target = join(CACHE, `release-${RELEASE.commit.slice(0, 7)}`);
  if (existsSync(target)) return target;
  if (!hasReleaseCommit()) throw new Error(NO_RELEASE_COMMIT);
  console.error(`Building release ${RELEASE.version} from git history, once`);
  mkdirSync(CACHE, { recursive: true });
  const scratch = mkdtempSync(join(CACHE, 'build-'));
  try {
    const archive = join(scratch, 'source.tar');
    const source = join(scratch, 'source');
    await complete('git', ['archive', '--prefix=source/', `--output=${archive}`, RELEASE.commit], { cwd: ROOT });
    await complete('tar', ['-xf', archive], { cwd: scratch });
    // Its prepare script builds it.
    await complete('npm', ['ci', '--include=dev', '--no-audit', '--no-fund'], { cwd: source });
    if (!existsSync(target)) renameSync(source, target);
    return target;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
